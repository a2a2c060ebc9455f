//! Which host a device is connected to.
//!
//! A device's row names one host. Only that host may begin its entry into a room, and the name can change only while the
//! device has neither an entry nor a room on another host. Of a player's devices, one enters at a time. So no player
//! gets a live seat on two hosts, whatever they hear.

use parlor_model::{DeviceId, PlayerId, RoomCode};
use parlor_store::sql::{Failure, Result, Row, Sql};
use parlor_store::{Admission, DeviceState, EntryTurn, HostId, Player, params};

use crate::values::list;

/// The lock has a statement of its own, so that the next sees all that was committed before it.
fn lock(database: &dyn Sql, player: PlayerId) -> Result<()> {
    database.run("SELECT FROM players WHERE id = ?1 FOR NO KEY UPDATE", params![player])
}

pub(crate) fn connect(database: &dyn Sql, host: HostId, player: &Player, held_until: u64) -> Result<Admission> {
    lock(database, player.id)?;
    let sql = "SELECT code, seated OR nick_key IS NOT NULL, sign_ins,
                      (SELECT id FROM hosts WHERE id = devices.host AND id <> ?2 AND is_entering)
               FROM devices JOIN players ON players.id = player LEFT JOIN rooms ON rooms.id = room AND entered_last
               WHERE devices.id = ?1";
    let admission = database.one(sql, params![player.device, host], |row| {
        let room: Option<RoomCode> = row.optional(0, Row::parsed)?;
        Ok(match (room, row.optional(3, Row::signed)?) {
            (Some(code), _) if room != player.room => Admission::RoomChanged(code),
            (None, Some(other)) => Admission::Entering(HostId(other)),
            _ if !row.truth(1)? => Admission::NickTaken,
            _ => Admission::Connected { sign_ins: row.unsigned(2)? + 1 },
        })
    })?;
    if let Some(Admission::Connected { sign_ins }) = admission {
        let sql = "WITH moved AS (UPDATE devices SET host = ?2, is_entering = FALSE WHERE id = ?5)
                   UPDATE players SET sign_ins = ?3, held_until = ?4 WHERE id = ?1";
        database.run(sql, params![player.id, host, sign_ins, held_until, player.device])?;
    }
    admission.ok_or_else(|| Failure::Other("a device was deleted while signing in".into()))
}

pub(crate) fn device_states(database: &dyn Sql, host: HostId, ids: &[DeviceId]) -> Result<Vec<DeviceState>> {
    let sql = "SELECT devices.id, nick, sign_ins, coalesce(host <> ?2, FALSE)
               FROM devices JOIN players ON players.id = player
               WHERE devices.id = ANY (string_to_array(?1, ',')::bigint[]) ORDER BY devices.id";
    database.all(sql, params![list(ids.iter().map(|device| device.0)), host], |row| {
        let id = DeviceId(row.unsigned(0)?);
        Ok(DeviceState { id, nick: row.nick(1)?, sign_ins: row.unsigned(2)?, is_elsewhere: row.truth(3)? })
    })
}

pub(crate) fn begin_entry(database: &dyn Sql, host: HostId, player: PlayerId, device: DeviceId) -> Result<EntryTurn> {
    lock(database, player)?;
    let sql = "UPDATE devices SET is_entering = NOT EXISTS (
                   SELECT FROM devices AS other JOIN hosts ON hosts.id = other.host
                   WHERE other.player = devices.player AND other.is_entering AND other.host <> ?2
               ) WHERE id = ?1 AND host = ?2 RETURNING is_entering";
    Ok(match database.one(sql, params![device, host], |row| row.truth(0))? {
        Some(true) => EntryTurn::Begun,
        Some(false) => EntryTurn::AnotherDevice,
        None => EntryTurn::NotConnected,
    })
}

pub(crate) fn end_entry(database: &dyn Sql, host: HostId, device: DeviceId) -> Result<()> {
    database.run("UPDATE devices SET is_entering = FALSE WHERE id = ?1 AND host = ?2", params![device, host])
}

pub(crate) fn forget_room(database: &dyn Sql, host: HostId, device: DeviceId) -> Result<()> {
    let sql = "UPDATE players SET room = NULL, seated = FALSE
               WHERE id = (SELECT player FROM devices WHERE id = ?1 AND entered_last)
                     AND EXISTS (SELECT FROM rooms WHERE rooms.id = room AND rooms.host = ?2)";
    database.run(sql, params![device, host])?;
    end_entry(database, host, device)
}
