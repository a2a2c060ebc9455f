//! Positions in short notation, and one match that most tests start from.

use minefield::Minefield;
use minefield::protocol::{Action, Message};
use minefield::rules::Tile;
use parlor_sdk::Seat;
use parlor_sdk::testing::{Match, MatchBuilder};
use serde_json::json;

pub(crate) type Game = Match<Minefield>;

pub(crate) const EAST: Seat = Seat(0);
pub(crate) const WEST: Seat = Seat(1);

/// Waits on S4 (mangan, by sanshoku) and S1 (2 han).
pub(crate) const EAST_HAND: &str = "M234 P234 P678 S23 S88";
pub(crate) const EAST_SPARE: &str = "M115599 P1199 S1679 X1223347";
/// Waits on M6 alone: 4 han 25 fu.
pub(crate) const WEST_HAND: &str = "M67788 P3355 S2255";
pub(crate) const WEST_SPARE: &str = "M115599 P1199 S14477 X122334";
/// The dora is X5, and the uradora S8.
pub(crate) const INDICATORS: &str = "X7 S7";

/// `M12 X5` is M1, M2 and X5.
pub(crate) fn tiles(text: &str) -> Vec<Tile> {
    let names = text.split(' ').flat_map(|group| group[1..].chars().map(|digit| format!("{}{digit}", &group[..1])));
    names.map(|name| name.parse().expect("a tile")).collect()
}

pub(crate) fn tile(text: &str) -> Tile {
    tiles(text)[0]
}

pub(crate) fn with_deal(parts: &[&str]) -> MatchBuilder<Minefield> {
    Match::builder().options(json!({ "deal": tiles(&parts.join(" ")), "east": 0 }).to_string())
}

pub(crate) fn usual() -> MatchBuilder<Minefield> {
    with_deal(&[EAST_HAND, EAST_SPARE, WEST_HAND, WEST_SPARE, INDICATORS]).restore_at_every_event()
}

pub(crate) fn phase_one() -> Game {
    usual().start().expect("the deal is valid")
}

pub(crate) fn phase_two() -> Game {
    let mut game = phase_one();
    send_hands(&mut game);
    game
}

pub(crate) fn send_hands(game: &mut Game) {
    game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) });
    game.send(WEST, Action::Hand { hand: tiles(WEST_HAND) });
    game.advance(500);
}

/// Discards in turn, East first.
pub(crate) fn play(game: &mut Game, discards: &str) {
    for (seat, tile) in [EAST, WEST].into_iter().cycle().zip(tiles(discards)) {
        let refusals = game.transcript(seat).refusals.len();
        game.send(seat, Action::Discard { tile });
        assert_eq!(game.transcript(seat).refusals[refusals..], [""; 0]);
    }
    game.advance(500);
}

pub(crate) fn last_message(game: &Game) -> &Message {
    game.transcript(EAST).messages.last().expect("a message")
}
