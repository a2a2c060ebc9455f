//! Finds a Rust compiler that has the WASM target.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The active compiler if it has the target, and otherwise the one that `./x setup` put in the user's cache folder.
pub(crate) fn find() -> Option<PathBuf> {
    let active = PathBuf::from(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let cached = directories::BaseDirs::new().map(|folders| folders.cache_dir().join("parlor/wasm-rust/bin/rustc"));
    [Some(active), cached].into_iter().flatten().find(|rustc| has_target(rustc))
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", crate::TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}
