//! A simulated person, and what they can read off the screen.

use parlor_sdk::testing::{Match, MatchBuilder};
use parlor_sdk::view::View;
use parlor_sdk::{MatchTime, Seat};
use stacker::rules::{Bar, Tower};
use stacker::{Message, Stacker};

pub(crate) const ME: Seat = Seat(0);
pub(crate) const RIVAL: Seat = Seat(1);
pub(crate) const HARD: u8 = 2;
/// From one lamp of the player's own board to the next.
const PITCH: f32 = 28.0;

pub(crate) type Game = Match<Stacker>;

pub(crate) fn start(builder: impl FnOnce(MatchBuilder<Stacker>) -> MatchBuilder<Stacker>) -> Game {
    builder(Game::builder()).start().expect("the match starts")
}

/// Every state of a seat's tower that the referee has announced.
pub(crate) fn announced(game: &Game, whose: Seat) -> impl DoubleEndedIterator<Item = &Tower> {
    game.transcript(ME).messages.iter().filter_map(move |message| match message {
        Message::Tower { seat, tower } if *seat == whose => Some(tower),
        _ => None,
    })
}

/// A seat's tower as the referee has it.
pub(crate) fn tower(game: &Game, seat: Seat) -> Tower {
    announced(game, seat).next_back().expect("towers are announced at the start").clone()
}

pub(crate) fn bar(game: &Game, seat: Seat) -> Bar {
    tower(game, seat).bar.expect("the seat is still playing")
}

/// The first time from `from` on at which the moving bar has exactly `blocks` blocks over the tower.
pub(crate) fn when_keeping(tower: &Tower, blocks: u8, from: MatchTime) -> Option<MatchTime> {
    let bar = tower.bar?;
    let mut times = (from.max(bar.since).0..bar.deadline().0).map(MatchTime);
    times.find(|&time| bar.span_at(time).shared_with(tower.top()).map_or(0, |kept| kept.width) == blocks)
}

/// Shows the player a frame at `time`, and takes their key press `delay` milliseconds later, before the next frame.
/// Returns what they were looking at.
pub(crate) fn press_at(game: &mut Game, time: MatchTime, delay: u64, control: &str) -> View {
    game.advance_to(time);
    game.input(ME, []);
    let seen = game.view(ME);
    game.stall(ME, delay + 1);
    game.advance(delay);
    game.tap(ME, control);
    seen
}

/// The columns of the highest blocks in one layer of the player's own board.
pub(crate) fn columns(view: &View, layer: &str) -> Vec<u8> {
    let blocks = view.find(layer).map_or(Vec::new(), |layer| layer.rectangles());
    let top = blocks.iter().map(|block| block.center().1).fold(f32::MAX, f32::min);
    blocks.iter().map(|block| block.center()).filter(|&(_, y)| y == top).map(|(x, _)| (x / PITCH) as u8).collect()
}
