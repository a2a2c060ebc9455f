//! How the match ended, and why.

use parlor_sdk::Seat;
use parlor_sdk::view::{Color, Node, column, space, wrap};

use super::command::Target;
use super::ron;
use super::scene::Scene;
use super::style::{BAD, GOLD, IVORY, PANEL, caption, heading, strong};
use crate::knowledge::{Ending, Phase};
use crate::names;
use crate::protocol::{ForfeitReason, TIMEOUTS_TO_FORFEIT};
use crate::rules::{Kinds, TURNS, Wait};

/// For the middle of the table: a headline, its colour and a sentence.
pub(super) fn headline(scene: Scene, ending: &Ending) -> (String, Color, String) {
    let color = |loser: Seat| if scene.known.me == Some(loser) { BAD } else { GOLD };
    match *ending {
        Ending::Ron(ref ron) => {
            (format!("Ron! {}", scene.victory(ron.player)), color(ron.player.other()), ron::dealt_in(scene, ron))
        }
        Ending::Draw => ("A draw".into(), IVORY, format!("Both players came through all {TURNS} steps.")),
        Ending::Forfeit(player, reason) => {
            let reason = match reason {
                ForfeitReason::Timeouts => format!("ran out of time {TIMEOUTS_TO_FORFEIT} times in a row"),
                ForfeitReason::Left => "gave the match up".into(),
            };
            let headline = format!("{} by forfeit", scene.victory(player.other()));
            (headline, color(player), format!("{} {reason}.", scene.nick(player)))
        }
    }
}

pub(super) fn sidebar(scene: Scene, ending: &Ending) -> Vec<Node> {
    let winner = if let Ending::Ron(ron) = ending { Some(ron.player) } else { None };
    let near = scene.known.me.unwrap_or_default();
    let mut parts = vec![heading("The two hands", IVORY)];
    parts.extend([near.other(), near].into_iter().map(|seat| waited(scene, seat, winner)));
    if let Some(review) = review(scene).filter(|_| !scene.layout.is_compact()) {
        parts.extend([space(), review]);
    }
    parts
}

/// After a win, the button that turns from the score to the table, and back.
pub(super) fn review(scene: Scene) -> Option<Node> {
    let label = if scene.screen.shows_table { "Show the score" } else { "Show the discards" };
    matches!(scene.known.phase, Phase::Over(Ending::Ron(_))).then(|| scene.button(Target::Review, label, PANEL, IVORY))
}

/// What a player was waiting for, and what stood in their way.
fn waited(scene: Scene, seat: Seat, winner: Option<Seat>) -> Node {
    let Some(hand) = scene.known.hands[seat.index()] else {
        return strong(format!("{} had not chosen a hand", scene.nick(seat)), IVORY);
    };
    let waits = Wait::all(hand, scene.known.conditions(seat));
    let kinds: Kinds = waits.iter().map(|wait| wait.tile).collect();
    if kinds.is_empty() {
        return strong(format!("{} was not waiting", scene.nick(seat)), IVORY);
    }
    let passed = scene.known.discards.iter().find(|&(_, tile)| kinds.has(tile)).filter(|_| winner != Some(seat));
    let remark = passed.map(|(player, tile)| {
        let cause = if player == seat { "their own discard" } else { "a discard that was below mangan" };
        format!("In furiten after {cause}: {}.", names::tile(tile))
    });
    let cheap = winner != Some(seat) && !waits.iter().any(|wait| wait.value.can_win());
    let remark = remark.or_else(|| cheap.then(|| "The hand was below mangan.".into()));
    let faces = wrap(kinds.iter().map(|tile| scene.face(tile, 34.0).node())).gap(3.0);
    column([strong(format!("{} waited for", scene.nick(seat)), IVORY), faces]).children(remark.map(caption)).gap(4.0)
}
