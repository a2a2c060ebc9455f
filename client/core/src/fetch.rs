//! Files from a host: what a face is to ask for over HTTP, and how that can end.

use parlor_model::{BrowserFile, ModuleHash, limits};
use parlor_protocol::Token;
use parlor_words::say;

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
    #[error("{}", say!("download-failed", cause = .0))]
    Transfer(String),
    #[error("{}", say!("download-refused", status, reason))]
    Refused { status: u16, reason: String },
    #[error("{}", say!("download-too-large", size = .0 >> 20))]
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
    #[error("{}", say!("download-missing"))]
    Missing,
    #[error(transparent)]
    Download(#[from] DownloadError),
    #[error("{}", say!("download-wrong-hash"))]
    WrongHash,
    #[error("{}", say!("download-unusable", cause = .0))]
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
                let megabytes = |bytes: u64| {
                    let tenths = (bytes + 50_000) / 100_000;
                    say!("number-decimal", whole = tenths / 10, fraction = tenths % 10)
                };
                let done = megabytes(*bytes);
                let size = match *total {
                    Some(all) => say!("module-megabytes-of", done, all = megabytes(all)),
                    None => say!("module-megabytes", done),
                };
                Self::new(say!("module-downloading"), size)
            }
            Loading::Compiling => Self::new(say!("module-preparing"), say!("module-first-time")),
            Loading::Ready(_) => Self::new(say!("module-opening"), ""),
            Loading::Failed(error) => Self::new(say!("module-failed"), sentence(error)),
        }
    }
}
