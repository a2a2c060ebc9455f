//! The newest entries of all rooms: one row for each commit on disk, and sorted by room in memory.
//!
//! Rows kept in room order would cost each commit a page for every room in it. Instead a room's entries wait here until
//! they are folded into one chunk, and rows that no room pins any more are trimmed.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use parlor_model::HostTime;
use rusqlite::Connection;

use super::failure::{Failure, Result};
use super::query::{Query, bytes, signed, unsigned};
use super::rooms::{self, RoomId};
use super::{chunks, entries};

/// A room that pins more of the journal than this is folded. It bounds the memory used here and the work of a start.
const PINNED_BYTES: u64 = 16 << 20;
/// How many such rooms a commit folds, beyond one for each room that it makes pin the journal.
const SPARE_FOLDS: usize = 8;
/// Rows are trimmed about this much at a time, so that most commits trim nothing and none trims for long.
const TRIM_BYTES: u64 = 256 << 10;
/// About what a row takes besides its records.
const ROW_BYTES: u64 = 32;

/// It runs ahead of the open transaction, so it must be dropped and loaded again if that fails.
#[derive(Default)]
pub(super) struct Journal {
    /// The rooms that have been met since loading.
    logs: HashMap<RoomId, Log>,
    /// The rooms with unfolded entries, by the position of the oldest row that holds one.
    pins: BTreeSet<(u64, RoomId)>,
    /// No row lies before this position.
    start: u64,
    /// The position of the row being made.
    position: u64,
    row: Vec<u8>,
    new_pins: usize,
}

#[derive(Default)]
struct Log {
    folded: u64,
    length: u64,
    /// The entries from `folded` to `length`, packed.
    unfolded: Vec<u8>,
    pin: Option<u64>,
}

/// The end of a room's log. Chunks never change, so any connection can read the part that is in them, and later.
pub(super) struct Tail {
    room: RoomId,
    folded: Range<u64>,
    unfolded: Vec<Vec<u8>>,
}

impl Tail {
    pub(super) fn read(self, database: &Connection) -> Result<Vec<Vec<u8>>> {
        let mut entries = chunks::read(database, self.room, self.folded)?;
        entries.extend(self.unfolded);
        Ok(entries)
    }
}

impl Journal {
    pub(super) fn load(database: &Connection) -> Result<Self> {
        let mut journal = Self::default();
        let mut start = None;
        database.each("SELECT position, records FROM journal ORDER BY position", [], |row| {
            let records = bytes(row, 1)?;
            journal.position = unsigned(row, 0)?;
            start.get_or_insert(journal.position);
            entries::unpack(records).try_for_each(|record| journal.load_record(database, record?))?;
            journal.position += ROW_BYTES + records.len() as u64;
            Ok(())
        })?;
        Ok(Self { start: start.unwrap_or_default(), new_pins: 0, ..journal })
    }

    /// A record is a room's id, the index of its first entry, and the packed entries.
    fn load_record(&mut self, database: &Connection, record: &[u8]) -> Result<()> {
        let cut_short = || Failure::damaged("a record of the journal is cut short");
        let (room, rest) = record.split_first_chunk().ok_or_else(cut_short)?;
        let (index, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (room, index) = (RoomId(i64::from_le_bytes(*room)), u64::from_le_bytes(*index));
        match self.find(database, room)? {
            Some(log) if index == log.length => {
                entries::unpack(packed).try_for_each(|entry| entry.map(|entry| log.push(entry)))?;
                self.pin(room);
                Ok(())
            }
            Some(log) if index >= log.folded => Err(Failure::damaged("the journal has a gap in a room's log")),
            _folded_or_closed => Ok(()),
        }
    }

    fn find(&mut self, database: &Connection, room: RoomId) -> Result<Option<&mut Log>> {
        Ok(match self.logs.entry(room) {
            Entry::Occupied(known) => Some(known.into_mut()),
            Entry::Vacant(unknown) => rooms::folded(database, room)?
                .map(|folded| unknown.insert(Log { folded, length: folded, ..Log::default() })),
        })
    }

    fn log(&mut self, database: &Connection, room: RoomId) -> Result<&mut Log> {
        self.find(database, room)?.ok_or_else(|| Failure::damaged("an open room's row is missing"))
    }

    fn pin(&mut self, room: RoomId) {
        if let Some(log) = self.logs.get_mut(&room).filter(|log| log.pin.is_none()) {
            log.pin = Some(self.position);
            self.pins.insert((self.position, room));
            self.new_pins += 1;
        }
    }

    pub(super) fn length(&mut self, database: &Connection, room: RoomId) -> Result<u64> {
        Ok(self.log(database, room)?.length)
    }

    /// A room's entries from an index on.
    pub(super) fn tail(&mut self, database: &Connection, room: RoomId, from: u64) -> Result<Tail> {
        let log = self.log(database, room)?;
        let unfolded = entries::unpack(&log.unfolded).skip(from.saturating_sub(log.folded) as usize);
        let unfolded = unfolded.map(|entry| entry.map(Vec::from)).collect::<Result<_>>()?;
        Ok(Tail { room, folded: from..log.folded, unfolded })
    }

    /// Adds entries to the row being made.
    pub(super) fn append(&mut self, database: &Connection, room: RoomId, new: &[Vec<u8>]) -> Result<()> {
        if !new.is_empty() {
            let log = self.log(database, room)?;
            let (index, offset) = (log.length, log.unfolded.len());
            new.iter().for_each(|entry| log.push(entry));
            let record = [&room.0.to_le_bytes(), &index.to_le_bytes(), &log.unfolded[offset..]].concat();
            entries::pack(&mut self.row, &record);
            self.pin(room);
        }
        Ok(())
    }

    /// Moves a room's unfolded entries to a chunk, with `new` ones that then need no place in the journal.
    pub(super) fn fold(&mut self, database: &Connection, room: RoomId, new: &[Vec<u8>]) -> Result<()> {
        let log = self.log(database, room)?;
        new.iter().for_each(|entry| log.push(entry));
        if log.folded < log.length {
            chunks::insert(database, room, log.folded..log.length, &std::mem::take(&mut log.unfolded))?;
            rooms::set_folded(database, room, log.length)?;
            log.folded = log.length;
        }
        if let Some(pin) = log.pin.take() {
            self.pins.remove(&(pin, room));
        }
        Ok(())
    }

    /// For a room that was folded and closed.
    pub(super) fn forget(&mut self, room: RoomId) {
        self.logs.remove(&room);
    }

    /// Writes the row being made, and keeps the journal short.
    pub(super) fn write_row(&mut self, database: &Connection, clock: HostTime) -> Result<()> {
        let sql = "INSERT INTO journal (position, clock, records) VALUES (?, ?, ?)";
        database.run(sql, (signed(self.position), clock.0.cast_signed(), &self.row))?;
        let size = ROW_BYTES + std::mem::take(&mut self.row).len() as u64;

        for _ in 0..SPARE_FOLDS + std::mem::take(&mut self.new_pins) {
            match self.pins.first() {
                Some(&(pin, room)) if self.position - pin > PINNED_BYTES => self.fold(database, room, &[])?,
                _ => break,
            }
        }
        // The newest row always stays, for its clock.
        let needed_from = self.pins.first().map_or(self.position, |&(pin, _)| pin);
        if needed_from - self.start >= TRIM_BYTES {
            self.start = needed_from.min(self.start + TRIM_BYTES + size);
            database.run("DELETE FROM journal WHERE position < ?", [signed(self.start)])?;
        }
        self.position += size;
        Ok(())
    }
}

impl Log {
    fn push(&mut self, entry: &[u8]) {
        entries::pack(&mut self.unfolded, entry);
        self.length += 1;
    }
}

pub(super) fn clock(database: &Connection) -> Result<HostTime> {
    let clock =
        database.first("SELECT clock FROM journal ORDER BY position DESC LIMIT 1", [], |row| unsigned(row, 0))?;
    Ok(HostTime(clock.unwrap_or_default()))
}
