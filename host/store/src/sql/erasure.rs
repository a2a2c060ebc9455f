//! Erasing a player. Each part can be done again, and the player's row goes last, so that their nick finds what is left.

use std::collections::BTreeSet;

use parlor_model::{MatchRecord, Nick, PlayerId, RoomCode};

use super::{Access, Database, Result, Row, Sql, entries, nicks, scores};
use crate::{Rewrite, RoomSummary, ScoreFilter, params};

const ROWS_PER_STEP: usize = 128;
const BYTES_PER_STEP: u64 = 1 << 20;

/// Nobody can take the nick meanwhile. The count of sign-ins keeps a session that ends from releasing it.
pub(super) fn shut_out(database: &dyn Sql, player: PlayerId) -> Result<()> {
    database.lock_players(&[player], &[])?;
    let sql = "UPDATE players SET token_hash = ?2, held_until = ?3, sign_ins = sign_ins + 1 WHERE id = ?1";
    database.run(sql, params![player, format!("removed {}", player.0).as_bytes(), u64::MAX])?;
    database.run("DELETE FROM device_codes WHERE player = ?1", params![player])?;
    database.run("DELETE FROM devices WHERE player = ?1", params![player])
}

pub(super) fn nick_keys(database: &impl Database, player: PlayerId) -> Result<BTreeSet<String>> {
    let sql = "SELECT nick_key FROM barred_nicks WHERE player = ?1
               UNION SELECT nick_key FROM players WHERE id = ?1 AND nick_key IS NOT NULL";
    let mut keys = BTreeSet::from_iter(read(database, sql, player, |row| row.text(0).map(String::from))?);
    for number in matches_of(database, player)? {
        let sql = "SELECT record, players FROM matches WHERE number = ?1";
        let parse = |row: &Row| Ok((row.json::<MatchRecord>(0)?, row.json::<Vec<Option<PlayerId>>>(1)?));
        let found = database.transact(Access::Read, |database| database.one(sql, params![number], parse))?;
        let seats = found.into_iter().flat_map(|(record, seated)| record.players.into_iter().zip(seated));
        keys.extend(seats.filter(|(_, id)| *id == Some(player)).map(|(participant, _)| participant.nick.key()));
    }
    Ok(keys)
}

pub(super) fn awake_or(database: &impl Database, is_meant: &dyn Fn(&[u8]) -> bool) -> Result<Vec<RoomCode>> {
    let mut codes = Vec::new();
    in_pages(database, "snapshots", "room", "state", |after, last| {
        let sql = "SELECT code, wake_at, state FROM snapshots JOIN rooms ON id = room
                   WHERE room > ?1 AND room <= ?2 AND host = ?3";
        let parse =
            |row: &Row| Ok((row.parsed::<RoomCode>(0)?, row.optional(1, Row::unsigned)?, row.bytes(2)?.to_vec()));
        let rooms = database.transact(Access::Read, |it| it.all(sql, params![after, last, database.host()], parse))?;
        let meant =
            rooms.iter().filter(|(_, wake_at, state)| *wake_at == Some(RoomSummary::AWAKE.0) || is_meant(state));
        codes.extend(meant.map(|(code, ..)| code));
        Ok(())
    })?;
    Ok(codes)
}

/// A chunk keeps its number of entries, so whoever reads it before or after finds each in its place.
pub(super) fn rewrite_logs(database: &impl Database, rewrite: Rewrite) -> Result<()> {
    let parse = |row: &Row| Ok((row.signed(0)?, row.bytes(1)?.to_vec()));
    in_pages(database, "chunks", "id", "entries", |after, last| {
        let sql = "SELECT id, entries FROM chunks WHERE id > ?1 AND id <= ?2";
        for (id, mut old) in database.transact(Access::Read, |it| it.all(sql, params![after, last], parse))? {
            // One chunk at a time cannot deadlock with a commit. Another erasure may have changed it meanwhile.
            while let Some(new) = rewritten(&old, rewrite)? {
                let swap = |database: &dyn Sql| {
                    let sql = "UPDATE chunks SET entries = ?3 WHERE id = ?1 AND entries = ?2";
                    database.run(sql, params![id, &old[..], &new[..]])?;
                    database.one("SELECT id, entries FROM chunks WHERE id = ?1", params![id], parse)
                };
                old = database.transact(Access::Unsynced, swap)?.unwrap_or_default().1;
            }
        }
        Ok(())
    })
}

fn rewritten(packed: &[u8], rewrite: Rewrite) -> Result<Option<Vec<u8>>> {
    let (mut all, mut has_changed) = (Vec::new(), false);
    for entry in entries::unpack(packed) {
        let entry = entry?;
        let new = rewrite(entry);
        has_changed |= new.is_some();
        entries::pack(&mut all, new.as_deref().unwrap_or(entry));
    }
    Ok(has_changed.then_some(all))
}

/// Visits the keys that the table has now, in ranges of few rows and bytes: from after the first to the second.
fn in_pages(
    database: &impl Database,
    table: &str,
    key: &str,
    bytes: &str,
    mut visit: impl FnMut(i64, i64) -> Result<()>,
) -> Result<()> {
    let sql = format!("SELECT coalesce(max({key}), 0) FROM {table}");
    let end = database.transact(Access::Read, |it| it.one(&sql, &[], |row| row.signed(0)))?;
    let sql =
        format!("SELECT {key}, length({bytes}) FROM {table} WHERE {key} > ?1 AND {key} <= ?2 ORDER BY 1 LIMIT ?3");
    let mut after = 0;
    loop {
        let parse = |row: &Row| Ok((row.signed(0)?, row.unsigned(1)?));
        let sizes = database.transact(Access::Read, |it| it.all(&sql, params![after, end, ROWS_PER_STEP], parse))?;
        let mut sum = 0;
        let fits = |&&(_, size): &&(i64, u64)| {
            sum += size;
            sum - size < BYTES_PER_STEP
        };
        let Some(&(last, _)) = sizes.iter().take_while(fits).last() else { return Ok(()) };
        visit(std::mem::replace(&mut after, last), last)?;
    }
}

pub(super) fn finish(database: &impl Database, player: PlayerId, no_name: &Nick) -> Result<usize> {
    let keys = nick_keys(database, player)?;
    clear_reports(database, player, &keys)?;
    clear_audit(database, player, &keys, no_name)?;
    nicks::edit_in_matches(database, player, &|participant| {
        (participant.nick, participant.rating, participant.personal_best) = (no_name.clone(), None, false);
    })?;
    let matches = matches_of(database, player)?;
    in_steps(database, &matches, |it, number| {
        it.take_turn("pruning")?;
        it.run("DELETE FROM match_players WHERE number = ?1 AND player = ?2", params![number, player])
    })?;
    scores::clear(database, &ScoreFilter { player: Some(player), ..ScoreFilter::default() })?;
    // A match that has gone on without them may have ended meanwhile.
    database.transact(Access::Write, |it| {
        it.lock_players(&[player], &[])?;
        for table in ["ratings", "scores"] {
            it.run(&format!("DELETE FROM {table} WHERE player = ?1"), params![player])?;
        }
        it.run("DELETE FROM players WHERE id = ?1", params![player])
    })?;
    database.drop_old_copies();
    Ok(matches.len())
}

/// A report goes if it is theirs or about their line. Any other loses their lines.
fn clear_reports(database: &impl Database, player: PlayerId, keys: &BTreeSet<String>) -> Result<()> {
    let sql = "SELECT report, line, nick, player FROM report_lines WHERE coalesce(player, ?1) = ?1";
    let mut lines = read(database, sql, player, |row| {
        Ok((
            row.signed(0)?,
            row.signed(1)?,
            row.optional(3, Row::signed)?.is_some() || keys.contains(&row.nick(2)?.key()),
        ))
    })?;
    lines.retain(|&(.., is_theirs)| is_theirs);
    in_steps(database, &lines, |it, (report, line, _)| {
        it.take_turn("reports")?;
        it.run("DELETE FROM reports WHERE id = ?1 AND line = ?2", params![report, line])?;
        it.run("DELETE FROM report_lines WHERE report = ?1 AND line = ?2", params![report, line])
    })?;
    database.transact(Access::Write, |it| {
        it.take_turn("reports")?;
        it.run("DELETE FROM reports WHERE reporter = ?1", params![player])
    })
}

/// The acts stay, with their times.
fn clear_audit(database: &impl Database, player: PlayerId, keys: &BTreeSet<String>, no_name: &Nick) -> Result<()> {
    // A line of Parlor 1.0.0 names no player.
    let sql = "SELECT id, subject, player FROM audit WHERE player = ?1
               OR (player IS NULL AND subject IS NOT NULL AND action IN ('delete_line', 'close_report'))";
    let about = read(database, sql, player, |row| {
        let is_theirs = row.optional(2, Row::signed)?.is_some() || keys.contains(&row.nick(1)?.key());
        Ok(is_theirs.then_some(row.signed(0)?))
    })?;
    let sql = "UPDATE audit SET player = NULL, subject = ?2, detail = NULL, reason = NULL WHERE id = ?1";
    let about = Vec::from_iter(about.into_iter().flatten());
    in_steps(database, &about, |it, id| it.run(sql, params![id, no_name.as_str()]))?;
    let by = read(database, "SELECT id FROM audit WHERE moderator = ?1", player, |row| row.signed(0))?;
    let sql = "UPDATE audit SET moderator = 0, moderator_nick = ?2, reason = NULL WHERE id = ?1";
    in_steps(database, &by, |it, id| it.run(sql, params![id, no_name.as_str()]))
}

fn matches_of(database: &impl Database, player: PlayerId) -> Result<Vec<i64>> {
    read(database, "SELECT number FROM match_players WHERE player = ?1 ORDER BY number", player, |row| row.signed(0))
}

fn read<T>(database: &impl Database, sql: &str, player: PlayerId, parse: impl Fn(&Row) -> Result<T>) -> Result<Vec<T>> {
    database.transact(Access::Read, |it| it.all(sql, params![player], parse))
}

fn in_steps<T: Copy>(database: &impl Database, all: &[T], write: impl Fn(&dyn Sql, T) -> Result<()>) -> Result<()> {
    let step = |some: &[T]| database.transact(Access::Write, |it| some.iter().try_for_each(|&one| write(it, one)));
    all.chunks(ROWS_PER_STEP).try_for_each(step)
}
