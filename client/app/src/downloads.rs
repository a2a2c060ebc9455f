//! Keeps the folder of downloaded games from growing for ever.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use crate::shelf::Shelf;

const KEPT_BYTES: u64 = 256 << 20;

pub(crate) fn folder(data: &Path) -> PathBuf {
    data.join("modules")
}

/// Deletes all but the newest, and those that a saved replay needs. A host sends any other again. It blocks.
pub(crate) fn prune(data: &Path) {
    let entries = fs::read_dir(folder(data)).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect();
    files.retain(|(path, _)| path.extension().is_some_and(|extension| extension == "wasm"));
    files.sort_by_key(|(_, facts)| Reverse(facts.modified().ok()));
    let mut bytes = 0;
    files.retain(|(_, facts)| {
        bytes += facts.len();
        bytes > KEPT_BYTES
    });
    if files.is_empty() {
        return;
    }
    let needed: Vec<_> = Shelf::of(data).list().into_iter().flat_map(|saved| saved.modules).collect();
    for (path, _) in files.iter().filter(|(path, _)| !needed.iter().any(|hash| path.ends_with(format!("{hash}.wasm"))))
    {
        if let Err(error) = fs::remove_file(path) {
            tracing::warn!("cannot delete {}: {error}", path.display());
        }
    }
}
