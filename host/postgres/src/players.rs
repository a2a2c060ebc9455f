//! Which host a player is connected to.
//!
//! A player's row names one host. Only that host may begin an entry into a room, and the name can change only while the
//! player has neither an entry nor a room on another host. So no token gets a seat on two hosts, whatever they hear.

use parlor_model::{PlayerId, RoomCode};
use parlor_store::sql::{Failure, Result, Row, Sql};
use parlor_store::{Admission, HostId, Player, params};

use crate::values::list;

pub(crate) fn connect(database: &dyn Sql, host: HostId, player: &Player, held_until: u64) -> Result<Admission> {
    // The lock has a statement of its own, so that the next sees all that was committed before it.
    database.run("SELECT FROM players WHERE id = ?1 FOR NO KEY UPDATE", params![player.id])?;
    let sql = "SELECT code, seated OR nick_key IS NOT NULL, sign_ins,
                      (SELECT id FROM hosts WHERE id = players.host AND id <> ?2 AND is_entering)
               FROM players LEFT JOIN rooms ON rooms.id = room WHERE players.id = ?1";
    let admission = database.one(sql, params![player.id, host], |row| {
        let room: Option<RoomCode> = row.optional(0, Row::parsed)?;
        Ok(match (room, row.optional(3, Row::signed)?) {
            (Some(code), _) if room != player.room => Admission::RoomChanged(code),
            (None, Some(other)) => Admission::Entering(HostId(other)),
            _ if !row.truth(1)? => Admission::NickTaken,
            _ => Admission::Connected { sign_ins: row.unsigned(2)? + 1 },
        })
    })?;
    if let Some(Admission::Connected { sign_ins }) = admission {
        let sql = "UPDATE players SET host = ?2, is_entering = FALSE, sign_ins = ?3, held_until = ?4 WHERE id = ?1";
        database.run(sql, params![player.id, host, sign_ins, held_until])?;
    }
    admission.ok_or_else(|| Failure::Other("a player was deleted while signing in".into()))
}

pub(crate) fn connected_elsewhere(database: &dyn Sql, host: HostId, ids: &[PlayerId]) -> Result<Vec<(PlayerId, u64)>> {
    let sql = "SELECT id, sign_ins FROM players WHERE id = ANY (string_to_array(?1, ',')::bigint[]) AND host <> ?2";
    let ids = list(ids.iter().map(|player| player.0));
    database.all(sql, params![ids, host], |row| Ok((PlayerId(row.unsigned(0)?), row.unsigned(1)?)))
}

/// Returns whether the player is this host's.
pub(crate) fn set_entering(database: &dyn Sql, host: HostId, player: PlayerId, is_entering: bool) -> Result<bool> {
    let sql = "UPDATE players SET is_entering = ?3 WHERE id = ?1 AND host = ?2 RETURNING 1";
    database.any(sql, params![player, host, is_entering])
}

pub(crate) fn forget_room(database: &dyn Sql, host: HostId, player: PlayerId) -> Result<()> {
    let sql = "UPDATE players SET room = NULL, seated = FALSE
               WHERE id = ?1 AND EXISTS (SELECT FROM rooms WHERE rooms.id = room AND rooms.host = ?2)";
    database.run(sql, params![player, host])?;
    set_entering(database, host, player, false).map(drop)
}
