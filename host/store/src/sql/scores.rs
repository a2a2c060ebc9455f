//! The statements for high scores. Each player has one row in a table: their best.

use parlor_model::{BestScore, HighScore, HighScores, PersonalBest, PlayerId, ScoreTable, Seat, limits};

use super::{Result, Row, Sql};
use crate::{FinishedMatch, params};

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
fn find_or_add_table(database: &dyn Sql, game: &str, table: &ScoreTable) -> Result<Option<usize>> {
    let position_in = |tables: Vec<ScoreTable>| tables.iter().position(|other| other == table).ok_or(tables.len());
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
        Err(next) => {
            let sql = "INSERT INTO score_tables (game, position, definition) VALUES (?1, ?2, ?3)";
            database.run(sql, params![game, next, serde_json::to_string(table)?]).map(|()| Some(next))
        }
    }
}

/// By position.
fn tables(database: &dyn Sql, game: &str) -> Result<Vec<ScoreTable>> {
    let sql = "SELECT definition FROM score_tables WHERE game = ?1 ORDER BY position";
    database.all(sql, params![game], |row| row.json(0))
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
    for (position, table) in tables(database, game)?.into_iter().enumerate() {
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
               FROM scores WHERE player = ?1 ORDER BY game, position";
    database.all(sql, params![player], |row| {
        let table: ScoreTable = row.json(1)?;
        Ok(PersonalBest { game: row.text(0)?.into(), score: flip(table.best, row.signed(2)?), table })
    })
}
