//! Who holds which token, nick and place in a room.

use parlor_model::{Nick, PlayerId};
use rusqlite::Connection;

use super::failure::Result;
use super::query::{Query, json, parsed, signed, unsigned};
use super::rooms::RoomId;
use crate::{Membership, Player, SignIn, SignInError, TokenHash};

pub(super) struct Known {
    pub(super) player: Player,
    seated: bool,
    holds_nick: bool,
}

pub(super) fn find(database: &Connection, token: &TokenHash) -> Result<Option<Known>> {
    // A nick is read as JSON, not parsed, so that stricter rules for new nicks lock nobody out.
    let sql = "SELECT players.id, json_quote(nick), code, seated, nick_key IS NOT NULL
               FROM players LEFT JOIN rooms ON rooms.id = room WHERE token_hash = ?";
    database.first(sql, [token.0], |row| {
        let room = row.get::<_, Option<String>>(2)?.map(|_| parsed(row, 2)).transpose()?;
        let player = Player { id: PlayerId(unsigned(row, 0)?), nick: json(row, 1)?, room, new: false };
        Ok(Known { player, seated: row.get(3)?, holds_nick: row.get(4)? })
    })
}

fn find_signer(database: &Connection, request: &SignIn) -> Result<Option<Known>> {
    request.token.map_or(Ok(None), |token| find(database, &token))
}

/// Signs in a player who keeps their nick, and nobody else.
pub(super) fn welcome_back(database: &Connection, request: &SignIn) -> Result<Option<Player>> {
    let Some(Known { player, seated, holds_nick }) = find_signer(database, request)? else { return Ok(None) };
    if seated || (holds_nick && request.nick.as_ref().is_none_or(|nick| *nick == player.nick)) {
        hold_nicks(database, &[player.id], request.held_until)?;
        return Ok(Some(player));
    }
    Ok(None)
}

/// Signs in a player who is new, or who asks for a nick that they do not hold.
pub(super) fn give_nick(database: &Connection, request: &SignIn) -> Result<Result<Player, SignInError>> {
    let known = find_signer(database, request)?.map(|known| known.player);
    let Some(nick) = request.nick.clone().or_else(|| Some(known.as_ref()?.nick.clone())) else {
        return Ok(Err(SignInError::NickMissing));
    };
    if !free_nick(database, &nick, known.as_ref().map(|player| player.id), request.now)? {
        return Ok(Err(SignInError::NickTaken(nick)));
    }
    let held_until = signed(request.held_until);
    if let Some(player) = known {
        let sql = "UPDATE players SET nick = ?, nick_key = ?, held_until = ? WHERE id = ?";
        database.run(sql, (nick.as_str(), nick.key(), held_until, signed(player.id.0)))?;
        return Ok(Ok(Player { nick, ..player }));
    }
    let sql = "INSERT INTO players (nick, nick_key, held_until, token_hash) VALUES (?, ?, ?, ?)";
    database.run(sql, (nick.as_str(), nick.key(), held_until, request.fresh_token.0))?;
    Ok(Ok(Player { id: PlayerId(database.last_insert_rowid().cast_unsigned()), nick, room: None, new: true }))
}

/// Takes a nick from its holder, unless that is another player who still has a right to it.
fn free_nick(database: &Connection, nick: &Nick, asker: Option<PlayerId>, now: u64) -> Result<bool> {
    let sql = "SELECT id, seated OR held_until >= ? FROM players WHERE nick_key = ?";
    match database.first(sql, (signed(now), nick.key()), |row| Ok((PlayerId(unsigned(row, 0)?), row.get(1)?)))? {
        None => Ok(true),
        Some((holder, true)) if Some(holder) != asker => Ok(false),
        Some((holder, _)) => {
            database.run("UPDATE players SET nick_key = NULL WHERE id = ?", [signed(holder.0)])?;
            Ok(true)
        }
    }
}

pub(super) fn hold_nicks(database: &Connection, players: &[PlayerId], held_until: u64) -> Result<()> {
    players.iter().try_for_each(|player| {
        database.run("UPDATE players SET held_until = ? WHERE id = ?", [signed(held_until), signed(player.0)]).map(drop)
    })
}

pub(super) fn set_membership(database: &Connection, player: PlayerId, room: RoomId, to: Membership) -> Result<()> {
    let sql = match to {
        Membership::Seated => "UPDATE players SET room = ?2, seated = TRUE WHERE id = ?1",
        Membership::Watching => "UPDATE players SET room = ?2, seated = FALSE WHERE id = ?1",
        Membership::Gone => "UPDATE players SET room = NULL, seated = FALSE WHERE id = ?1 AND room = ?2",
    };
    database.run(sql, [signed(player.0), room.0]).map(drop)
}

pub(super) fn end_memberships(database: &Connection, room: RoomId) -> Result<()> {
    database.run("UPDATE players SET room = NULL, seated = FALSE WHERE room = ?", [room.0]).map(drop)
}
