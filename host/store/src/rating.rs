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

/// A person whom a match is rated for.
struct Contestant {
    player: PlayerId,
    seat: Seat,
    place: usize,
    before: Rating,
}

/// The new ratings of a match's players; none if it is unrated or void.
///
/// People are compared only with their opponents, not with partners or bots. One who had several seats counts with the
/// first, or leaving and joining again would be a second try. A win is a first place that not everyone shares.
/// Whoever left their seat to a bot can only lose, even to others who left theirs.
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
    let mut teams: Vec<Vec<Contestant>> = Vec::new();
    for (place, seats) in places.iter().enumerate() {
        for &seat in seats {
            if let Some(&Some(player)) = finished.players.get(seat.index())
                && !finished.players[..seat.index()].contains(&Some(player))
            {
                let contestant = Contestant { player, seat, place, before: current(player)? };
                match teams.iter_mut().find(|team| !finished.record.scorecard.are_opponents(team[0].seat, seat)) {
                    Some(team) => team.push(contestant),
                    None => teams.push(vec![contestant]),
                }
            }
        }
    }
    let team_places: Vec<usize> = teams.iter().map(|team| team[0].place).collect();
    let together = skills(&teams, &team_places);
    let mut rated = Vec::new();
    for (index, team) in teams.iter().enumerate() {
        for (member, &Contestant { player, seat, place, before }) in team.iter().enumerate() {
            let skill = if place == team_places[index] {
                together[index][member]
            } else {
                // Whoever is behind their partners, as after leaving, fares as if the whole team were there.
                let mut own_places = team_places.clone();
                own_places[index] = place;
                skills(&teams, &own_places)[index][member]
            };
            let has_quit = finished.quitters.contains(&seat);
            let skill = if has_quit && skill.rating > before.skill.rating { before.skill } else { skill };
            let won = place == 0 && places.len() > 1 && !has_quit;
            let after = Rating { skill, matches: before.matches + 1, wins: before.wins + u32::from(won) };
            rated.push(Rated { player, seat, before, after });
        }
    }
    Ok(rated)
}

/// A team is as strong as the mean of its members. The library adds them up, which would favour the larger team.
fn skills(teams: &[Vec<Contestant>], places: &[usize]) -> Vec<Vec<WengLinRating>> {
    let scaled = |skill: WengLinRating, factor: f64| WengLinRating {
        rating: skill.rating * factor,
        uncertainty: skill.uncertainty * factor,
    };
    let shares: Vec<Vec<_>> = teams
        .iter()
        .map(|team| team.iter().map(|member| scaled(member.before.skill, 1.0 / team.len() as f64)).collect())
        .collect();
    let ranked: Vec<_> =
        shares.iter().zip(places).map(|(team, &place)| (&team[..], MultiTeamOutcome::new(place))).collect();
    let after = weng_lin_multi_team(&ranked, &WengLinConfig::new());
    after.iter().map(|team| team.iter().map(|&share| scaled(share, team.len() as f64)).collect()).collect()
}
