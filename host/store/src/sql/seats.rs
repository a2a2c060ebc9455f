//! People's seats in correspondence rooms, which are read without waking a room.

use super::rooms::RoomId;
use super::{Result, Sql};
use crate::{HeldSeat, params};

/// A row that stays keeps its other columns. It reads nothing, so a database across a network gets it all in one go.
pub(super) fn replace(database: &dyn Sql, room: RoomId, seats: &[HeldSeat]) -> Result<()> {
    let kept = format!(",{},", Vec::from_iter(seats.iter().map(|seat| seat.player.0.to_string())).join(","));
    let sql = "DELETE FROM seats WHERE room = ?1 AND ?2 NOT LIKE '%,' || player || ',%'";
    database.run(sql, params![room.0, kept])?;
    let sql = "INSERT INTO seats (player, room, started, turn, deadline) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT (player, room)
               DO UPDATE SET started = excluded.started, turn = excluded.turn, deadline = excluded.deadline";
    seats
        .iter()
        .try_for_each(|seat| database.run(sql, params![seat.player, room.0, seat.started, seat.turn, seat.deadline]))
}
