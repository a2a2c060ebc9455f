use parlor_model::{PlayerId, Standing};
use rusqlite::{Connection, Row};
use skillratings::weng_lin::WengLinRating;

use super::failure::Result;
use super::query::{Query, json, signed};
use crate::FinishedMatch;
use crate::rating::{Rating, rate};

pub(super) fn update(database: &Connection, finished: &FinishedMatch) -> Result<()> {
    let game = &finished.record.game;
    for (player, rating) in rate(finished, |player| find(database, player, game))? {
        let Rating { skill, matches, wins } = rating;
        // A player who left early may have been pruned since.
        let sql = "INSERT OR REPLACE INTO ratings (player, game, skill, uncertainty, points, matches, wins)
                   SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1";
        database.run(sql, (signed(player.0), game, skill.rating, skill.uncertainty, rating.points(), matches, wins))?;
    }
    Ok(())
}

fn find(database: &Connection, player: PlayerId, game: &str) -> Result<Rating> {
    let sql = "SELECT skill, uncertainty, matches, wins FROM ratings WHERE player = ? AND game = ?";
    let rating = database.first(sql, (signed(player.0), game), |row| {
        let skill = WengLinRating { rating: row.get(0)?, uncertainty: row.get(1)? };
        Ok(Rating { skill, matches: row.get(2)?, wins: row.get(3)? })
    })?;
    Ok(rating.unwrap_or_default())
}

/// Players with equal points share a rank.
pub(super) fn leaders(database: &Connection, game: &str, limit: usize) -> Result<Vec<Standing>> {
    let sql = "SELECT rank() OVER (ORDER BY points DESC), json_quote(nick), points, matches, wins
               FROM (SELECT * FROM ratings WHERE game = ? ORDER BY points DESC, player LIMIT ?)
               JOIN players ON id = player ORDER BY points DESC, player";
    database.all(sql, (game, signed(limit)), read_standing)
}

pub(super) fn standing(database: &Connection, game: &str, player: PlayerId) -> Result<Option<Standing>> {
    let sql = "SELECT (SELECT count(*) + 1 FROM ratings WHERE game = ?1 AND points > own.points),
                      json_quote(nick), points, matches, wins
               FROM ratings AS own JOIN players ON id = player WHERE game = ?1 AND player = ?2";
    database.first(sql, (game, signed(player.0)), read_standing)
}

fn read_standing(row: &Row) -> Result<Standing> {
    Ok(Standing {
        rank: row.get(0)?,
        nick: json(row, 1)?,
        rating: row.get(2)?,
        matches: row.get(3)?,
        wins: row.get(4)?,
    })
}
