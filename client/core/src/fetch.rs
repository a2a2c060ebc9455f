//! Files from a host: what a face is to ask for over HTTP, and how that can end.

use parlor_model::{BrowserFile, ModuleHash, limits};
use parlor_protocol::Token;

use crate::Address;
use crate::replay::{ReplayLink, ViewerChoice};
use crate::words::{Message, sentence};

/// A match's log, with room for the JSON around its events.
const REPLAY_BYTES: u64 = 2 * limits::MATCH_LOG_BYTES;

/// Where modules come from, with the token that a closed host asks for. That must be this very address's.
#[derive(Clone)]
pub struct Origin {
    pub address: Address,
    pub token: Option<Token>,
}

/// One `GET`. It follows no redirect.
pub struct Fetch {
    pub url: String,
    /// For the header `Authorization: Bearer`.
    pub token: Option<Token>,
    /// A longer answer is refused.
    pub most_bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DownloadError {
    #[error("the download failed: {0}")]
    Transfer(String),
    #[error("the host answered {status}: {reason}")]
    Refused { status: u16, reason: String },
    #[error("the file is larger than the {} MiB that are allowed", .0 >> 20)]
    TooLarge(u64),
}

/// How far a module is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loading<M> {
    Fetching { bytes: u64, total: Option<u64> },
    Compiling,
    Ready(M),
    Failed(ModuleError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModuleError {
    #[error("this computer does not have that version of the game")]
    Missing,
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error("the file that the host sent is not the game that it named")]
    WrongHash,
    #[error("the game cannot be run: {0}")]
    Unusable(String),
    /// The client has a bug.
    #[error("{0}")]
    Panicked(String),
}

impl Fetch {
    pub fn module(Origin { address, token }: &Origin, hash: ModuleHash) -> Self {
        let url = address.http_url(&format!("/modules/{hash}.wasm"));
        Self { url, token: token.clone(), most_bytes: limits::MODULE_BYTES as u64 }
    }

    /// What the host has made of a module for browsers. A screen's script comes on top of the module's own code.
    pub fn browser_file(Origin { address, token }: &Origin, kind: BrowserFile, hash: ModuleHash) -> Self {
        let url = address.http_url(&format!("/modules/{}", kind.name(hash)));
        Self { url, token: token.clone(), most_bytes: 2 * limits::MODULE_BYTES as u64 }
    }

    /// In a game that does not reveal, the token gets its own seat's messages.
    pub fn replay(link: &ReplayLink, token: Option<&Token>) -> Self {
        Self { url: link.file_url(None), token: token.cloned(), most_bytes: REPLAY_BYTES }
    }

    /// A replay that holds one viewer's timeline, so that the client runs no referee. [`Replay::from_json`] and
    /// [`Replay::into_timeline`] read it.
    ///
    /// [`Replay::from_json`]: crate::replay::Replay::from_json
    /// [`Replay::into_timeline`]: crate::replay::Replay::into_timeline
    pub fn replay_for(link: &ReplayLink, token: Option<&Token>, viewer: ViewerChoice) -> Self {
        Self { url: link.file_url(Some(viewer)), token: token.cloned(), most_bytes: REPLAY_BYTES }
    }
}

impl DownloadError {
    /// Takes the host's own words from the body, unless that is a proxy's page. `phrase` is the status in words.
    pub fn refused(status: u16, phrase: &str, body: &[u8]) -> Self {
        let body = String::from_utf8_lossy(body);
        let reason = Some(body.trim()).filter(|body| !body.is_empty() && !body.starts_with('<'));
        Self::Refused { status, reason: reason.unwrap_or(phrase).into() }
    }
}

impl<M> Loading<M> {
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Fetching { .. } | Self::Compiling)
    }
}

impl Message {
    /// What stands in for a screen that is not open yet.
    pub fn loading<M>(loading: &Loading<M>) -> Self {
        match loading {
            Loading::Fetching { bytes, total } => {
                let sizes = [Some(*bytes), *total].into_iter().flatten().map(|bytes| (bytes + 50_000) / 100_000);
                let sizes: Vec<String> = sizes.map(|tenths| format!("{}.{}", tenths / 10, tenths % 10)).collect();
                Self::new("Downloading the game", format!("{} MB", sizes.join(" of ")))
            }
            Loading::Compiling => Self::new("Preparing the game", "This takes a moment only the first time."),
            Loading::Ready(_) => Self::new("Opening the match", ""),
            Loading::Failed(error) => Self::new("The game could not be loaded", sentence(error)),
        }
    }
}
