// The build makes this module, with wasm-bindgen.

export default function init(): Promise<unknown>;
