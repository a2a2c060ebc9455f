//! The statements for ratings and leaderboards.

use std::collections::BTreeMap;

use parlor_model::{PlayerId, Standing};
use skillratings::weng_lin::WengLinRating;

use super::{Result, Row, Sql};
use crate::params;
use crate::rating::Rating;

pub(super) fn write(database: &dyn Sql, player: PlayerId, game: &str, rating: Rating) -> Result<()> {
    let Rating { skill, matches, wins } = rating;
    // A player who left early may have been pruned since.
    let sql = "INSERT INTO ratings (player, game, skill, uncertainty, points, matches, wins)
               SELECT id, ?2, ?3, ?4, ?5, ?6, ?7 FROM players WHERE id = ?1
               ON CONFLICT (player, game) DO UPDATE SET skill = excluded.skill, uncertainty = excluded.uncertainty,
                   points = excluded.points, matches = excluded.matches, wins = excluded.wins";
    database.run(sql, params![player, game, skill.rating, skill.uncertainty, rating.points(), matches, wins])
}

pub(super) fn find(database: &dyn Sql, player: PlayerId, game: &str) -> Result<Rating> {
    let sql = "SELECT skill, uncertainty, matches, wins FROM ratings WHERE player = ?1 AND game = ?2";
    let rating = database.one(sql, params![player, game], |row| {
        let skill = WengLinRating { rating: row.real(0)?, uncertainty: row.real(1)? };
        Ok(Rating { skill, matches: row.small(2)?, wins: row.small(3)? })
    })?;
    Ok(rating.unwrap_or_default())
}

/// Players with equal points share a rank.
pub(super) fn leaders(database: &dyn Sql, game: &str, limit: usize) -> Result<Vec<Standing>> {
    database.prefer_indexes()?;
    // For a join, a planner might read every player.
    let sql =
        "SELECT rank() OVER (ORDER BY points DESC), (SELECT nick FROM players WHERE id = player), points, matches, wins
               FROM (SELECT * FROM ratings WHERE game = ?1 ORDER BY points DESC, player LIMIT ?2) AS best
               ORDER BY points DESC, player";
    database.all(sql, params![game, limit], read_standing)
}

/// Those who are ahead are counted by bands of 64 points, and point by point within the player's own band.
pub(super) fn standing(database: &dyn Sql, game: &str, player: PlayerId) -> Result<Option<Standing>> {
    let ahead = "SELECT coalesce(sum(players), 0) FROM rating_counts WHERE game = ?1";
    let sql = &format!(
        "SELECT CAST(1 + ({ahead} AND shift = 6 AND band > (points >> 6))
                       + ({ahead} AND shift = 0 AND band > points AND band <= (points | 63)) AS BIGINT),
                nick, points, matches, wins
         FROM ratings JOIN players ON id = player WHERE game = ?1 AND player = ?2"
    );
    database.one(sql, params![game, player], read_standing)
}

pub(super) fn standings(database: &dyn Sql, player: PlayerId) -> Result<BTreeMap<String, Standing>> {
    let games = "SELECT game FROM ratings WHERE player = ?1";
    let mut standings = BTreeMap::new();
    for game in database.all(games, params![player], |row| Ok(row.text(0)?.to_owned()))? {
        standings.extend(standing(database, &game, player)?.map(|standing| (game, standing)));
    }
    Ok(standings)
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
