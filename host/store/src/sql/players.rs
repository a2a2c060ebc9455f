//! Who holds which token, nick and place in a room.

use std::collections::BTreeSet;

use parlor_model::{DeviceId, Nick, PlayerId};

use super::rooms::RoomId;
use super::{Access, Database, Failure, Result, Row, Sql, nicks};
use crate::{Membership, NickHolder, Player, SignIn, SignInError, TokenHash, params};

/// A player who has come back or entered a room may be counting on the token, or be in a match that has yet to end.
const KEPT_FOR_SECONDS: u64 = 30 * 86_400;
const FORGOTTEN_PER_STEP: usize = 64;
/// Conditions on a row of `players`. The first covers live rooms and correspondence rooms.
const HAS_SEAT: &str = "(seated OR EXISTS (SELECT 1 FROM seats WHERE seats.player = players.id))";
const HAS_RATING: &str = "EXISTS (SELECT 1 FROM ratings WHERE ratings.player = players.id)";

pub(super) struct PlayerRow {
    pub(super) player: Player,
    has_seat: bool,
    holds_nick: bool,
    /// The nick that the device takes the player to have.
    known_nick: Nick,
}

pub(super) fn find(database: &dyn Sql, token: &TokenHash) -> Result<Option<PlayerRow>> {
    let sql = format!(
        "SELECT players.id, devices.id, nick, code, sign_ins, {HAS_SEAT}, nick_key IS NOT NULL, known_nick,
                EXISTS (SELECT 1 FROM devices AS other WHERE other.player = players.id AND other.id <> devices.id),
                players.room IS NOT NULL AND NOT entered_last
         FROM devices JOIN players ON players.id = devices.player
         LEFT JOIN rooms ON rooms.id = players.room AND entered_last WHERE devices.token_hash = ?1"
    );
    database.one(&sql, params![&token.0[..]], |row| {
        let player = Player {
            id: PlayerId(row.unsigned(0)?),
            device: DeviceId(row.unsigned(1)?),
            has_other_devices: row.truth(8)?,
            nick: row.nick(2)?,
            room: row.optional(3, Row::parsed)?,
            is_elsewhere: row.truth(9)?,
            sign_ins: row.unsigned(4)?,
            new: false,
        };
        Ok(PlayerRow { player, has_seat: row.truth(5)?, holds_nick: row.truth(6)?, known_nick: row.nick(7)? })
    })
}

pub(super) fn token_hash_starting(database: &dyn Sql, start: &[u8]) -> Result<Option<TokenHash>> {
    let sql = "SELECT token_hash FROM devices WHERE token_hash >= ?1 ORDER BY token_hash LIMIT 1";
    let next = database.one(sql, params![start], |row| Ok(row.bytes(0)?.try_into().ok()))?;
    Ok(next.flatten().map(TokenHash).filter(|hash| hash.0.starts_with(start)))
}

fn find_signer(database: &dyn Sql, request: &SignIn) -> Result<Option<PlayerRow>> {
    request.token.map_or(Ok(None), |token| find(database, &token))
}

/// Signs in a player who keeps their nick, and nobody else.
pub(super) fn welcome_back(database: &dyn Sql, request: &SignIn) -> Result<Option<Player>> {
    let Some(PlayerRow { player, has_seat, holds_nick, known_nick }) = find_signer(database, request)? else {
        return Ok(None);
    };
    let wants_another = request.nick.as_ref().is_some_and(|nick| *nick != player.nick && *nick != known_nick)
        && nicks::allowed(database, player.id, request)?.is_some();
    if !has_seat && (wants_another || !holds_nick) {
        return Ok(None);
    }
    // Another host may have given the nick away just now.
    let sql = "UPDATE players SET held_until = ?2, sign_ins = sign_ins + 1, kept_for = ?3
               WHERE id = ?1 AND (seated OR nick_key IS NOT NULL) RETURNING sign_ins";
    let sign_ins =
        database.one(sql, params![player.id, request.held_until, KEPT_FOR_SECONDS], |row| row.unsigned(0))?;
    sign_ins.map(|sign_ins| note_device(database, Player { sign_ins, ..player }, request)).transpose()
}

/// Signs in a player who is new, or who asks for a nick that they do not hold.
pub(super) fn give_nick(database: &dyn Sql, request: &SignIn) -> Result<Result<Player, SignInError>> {
    let known = find_signer(database, request)?.map(|known| known.player);
    let wanted = match &known {
        Some(known) => Some(nicks::allowed(database, known.id, request)?.unwrap_or(&known.nick)),
        None => request.nick.as_ref(),
    };
    let Some(nick) = wanted.cloned() else { return Ok(Err(SignInError::NickMissing)) };
    if !take_nick(database, &nick, known.as_ref().map(|player| player.id), request.now)? {
        return Ok(Err(SignInError::NickTaken(nick)));
    }
    let written = if let Some(known) = known {
        let sign_ins = set_nick(database, known.id, &nick, request.held_until)?;
        sign_ins.map(|sign_ins| Player { nick, sign_ins, ..known })
    } else {
        // A trigger makes their first device.
        let sql = "INSERT INTO players (nick, nick_key, held_until, token_hash, kept_for) VALUES (?1, ?2, ?3, ?4, ?5)";
        // A client that names its device keeps its token, and would tell its player that they have been signed out.
        let kept_for = if request.device_name.is_some() { KEPT_FOR_SECONDS } else { 0 };
        let held_until = if request.is_provisional { lapsed(request.now) } else { request.held_until };
        database.run(sql, params![nick.as_str(), nick.key(), held_until, &request.fresh_token.0[..], kept_for])?;
        find(database, &request.fresh_token)?.map(|made| Player { new: true, ..made.player })
    };
    note_device(database, written.ok_or_else(pruned)?, request).map(Ok)
}

/// Gives a player their nick back if they have lost it, or else the one in the request. Returns the one that they have.
pub(super) fn regain_nick(database: &dyn Sql, player: PlayerId, request: &SignIn) -> Result<Result<Nick, SignInError>> {
    let sql = "SELECT nick, seated OR nick_key IS NOT NULL FROM players WHERE id = ?1";
    let (own, is_held) =
        database.one(sql, params![player], |row| Ok((row.nick(0)?, row.truth(1)?)))?.ok_or_else(pruned)?;
    if is_held {
        return Ok(Ok(own));
    }
    for nick in [&own].into_iter().chain(nicks::allowed(database, player, request)?) {
        if take_nick(database, nick, Some(player), request.now)? {
            return set_nick(database, player, nick, request.held_until).map(|_| Ok(nick.clone()));
        }
    }
    Ok(Err(SignInError::NickTaken(request.nick.clone().unwrap_or(own))))
}

fn pruned() -> Failure {
    Failure::Other("a player was pruned while signing in".into())
}

/// It counts as a sign-in, and returns their count.
pub(super) fn set_nick(database: &dyn Sql, player: PlayerId, nick: &Nick, held_until: u64) -> Result<Option<u64>> {
    let sql = "UPDATE players SET nick = ?1, nick_key = ?2, held_until = ?3, sign_ins = sign_ins + 1, kept_for = ?5
               WHERE id = ?4 RETURNING sign_ins";
    database.one(sql, params![nick.as_str(), nick.key(), held_until, player, KEPT_FOR_SECONDS], |row| row.unsigned(0))
}

fn note_device(database: &dyn Sql, player: Player, request: &SignIn) -> Result<Player> {
    let granted = request.nick.as_ref().filter(|&nick| *nick == player.nick).map(Nick::as_str);
    let sql = "UPDATE devices SET seen_at = ?2, name = coalesce(?3, name), known_nick = coalesce(?4, known_nick)
               WHERE id = ?1";
    database.run(sql, params![player.device, request.now, request.device_name.as_deref(), granted])?;
    Ok(player)
}

/// Takes a nick from its holder, unless that is another player who still has a right to it.
pub(super) fn take_nick(database: &dyn Sql, nick: &Nick, asker: Option<PlayerId>, now: u64) -> Result<bool> {
    let key = nick.key();
    database.take_turn(&format!("nick {key}"))?;
    let is_fixed = "EXISTS (SELECT 1 FROM barred_nicks WHERE player = players.id AND fixed_until > ?3)";
    let sql = format!(
        "UPDATE players SET nick_key = NULL
         WHERE nick_key = ?1 AND (id = ?2 OR NOT (held_until >= ?3 OR {HAS_SEAT} OR {HAS_RATING} OR {is_fixed}))"
    );
    database.run(&sql, params![key.as_str(), asker, now])?;
    Ok(!database.any("SELECT 1 FROM players WHERE nick_key = ?1", params![key])?)
}

pub(super) fn free_nick(database: &dyn Sql, player: PlayerId) -> Result<bool> {
    // Whoever can lose their nick must be free to choose another.
    database.run("UPDATE barred_nicks SET fixed_until = 0 WHERE player = ?1", params![player])?;
    let sql = format!("UPDATE players SET nick_key = NULL WHERE id = ?1 AND NOT {HAS_SEAT} RETURNING 1");
    database.any(&sql, params![player])
}

pub(super) fn hold_nicks(database: &dyn Sql, players: &[PlayerId], held_until: u64) -> Result<()> {
    database.lock_players(players, &[])?;
    let sql = "UPDATE players SET held_until = ?1 WHERE id = ?2";
    players.iter().try_for_each(|&player| database.run(sql, params![held_until, player]))
}

pub(super) fn release_nick(database: &dyn Sql, player: PlayerId, sign_ins: u64, now: u64) -> Result<()> {
    let sql = "UPDATE players SET held_until = ?3 WHERE id = ?1 AND sign_ins <= ?2";
    database.run(sql, params![player, sign_ins, lapsed(now)])
}

/// The end of a hold that is over, also for a host whose clock is somewhat behind.
fn lapsed(now: u64) -> u64 {
    now.saturating_sub(2)
}

pub(super) fn nick_holder(database: &dyn Sql, nick: &Nick) -> Result<Option<NickHolder>> {
    let sql = "SELECT players.id, nick, code FROM players LEFT JOIN rooms ON rooms.id = room AND seated
               WHERE nick_key = ?1";
    database.one(sql, params![nick.key()], |row| {
        Ok(NickHolder { id: PlayerId(row.unsigned(0)?), nick: row.nick(1)?, seat: row.optional(2, Row::parsed)? })
    })
}

/// One read finds who can go, and short transactions delete them between commits.
pub(super) fn forget(database: &impl Database, before: u64, spared: &BTreeSet<PlayerId>) -> Result<()> {
    let traceless = format!(
        "held_until < ?1 - kept_for AND NOT {HAS_SEAT} AND NOT {HAS_RATING}
         AND NOT EXISTS (SELECT 1 FROM match_players WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM scores WHERE player = players.id)
         AND NOT EXISTS (SELECT 1 FROM device_codes WHERE player = players.id AND coalesce(expires_at, ?1) >= ?1)"
    );
    let select = format!("SELECT id FROM players WHERE {traceless} ORDER BY id");
    let read = |row: &Row| row.unsigned(0).map(PlayerId);
    let mut players = database.transact(Access::Read, |sql| sql.all(&select, params![before], read))?;
    players.retain(|player| !spared.contains(player));
    // A player may have come back since.
    let delete = format!("DELETE FROM players WHERE id = ?2 AND {traceless}");
    players.chunks(FORGOTTEN_PER_STEP).try_for_each(|some| {
        database.transact(Access::Write, |sql| some.iter().try_for_each(|&id| sql.run(&delete, params![before, id])))
    })
}

pub(super) fn set_membership(database: &dyn Sql, player: PlayerId, room: RoomId, to: Membership) -> Result<()> {
    if to == Membership::Gone {
        let sql = "UPDATE players SET room = NULL, seated = FALSE WHERE id = ?1 AND room = ?2";
        return database.run(sql, params![player, room.0]);
    }
    let sql = "UPDATE players SET room = ?2, seated = ?3, kept_for = ?4 WHERE id = ?1";
    database.run(sql, params![player, room.0, to == Membership::Seated, KEPT_FOR_SECONDS])
}

pub(super) fn end_memberships(database: &dyn Sql, room: RoomId) -> Result<()> {
    database.run("UPDATE players SET room = NULL, seated = FALSE WHERE room = ?1", params![room.0])
}
