//! What the SQLite store costs with many rooms: `cargo bench -p parlor-store`.

use std::error::Error;
use std::time::{Duration, Instant};

use parlor_model::{HostTime, ModuleHash, RoomCode, RoomListing, RoomState};
use parlor_store::{Append, Changes, Lease, RoomSummary, Snapshot, SqliteStore, Store};

const ROOMS: usize = 100_000;
const BUSY_ROOMS: usize = 1000;
const APPENDS_PER_COMMIT: usize = 100;
const COMMITS: usize = 5000;
const ENTRY_BYTES: usize = 80;
const ENTRIES_PER_SNAPSHOT: u64 = 200;

fn code(number: usize) -> RoomCode {
    RoomCode::from_random(std::array::from_fn(|digit| (number >> (5 * digit)) as u8))
}

fn snapshot(index: u64) -> Snapshot {
    Snapshot { index, state: vec![0; 500], keep_from: 0 }
}

fn founding(room: RoomCode) -> Append {
    let game = "bench".into();
    let hash = ModuleHash([0; 32]);
    let state = RoomState::Playing;
    let listing = RoomListing {
        code: room,
        game,
        hash,
        state,
        players: vec![],
        free_seats: 0,
        private: false,
        standard: true,
        casual: false,
        idle: false,
        terms: 0,
        days_per_move: None,
    };
    let summary = Some(RoomSummary { listing, wake_at: None });
    let changes = Changes { summary, snapshot: Some(snapshot(0)), ..Changes::default() };
    Append { room, lease: Lease::FOUNDER, index: 0, entries: Vec::new(), changes }
}

/// The `turn`th append of all. The rooms' snapshots are spread evenly over time.
fn action(turn: usize) -> Append {
    let room = turn % BUSY_ROOMS;
    let index = (turn / BUSY_ROOMS) as u64;
    let snapshot = (index + room as u64).is_multiple_of(ENTRIES_PER_SNAPSHOT).then(|| snapshot(index + 1));
    let entries = vec![vec![0; ENTRY_BYTES]];
    let changes = Changes { snapshot, ..Changes::default() };
    Append { room: code(room * (ROOMS / BUSY_ROOMS)), lease: Lease::FOUNDER, index, entries, changes }
}

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, Duration), E> {
    let started = Instant::now();
    work().map(|result| (result, started.elapsed()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let store = SqliteStore::open(folder.path())?;
    store.commit(HostTime(0), &(0..ROOMS).map(code).map(founding).collect::<Vec<_>>())?;

    let mut times = Vec::new();
    for commit in 0..COMMITS {
        let appends: Vec<_> = (0..APPENDS_PER_COMMIT).map(|turn| action(commit * APPENDS_PER_COMMIT + turn)).collect();
        let (results, time) = timed(|| store.commit(HostTime(0), &appends))?;
        assert!(results.iter().all(Result::is_ok));
        times.push(time);
    }
    times.sort();
    let median = times[COMMITS / 2];
    let tail = times[COMMITS * 99 / 100];
    println!("a commit of {APPENDS_PER_COMMIT} appends: median {median:.2?}, 99th percentile {tail:.2?}");

    drop(store);
    let bytes = folder.path().join(SqliteStore::FILE_NAME).metadata()?.len();
    let (store, opening) = timed(|| SqliteStore::open(folder.path()))?;
    let (rooms, listing) = timed(|| store.rooms())?;
    println!("{} rooms in {} MiB: opened in {opening:.2?}, listed in {listing:.2?}", rooms.len(), bytes >> 20);
    let ((), claiming) = timed(|| (0..BUSY_ROOMS).try_for_each(|turn| store.claim(action(turn).room).map(drop)))?;
    println!("a claim of a busy room: {:.2?}", claiming / BUSY_ROOMS as u32);
    Ok(())
}
