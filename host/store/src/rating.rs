//! How a match moves its players' ratings, whichever store keeps them.

use parlor_model::{Outcome, PlayerId};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::FinishedMatch;

const NEWCOMER_POINTS: f64 = 1500.0;
/// At this scale a lead in points means about what it does in Elo.
const POINTS_PER_SKILL: f64 = 30.0;

/// One player's record in one game. The default is a newcomer's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rating {
    pub(crate) skill: WengLinRating,
    pub(crate) matches: u32,
    pub(crate) wins: u32,
}

impl Rating {
    /// What a leaderboard shows and sorts by.
    pub(crate) fn points(&self) -> i32 {
        (NEWCOMER_POINTS + (self.skill.rating - WengLinRating::new().rating) * POINTS_PER_SKILL).round() as i32
    }
}

/// The new ratings of a match's players; none if it is unrated or void.
///
/// People are compared only with each other, not with bots. One who had several seats counts with the first, or
/// leaving and joining again would be a second try. A win is a first place that not everyone shares.
pub(crate) fn rate<E>(
    finished: &FinishedMatch,
    mut current: impl FnMut(PlayerId) -> Result<Rating, E>,
) -> Result<Vec<(PlayerId, Rating)>, E> {
    let places = match &finished.record.outcome {
        Outcome::Ranking(places) if finished.record.rated => places,
        _ => return Ok(Vec::new()),
    };
    let mut ranked: Vec<(PlayerId, usize, Rating)> = Vec::new();
    for (place, seats) in places.iter().enumerate() {
        for seat in seats {
            if let Some(&Some(player)) = finished.players.get(seat.index())
                && !finished.players[..seat.index()].contains(&Some(player))
            {
                ranked.push((player, place, current(player)?));
            }
        }
    }
    let teams: Vec<_> = ranked
        .iter()
        .map(|(_, place, rating)| (std::slice::from_ref(&rating.skill), MultiTeamOutcome::new(*place)))
        .collect();
    let skills = weng_lin_multi_team(&teams, &WengLinConfig::new()).concat();
    let rated = ranked.iter().zip(skills).map(|(&(player, place, before), skill)| {
        let won = place == 0 && places.len() > 1;
        (player, Rating { skill, matches: before.matches + 1, wins: before.wins + u32::from(won) })
    });
    Ok(rated.collect())
}
