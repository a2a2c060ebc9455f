//! Keeps the folder of downloaded games from growing for ever.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use parlor_model::ModuleHash;

use crate::saved_replays::SavedReplays;

const KEPT_BYTES: u64 = 256 << 20;

pub(crate) fn folder(data: &Path) -> PathBuf {
    data.join("modules")
}

/// None for a file that the user put there.
fn downloaded(entry: &fs::DirEntry) -> Option<ModuleHash> {
    entry.file_name().to_str()?.strip_suffix(".wasm")?.parse().ok()
}

/// Deletes all but the newest, and those that a saved replay needs. A host sends any other again. It blocks.
pub(crate) fn prune(data: &Path) {
    let entries = fs::read_dir(folder(data)).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((downloaded(&entry)?, entry.path(), entry.metadata().ok()?))).collect();
    files.sort_by_key(|(.., metadata)| Reverse(metadata.modified().ok()));
    let mut bytes = 0;
    files.retain(|(.., metadata)| {
        bytes += metadata.len();
        bytes > KEPT_BYTES
    });
    if files.is_empty() {
        return;
    }
    let needed: Vec<_> = SavedReplays::of(data).list().into_iter().flat_map(|saved| saved.modules).collect();
    for (_, path, _) in files.iter().filter(|(hash, ..)| !needed.contains(hash)) {
        if let Err(error) = fs::remove_file(path) {
            tracing::warn!("cannot delete {}: {error}", path.display());
        }
    }
}
