//! The newest entries of all of a host's rooms: one row for each commit on disk, and sorted by room in memory.
//!
//! Rows kept in room order would cost each commit a page for every room in it. Instead a room's entries wait here until
//! they are folded into one chunk, and rows that no room pins any more are trimmed.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use parlor_model::HostTime;

use super::rooms::{self, RoomId};
use super::{Access, Database, Failure, Result, Sql, chunks, entries};
use crate::{HostId, params};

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
pub(crate) struct Journal {
    host: HostId,
    /// The rooms that have been met since loading; none for one that had closed by then.
    logs: HashMap<RoomId, Option<Log>>,
    /// The rooms with unfolded entries, by the position of the oldest row that holds one.
    pins: BTreeSet<(u64, RoomId)>,
    /// No row lies before this position.
    start: u64,
    /// The rows before this position are to go soon, however few they are.
    expired: u64,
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

/// The end of a room's log. Only an erasure changes a chunk, so any connection can read the part that is in them, and later.
pub(super) struct Tail {
    room: RoomId,
    folded: Range<u64>,
    unfolded: Vec<Vec<u8>>,
}

impl Tail {
    pub(super) fn read(self, database: &impl Database) -> Result<Vec<Vec<u8>>> {
        if self.folded.is_empty() {
            return Ok(self.unfolded);
        }
        let mut entries = database.transact(Access::Read, |sql| chunks::read(sql, self.room, self.folded))?;
        entries.extend(self.unfolded);
        Ok(entries)
    }
}

impl Journal {
    pub(crate) fn load(database: &dyn Sql, host: HostId) -> Result<Self> {
        let mut journal = Self { host, ..Self::default() };
        let mut start = None;
        // In one go, since it is mostly these that have entries here.
        rooms::awake(database, host)?.into_iter().for_each(|(room, folded)| journal.meet(room, folded));
        let sql = "SELECT position, records FROM journal WHERE host = ?1 ORDER BY position";
        database.each(sql, params![host], &mut |row| {
            let records = row.bytes(1)?;
            journal.position = row.unsigned(0)?;
            start.get_or_insert(journal.position);
            entries::unpack(records).try_for_each(|record| journal.load_record(database, record?))?;
            journal.position += ROW_BYTES + records.len() as u64;
            Ok(())
        })?;
        journal.logs.retain(|_, log| log.is_some());
        Ok(Self { start: start.unwrap_or_default(), new_pins: 0, ..journal })
    }

    /// It grows with each commit.
    pub(super) fn position(&self) -> u64 {
        self.position
    }

    /// Returns the positions that it holds.
    pub(super) fn expire(&mut self, before: u64) -> Range<u64> {
        self.expired = self.expired.max(before);
        self.start..self.position
    }

    /// Saves looking the room up. `folded` is what its row says.
    pub(super) fn meet(&mut self, room: RoomId, folded: u64) {
        self.logs.entry(room).or_insert_with(|| Some(Log::after(folded)));
    }

    /// A record is a room's id, the index of its first entry, and the packed entries.
    fn load_record(&mut self, database: &dyn Sql, record: &[u8]) -> Result<()> {
        let cut_short = || Failure::damaged("a record of the journal is cut short");
        let (room, rest) = record.split_first_chunk().ok_or_else(cut_short)?;
        let (index, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let room = RoomId(i64::from_le_bytes(*room));
        let index = u64::from_le_bytes(*index);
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

    fn find(&mut self, database: &dyn Sql, room: RoomId) -> Result<Option<&mut Log>> {
        Ok(match self.logs.entry(room) {
            Entry::Occupied(known) => known.into_mut().as_mut(),
            Entry::Vacant(unknown) => unknown.insert(rooms::folded(database, room)?.map(Log::after)).as_mut(),
        })
    }

    fn log(&mut self, database: &dyn Sql, room: RoomId) -> Result<&mut Log> {
        self.find(database, room)?.ok_or_else(|| Failure::damaged("an open room's row is missing"))
    }

    fn pin(&mut self, room: RoomId) {
        if let Some(log) = self.logs.get_mut(&room).and_then(Option::as_mut).filter(|log| log.pin.is_none()) {
            log.pin = Some(self.position);
            self.pins.insert((self.position, room));
            self.new_pins += 1;
        }
    }

    pub(super) fn length(&mut self, database: &dyn Sql, room: RoomId) -> Result<u64> {
        Ok(self.log(database, room)?.length)
    }

    /// A room's entries from an index on.
    pub(super) fn tail(&mut self, database: &dyn Sql, room: RoomId, from: u64) -> Result<Tail> {
        let log = self.log(database, room)?;
        let unfolded = entries::unpack(&log.unfolded).skip(from.saturating_sub(log.folded) as usize);
        let unfolded = unfolded.map(|entry| entry.map(Vec::from)).collect::<Result<_>>()?;
        Ok(Tail { room, folded: from..log.folded, unfolded })
    }

    /// Adds entries to the row being made.
    pub(super) fn append(&mut self, database: &dyn Sql, room: RoomId, new: &[Vec<u8>]) -> Result<()> {
        if !new.is_empty() {
            let log = self.log(database, room)?;
            let index = log.length;
            let is_pinned = log.pin.is_some();
            new.iter().for_each(|entry| log.push(entry));
            let packed: usize = new.iter().map(|entry| entries::PREFIX_BYTES + entry.len()).sum();
            entries::pack_length(&mut self.row, 2 * size_of::<u64>() + packed);
            self.row.extend([room.0.to_le_bytes(), index.to_le_bytes()].as_flattened());
            new.iter().for_each(|entry| entries::pack(&mut self.row, entry));
            if !is_pinned {
                self.pin(room);
            }
        }
        Ok(())
    }

    /// Moves a room's unfolded entries to a chunk, with `new` ones that then need no place in the journal.
    pub(super) fn fold(&mut self, database: &dyn Sql, room: RoomId, new: &[Vec<u8>]) -> Result<()> {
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

    /// Forgets a room that was folded and closed.
    pub(super) fn forget(&mut self, room: RoomId) {
        self.logs.remove(&room);
    }

    /// Writes the row being made, and keeps the journal short.
    pub(super) fn write_row(&mut self, database: &dyn Sql, clock: HostTime) -> Result<()> {
        let sql = "INSERT INTO journal (host, position, clock, records) VALUES (?1, ?2, ?3, ?4)";
        database.run(sql, params![self.host, self.position, clock, &self.row[..]])?;
        let size = ROW_BYTES + std::mem::take(&mut self.row).len() as u64;

        for _ in 0..SPARE_FOLDS + std::mem::take(&mut self.new_pins) {
            match self.pins.first() {
                Some(&(pin, room)) if self.position - pin > PINNED_BYTES || pin < self.expired => {
                    self.fold(database, room, &[])?
                }
                _ => break,
            }
        }
        // The newest row always stays, for its clock.
        let needed_from = self.pins.first().map_or(self.position, |&(pin, _)| pin);
        if needed_from - self.start >= TRIM_BYTES || self.start < self.expired {
            let start = needed_from.min(self.start + TRIM_BYTES + size);
            let sql = "DELETE FROM journal WHERE host = ?1 AND position >= ?2 AND position < ?3";
            database.run(sql, params![self.host, std::mem::replace(&mut self.start, start), start])?;
        }
        self.position += size;
        Ok(())
    }
}

impl Log {
    fn after(folded: u64) -> Self {
        Self { folded, length: folded, ..Self::default() }
    }

    fn push(&mut self, entry: &[u8]) {
        entries::pack(&mut self.unfolded, entry);
        self.length += 1;
    }
}

pub(super) fn clock(database: &dyn Sql, host: HostId) -> Result<HostTime> {
    let sql = "SELECT clock FROM journal WHERE host = ?1 ORDER BY position DESC LIMIT 1";
    Ok(HostTime(database.one(sql, params![host], |row| row.unsigned(0))?.unwrap_or_default()))
}

/// Moves all that a host's journal holds to chunks, for a host that writes no more. Returns its last clock.
pub fn fold_journal(database: &dyn Sql, host: HostId) -> Result<HostTime> {
    let mut journal = Journal::load(database, host)?;
    while let Some(&(_, room)) = journal.pins.first() {
        journal.fold(database, room, &[])?;
    }
    clock(database, host)
}
