//! Facts as players would say them, in the words of the catalogue.

mod days;
mod devices;
mod faults;
mod keys;
mod messages;
mod verdict;

use std::fmt::Display;

use parlor_model::{HostTime, Manifest, MatchRecord, Nick, RatingChange, Seat};
use parlor_protocol::{MatchInfo, PlayerInfo, RoomInfo};
use parlor_words::{LANGUAGES, say};

pub(crate) use self::days::DAY_MILLIS;
pub use self::days::{pace, paces, span};
pub use self::devices::{browser_name, desktop_name};
pub(crate) use self::faults::with_own_refusal;
pub use self::faults::{chat_too_long, nick_fault, not_a_room_code, replay_fault};
pub(crate) use self::keys::key;
pub use self::messages::{Confirmation, Message};
pub(crate) use self::messages::{is_named_as_bot, terms};
pub use self::verdict::{Verdict, score};

/// Errors are written to follow a colon. This lets one stand alone.
pub fn sentence(text: impl Display) -> String {
    let text = text.to_string();
    let mut letters = text.trim().chars();
    let mut sentence: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if !sentence.ends_with(['.', '?', '!', '…']) {
        sentence.push('.');
    }
    sentence
}

/// `Ann, Bo and Cy`, or with `and 3 others` past four.
pub fn names<'a>(nicks: impl IntoIterator<Item = &'a Nick>) -> String {
    name_list(nicks.into_iter().map(Nick::as_str).collect())
}

pub(crate) fn name_list(names: Vec<&str>) -> String {
    match &names[..] {
        [_, _, _, _, _, ..] => say!("names-and-others", names = names[..3].join(", "), count = names.len() - 3),
        [most @ .., last] if !most.is_empty() => say!("names-and", names = most.join(", "), last),
        _ => names.concat(),
    }
}

/// Those of the parts that are not empty, in one line.
pub fn joined(parts: &[&str]) -> String {
    join(parts, " · ")
}

/// The same for whole sentences.
pub fn sentences(parts: &[&str]) -> String {
    join(parts, " ")
}

fn join(parts: &[&str], between: &str) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
}

/// A replay's: `0.25×`.
pub fn speed(factor: f64) -> String {
    let plain = format!("{factor}×");
    plain.split_once('.').map(|(whole, fraction)| say!("number-decimal", whole, fraction)).unwrap_or(plain)
}

/// What Settings offers, with the name of the first choice, which is to follow the system.
pub fn languages(system: &str) -> Vec<(Option<String>, String)> {
    let mut choices = vec![(None, system.into())];
    LANGUAGES.iter().for_each(|&(tag, name)| choices.push((Some(tag.into()), name.into())));
    choices
}

pub fn free_seats(number: usize) -> String {
    say!("room-free-seats", count = number)
}

/// From 0 to 1. It is the same for a nick in every client.
pub fn hue(nick: &Nick) -> f32 {
    let mixed = nick.as_str().bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    (mixed % 13) as f32 / 13.0
}

pub fn initial(nick: &Nick) -> String {
    nick.as_str().chars().take(1).flat_map(char::to_uppercase).collect()
}

pub fn seats(manifest: &Manifest) -> String {
    match (manifest.min_seats, manifest.max_seats) {
        (min, max) if min == max => say!("game-players", count = max),
        (min, max) => say!("game-players-range", min, max),
    }
}

/// Who won. None until the match is over.
pub fn result(current: &MatchInfo) -> Option<String> {
    Some(Verdict::of_match(current)?.headline())
}

/// What to tell someone who was away when their match ended.
pub fn missed_result(record: &MatchRecord) -> String {
    let seat = record.own_seats.iter().flatten().next().copied();
    let verdict = Verdict::of_record(record, seat);
    let ending = sentence(joined(&[&verdict.headline(), &verdict.details()]));
    let rating = match seat.and_then(|seat| record.players.get(seat.index())?.rating) {
        Some(RatingChange { before, after }) => say!("result-missed-rating", before, after),
        None => say!("result-missed-unrated").into(),
    };
    sentences(&[&say!("result-missed", game = record.title), &ending, &rating])
}

/// A choice of whose view a replay shows.
pub fn viewpoint(record: &MatchRecord, viewer: Option<Seat>) -> String {
    let player = viewer.and_then(|seat| record.players.get(seat.index()));
    player.map_or(say!("replay-as-spectator").into(), |player| say!("replay-as", nick = player.nick))
}

/// `1579 (+79)`.
pub fn rating_change(RatingChange { before, after }: RatingChange) -> String {
    format!("{after} ({}{})", if after < before { '−' } else { '+' }, after.abs_diff(before))
}

/// What stands beside a bot's name: that the name is a person's, or else its level if its game has several.
pub fn bot_note<'a>(player: &PlayerInfo, manifest: &'a Manifest) -> Option<&'a str> {
    if player.stand_in {
        return Some(say!("seat-stand-in"));
    }
    let levels = &manifest.bot_levels;
    levels.get(usize::from(player.bot_level?)).filter(|_| levels.len() > 1).map(String::as_str)
}

/// `Ann 2 – 1 Bo`, once the room has had a result.
pub fn series(room: &RoomInfo) -> Option<String> {
    match &room.seats[..] {
        _ if room.series == 0 => None,
        [] | [_] => None,
        // Equal numbers would read as a tie.
        [first, others @ ..] if room.series_shared && others.iter().all(|other| other.wins == first.wins) => {
            Some(say!("room-series-together", wins = first.wins, matches = room.series))
        }
        [one, other] => Some(format!("{} {} – {} {}", one.player.nick, one.wins, other.wins, other.player.nick)),
        seats => Some(
            seats.iter().map(|it| tally(it.player.nick.as_str(), &it.wins.to_string())).collect::<Vec<_>>().join(", "),
        ),
    }
}

/// For how much longer the seat of a player who is away is held.
pub fn seat_hold(player: &PlayerInfo, now: HostTime) -> Option<String> {
    player.held_until.map(|until| say!("time-left", time = time_left(until, now)))
}

/// It is rounded up, so that it shows 0:00 only when the time has come.
pub fn time_left(until: HostTime, now: HostTime) -> String {
    clock(until.since(now).next_multiple_of(1000))
}

pub fn clock(millis: u64) -> String {
    match (millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Both are in seconds since 1970.
pub fn ago(then: u64, now: u64) -> String {
    match now.saturating_sub(then) as usize / 60 {
        0 => say!("time-just-now").into(),
        minutes @ ..60 => say!("time-minutes-ago", minutes),
        minutes @ ..1440 => say!("time-hours-ago", count = minutes / 60),
        minutes => say!("time-days-ago", count = minutes / 1440),
    }
}

/// A name and a number, kept apart where the name ends in one too: `Ann 62`, `Bot 1 (62)`.
fn tally(name: &str, number: &str) -> String {
    if name.ends_with(|last: char| last.is_ascii_digit()) {
        format!("{name} ({number})")
    } else {
        format!("{name} {number}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_ends_in_a_number_is_kept_apart_from_its_score() {
        assert_eq!([tally("Ann", "62"), tally("Ann and Bot 1", "62")], ["Ann 62", "Ann and Bot 1 (62)"]);
    }
}
