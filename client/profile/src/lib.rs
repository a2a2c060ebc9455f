//! What one player keeps between runs. Tokens have a file of their own, so damaged settings cost no seat or rating.

mod file;
mod settings;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use parlor_protocol::Token;

use self::file::Kept;
pub use self::settings::{GameSettings, SCALES, Settings, Theme};

/// A player's folder, which one window has to itself for as long as this lives.
pub struct Profile {
    pub settings: Settings,
    /// By the host's address and id, with a space between.
    pub tokens: BTreeMap<String, Token>,
    /// The other hosts of a deployment, by the address that the player reaches it at.
    pub deployments: BTreeMap<String, Vec<String>>,
    folder: PathBuf,
    settings_file: Kept<Settings>,
    tokens_file: Kept<BTreeMap<String, Token>>,
    deployments_file: Kept<BTreeMap<String, Vec<String>>>,
    _lock: File,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write to {path}: {cause}")]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl Profile {
    /// Opens the first player under `data` that no other window has open. Also returns what the player should be told.
    pub fn open(data: &Path) -> Result<(Self, Vec<String>), WriteError> {
        let (folder, lock) = first_free(&data.join("players"))?;
        let mut notices = Vec::new();
        let (settings_file, mut settings) = Kept::<Settings>::read(folder.join("settings.toml"), &mut notices);
        let (tokens_file, tokens) = Kept::read(folder.join("tokens.toml"), &mut notices);
        let (deployments_file, deployments) = Kept::read(folder.join("deployments.toml"), &mut notices);
        notices.extend(settings.mend());
        Ok((
            Self { settings, tokens, deployments, folder, settings_file, tokens_file, deployments_file, _lock: lock },
            notices,
        ))
    }

    /// One for each host that has had this address.
    pub fn tokens_for(&self, address: &str) -> Vec<Token> {
        let is_there = |key: &str| key.rsplit_once(' ').map_or(key, |(address, _)| address) == address;
        self.tokens.iter().filter(|(key, _)| is_there(key)).map(|(_, token)| token.clone()).collect()
    }

    pub fn keep_token(&mut self, address: &str, token: Token) {
        self.tokens.insert(format!("{address} {}", token.host_id()), token);
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes what has changed. A failed write is reported once, and tried again at the next change.
    pub fn save(&mut self) -> Result<(), WriteError> {
        self.write(false)
    }

    /// Also tries again what could not be written before.
    pub fn save_at_exit(&mut self) -> Result<(), WriteError> {
        self.write(true)
    }

    fn write(&mut self, is_last_chance: bool) -> Result<(), WriteError> {
        let tokens = self.tokens_file.write(&self.tokens, is_last_chance);
        let deployments = self.deployments_file.write(&self.deployments, is_last_chance);
        self.settings_file.write(&self.settings, is_last_chance).and(tokens).and(deployments)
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
