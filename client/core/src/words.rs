//! Facts as players would say them.

use std::fmt::Display;

use parlor_model::{Manifest, Nick, Outcome, Seat};
use parlor_protocol::MatchInfo;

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

pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// `Ann, Bo and Cy`, or with `and 3 others` past four.
pub fn names<'a>(nicks: impl IntoIterator<Item = &'a Nick>) -> String {
    let mut names: Vec<String> = nicks.into_iter().map(Nick::to_string).collect();
    if names.len() > 4 {
        let others = names.split_off(3).len();
        names.push(format!("{others} others"));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub fn seats(manifest: &Manifest) -> String {
    match (manifest.min_seats, manifest.max_seats) {
        (min, max) if min == max => count(max.into(), "player", "players"),
        (min, max) => format!("{min}–{max} players"),
    }
}

/// `players` is by seat.
pub fn outcome(outcome: &Outcome, players: &[&Nick], own: Option<Seat>) -> String {
    let places = match outcome {
        Outcome::Void(reason) => return format!("No result: {reason}"),
        Outcome::Ranking(places) => places,
    };
    let winners = places.first().map_or(&[][..], Vec::as_slice);
    match places.len() {
        _ if players.len() == 1 => "Game over".into(),
        ..=1 => "A draw".into(),
        _ if own.is_some_and(|own| winners == [own]) => "You won".into(),
        _ => format!("{} won", names(winners.iter().filter_map(|seat| players.get(seat.index()).copied()))),
    }
}

/// None until the match is over.
pub fn result(current: &MatchInfo) -> Option<String> {
    let players: Vec<_> = current.players.iter().map(|player| &player.nick).collect();
    Some(outcome(current.outcome.as_ref()?, &players, current.seat))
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
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => count(minutes / 60, "hour ago", "hours ago"),
        minutes => count(minutes / 1440, "day ago", "days ago"),
    }
}

/// The words for playing without other people, if this game can be.
pub fn instant_play(manifest: &Manifest) -> Option<&'static str> {
    if manifest.max_seats > 1 && !manifest.bot_levels.is_empty() {
        Some("Play a bot")
    } else {
        (manifest.min_seats <= 1).then_some("Play alone")
    }
}
