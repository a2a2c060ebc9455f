//! How a room's match stands, and what it waits for, in words.

use parlor_connection::words::{Verdict, joined};
use parlor_model::{Outcome, Presence, Seat};
use parlor_protocol::{MatchInfo, RoomInfo};

pub(super) fn of_room(room: &RoomInfo) -> String {
    if let Some(current) = &room.current {
        return of_match(current);
    }
    let loading = Vec::from_iter(room.seats.iter().filter(|seat| seat.loading).map(|seat| seat.player.nick.as_str()));
    match room.owner.and_then(|owner| room.seats.get(owner.index())) {
        _ if !loading.is_empty() => format!("Waiting for {} to load the game", loading.join(" and ")),
        Some(owner) => format!("Waiting for {} to start the match", owner.player.nick),
        None => "Waiting for someone to take a seat".into(),
    }
}

fn of_match(current: &MatchInfo) -> String {
    let nicks = |seats: &[Seat], between| {
        let players = seats.iter().filter_map(|seat| current.players.get(seat.index()));
        Vec::from_iter(players.map(|player| player.nick.as_str())).join(between)
    };
    let is_away = |seat: &Seat| current.players[seat.index()].presence == Presence::Away;
    let away = Vec::from_iter(Seat::all(current.players.len()).filter(is_away));
    match (&current.outcome, current.awaiting.as_deref()) {
        (Some(Outcome::Void(reason)), _) => format!("Void: {reason}"),
        (Some(outcome @ Outcome::Ranking(places)), _) => {
            let verdict = Verdict::new(outcome, &current.scorecard, &current.players);
            let ranking = Vec::from_iter(places.iter().map(|seats| nicks(seats, " = "))).join(", then ");
            let ranking = if current.scorecard.is_shared() { verdict.headline() } else { ranking };
            format!("Over: {}", joined(&[&ranking, &verdict.details()]))
        }
        _ if current.paused_at.is_some() && away.is_empty() => "Paused".into(),
        _ if current.paused_at.is_some() => format!("Paused, waiting for {} to return", nicks(&away, " and ")),
        (None, None) => "Playing".into(),
        (None, Some([])) => "Playing, and it is nobody's move".into(),
        (None, Some(seats)) => format!("Playing, waiting for {}", nicks(seats, " and ")),
    }
}
