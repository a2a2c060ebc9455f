//! A player's devices, and the codes that add one. Whatever changes them locks the player first.

use parlor_model::{DeviceId, PlayerId, limits};

use super::{Failure, Result, Row, Sql, players};
use crate::{CodeKind, Device, DeviceError, DeviceList, Player, SignIn, SignInError, TokenHash, Whereabouts, params};

pub(super) fn list(database: &dyn Sql, player: PlayerId) -> Result<DeviceList> {
    let sql = "SELECT id, name, seen_at, (SELECT count(*) FROM push_subscriptions WHERE device = id)
               FROM devices WHERE player = ?1 ORDER BY id";
    let devices = database.all(sql, params![player], |row| {
        let name = row.optional(1, Row::text)?.map(String::from);
        Ok(Device { id: DeviceId(row.unsigned(0)?), name, seen_at: row.unsigned(2)?, has_push: row.truth(3)? })
    })?;
    let sql = "SELECT 1 FROM device_codes WHERE player = ?1 AND kind = 'recovery'";
    Ok(DeviceList { devices, has_recovery_code: database.any(sql, params![player])? })
}

fn lock_and_list(database: &dyn Sql, player: PlayerId) -> Result<DeviceList> {
    database.lock_players(&[player], &[])?;
    list(database, player)
}

impl DeviceList {
    pub fn has(&self, id: DeviceId) -> bool {
        self.devices.iter().any(|device| device.id == id)
    }
}

pub(super) fn put_code(
    database: &dyn Sql,
    player: PlayerId,
    code: &TokenHash,
    kind: CodeKind,
) -> Result<Result<(), DeviceError>> {
    let own = lock_and_list(database, player)?;
    let (kind, device, expires_at) = match kind {
        CodeKind::Link { asker, .. } | CodeKind::Recovery { asker } if !own.has(asker) => {
            return Ok(Err(DeviceError::AskerRemoved));
        }
        CodeKind::Link { .. } if own.devices.len() >= limits::DEVICES => return Ok(Err(DeviceError::TooMany)),
        CodeKind::Link { asker, expires_at } => ("link", Some(asker), Some(expires_at)),
        CodeKind::Recovery { asker } => ("recovery", Some(asker), None),
        CodeKind::Admin { expires_at } => ("admin", None, Some(expires_at)),
    };
    let sql = "INSERT INTO device_codes (player, kind, hash, device, expires_at) VALUES (?1, ?2, ?3, ?4, ?5)
               ON CONFLICT (player, kind)
               DO UPDATE SET hash = excluded.hash, device = excluded.device, expires_at = excluded.expires_at";
    database.run(sql, params![player, kind, &code.0[..], device, expires_at]).map(Ok)
}

pub(super) fn code_holder(database: &dyn Sql, code: &TokenHash, now: u64) -> Result<Option<PlayerId>> {
    let sql = "SELECT player FROM device_codes WHERE hash = ?1 AND (expires_at IS NULL OR expires_at >= ?2)";
    database.one(sql, params![&code.0[..], now], |row| row.unsigned(0).map(PlayerId))
}

pub(super) fn link(database: &dyn Sql, code: &TokenHash, request: &SignIn) -> Result<Result<Player, SignInError>> {
    let Some(player) = code_holder(database, code, request.now)? else { return Ok(Err(SignInError::BadCode)) };
    let nick = match players::regain_nick(database, player, request)? {
        Ok(nick) => nick,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let own = lock_and_list(database, player)?.devices;
    // Another host may have used it just now.
    if code_holder(database, code, request.now)?.is_none() {
        return Ok(Err(SignInError::BadCode));
    }
    // Whoever needs the admin's code does not have the recovery code, so a thief may.
    let sql = "DELETE FROM device_codes WHERE player = ?1 AND kind = 'recovery'
               AND EXISTS (SELECT 1 FROM device_codes WHERE hash = ?2 AND kind = 'admin')";
    database.run(sql, params![player, &code.0[..]])?;
    database.run("DELETE FROM device_codes WHERE hash = ?1 AND expires_at IS NOT NULL", params![&code.0[..]])?;
    // Someone who has lost all their devices cannot make room by removing one.
    if let Some(unused) = own.iter().min_by_key(|device| device.seen_at).filter(|_| own.len() >= limits::DEVICES) {
        delete(database, player, unused.id)?;
    }
    let sql =
        "INSERT INTO devices (player, token_hash, seen_at, known_nick, entered_last) VALUES (?1, ?2, 0, ?3, FALSE)";
    let known_nick = request.nick.as_ref().unwrap_or(&nick);
    database.run(sql, params![player, &request.fresh_token.0[..], known_nick.as_str()])?;
    // A recovery code passes to the new device, so that it outlasts the removal of the lost one.
    let sql = "UPDATE device_codes SET device = (SELECT id FROM devices WHERE token_hash = ?2) WHERE hash = ?1";
    database.run(sql, params![&code.0[..], &request.fresh_token.0[..]])?;
    let first = SignIn { token: Some(request.fresh_token), nick: None, ..request.clone() };
    let signed_in = players::welcome_back(database, &first)?;
    signed_in.map(Ok).ok_or_else(|| Failure::Other("a nick was given away while a device was linked".into()))
}

pub(super) fn remove(
    database: &dyn Sql,
    player: PlayerId,
    asker: DeviceId,
    device: DeviceId,
) -> Result<Result<(), DeviceError>> {
    let own = lock_and_list(database, player)?;
    if !own.has(asker) {
        Ok(Err(DeviceError::AskerRemoved))
    } else if !own.has(device) {
        Ok(Err(DeviceError::NoSuchDevice))
    } else if own.devices.len() == 1 && !own.has_recovery_code {
        Ok(Err(DeviceError::LastWayIn))
    } else {
        if asker != device {
            // A code that has no device goes too, since a thief can make one on a device that then removes itself.
            let sql = "DELETE FROM device_codes WHERE player = ?1 AND kind = 'recovery'
                       AND (device = ?2 OR device IS NULL)";
            database.run(sql, params![player, device])?;
        }
        delete(database, player, device).map(Ok)
    }
}

/// It leaves the recovery code good, which may be the only way back for someone who signs out.
fn delete(database: &dyn Sql, player: PlayerId, device: DeviceId) -> Result<()> {
    // A host of Parlor 1.0.0 may still be running. What it finds in the token's place is too short for a hash.
    let sql = "UPDATE players SET token_hash = ?3
               WHERE id = ?1 AND token_hash = (SELECT token_hash FROM devices WHERE id = ?2)";
    database.run(sql, params![player, device, format!("removed {}", player.0).as_bytes()])?;
    let sql = "UPDATE device_codes SET device = NULL WHERE player = ?1 AND device = ?2 AND kind = 'recovery'";
    database.run(sql, params![player, device])?;
    database.run("DELETE FROM device_codes WHERE player = ?1 AND device = ?2", params![player, device])?;
    database.run("DELETE FROM devices WHERE id = ?1", params![device])
}

pub(super) fn whereabouts(database: &dyn Sql, device: DeviceId) -> Result<Option<Whereabouts>> {
    let sql = "SELECT entered_last, code, listing, seated FROM devices JOIN players ON players.id = player
               LEFT JOIN rooms ON rooms.id = room AND NOT entered_last WHERE devices.id = ?1";
    database.one(sql, params![device], |row| {
        let other_seat = if row.truth(3)? { row.json(2).ok() } else { None };
        Ok(Whereabouts { entered_last: row.truth(0)?, other_room: row.optional(1, Row::parsed)?, other_seat })
    })
}

pub(super) fn note_entry(database: &dyn Sql, player: PlayerId, device: DeviceId) -> Result<()> {
    database.lock_players(&[player], &[])?;
    database.run("UPDATE devices SET entered_last = (id = ?2) WHERE player = ?1", params![player, device])
}
