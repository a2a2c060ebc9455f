use parlor_model::{PlayerId, Standing};
use skillratings::weng_lin::WengLinRating;

use super::{Result, Row, Sql};
use crate::rating::{Rating, rate};
use crate::{FinishedMatch, params};

pub(super) fn update(database: &dyn Sql, finished: &FinishedMatch) -> Result<()> {
    let game = finished.record.game.as_str();
    for (player, rating) in rate(finished, |player| find(database, player, game))? {
        let Rating { skill, matches, wins } = rating;
        // A player who left early may have been pruned since.
        let sql = "INSERT INTO ratings (player, game, skill, uncertainty, points, matches, wins)
                   SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1
                   ON CONFLICT (player, game) DO UPDATE SET skill = excluded.skill, uncertainty = excluded.uncertainty,
                       points = excluded.points, matches = excluded.matches, wins = excluded.wins";
        database.run(sql, params![player, game, skill.rating, skill.uncertainty, rating.points(), matches, wins])?;
    }
    Ok(())
}

fn find(database: &dyn Sql, player: PlayerId, game: &str) -> Result<Rating> {
    let sql = "SELECT skill, uncertainty, matches, wins FROM ratings WHERE player = ?1 AND game = ?2";
    let rating = database.one(sql, params![player, game], |row| {
        let skill = WengLinRating { rating: row.real(0)?, uncertainty: row.real(1)? };
        Ok(Rating { skill, matches: row.small(2)?, wins: row.small(3)? })
    })?;
    Ok(rating.unwrap_or_default())
}

/// Players with equal points share a rank.
pub(super) fn leaders(database: &dyn Sql, game: &str, limit: usize) -> Result<Vec<Standing>> {
    let sql = "SELECT rank() OVER (ORDER BY points DESC), nick, points, matches, wins
               FROM (SELECT * FROM ratings WHERE game = ?1 ORDER BY points DESC, player LIMIT ?2) AS best
               JOIN players ON id = player ORDER BY points DESC, player";
    database.all(sql, params![game, limit], read_standing)
}

pub(super) fn standing(database: &dyn Sql, game: &str, player: PlayerId) -> Result<Option<Standing>> {
    let sql = "SELECT (SELECT count(*) + 1 FROM ratings WHERE game = ?1 AND points > own.points),
                      nick, points, matches, wins
               FROM ratings AS own JOIN players ON id = player WHERE game = ?1 AND player = ?2";
    database.one(sql, params![game, player], read_standing)
}

fn read_standing(row: &Row) -> Result<Standing> {
    Ok(Standing {
        rank: row.small(0)?,
        nick: row.nick(1)?,
        rating: row.small(2)?,
        matches: row.small(3)?,
        wins: row.small(4)?,
    })
}
