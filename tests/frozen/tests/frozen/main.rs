mod bundled;
mod module;
mod profile;
mod replays;
mod stores;
mod wire;

use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use parlor_sandbox::{Module, Sandbox};

/// A file of the first release, unpacked if need be.
fn v1(name: &str) -> Vec<u8> {
    let file = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("v1").join(name)).expect(name);
    if name.ends_with(".zst") { zstd::decode_all(&file[..]).expect(name) } else { file }
}

fn json(name: &str) -> serde_json::Value {
    serde_json::from_slice(&v1(name)).expect(name)
}

static LANTERNS: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let sandbox = Sandbox::new(Some(&parlor_test_support::code_cache())).expect("an engine");
    sandbox.load(&v1("lanterns.wasm.zst")).expect("a module that loads")
});
