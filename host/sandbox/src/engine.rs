//! The settings of wasmtime. Compiled code runs only on an engine with the same ones.

use parlor_model::limits;
use wasmtime::{Config, Engine, WasmFeatures};

pub(crate) fn new() -> wasmtime::Result<Engine> {
    Engine::new(&config())
}

pub(crate) fn config() -> Config {
    let mut config = Config::new();
    config.consume_fuel(true).epoch_interruption(true).max_wasm_stack(limits::STACK_BYTES);
    // A match must come out the same on every machine.
    config.cranelift_nan_canonicalization(true).relaxed_simd_deterministic(true);
    // Another crate's cargo features could turn these on, and what one release accepts, every later one must.
    let unpromised = WasmFeatures::GC_TYPES | WasmFeatures::EXCEPTIONS | WasmFeatures::THREADS | WasmFeatures::CM_ASYNC;
    config.wasm_features(unpromised, false);
    config
}
