//! The short labels that a face puts beside a room, a seat or a match.

use parlor_model::{HostTime, Manifest, Presence, RoomListing, RoomState};
use parlor_protocol::{MatchInfo, RoomInfo, SeatInfo, Stake};

use crate::{fields, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Badge {
    pub text: String,
    pub tone: Tone,
}

/// Which of the theme's colours it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Muted,
    Accent,
    Good,
    Warning,
}

impl Tone {
    pub fn badge(self, text: impl Into<String>) -> Badge {
        Badge { text: text.into(), tone: self }
    }
}

/// The options that do not have their defaults, whether matches are rated, and the score so far.
pub fn of_room(room: &RoomInfo, manifest: &Manifest) -> Vec<Badge> {
    let options = manifest.options.iter().map(|it| &it.field).filter_map(|field| match room.options.get(&field.key) {
        _ if room.secret_options.contains(&field.key) => Some(format!("{}: secret", field.label)),
        value if value == field.default_value().as_ref() => None,
        value => Some(format!("{}: {:.24}", field.label, fields::describe(field, value?))),
    });
    let rating = match (room.casual, room.practice) {
        // Only its high scores are at stake.
        (_, practice) if manifest.never_rated => practice.then(|| Tone::Warning.badge("Practice")),
        (true, _) => Some(Tone::Warning.badge("Casual")),
        (_, true) => Some(Tone::Warning.badge("Unrated")),
        _ if room.seats.iter().any(|seat| seat.player.bot) || manifest.max_seats < 2 => None,
        _ => Some(Tone::Accent.badge("Rated")),
    };
    options.map(|text| Tone::Accent.badge(text)).chain(rating).chain(series(room)).collect()
}

/// What the match does to the viewer's own rating, or for a spectator to the players', and then the score so far.
pub fn of_match(room: &RoomInfo, current: &MatchInfo, manifest: &Manifest) -> Vec<Badge> {
    let is_between_people = current.players.len() > 1 && current.players.iter().all(|it| !it.bot || it.stand_in);
    let is_rated = current.rated && current.stake != Some(Stake::Unrated);
    let proviso = match current.stake {
        Some(Stake::AfterMove) => Some("once you move"),
        Some(Stake::IfOpposed) => Some("if an opponent is there"),
        _ => None,
    };
    let rating = if is_rated { Tone::Accent.badge("Rated") } else { Tone::Muted.badge("Unrated") };
    let badges = [
        (is_rated || (is_between_people && !manifest.never_rated)).then_some(rating),
        proviso.map(|proviso| Tone::Muted.badge(proviso)),
        series(room).filter(|_| current.outcome.is_some()),
    ];
    badges.into_iter().flatten().collect()
}

pub fn of_seat(room: &RoomInfo, seat: &SeatInfo, now: HostTime) -> Vec<Badge> {
    let player = &seat.player;
    // One's own button says Ready until it is pressed, so the badge must not say so sooner.
    let is_own = room.seat == Some(seat.seat);
    let is_away = player.presence == Presence::Away;
    let is_ready = seat.wants_rematch || seat.ready && !is_own && room.days_per_move.is_none();
    let away = || words::seat_hold(player, now).map_or("Away".into(), |left| format!("Away · {left}"));
    let badges = [
        (room.owner == Some(seat.seat)).then(|| Tone::Accent.badge("Owner")),
        is_own.then(|| Tone::Muted.badge("You")),
        is_away.then(|| Tone::Warning.badge(away())),
        seat.loading.then(|| Tone::Warning.badge("Loading the game")),
        (!player.bot && !is_away && is_ready).then(|| Tone::Good.badge("Ready")),
    ];
    badges.into_iter().flatten().collect()
}

pub fn of_listing(listing: &RoomListing) -> Badge {
    match (listing.state, listing.free_seats) {
        (RoomState::Playing | RoomState::Starting, _) => Tone::Accent.badge("Playing"),
        (RoomState::Waiting, 0) => Tone::Muted.badge("Full"),
        (RoomState::Waiting, free) => Tone::Good.badge(words::free_seats(free.into())),
    }
}

fn series(room: &RoomInfo) -> Option<Badge> {
    words::series(room).map(|series| Tone::Plain.badge(format!("Series: {series:.48}")))
}
