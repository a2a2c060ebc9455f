//! Players as a moderator meets them: in a list by nick, and to be given another.

use parlor_model::{MatchRecord, Nick, Outcome, Participant, PlayerId};

use super::{Access, Database, Result, Row, Sql, players};
use crate::{ListedPlayer, SignIn, params};

const MATCHES_PER_STEP: usize = 32;
const LISTED: &str = "SELECT id, nick, nick_key IS NOT NULL, (SELECT count(*) FROM devices WHERE player = players.id),
                             (SELECT coalesce(max(seen_at), 0) FROM devices WHERE player = players.id) FROM players";

fn listed(row: &Row) -> Result<ListedPlayer> {
    let (id, nick) = (PlayerId(row.unsigned(0)?), row.nick(1)?);
    Ok(ListedPlayer { id, nick, holds_nick: row.truth(2)?, devices: row.small(3)?, seen_at: row.unsigned(4)? })
}

/// It walks the index of nicks for one page.
pub(super) fn list(database: &dyn Sql, start: &str, after: &str, limit: usize) -> Result<Vec<ListedPlayer>> {
    database.prefer_indexes()?;
    let sql = format!("{LISTED} WHERE nick_key >= ?1 AND nick_key <> ?2 AND nick_key < ?3 ORDER BY nick_key LIMIT ?4");
    database.all(&sql, params![start.max(after), after, format!("{start}{}", char::MAX), limit], listed)
}

/// Their rows have no key, and SQL cannot make one.
pub(super) fn former_holders(database: &dyn Sql, start: &str) -> Result<Vec<ListedPlayer>> {
    let mut all = database.all(&format!("{LISTED} WHERE nick_key IS NULL ORDER BY id"), &[], listed)?;
    all.retain(|player| player.nick.key().starts_with(start));
    Ok(all)
}

pub(super) fn nick_of(database: &dyn Sql, player: PlayerId) -> Result<Option<Nick>> {
    database.one("SELECT nick FROM players WHERE id = ?1", params![player], |row| row.nick(0))
}

/// The nick that a hello asks for, unless a moderator has ruled it out.
pub(super) fn allowed<'a>(database: &dyn Sql, player: PlayerId, request: &'a SignIn) -> Result<Option<&'a Nick>> {
    let Some(nick) = &request.nick else { return Ok(None) };
    let sql = "SELECT 1 FROM barred_nicks WHERE player = ?1 AND (nick_key = ?2 OR fixed_until > ?3)";
    Ok((!database.any(sql, params![player, nick.key(), request.now])?).then_some(nick))
}

pub(super) fn rename(database: &dyn Sql, player: PlayerId, nick: &Nick, now: u64, fixed_until: u64) -> Result<bool> {
    let Some(old) = nick_of(database, player)? else { return Ok(false) };
    if !players::take_nick(database, nick, Some(player), now)? {
        return Ok(false);
    }
    players::set_nick(database, player, nick, fixed_until)?;
    database.run("DELETE FROM barred_nicks WHERE player = ?1 AND nick_key = ?2", params![player, nick.key()])?;
    let sql = "INSERT INTO barred_nicks (player, nick_key, fixed_until) VALUES (?1, ?2, ?3)
               ON CONFLICT (player, nick_key) DO UPDATE SET fixed_until = excluded.fixed_until";
    database.run(sql, params![player, old.key(), fixed_until]).map(|()| true)
}

/// Rewrites the records of a player's matches, in steps that hold no commit up for long.
pub(super) fn edit_in_matches(
    database: &impl Database,
    player: PlayerId,
    edit: &dyn Fn(&mut Participant),
) -> Result<()> {
    let select = "SELECT number FROM match_players WHERE player = ?1 ORDER BY number";
    let numbers = database.transact(Access::Read, |sql| sql.all(select, params![player], |row| row.signed(0)))?;
    numbers.chunks(MATCHES_PER_STEP).try_for_each(|some| {
        database.transact(Access::Write, |sql| {
            sql.take_turn("pruning")?;
            some.iter().try_for_each(|&number| edit_in_match(sql, number, player, edit))
        })
    })
}

fn edit_in_match(database: &dyn Sql, number: i64, player: PlayerId, edit: &dyn Fn(&mut Participant)) -> Result<()> {
    let sql = "SELECT record, players FROM matches WHERE number = ?1";
    let found: Option<(MatchRecord, Vec<Option<PlayerId>>)> =
        database.one(sql, params![number], |row| Ok((row.json(0)?, row.json(1)?)))?;
    let Some((mut record, seated)) = found else { return Ok(()) };
    for (participant, _) in record.players.iter_mut().zip(seated).filter(|(_, id)| *id == Some(player)) {
        let old = participant.nick.clone();
        edit(participant);
        // The reason begins with the nick of whoever aborted the match.
        if let Outcome::Void(reason) = &mut record.outcome
            && let Some(rest) = reason.strip_prefix(&format!("{old} aborted"))
        {
            *reason = format!("{} aborted{rest}", participant.nick);
        }
    }
    database.run("UPDATE matches SET record = ?2 WHERE number = ?1", params![number, serde_json::to_string(&record)?])
}
