//! Finished matches. Their logs stay in their room's chunks, so that the end of a long match copies nothing.

use parlor_model::{MatchId, MatchRecord, PlayerId, Seat};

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
        let sql = "INSERT INTO match_players (number, player, game) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
        database.run(sql, params![number, player, record.game.as_str()])?;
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
    // Where a pruned match stood is unknown, and those before it have mostly gone too.
    let Some(before) = before else { return Ok(Vec::new()) };

    // Each half walks an index of its own for one page. With `=` in place of `IN`, the order would come down to `number`,
    // and PostgreSQL might walk another index, past other games' or other people's matches.
    database.prefer_indexes()?;
    let (own, public) = match query.game {
        Some(_) => (
            "game IN (?3, ?3) AND player = ?1 AND number < ?2 ORDER BY game DESC, number DESC",
            "game IN (?3, ?3) AND number < ?2 ORDER BY game DESC, number DESC",
        ),
        None => (
            "CAST(?3 AS TEXT) IS NULL AND player IN (?1, ?1) AND number < ?2 ORDER BY player DESC, number DESC",
            "number < ?2 ORDER BY number DESC",
        ),
    };
    let mut numbers = format!("SELECT * FROM (SELECT number FROM match_players WHERE {own} LIMIT ?4) AS own");
    if !query.only_own {
        numbers += &format!(
            " UNION SELECT * FROM (SELECT number FROM matches WHERE NOT private AND {public} LIMIT ?4) AS public"
        );
    }
    let sql = format!(
        "SELECT (SELECT record FROM matches WHERE number = page.number),
                (SELECT players FROM matches WHERE number = page.number)
         FROM ({numbers} ORDER BY 1 DESC LIMIT ?4) AS page ORDER BY number DESC"
    );
    database.all(&sql, params![query.viewer, before, query.game.as_deref(), query.limit], |row| {
        let players: Vec<Option<PlayerId>> = row.json(1)?;
        let own_seats = Seat::all(players.len()).filter(|seat| players[seat.index()] == Some(query.viewer)).collect();
        Ok(MatchRecord { own_seats: Some(own_seats), ..row.json(0)? })
    })
}
