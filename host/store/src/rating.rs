//! How a match moves its players' ratings, whichever store keeps them.

use parlor_model::{NEWCOMER_RATING, Outcome, PlayerId, RatingChange, Seat};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::FinishedMatch;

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
        (f64::from(NEWCOMER_RATING) + (self.skill.rating - WengLinRating::new().rating) * POINTS_PER_SKILL).round()
            as i32
    }
}

/// What a match has done to one player's rating.
pub(crate) struct Rated {
    pub(crate) player: PlayerId,
    pub(crate) seat: Seat,
    before: Rating,
    pub(crate) after: Rating,
}

impl Rated {
    pub(crate) fn change(&self) -> RatingChange {
        RatingChange { before: self.before.points(), after: self.after.points() }
    }
}

/// The new ratings of a match's players; none if it is unrated or void.
///
/// People are compared only with each other, not with bots. One who had several seats counts with the first, or
/// leaving and joining again would be a second try. A win is a first place that not everyone shares.
pub(crate) fn rate<E>(
    finished: &FinishedMatch,
    mut current: impl FnMut(PlayerId) -> Result<Rating, E>,
) -> Result<Vec<Rated>, E> {
    let places = match &finished.record.outcome {
        Outcome::Ranking(places) if finished.record.rated => places,
        _ => return Ok(Vec::new()),
    };
    let counted = |seats: &Vec<Seat>| seats.iter().copied().filter(|seat| !finished.excused.contains(seat)).collect();
    let places: Vec<Vec<Seat>> = places.iter().map(counted).filter(|seats: &Vec<Seat>| !seats.is_empty()).collect();
    let mut ranked: Vec<(PlayerId, Seat, usize, Rating)> = Vec::new();
    for (place, seats) in places.iter().enumerate() {
        for seat in seats {
            if let Some(&Some(player)) = finished.players.get(seat.index())
                && !finished.players[..seat.index()].contains(&Some(player))
            {
                ranked.push((player, *seat, place, current(player)?));
            }
        }
    }
    let teams: Vec<_> = ranked
        .iter()
        .map(|(_, _, place, rating)| (std::slice::from_ref(&rating.skill), MultiTeamOutcome::new(*place)))
        .collect();
    let skills = weng_lin_multi_team(&teams, &WengLinConfig::new()).concat();
    let rated = ranked.iter().zip(skills).map(|(&(player, seat, place, before), skill)| {
        let won = place == 0 && places.len() > 1;
        let after = Rating { skill, matches: before.matches + 1, wins: before.wins + u32::from(won) };
        Rated { player, seat, before, after }
    });
    Ok(rated.collect())
}
