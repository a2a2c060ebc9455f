// The build makes this module, with wasm-bindgen.

export default function init(): Promise<unknown>;
export function noteKey(code: string, typed: string, isPlain: boolean): void;
export function sendSubscription(endpoint: string, p256dh: string, auth: string): void;
