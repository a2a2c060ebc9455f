//! What the unit tests of several parts start from.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parlor_model::{DeviceId, HostTime, ModuleHash, RoomCode, RoomListing, RoomState};
use parlor_store::SqliteStore;
use tempfile::TempDir;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::addresses::Address;
use crate::clock::Clock;
use crate::sessions::Session;
use crate::storage::Storage;

/// Its date begins at 1970, and moves with tokio's time.
pub(crate) fn clock() -> Arc<Clock> {
    let start = Instant::now();
    Arc::new(Clock::new(HostTime(0), 0, move || SystemTime::UNIX_EPOCH + start.elapsed()))
}

pub(crate) const fn seconds(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub(crate) fn storage() -> (TempDir, Storage) {
    let folder = tempfile::tempdir().expect("a folder");
    let store = SqliteStore::open(folder.path()).expect("a store");
    (folder, Storage::new(Arc::new(store), CancellationToken::new()))
}

pub(crate) fn address(last: u8) -> Option<Address> {
    Some(Address([192, 0, 2, last].into()))
}

pub(crate) fn code(last: u8) -> RoomCode {
    format!("ABC12{last}").parse().expect("a code")
}

pub(crate) fn listing(last: u8, free_seats: u8) -> RoomListing {
    let hash = ModuleHash::of(b"cards");
    RoomListing {
        code: code(last),
        game: "cards".into(),
        hash,
        state: RoomState::Waiting,
        players: Vec::new(),
        free_seats,
        private: false,
        standard: true,
        casual: false,
        idle: false,
        terms: 0,
        days_per_move: None,
    }
}

/// Its outbound has no socket, so a test can take the frames.
pub(crate) fn session(nick: &str, address: Option<Address>) -> Session {
    let nick = nick.parse().expect("a nick");
    Session {
        device: DeviceId(1),
        nick,
        address,
        revision: 0,
        sign_ins: 1,
        opened: Instant::now(),
        outbound: Arc::default(),
        link: None,
        watches_lobby: false,
        is_looking: true,
        rights: Default::default(),
    }
}
