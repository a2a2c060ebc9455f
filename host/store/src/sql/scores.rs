//! The statements for high scores. Each player has one row in a table: their best. A score whose table has been
//! cleared counts for nothing.

use parlor_model::{BestScore, HighScore, HighScores, PersonalBest, PlayerId, ScoreTable, Seat, limits};

use super::{Access, Database, Result, Row, Sql};
use crate::{FinishedMatch, ScoreFilter, params};

/// So many scores are deleted in one transaction, which commits may have to wait for.
const SCORES_PER_STEP: usize = 256;

/// Turns a score into a number of which the lowest is the best, and back. Negating it could overflow.
fn flip(best: BestScore, number: i64) -> i64 {
    if best == BestScore::MostPoints { !number } else { number }
}

/// Enters a match's scores, and returns the seats that have made a personal best.
pub(super) fn enter(database: &dyn Sql, finished: &FinishedMatch) -> Result<Vec<Seat>> {
    let FinishedMatch { record, players, scorers, .. } = finished;
    let entries = scorers.iter().filter_map(|&seat| {
        Some((seat, (*players.get(seat.index())?)?, record.scorecard.results.get(seat.index())?.score?))
    });
    let entries: Vec<_> = entries.collect();
    let Some(table) = record.scorecard.table.as_ref().filter(|_| !entries.is_empty()) else { return Ok(Vec::new()) };
    let Some(position) = find_or_add_table(database, &record.game, table)? else { return Ok(Vec::new()) };
    // A player who left early may have been pruned since.
    let sql = "INSERT INTO scores (player, game, position, sort_key, made_at)
               SELECT id, ?2, ?3, ?4, ?5 FROM players WHERE id = ?1
               ON CONFLICT (player, game, position) DO UPDATE SET sort_key = excluded.sort_key, made_at = excluded.made_at
                   WHERE excluded.sort_key < scores.sort_key RETURNING 1";
    let mut improved = Vec::new();
    for (seat, player, score) in entries {
        let params = params![player, record.game.as_str(), position, flip(table.best, score), record.ended_at];
        improved.extend(database.any(sql, params)?.then_some(seat));
    }
    Ok(improved)
}

/// None if the game has as many other tables as it may.
fn find_or_add_table(database: &dyn Sql, game: &str, table: &ScoreTable) -> Result<Option<u64>> {
    let position_in = |tables: Vec<(u64, ScoreTable)>| {
        tables.iter().find(|(_, other)| other == table).map(|&(position, _)| position).ok_or(tables.len())
    };
    match position_in(tables(database, game)?) {
        Ok(position) => return Ok(Some(position)),
        Err(limits::SCORE_TABLES..) => return Ok(None),
        Err(_) => {}
    }
    // Another host may be adding one too.
    database.take_turn("score tables")?;
    match position_in(tables(database, game)?) {
        Ok(position) => Ok(Some(position)),
        Err(limits::SCORE_TABLES..) => Ok(None),
        Err(_) => {
            // It must not inherit the scores of a table that is being cleared.
            let sql = "INSERT INTO score_tables (game, position, definition)
                       SELECT ?1, coalesce(max(position) + 1, 0), ?2 FROM (
                           SELECT max(position) AS position FROM score_tables WHERE game = ?1
                           UNION ALL SELECT max(position) FROM scores WHERE game = ?1) AS used
                       RETURNING position";
            database.one(sql, params![game, serde_json::to_string(table)?], |row| row.unsigned(0))
        }
    }
}

/// With their positions, in that order.
fn tables(database: &dyn Sql, game: &str) -> Result<Vec<(u64, ScoreTable)>> {
    let sql = "SELECT position, definition FROM score_tables WHERE game = ?1 ORDER BY position";
    database.all(sql, params![game], |row| Ok((row.unsigned(0)?, row.json(1)?)))
}

pub(super) fn clear(database: &impl Database, filter: &ScoreFilter) -> Result<usize> {
    let all = "SELECT game, position, definition FROM score_tables";
    let read = |row: &Row| Ok((row.text(0)?.to_owned(), row.unsigned(1)?, row.json::<ScoreTable>(2)?.name));
    let fits = |wanted: &Option<String>, name: &str| wanted.as_ref().is_none_or(|wanted| wanted == name);
    let mut cleared = 0;
    for (game, position, name) in database.transact(Access::Read, |sql| sql.all(all, params![], read))? {
        if fits(&filter.game, &game) && fits(&filter.table, &name) {
            cleared += match filter.player {
                Some(player) => database.transact(Access::Write, |sql| clear_player(sql, &game, position, player))?,
                None => clear_table(database, &game, position)?,
            };
        }
    }
    Ok(cleared)
}

fn clear_player(database: &dyn Sql, game: &str, position: u64, player: PlayerId) -> Result<usize> {
    let score = "DELETE FROM scores WHERE game = ?1 AND position = ?2 AND player = ?3 RETURNING 1";
    let had_one = database.any(score, params![game, position, player])?;
    let empty_table = "DELETE FROM score_tables WHERE game = ?1 AND position = ?2
                       AND NOT EXISTS (SELECT 1 FROM scores WHERE game = ?1 AND position = ?2)";
    database.run(empty_table, params![game, position])?;
    Ok(had_one.into())
}

/// The table goes first, which hides all its scores at once.
fn clear_table(database: &impl Database, game: &str, position: u64) -> Result<usize> {
    let table = "DELETE FROM score_tables WHERE game = ?1 AND position = ?2";
    database.transact(Access::Write, |sql| sql.run(table, params![game, position]))?;
    let some = "DELETE FROM scores WHERE game = ?1 AND position = ?2
                AND player IN (SELECT player FROM scores WHERE game = ?1 AND position = ?2 LIMIT ?3)
                AND NOT EXISTS (SELECT 1 FROM score_tables WHERE game = ?1 AND position = ?2) RETURNING 1";
    let step = |sql: &dyn Sql| sql.all(some, params![game, position, SCORES_PER_STEP], |_| Ok(()));
    let mut cleared = 0;
    while let count @ 1.. = database.transact(Access::Write, step)?.len() {
        cleared += count;
    }
    Ok(cleared)
}

/// Equal scores share a rank, and the earlier stands first.
pub(super) fn high_scores(database: &dyn Sql, game: &str, limit: usize, player: PlayerId) -> Result<Vec<HighScores>> {
    database.prefer_indexes()?;
    let top = "SELECT rank() OVER (ORDER BY sort_key), (SELECT nick FROM players WHERE id = player), sort_key
               FROM (SELECT * FROM scores WHERE game = ?1 AND position = ?2
                     ORDER BY sort_key, made_at, player LIMIT ?3) AS best
               ORDER BY sort_key, made_at, player";
    // Scores have no bands to be counted by, so the count of those who are ahead has an end.
    let own = "SELECT (SELECT count(*) + 1 FROM (
                           SELECT 1 FROM scores WHERE game = ?1 AND position = ?2 AND sort_key < own.sort_key
                           ORDER BY sort_key LIMIT ?4) AS ahead),
                      (SELECT nick FROM players WHERE id = ?3), sort_key
               FROM scores AS own WHERE player = ?3 AND game = ?1 AND position = ?2";
    let mut all = Vec::new();
    for (position, table) in tables(database, game)? {
        let read = |row: &Row| {
            let rank = Some(row.small(0)?).filter(|&rank: &u32| rank as usize <= limits::RANKED_SCORES);
            Ok(HighScore { rank, nick: row.nick(1)?, score: flip(table.best, row.signed(2)?) })
        };
        let top = database.all(top, params![game, position, limit], read)?;
        let own = database.one(own, params![game, position, player, limits::RANKED_SCORES], read)?;
        all.push(HighScores { table, top, own });
    }
    Ok(all)
}

pub(super) fn personal_bests(database: &dyn Sql, player: PlayerId) -> Result<Vec<PersonalBest>> {
    database.prefer_indexes()?;
    let sql =
        "SELECT game, (SELECT definition FROM score_tables WHERE game = scores.game AND position = scores.position),
                      sort_key
               FROM scores WHERE player = ?1
                   AND EXISTS (SELECT 1 FROM score_tables WHERE game = scores.game AND position = scores.position)
               ORDER BY game, position";
    database.all(sql, params![player], |row| {
        let table: ScoreTable = row.json(1)?;
        Ok(PersonalBest { game: row.text(0)?.into(), score: flip(table.best, row.signed(2)?), table })
    })
}
