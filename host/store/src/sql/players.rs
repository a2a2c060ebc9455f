//! Who holds which token, nick and place in a room.

use parlor_model::{Nick, PlayerId};

use super::rooms::RoomId;
use super::{Failure, Result, Row, Sql};
use crate::{Membership, Player, SignIn, SignInError, TokenHash, params};

pub(super) struct Known {
    pub(super) player: Player,
    seated: bool,
    holds_nick: bool,
}

pub(super) fn find(database: &dyn Sql, token: &TokenHash) -> Result<Option<Known>> {
    let sql = "SELECT players.id, nick, code, sign_ins, seated, nick_key IS NOT NULL
               FROM players LEFT JOIN rooms ON rooms.id = room WHERE token_hash = ?1";
    database.one(sql, params![&token.0[..]], |row| {
        let (id, room) = (PlayerId(row.unsigned(0)?), row.optional(2, Row::parsed)?);
        let player = Player { id, nick: row.nick(1)?, room, sign_ins: row.unsigned(3)?, new: false };
        Ok(Known { player, seated: row.truth(4)?, holds_nick: row.truth(5)? })
    })
}

pub(super) fn token_hash_starting(database: &dyn Sql, start: &[u8]) -> Result<Option<TokenHash>> {
    let sql = "SELECT token_hash FROM players WHERE token_hash >= ?1 ORDER BY token_hash LIMIT 1";
    let next = database.one(sql, params![start], |row| Ok(row.bytes(0)?.try_into().ok()))?;
    Ok(next.flatten().map(TokenHash).filter(|hash| hash.0.starts_with(start)))
}

fn find_signer(database: &dyn Sql, request: &SignIn) -> Result<Option<Known>> {
    request.token.map_or(Ok(None), |token| find(database, &token))
}

/// Signs in a player who keeps their nick, and nobody else.
pub(super) fn welcome_back(database: &dyn Sql, request: &SignIn) -> Result<Option<Player>> {
    let Some(Known { player, seated, holds_nick }) = find_signer(database, request)? else { return Ok(None) };
    let keeps_nick = seated || (holds_nick && request.nick.as_ref().is_none_or(|nick| *nick == player.nick));
    if !keeps_nick {
        return Ok(None);
    }
    // Another host may have given the nick away just now.
    let sql = "UPDATE players SET held_until = ?2, sign_ins = sign_ins + 1
               WHERE id = ?1 AND (seated OR nick_key IS NOT NULL) RETURNING sign_ins";
    let sign_ins = database.one(sql, params![player.id, request.held_until], |row| row.unsigned(0))?;
    Ok(sign_ins.map(|sign_ins| Player { sign_ins, ..player }))
}

/// Signs in a player who is new, or who asks for a nick that they do not hold.
pub(super) fn give_nick(database: &dyn Sql, request: &SignIn) -> Result<Result<Player, SignInError>> {
    let known = find_signer(database, request)?.map(|known| known.player);
    let Some(nick) = request.nick.clone().or_else(|| Some(known.as_ref()?.nick.clone())) else {
        return Ok(Err(SignInError::NickMissing));
    };
    let asker = known.as_ref().map(|player| player.id);
    if !free_nick(database, &nick, asker, request.now)? {
        return Ok(Err(SignInError::NickTaken(nick)));
    }
    let (sql, who) = match asker {
        Some(id) => (
            "UPDATE players SET nick = ?1, nick_key = ?2, held_until = ?3, sign_ins = sign_ins + 1 WHERE id = ?4
             RETURNING id, sign_ins",
            super::Value::from(id),
        ),
        None => (
            "INSERT INTO players (nick, nick_key, held_until, token_hash) VALUES (?1, ?2, ?3, ?4) RETURNING id, sign_ins",
            request.fresh_token.0[..].into(),
        ),
    };
    let written = database.one(sql, params![nick.as_str(), nick.key(), request.held_until, who], |row| {
        Ok((PlayerId(row.unsigned(0)?), row.unsigned(1)?))
    })?;
    let (id, sign_ins) = written.ok_or_else(|| Failure::Other("a player was pruned while signing in".into()))?;
    Ok(Ok(Player { id, nick, room: known.and_then(|player| player.room), sign_ins, new: asker.is_none() }))
}

/// Takes a nick from its holder, unless that is another player who still has a right to it.
fn free_nick(database: &dyn Sql, nick: &Nick, asker: Option<PlayerId>, now: u64) -> Result<bool> {
    let key = nick.key();
    database.take_turn(&format!("nick {key}"))?;
    let sql =
        "UPDATE players SET nick_key = NULL WHERE nick_key = ?1 AND (id = ?2 OR NOT (seated OR held_until >= ?3))";
    database.run(sql, params![key.as_str(), asker, now])?;
    Ok(!database.any("SELECT 1 FROM players WHERE nick_key = ?1", params![key])?)
}

pub(super) fn hold_nicks(database: &dyn Sql, players: &[PlayerId], held_until: u64) -> Result<()> {
    database.lock_players(players, &[])?;
    let sql = "UPDATE players SET held_until = ?1 WHERE id = ?2";
    players.iter().try_for_each(|&player| database.run(sql, params![held_until, player]))
}

pub(super) fn set_membership(database: &dyn Sql, player: PlayerId, room: RoomId, to: Membership) -> Result<()> {
    let sql = match to {
        Membership::Seated => "UPDATE players SET room = ?2, seated = TRUE WHERE id = ?1",
        Membership::Watching => "UPDATE players SET room = ?2, seated = FALSE WHERE id = ?1",
        Membership::Gone => "UPDATE players SET room = NULL, seated = FALSE WHERE id = ?1 AND room = ?2",
    };
    database.run(sql, params![player, room.0])
}

pub(super) fn end_memberships(database: &dyn Sql, room: RoomId) -> Result<()> {
    database.run("UPDATE players SET room = NULL, seated = FALSE WHERE room = ?1", params![room.0])
}
