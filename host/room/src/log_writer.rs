//! What a room has added to its log and not yet handed over.

use std::mem;

use parlor_model::RoomCode;
use parlor_model::storage::{Append, Changes, Lease, Snapshot};

use crate::log::{self, Entry, RoomSnapshot};

/// A snapshot is due after at most this many entries, or this many bytes of them. They bound the cost of waking a room.
const SNAPSHOT_AFTER_ENTRIES: u64 = 200;
const SNAPSHOT_AFTER_BYTES: usize = 256 * 1024;

pub(crate) struct LogWriter {
    lease: Lease,
    /// How many entries were handed over.
    handed: u64,
    entries: Vec<Vec<u8>>,
    pub(crate) changes: Changes,
    snapshot_index: u64,
    bytes_since_snapshot: usize,
}

impl LogWriter {
    pub(crate) fn new(lease: Lease, snapshot_index: u64, tail: &[Vec<u8>]) -> Self {
        Self {
            lease,
            handed: snapshot_index + tail.len() as u64,
            entries: Vec::new(),
            changes: Changes::default(),
            snapshot_index,
            bytes_since_snapshot: tail.iter().map(Vec::len).sum(),
        }
    }

    /// The index of the next entry.
    pub(crate) fn end(&self) -> u64 {
        self.handed + self.entries.len() as u64
    }

    /// Returns the entry's weight.
    pub(crate) fn push(&mut self, entry: &Entry) -> u64 {
        let bytes = entry.encode();
        let weight = log::weight(&bytes);
        self.bytes_since_snapshot += bytes.len();
        self.entries.push(bytes);
        weight
    }

    /// Each room counts from a place of its own, or rooms that began together would take all their snapshots together.
    pub(crate) fn wants_snapshot(&self, room: RoomCode) -> bool {
        let phase = room.as_str().bytes().fold(0, |sum, letter| 31 * sum + u64::from(letter));
        let period = |index| (index + phase) / SNAPSHOT_AFTER_ENTRIES;
        period(self.end()) > period(self.snapshot_index) || self.bytes_since_snapshot >= SNAPSHOT_AFTER_BYTES
    }

    /// `needed_from` is the start of the running match.
    pub(crate) fn snapshot(&mut self, state: &RoomSnapshot, needed_from: Option<u64>) {
        let index = self.end();
        let keep_from = needed_from.unwrap_or(index);
        self.changes.snapshot = Some(Snapshot { index, state: log::encode(state), keep_from });
        self.snapshot_index = index;
        self.bytes_since_snapshot = 0;
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.changes == Changes::default()
    }

    pub(crate) fn take(&mut self, room: RoomCode) -> Option<Append> {
        if self.is_empty() {
            return None;
        }
        let end = self.end();
        let index = mem::replace(&mut self.handed, end);
        let (entries, changes) = (mem::take(&mut self.entries), mem::take(&mut self.changes));
        Some(Append { room, lease: self.lease, index, entries, changes })
    }
}
