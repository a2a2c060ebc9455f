//! The rows of open rooms, which only an append with changes touches.

use parlor_model::{HostTime, RoomCode};

use super::{Result, Row, Sql, chunks, matches, players, seats};
use crate::{Changes, HostId, RoomSummary, Snapshot, params};

/// Unlike a code, it is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RoomId(pub(super) i64);

pub(super) struct RoomRow {
    pub(super) id: RoomId,
    pub(super) folded: u64,
    pub(super) clock_offset: i64,
    pub(super) snapshot: Snapshot,
}

pub(super) fn find(database: &dyn Sql, host: HostId, code: RoomCode) -> Result<Option<RoomRow>> {
    let sql = "SELECT id, folded, clock_offset, log_index, state, keep_from
               FROM rooms LEFT JOIN snapshots ON room = id WHERE code = ?1 AND host = ?2";
    database.one(sql, params![code.as_str(), host], |row| {
        let snapshot = Snapshot { index: row.unsigned(3)?, state: row.bytes(4)?.into(), keep_from: row.unsigned(5)? };
        Ok(RoomRow { id: RoomId(row.signed(0)?), folded: row.unsigned(1)?, clock_offset: row.signed(2)?, snapshot })
    })
}

/// None if the code is in use. The founding append's changes fill the row in.
pub(super) fn insert(database: &dyn Sql, host: HostId, code: RoomCode) -> Result<Option<RoomId>> {
    let sql = "INSERT INTO rooms (code, host) VALUES (?1, ?2) ON CONFLICT (code) DO NOTHING RETURNING id";
    database.one(sql, params![code.as_str(), host], |row| row.signed(0).map(RoomId))
}

/// How many of a room's entries have moved to chunks; none if it is closed.
pub(super) fn folded(database: &dyn Sql, room: RoomId) -> Result<Option<u64>> {
    database.one("SELECT folded FROM rooms WHERE id = ?1", params![room.0], |row| row.unsigned(0))
}

/// The same for each room that has not said that it hibernates.
pub(super) fn awake(database: &dyn Sql, host: HostId) -> Result<Vec<(RoomId, u64)>> {
    let sql = "SELECT id, folded FROM rooms WHERE host = ?1 AND wake_at = ?2";
    database.all(sql, params![host, RoomSummary::AWAKE], |row| Ok((RoomId(row.signed(0)?), row.unsigned(1)?)))
}

pub(super) fn set_folded(database: &dyn Sql, room: RoomId, folded: u64) -> Result<()> {
    database.run("UPDATE rooms SET folded = ?1 WHERE id = ?2", params![folded, room.0])
}

/// One that cannot be read is left out, so that it keeps no other room from opening.
pub(super) fn summaries(database: &dyn Sql, host: HostId) -> Result<Vec<RoomSummary>> {
    let sql = "SELECT listing, wake_at FROM rooms WHERE host = ?1 ORDER BY id";
    Ok(database.all(sql, params![host], |row| Ok(read_summary(row).ok()))?.into_iter().flatten().collect())
}

pub(super) fn codes(database: &dyn Sql, host: HostId) -> Result<Vec<RoomCode>> {
    let codes = database.all("SELECT code FROM rooms WHERE host = ?1", params![host], |row| Ok(row.parsed(0).ok()))?;
    Ok(codes.into_iter().flatten().collect())
}

/// Reads a row that begins with a room's `listing` and `wake_at`.
pub fn read_summary(row: &Row) -> Result<RoomSummary> {
    Ok(RoomSummary { listing: row.json(0)?, wake_at: row.optional(1, Row::unsigned)?.map(HostTime) })
}

/// Whether the changes need all of the room's entries to be in chunks first.
pub(super) fn need_fold(changes: &Changes) -> bool {
    changes.snapshot.is_some() || !changes.finished.is_empty() || changes.close
}

pub(super) fn change(database: &dyn Sql, room: RoomId, changes: &Changes) -> Result<()> {
    // Matches go first, since their rows keep the chunks that a snapshot lets go.
    for finished in &changes.finished {
        matches::insert(database, room, finished)?;
    }
    if let Some(snapshot) = &changes.snapshot {
        replace_snapshot(database, room, snapshot)?;
    }
    if let Some(RoomSummary { listing, wake_at }) = &changes.summary {
        let params = params![serde_json::to_string(listing)?, *wake_at, room.0];
        database.run("UPDATE rooms SET listing = ?1, wake_at = ?2 WHERE id = ?3", params)?;
    }
    for &(player, membership) in &changes.memberships {
        players::set_membership(database, player, room, membership)?;
    }
    if let Some(seats) = &changes.seats {
        seats::replace(database, room, seats)?;
    }
    if changes.close {
        if changes.seats.is_some() {
            seats::note_untold(database, room)?;
        }
        seats::replace(database, room, &[])?;
        chunks::let_go(database, room, u64::MAX)?;
        database.run("DELETE FROM rooms WHERE id = ?1", params![room.0])?;
        database.run("DELETE FROM snapshots WHERE room = ?1", params![room.0])?;
        players::end_memberships(database, room)?;
    }
    Ok(())
}

/// It reads nothing, so a database across a network gets it all in one go.
fn replace_snapshot(database: &dyn Sql, room: RoomId, snapshot: &Snapshot) -> Result<()> {
    let sql = "INSERT INTO snapshots (room, log_index, state) VALUES (?1, ?2, ?3)
               ON CONFLICT (room) DO UPDATE SET log_index = excluded.log_index, state = excluded.state";
    database.run(sql, params![room.0, snapshot.index, &snapshot.state[..]])?;
    // The tail is needed whatever the snapshot says.
    let keep_from = snapshot.keep_from.min(snapshot.index);
    chunks::let_go(database, room, keep_from)?;
    database.run("UPDATE rooms SET keep_from = ?2 WHERE id = ?1 AND keep_from <> ?2", params![room.0, keep_from])
}
