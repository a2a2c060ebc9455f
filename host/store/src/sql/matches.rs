//! Finished matches. Their logs stay in their room's chunks, so that the end of a long match copies nothing.

use parlor_model::{MatchId, MatchRecord, PlayerId, Scorecard, Seat};

use super::rooms::RoomId;
use super::{Result, Row, Sql, chunks, ratings, scores};
use crate::rating::rate;
use crate::{FinishedMatch, HistoryQuery, StoredMatch, params};

/// A match that is there already is left as it is, and not rated again.
pub(super) fn insert(database: &dyn Sql, room: RoomId, finished: &FinishedMatch) -> Result<()> {
    let FinishedMatch { players, absent, log, .. } = finished;
    let mut record = finished.record.clone();
    let rated = rate(finished, |player| ratings::find(database, player, &record.game))?;
    for one in &rated {
        if let Some(participant) = record.players.get_mut(one.seat.index()) {
            participant.rating = Some(one.change());
        }
    }
    // Entering the same scores again changes nothing.
    for seat in scores::enter(database, finished)? {
        if let Some(participant) = record.players.get_mut(seat.index()) {
            participant.personal_best = true;
        }
    }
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
        serde_json::to_string(&record)?,
    ];
    let Some(number) = database.one(sql, params, |row| row.signed(0))? else { return Ok(()) };
    for &player in players.iter().flatten() {
        let sql = "INSERT INTO match_players (number, player, game, missed) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT DO NOTHING";
        database.run(sql, params![number, player, record.game.as_str(), absent.contains(&player)])?;
    }
    rated.iter().try_for_each(|one| ratings::write(database, one.player, &record.game, one.after))
}

pub(super) fn result(database: &dyn Sql, id: MatchId, viewer: PlayerId) -> Result<Option<MatchRecord>> {
    let sql = "SELECT record, players FROM matches WHERE id = ?1";
    let found = database.one(sql, params![&id.0[..]], |row| read_record(row, viewer))?;
    Ok(found.filter(|record| !record.private || record.own_seats.as_ref().is_some_and(|own| !own.is_empty())))
}

/// The number and the id of the player's last match, if they have yet to be told how it ended.
pub(super) fn missed(database: &dyn Sql, player: PlayerId) -> Result<Option<(i64, MatchId)>> {
    // `history` says why it is `IN`.
    database.prefer_indexes()?;
    let sql = "SELECT number, (SELECT record FROM matches WHERE number = latest.number)
               FROM (SELECT number, missed FROM match_players WHERE player IN (?1, ?1)
                     ORDER BY player DESC, number DESC LIMIT 1) AS latest
               WHERE missed";
    database.one(sql, params![player], |row| Ok((row.signed(0)?, row.json::<MatchRecord>(1)?.id)))
}

pub(super) fn mark_told(database: &dyn Sql, number: i64, player: PlayerId) -> Result<()> {
    database.run("UPDATE match_players SET missed = FALSE WHERE number = ?1 AND player = ?2", params![number, player])
}

pub(super) fn find(database: &dyn Sql, id: MatchId) -> Result<Option<StoredMatch>> {
    let sql = "SELECT record, players, room, log_start, log_end FROM matches WHERE id = ?1";
    database.one(sql, params![&id.0[..]], |row| {
        let entries = chunks::read(database, RoomId(row.signed(2)?), row.unsigned(3)?..row.unsigned(4)?)?;
        Ok(StoredMatch { record: stored_record(row)?, players: row.json(1)?, entries })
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
        read_record(row, query.viewer)
    })
}

/// The row has a match's `record` and its `players`.
fn read_record(row: &Row, viewer: PlayerId) -> Result<MatchRecord> {
    let players: Vec<Option<PlayerId>> = row.json(1)?;
    let own_seats = Seat::all(players.len()).filter(|seat| players[seat.index()] == Some(viewer)).collect();
    Ok(MatchRecord { own_seats: Some(own_seats), ..stored_record(row)? })
}

/// Parlor 1.0.0 stored only the ranking.
fn stored_record(row: &Row) -> Result<MatchRecord> {
    let mut record: MatchRecord = row.json(0)?;
    if record.scorecard.results.is_empty() {
        record.scorecard = Scorecard::new(&record.outcome, None);
    }
    Ok(record)
}
