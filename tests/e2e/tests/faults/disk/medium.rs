//! What a disk really holds, as against what programs have written to it.

use std::collections::BTreeMap;
use std::ffi::{OsString, c_int};
use std::fs;
use std::path::Path;

use parking_lot::{Condvar, Mutex};
use rusqlite::ffi::{SQLITE_FULL, SQLITE_IOERR_FSYNC, SQLITE_IOERR_WRITE, SQLITE_OK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    /// No write succeeds.
    Full,
    /// Writes succeed and syncs fail, so a commit that failed may yet turn out to be there.
    FailingSyncs,
    /// Syncs wait until the trouble is over.
    Stalled,
    /// Syncs succeed and do nothing, as with `synchronous=OFF`.
    SyncingOff,
    /// Nothing changes any more.
    Dead,
}

#[derive(Clone)]
pub(super) enum Change {
    Write { offset: usize, bytes: Vec<u8> },
    Truncate(usize),
}

impl Change {
    pub(super) fn apply(&self, file: &mut Vec<u8>) {
        match self {
            Self::Write { offset, bytes } => {
                let end = offset + bytes.len();
                file.extend_from_slice(&vec![0; end.saturating_sub(file.len())]);
                file[*offset..end].copy_from_slice(bytes);
            }
            Self::Truncate(length) => file.resize(*length, 0),
        }
    }
}

#[derive(Clone)]
pub(super) struct File {
    pub(super) synced: Vec<u8>,
    pub(super) unsynced: Vec<Change>,
}

pub(super) type Files = BTreeMap<OsString, File>;

#[derive(Default)]
struct State {
    files: Files,
    trouble: Option<Trouble>,
    /// How many writes and syncs succeed before the trouble begins.
    spared: usize,
}

impl State {
    fn meet_trouble(&mut self) -> Option<Trouble> {
        let begun = self.spared == 0;
        self.spared = self.spared.saturating_sub(1);
        self.trouble.filter(|_| begun)
    }
}

#[derive(Default)]
pub(super) struct Medium {
    state: Mutex<State>,
    trouble_changed: Condvar,
}

fn name(path: &Path) -> OsString {
    path.file_name().expect("a file's name").into()
}

impl Medium {
    pub(super) fn holding(files: Files) -> Self {
        Self { state: Mutex::new(State { files, ..State::default() }), ..Self::default() }
    }

    pub(super) fn files(&self) -> Files {
        self.state.lock().files.clone()
    }

    pub(super) fn set_trouble(&self, trouble: Option<Trouble>, spared: usize) {
        let mut state = self.state.lock();
        (state.trouble, state.spared) = (trouble, spared);
        self.trouble_changed.notify_all();
    }

    /// What a file holds when it is first seen counts as synced.
    pub(super) fn open(&self, path: &Path) {
        let first_seen = || File { synced: fs::read(path).expect("a file that is open"), unsynced: Vec::new() };
        self.state.lock().files.entry(name(path)).or_insert_with(first_seen);
    }

    pub(super) fn delete(&self, path: &Path) {
        let mut state = self.state.lock();
        if state.meet_trouble() != Some(Trouble::Dead) {
            state.files.remove(&name(path));
        }
    }

    pub(super) fn change(&self, path: &Path, change: Change) -> c_int {
        let mut state = self.state.lock();
        match (state.meet_trouble(), state.files.get_mut(&name(path))) {
            (Some(Trouble::Full), _) if matches!(change, Change::Write { .. }) => SQLITE_FULL,
            (Some(Trouble::Dead), _) | (_, None) => SQLITE_IOERR_WRITE,
            (_, Some(file)) => {
                file.unsynced.push(change);
                SQLITE_OK
            }
        }
    }

    pub(super) fn sync(&self, path: &Path) -> c_int {
        let mut state = self.state.lock();
        self.trouble_changed.wait_while(&mut state, |state| state.trouble == Some(Trouble::Stalled));
        match (state.meet_trouble(), state.files.get_mut(&name(path))) {
            (Some(Trouble::FailingSyncs | Trouble::Dead), _) | (_, None) => SQLITE_IOERR_FSYNC,
            (Some(Trouble::SyncingOff), _) => SQLITE_OK,
            (_, Some(File { synced, unsynced })) => {
                unsynced.drain(..).for_each(|change| change.apply(synced));
                SQLITE_OK
            }
        }
    }
}
