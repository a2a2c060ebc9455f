//! Finished matches. Their logs stay in their room's chunks, so that the end of a long match copies nothing.

use parlor_model::{MatchId, MatchRecord};

use super::rooms::RoomId;
use super::{Result, Sql, chunks, ratings};
use crate::{FinishedMatch, HistoryQuery, StoredMatch, params};

/// A match that is there already is left as it is, and not rated again.
pub(super) fn insert(database: &dyn Sql, room: RoomId, finished: &FinishedMatch) -> Result<()> {
    let FinishedMatch { record, players, log } = finished;
    let sql = "INSERT INTO matches (id, game, private, ended_at, room, log_start, log_end, log_bytes, players, record)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) DO NOTHING RETURNING number";
    let params = params![
        &record.id.0[..],
        record.game.as_str(),
        record.private,
        record.ended_at,
        room.0,
        log.start,
        log.end,
        chunks::size(database, room, log.clone())?,
        serde_json::to_string(players)?,
        serde_json::to_string(record)?,
    ];
    let Some(number) = database.one(sql, params, |row| row.signed(0))? else { return Ok(()) };
    for &player in players.iter().flatten() {
        let sql = "INSERT INTO match_players (number, player) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
        database.run(sql, params![number, player])?;
    }
    ratings::update(database, finished)
}

pub(super) fn find(database: &dyn Sql, id: MatchId) -> Result<Option<StoredMatch>> {
    let sql = "SELECT record, players, room, log_start, log_end FROM matches WHERE id = ?1";
    database.one(sql, params![&id.0[..]], |row| {
        let entries = chunks::read(database, RoomId(row.signed(2)?), row.unsigned(3)?..row.unsigned(4)?)?;
        Ok(StoredMatch { record: row.json(0)?, players: row.json(1)?, entries })
    })
}

pub(super) fn history(database: &dyn Sql, query: &HistoryQuery) -> Result<Vec<MatchRecord>> {
    let before = match query.before {
        Some(id) => {
            database.one("SELECT number FROM matches WHERE id = ?1", params![&id.0[..]], |row| row.signed(0))?
        }
        None => Some(i64::MAX),
    };
    // Matches are pruned oldest first, so none is left from before one that has gone.
    let Some(before) = before else { return Ok(Vec::new()) };

    // Each half walks an index of its own, so neither passes over other people's private matches.
    let of_game = if query.game.is_some() { "game = ?3" } else { "CAST(?3 AS TEXT) IS NULL" };
    let own = if query.only_own { "" } else { "AND private" };
    let mut sql = format!(
        "SELECT * FROM (SELECT mine.number, record FROM match_players AS mine CROSS JOIN matches
                        WHERE matches.number = mine.number AND player = ?1 AND mine.number < ?2 AND {of_game} {own}
                        ORDER BY 1 DESC LIMIT ?4) AS own"
    );
    if !query.only_own {
        sql += &format!(
            " UNION ALL SELECT * FROM (SELECT number, record FROM matches WHERE NOT private AND number < ?2 AND {of_game}
                                       ORDER BY 1 DESC LIMIT ?4) AS public"
        );
    }
    sql += " ORDER BY 1 DESC LIMIT ?4";
    database.all(&sql, params![query.viewer, before, query.game.as_deref(), query.limit], |row| row.json(1))
}
