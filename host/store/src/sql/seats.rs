//! People's seats in correspondence rooms, which are read without waking a room.

use parlor_model::{HostTime, PlayerId};

use super::rooms::RoomId;
use super::{Result, Row, Sql};
use crate::{HeldRoom, HeldSeat, HostId, params};

/// A row that stays keeps its other columns. It reads nothing, so a database across a network gets it all in one go.
pub(super) fn replace(database: &dyn Sql, room: RoomId, seats: &[HeldSeat]) -> Result<()> {
    let kept = format!(",{},", Vec::from_iter(seats.iter().map(|seat| seat.player.0.to_string())).join(","));
    let sql = "DELETE FROM seats WHERE room = ?1 AND ?2 NOT LIKE '%,' || player || ',%'";
    database.run(sql, params![room.0, kept])?;
    // A turn that is over before its player has been told of it leaves no older news to tell.
    let sql = "INSERT INTO seats (player, room, started, turn, deadline) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT (player, room)
               DO UPDATE SET started = excluded.started, turn = excluded.turn, deadline = excluded.deadline,
                   told = CASE WHEN excluded.turn IS NULL AND seats.turn > seats.told THEN seats.turn ELSE seats.told END";
    seats
        .iter()
        .try_for_each(|seat| database.run(sql, params![seat.player, room.0, seat.started, seat.turn, seat.deadline]))
}

/// A room that closes leaves it to `missed_result` to tell those who may not have seen how its last match ended.
pub(super) fn note_untold(database: &dyn Sql, room: RoomId) -> Result<()> {
    let sql = "UPDATE match_players SET missed = TRUE
               WHERE number = (SELECT number FROM matches WHERE room = ?1 ORDER BY log_end DESC LIMIT 1)
               AND player IN (SELECT player FROM seats WHERE room = ?1 AND (deadline IS NULL OR turn IS NOT NULL))";
    database.run(sql, params![room.0])
}

/// `clock` is what the clock of `host` shows now.
pub(super) fn held(database: &dyn Sql, host: HostId, clock: HostTime, player: PlayerId) -> Result<Vec<HeldRoom>> {
    database.prefer_indexes()?;
    // A join could be planned as a walk through all rooms.
    let of_room = |value: &str| format!("(SELECT {value} FROM rooms WHERE rooms.id = seats.room)");
    let lead = format!("clock_offset + CASE WHEN host = ?2 THEN 0 ELSE {} - ?3 END", database.clock_of_room());
    let (listing, lead) = (of_room("listing"), of_room(&lead));
    let sql = format!("SELECT {listing}, started, turn, deadline - {lead} FROM seats WHERE player = ?1");
    let rooms = database.all(&sql, params![player, host, clock], |row| {
        let deadline = row.optional(3, Row::signed)?.map(|at| HostTime(at.max(0).cast_unsigned()));
        let (started, turn) = (row.optional(1, Row::unsigned)?, row.optional(2, Row::unsigned)?);
        // A listing that cannot be read must not hide the others.
        Ok(row.json(0).ok().map(|listing| HeldRoom { listing, seat: HeldSeat { player, started, turn, deadline } }))
    })?;
    Ok(rooms.into_iter().flatten().collect())
}
