//! A disk under SQLite that can fill, fail, stall and lose its power.

mod medium;
mod shim;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parlor_store::SqliteStore;
use tempfile::TempDir;

pub(crate) use self::medium::Trouble;
use self::medium::{Files, Medium};

pub(crate) struct Disk {
    folder: PathBuf,
    medium: Arc<Medium>,
    _temporary: TempDir,
}

impl Disk {
    pub(crate) fn new() -> Self {
        Self::holding(Files::new())
    }

    fn holding(files: Files) -> Self {
        let temporary = TempDir::new().expect("a temporary folder");
        let folder = temporary.path().canonicalize().expect("a folder that exists");
        for (name, file) in &files {
            let mut bytes = file.synced.clone();
            file.unsynced.iter().for_each(|change| change.apply(&mut bytes));
            fs::write(folder.join(name), bytes).expect("a copy of a file");
        }
        let medium = Arc::new(Medium::holding(files));
        shim::mount(&folder, medium.clone());
        Self { folder, medium, _temporary: temporary }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn open(&self) -> parlor_store::Result<SqliteStore> {
        SqliteStore::open(&self.folder)
    }

    /// The trouble begins after this many more writes and syncs.
    pub(crate) fn fail_after(&self, spared: usize, trouble: Trouble) {
        self.medium.set_trouble(Some(trouble), spared);
    }

    pub(crate) fn mend(&self) {
        self.medium.set_trouble(None, 0);
    }

    /// The disk as the next process finds it after a kill: all is there, and what was not synced still is not.
    /// Whatever runs on this one can change nothing more.
    pub(crate) fn after_kill(&self) -> Self {
        Self::holding(self.freeze())
    }

    /// The same after a power cut, which drops all that was not synced.
    pub(crate) fn after_power_cut(&self) -> Self {
        self.after_power_cut_keeping(|| false)
    }

    /// A real disk may have got round to any of those writes.
    pub(crate) fn after_power_cut_keeping(&self, mut keep_next: impl FnMut() -> bool) -> Self {
        let mut files = self.freeze();
        for file in files.values_mut() {
            file.unsynced.drain(..).filter(|_| keep_next()).for_each(|change| change.apply(&mut file.synced));
        }
        Self::holding(files)
    }

    fn freeze(&self) -> Files {
        self.fail_after(0, Trouble::Dead);
        let mut files = self.medium.files();
        // A new database is written under this name, and renamed behind SQLite's back.
        files.retain(|name, _| !name.to_string_lossy().ends_with(".partial"));
        files
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.mend();
        shim::unmount(&self.folder);
    }
}
