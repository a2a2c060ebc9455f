//! The short labels that a face puts beside a room, a seat or a match.

use parlor_model::{HostTime, Manifest, Outcome, Presence, RoomListing, RoomState};
use parlor_protocol::{MatchInfo, RoomInfo, SeatInfo, Stake};
use parlor_words::say;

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
        _ if room.secret_options.contains(&field.key) => Some(say!("field-secret", label = field.label)),
        value if value == field.default_value().as_ref() => None,
        value => Some(format!("{}: {:.24}", field.label, fields::describe(field, value?))),
    });
    let rating = match (room.casual, room.practice) {
        // Only its high scores are at stake.
        (_, practice) if manifest.never_rated => practice.then(|| Tone::Warning.badge(say!("room-practice"))),
        (true, _) => Some(Tone::Warning.badge(say!("room-casual"))),
        (_, true) => Some(Tone::Warning.badge(say!("room-unrated"))),
        _ => is_next_rated(room, manifest).then(|| Tone::Accent.badge(say!("room-rated"))),
    };
    options.map(|text| Tone::Accent.badge(text)).chain(rating).chain(series(room)).collect()
}

fn is_next_rated(room: &RoomInfo, manifest: &Manifest) -> bool {
    let has_bot = room.seats.iter().any(|seat| seat.player.bot);
    !(manifest.never_rated || room.casual || room.practice || has_bot || manifest.max_seats < 2)
}

/// What the match does to the viewer's own rating, or for a spectator to the players'. After it, they stand above the
/// button for a rematch, so they say if that differs, and the score so far.
pub fn of_match(room: &RoomInfo, current: &MatchInfo, manifest: &Manifest) -> Vec<Badge> {
    let is_between_people = current.players.len() > 1 && current.players.iter().all(|it| !it.bot || it.stand_in);
    let is_rated = current.rated && current.stake != Some(Stake::Unrated);
    let proviso = match current.stake {
        Some(Stake::AfterMove) => Some(say!("stake-after-move")),
        Some(Stake::IfOpposed) if room.days_per_move.is_some() => Some(say!("stake-after-opponent")),
        Some(Stake::IfOpposed) => Some(say!("stake-if-opposed")),
        _ => None,
    };
    let is_over = current.outcome.is_some();
    let differs = is_over && is_next_rated(room, manifest) != is_rated;
    let rating = match (is_rated, differs) {
        (true, false) => Tone::Accent.badge(say!("room-rated")),
        (true, true) => Tone::Muted.badge(say!("result-was-rated")),
        (false, false) => Tone::Muted.badge(say!("room-unrated")),
        (false, true) => Tone::Muted.badge(say!("result-was-unrated")),
    };
    let is_void = matches!(current.outcome, Some(Outcome::Void(_)));
    let matters = is_rated || (is_between_people && !manifest.never_rated);
    let badges = [
        (matters && !is_void).then_some(rating),
        proviso.map(|proviso| Tone::Muted.badge(proviso)),
        ((differs && room.seats.len() > 1) || (is_void && matters)).then(|| match is_next_rated(room, manifest) {
            true => Tone::Accent.badge(say!("result-rematch-rated")),
            false => Tone::Muted.badge(say!("result-rematch-unrated")),
        }),
        series(room).filter(|_| is_over),
    ];
    badges.into_iter().flatten().collect()
}

/// Who is away from a running match, and for how much longer their seat is held. Of several it names the first.
pub fn of_absence(current: &MatchInfo, now: HostTime) -> Vec<Badge> {
    let mut away = current.players.iter().filter(|player| player.presence == Presence::Away);
    let Some(first) = away.next().filter(|_| current.outcome.is_none()) else { return Vec::new() };
    let name = match away.count() {
        0 => say!("match-away", nick = format_args!("{:.16}", first.nick.as_str())),
        others => say!("match-away-several", nick = format_args!("{:.16}", first.nick.as_str()), others),
    };
    [Some(name), words::seat_hold(first, now)].into_iter().flatten().map(|text| Tone::Warning.badge(text)).collect()
}

pub fn of_seat(room: &RoomInfo, seat: &SeatInfo, now: HostTime) -> Vec<Badge> {
    let player = &seat.player;
    // One's own button says Ready until it is pressed, so the badge must not say so sooner.
    let is_own = room.seat == Some(seat.seat);
    let is_away = player.presence == Presence::Away;
    let is_ready = seat.wants_rematch || seat.ready && !is_own && room.days_per_move.is_none();
    let away = || words::seat_hold(player, now).map_or(say!("seat-away").into(), |left| say!("seat-away-for", left));
    let badges = [
        (room.owner == Some(seat.seat)).then(|| Tone::Accent.badge(say!("seat-owner"))),
        is_own.then(|| Tone::Muted.badge(say!("you"))),
        is_away.then(|| Tone::Warning.badge(away())),
        seat.loading.then(|| Tone::Warning.badge(say!("seat-loading"))),
        (!player.bot && !is_away && is_ready).then(|| Tone::Good.badge(say!("seat-ready"))),
    ];
    badges.into_iter().flatten().collect()
}

pub fn of_listing(listing: &RoomListing) -> Badge {
    match (listing.state, listing.free_seats) {
        (RoomState::Playing | RoomState::Starting, _) => Tone::Accent.badge(say!("lobby-playing")),
        (RoomState::Waiting, 0) => Tone::Muted.badge(say!("lobby-full")),
        (RoomState::Waiting, free) => Tone::Good.badge(words::free_seats(free.into())),
    }
}

fn series(room: &RoomInfo) -> Option<Badge> {
    words::series(room).map(|series| Tone::Plain.badge(say!("room-series", score = format_args!("{series:.48}"))))
}

/// The player's own time stands out, and more so on its last day.
pub(crate) fn days_left(millis: u64, is_own: bool) -> Badge {
    let tone = match is_own {
        true if millis < words::DAY_MILLIS => Tone::Warning,
        true => Tone::Accent,
        false => Tone::Muted,
    };
    tone.badge(say!("time-left", time = words::span(millis)))
}
