//! Finished matches. Their logs stay in their room's chunks, so that the end of a long match copies nothing.

use parlor_model::{MatchId, MatchRecord};
use rusqlite::Connection;

use super::failure::Result;
use super::query::{Query, json, signed, unsigned};
use super::rooms::RoomId;
use super::{chunks, ratings};
use crate::{FinishedMatch, HistoryQuery, StoredMatch};

/// A match that is there already is left as it is, and not rated again.
pub(super) fn insert(database: &Connection, room: RoomId, finished: &FinishedMatch) -> Result<()> {
    let FinishedMatch { record, players, log } = finished;
    let sql = "INSERT INTO matches (id, game, private, ended_at, room, log_start, log_end, log_bytes, players, record)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    let params = (
        record.id.0,
        &record.game,
        record.private,
        signed(record.ended_at),
        room.0,
        signed(log.start),
        signed(log.end),
        signed(chunks::size(database, room, log.clone())?),
        serde_json::to_string(players)?,
        serde_json::to_string(record)?,
    );
    if database.run(sql, params)? == 0 {
        return Ok(());
    }
    let number = database.last_insert_rowid();
    for player in players.iter().flatten() {
        database
            .run("INSERT OR IGNORE INTO match_players (number, player) VALUES (?, ?)", [number, signed(player.0)])?;
    }
    ratings::update(database, finished)
}

pub(super) fn find(database: &Connection, id: MatchId) -> Result<Option<StoredMatch>> {
    database.first("SELECT record, players, room, log_start, log_end FROM matches WHERE id = ?", [id.0], |row| {
        let entries = chunks::read(database, RoomId(row.get(2)?), unsigned(row, 3)?..unsigned(row, 4)?)?;
        Ok(StoredMatch { record: json(row, 0)?, players: json(row, 1)?, entries })
    })
}

pub(super) fn history(database: &Connection, query: &HistoryQuery) -> Result<Vec<MatchRecord>> {
    let before = match query.before {
        Some(id) => database.first("SELECT number FROM matches WHERE id = ?", [id.0], |row| Ok(row.get(0)?))?,
        None => Some(i64::MAX),
    };
    // Matches are pruned oldest first, so none is left from before one that has gone.
    let Some(before) = before else { return Ok(Vec::new()) };

    // Each half walks an index of its own, so neither passes over other people's private matches.
    let of_game = if query.game.is_some() { "game = ?3" } else { "?3 IS NULL" };
    let mut sql = format!(
        "SELECT mine.number, record FROM match_players AS mine CROSS JOIN matches USING (number)
         WHERE player = ?1 AND mine.number < ?2 AND {of_game}"
    );
    if !query.only_own {
        sql += " AND private UNION ALL SELECT number, record FROM matches";
        sql += &format!(" WHERE NOT private AND number < ?2 AND {of_game}");
    }
    sql += " ORDER BY 1 DESC LIMIT ?4";
    database.all(&sql, (signed(query.viewer.0), before, &query.game, signed(query.limit)), |row| json(row, 1))
}
