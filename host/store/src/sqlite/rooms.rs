//! The rows of open rooms, which only an append with changes touches.

use parlor_model::{HostTime, RoomCode};
use rusqlite::Connection;

use super::failure::{Failure, Result};
use super::query::{Query, json, signed, unsigned};
use super::{chunks, matches, players};
use crate::{Changes, RoomSummary, Snapshot};

/// Unlike a code, it is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RoomId(pub(super) i64);

pub(super) fn find(database: &Connection, code: RoomCode) -> Result<Option<RoomId>> {
    database.first("SELECT id FROM rooms WHERE code = ?", [code.as_str()], |row| Ok(RoomId(row.get(0)?)))
}

/// The founding append's changes fill the row in.
pub(super) fn insert(database: &Connection, code: RoomCode) -> Result<RoomId> {
    database.run("INSERT INTO rooms (code) VALUES (?)", [code.as_str()])?;
    Ok(RoomId(database.last_insert_rowid()))
}

/// How many of a room's entries have moved to chunks; none if it is closed.
pub(super) fn folded(database: &Connection, room: RoomId) -> Result<Option<u64>> {
    database.first("SELECT folded FROM rooms WHERE id = ?", [room.0], |row| unsigned(row, 0))
}

pub(super) fn set_folded(database: &Connection, room: RoomId, folded: u64) -> Result<()> {
    database.run("UPDATE rooms SET folded = ? WHERE id = ?", (signed(folded), room.0)).map(drop)
}

pub(super) fn summaries(database: &Connection) -> Result<Vec<RoomSummary>> {
    database.all("SELECT listing, wake_at FROM rooms ORDER BY id", [], |row| {
        let wake_at = row.get::<_, Option<i64>>(1)?.map(|time| HostTime(time.cast_unsigned()));
        Ok(RoomSummary { listing: json(row, 0)?, wake_at })
    })
}

pub(super) fn snapshot(database: &Connection, room: RoomId) -> Result<Snapshot> {
    let sql = "SELECT log_index, state, keep_from FROM snapshots JOIN rooms ON id = room WHERE room = ?";
    let snapshot = database.first(sql, [room.0], |row| {
        Ok(Snapshot { index: unsigned(row, 0)?, state: row.get(1)?, keep_from: unsigned(row, 2)? })
    })?;
    snapshot.ok_or_else(|| Failure::damaged("a room's snapshot is missing"))
}

/// Whether the changes need all of the room's entries to be in chunks first.
pub(super) fn need_fold(changes: &Changes) -> bool {
    changes.snapshot.is_some() || !changes.finished.is_empty() || changes.close
}

pub(super) fn change(database: &Connection, room: RoomId, changes: &Changes) -> Result<()> {
    // Matches go first, since their rows keep the chunks that a snapshot lets go.
    for finished in &changes.finished {
        matches::insert(database, room, finished)?;
    }
    if let Some(snapshot) = &changes.snapshot {
        replace_snapshot(database, room, snapshot)?;
    }
    if let Some(RoomSummary { listing, wake_at }) = &changes.summary {
        let params = (serde_json::to_string(listing)?, wake_at.map(|time| time.0.cast_signed()), room.0);
        database.run("UPDATE rooms SET listing = ?, wake_at = ? WHERE id = ?", params)?;
    }
    for &(player, membership) in &changes.memberships {
        players::set_membership(database, player, room, membership)?;
    }
    if changes.close {
        database.run("DELETE FROM rooms WHERE id = ?", [room.0])?;
        database.run("DELETE FROM snapshots WHERE room = ?", [room.0])?;
        players::end_memberships(database, room)?;
        chunks::delete_unneeded(database, room, 0..u64::MAX)?;
    }
    Ok(())
}

fn replace_snapshot(database: &Connection, room: RoomId, snapshot: &Snapshot) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO snapshots (room, log_index, state) VALUES (?, ?, ?)";
    database.run(sql, (room.0, signed(snapshot.index), &snapshot.state))?;
    // The tail is needed whatever the snapshot says.
    let keep_from = snapshot.keep_from.min(snapshot.index);
    let kept_from = database.first("SELECT keep_from FROM rooms WHERE id = ?", [room.0], |row| unsigned(row, 0))?;
    if let Some(kept_from) = kept_from.filter(|&kept_from| kept_from != keep_from) {
        database.run("UPDATE rooms SET keep_from = ? WHERE id = ?", (signed(keep_from), room.0))?;
        chunks::delete_unneeded(database, room, kept_from..keep_from)?;
    }
    Ok(())
}
