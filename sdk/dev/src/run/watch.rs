//! Watches a game's sources.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::language::Language;

/// An editor saves in several steps, and a formatter may follow.
const QUIET: Duration = Duration::from_millis(120);

/// Notices when a game's sources, or one file, are saved.
pub(super) struct Saves {
    path: PathBuf,
    watcher: RecommendedWatcher,
    changes: mpsc::UnboundedReceiver<()>,
}

impl Saves {
    /// `path` must be canonical, as the paths of events are.
    pub(super) fn of(path: &Path) -> notify::Result<Self> {
        let (sender, changes) = mpsc::unbounded_channel();
        let root = path.to_owned();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // After an error, a save may have been missed.
            let matters = event.map_or(true, |event| {
                !matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
                    && event.paths.iter().any(|path| path.strip_prefix(&root).is_ok_and(is_source))
            });
            if matters {
                _ = sender.send(());
            }
        })?;
        let mut saves = Self { path: path.into(), watcher, changes };
        saves.watch()?;
        Ok(saves)
    }

    /// Waits for a save, and for the writing to stop.
    pub(super) async fn next(&mut self) {
        self.changes.recv().await;
        while let Ok(Some(())) = timeout(QUIET, self.changes.recv()).await {}
        if let Err(error) = self.watch() {
            tracing::warn!("cannot watch all of {}: {error}", self.path.display());
        }
    }

    /// Folder by folder, since `target` alone could use up the system's watches.
    fn watch(&mut self) -> notify::Result<()> {
        if !self.path.is_dir() {
            // A new file may take its place.
            return self.watcher.watch(self.path.parent().unwrap_or(&self.path), RecursiveMode::NonRecursive);
        }
        self.watcher.watch(&self.path, RecursiveMode::NonRecursive)?;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.path().is_dir() && is_source(entry.file_name().as_ref()) {
                self.watcher.watch(&entry.path(), RecursiveMode::Recursive)?;
            }
        }
        Ok(())
    }
}

/// Whether a path within the game's folder is not the work of a build or of an editor.
fn is_source(path: &Path) -> bool {
    let is_by_product =
        |name: &str| name.starts_with(['.', '#']) || name.ends_with('~') || Language::BY_PRODUCTS.contains(&name);
    !path.starts_with("target") && !path.iter().any(|name| is_by_product(&name.to_string_lossy()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_builds_and_editors_write_is_no_source() {
        for path in ["src/lib.rs", "src/target/aim.rs", "Cargo.toml", "app.py", "src/game.tsx", "art/tile.png"] {
            assert!(is_source(path.as_ref()), "{path}");
        }
        for path in ["target/x.wasm", "Cargo.lock", ".git/index", "src/.lib.rs.swp", "src/lib.rs~", "__pycache__/a"] {
            assert!(!is_source(path.as_ref()), "{path}");
        }
        assert!(!is_source("node_modules/a/index.js".as_ref()));
    }
}
