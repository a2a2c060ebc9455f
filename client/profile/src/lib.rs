//! The desktop's storage: one player's files. Tokens have a file of their own, so damaged settings cost no seat or rating.

mod file;
mod patch;
mod read;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use parlor_client_core::KnownHosts;
pub use parlor_client_core::{GameSettings, SCALES, Settings, Theme};
use parlor_protocol::Token;
use parlor_words::say;

use self::file::{Contents, TomlFile};

/// A player's folder, which one window has to itself for as long as this lives.
pub struct Profile {
    pub settings: Settings,
    pub hosts: KnownHosts,
    folder: PathBuf,
    settings_file: TomlFile<Settings>,
    tokens_file: TomlFile<BTreeMap<String, Token>>,
    deployments_file: TomlFile<BTreeMap<String, Vec<String>>>,
    nicks_file: TomlFile<BTreeMap<String, String>>,
    _lock: File,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", say!("file-write-failed", path = path.display(), cause))]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl Contents for Settings {
    fn mend(&mut self) -> Vec<String> {
        Settings::mend(self)
    }
}

impl Contents for BTreeMap<String, String> {}
impl Contents for BTreeMap<String, Token> {}
impl Contents for BTreeMap<String, Vec<String>> {}

impl Profile {
    /// Opens the first player under `data` that no other window has open. Also returns what the player should be told.
    pub fn open(data: &Path) -> Result<(Self, Vec<String>), WriteError> {
        let (folder, lock) = first_free(&data.join("players"))?;
        let mut notices = Vec::new();
        let (settings_file, settings) = TomlFile::open(folder.join("settings.toml"), &mut notices);
        let (tokens_file, tokens) = TomlFile::open(folder.join("tokens.toml"), &mut notices);
        let (deployments_file, deployments) = TomlFile::open(folder.join("deployments.toml"), &mut notices);
        let (nicks_file, nicks) = TomlFile::open(folder.join("nicks.toml"), &mut notices);
        let hosts = KnownHosts { tokens, deployments, nicks };
        Ok((
            Self { settings, hosts, folder, settings_file, tokens_file, deployments_file, nicks_file, _lock: lock },
            notices,
        ))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes what has changed here, and takes in what has been edited in the files. Returns what the player should be
    /// told. A failed write is reported once, and tried again at the next change.
    pub fn sync(&mut self) -> Result<Vec<String>, WriteError> {
        self.sync_files(false)
    }

    /// Also tries again what could not be written before.
    pub fn save_at_exit(&mut self) -> Result<(), WriteError> {
        self.sync_files(true).map(drop)
    }

    fn sync_files(&mut self, is_last: bool) -> Result<Vec<String>, WriteError> {
        let mut notices = Vec::new();
        let tokens = self.tokens_file.sync(&mut self.hosts.tokens, is_last, &mut notices);
        let deployments = self.deployments_file.sync(&mut self.hosts.deployments, is_last, &mut notices);
        let nicks = self.nicks_file.sync(&mut self.hosts.nicks, is_last, &mut notices);
        self.settings_file.sync(&mut self.settings, is_last, &mut notices).and(tokens).and(deployments).and(nicks)?;
        Ok(notices)
    }
}

fn first_free(players: &Path) -> Result<(PathBuf, File), WriteError> {
    let mut number = 1;
    loop {
        let folder = players.join(number.to_string());
        let failed = |cause| WriteError { path: folder.clone(), cause };
        fs::create_dir_all(&folder).map_err(failed)?;
        let lock = File::create(folder.join("lock")).map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => return Ok((folder, lock)),
            Err(TryLockError::WouldBlock) => number += 1,
            Err(TryLockError::Error(cause)) => return Err(failed(cause)),
        }
    }
}
