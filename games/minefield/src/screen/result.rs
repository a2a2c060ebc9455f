//! How the match ended, and why.

use parlor_sdk::Seat;
use parlor_sdk::view::{Color, Justify, Node, column, row, text, wrap};

use super::names;
use super::scene::Scene;
use super::style::{BAD, FAINT, GOLD, IVORY, body, caption, heading, strong};
use crate::knowledge::Ending;
use crate::protocol::{ForfeitReason, Ron, TIMEOUTS_TO_FORFEIT};
use crate::rules::{Kinds, TURNS, Wait};

/// For the middle of the table: a headline, its colour and a sentence.
pub(super) fn headline(scene: Scene, ending: &Ending) -> (String, Color, String) {
    let victory = |winner: Seat| match scene.known.me {
        Some(me) if me == winner => ("You win".into(), GOLD),
        Some(_) => (format!("{} wins", scene.nick(winner)), BAD),
        None => (format!("{} wins", scene.nick(winner)), GOLD),
    };
    match *ending {
        Ending::Ron(Ron { player, tile, .. }) => {
            let (winner, color) = victory(player);
            (
                format!("Ron! {winner}"),
                color,
                format!("{} dealt in with: {}.", scene.nick(player.other()), names::tile(tile)),
            )
        }
        Ending::Draw => ("A draw".into(), IVORY, format!("Both players came through all {TURNS} steps.")),
        Ending::Forfeit(player, reason) => {
            let (winner, color) = victory(player.other());
            let reason = match reason {
                ForfeitReason::Timeouts => format!("ran out of time {TIMEOUTS_TO_FORFEIT} times in a row"),
                ForfeitReason::Left => "left the match".into(),
            };
            (format!("{winner} by forfeit"), color, format!("{} {reason}.", scene.nick(player)))
        }
    }
}

pub(super) fn sidebar(scene: Scene, ending: &Ending) -> Vec<Node> {
    let (mut parts, winner) = match ending {
        Ending::Ron(ron) => (score(scene, ron), Some(ron.player)),
        _ => (vec![heading("The two hands", IVORY)], None),
    };
    let near = scene.known.me.unwrap_or_default();
    parts.extend([near.other(), near].into_iter().filter_map(|seat| waited(scene, seat, winner)));
    parts
}

fn score(scene: Scene, ron: &Ron) -> Vec<Node> {
    let line =
        |name: String, worth: String| row([body(name, IVORY), body(worth, FAINT)]).justify(Justify::SpaceBetween);
    let yaku = names::in_calling_order(&ron.value).into_iter();
    let yaku =
        yaku.map(|yaku| line(names::yaku(yaku), yaku.fan().map_or("yakuman".into(), |fan| format!("{fan} fan"))));

    let tiles = scene.known.hands[ron.player.index()].and_then(|hand| hand.with(ron.tile)).unwrap_or_default();
    let bonus = [("Dora", scene.known.opening.dora_ind), ("Uradora", ron.uradora_ind)];
    let bonus = bonus.into_iter().filter(|_| ron.value.fan.is_some());
    let bonus = bonus.map(|(name, indicator)| line(name.into(), format!("{} fan", tiles.count(indicator.indicated()))));

    let total = ron.value.limit.map(|limit| {
        let points = text(format!("{} points", names::points(limit))).size(32.0).bold().color(GOLD).node();
        column([heading(names::limit(limit), IVORY), points]).children(names::fan_and_fu(&ron.value).map(caption))
    });
    total.into_iter().chain([column(yaku.chain(bonus)).gap(3.0), scene.indicator("Uradora", ron.uradora_ind)]).collect()
}

/// What a player was waiting for, and what stood in their way.
fn waited(scene: Scene, seat: Seat, winner: Option<Seat>) -> Option<Node> {
    let waits = Wait::all(scene.known.hands[seat.index()]?, scene.known.conditions(seat));
    let kinds: Kinds = waits.iter().map(|wait| wait.tile).collect();
    if kinds.is_empty() {
        return Some(strong(format!("{} was not waiting", scene.nick(seat)), IVORY));
    }
    let passed = scene.known.discards.iter().find(|&(_, tile)| kinds.has(tile)).filter(|_| winner != Some(seat));
    let remark = passed.map(|(player, tile)| {
        let cause = if player == seat { "their own discard" } else { "a discard that was below mangan" };
        format!("In furiten after {cause}: {}.", names::tile(tile))
    });
    let cheap = winner != Some(seat) && !waits.iter().any(|wait| wait.value.can_win());
    let remark = remark.or_else(|| cheap.then(|| "The hand was below mangan.".into()));
    let faces = wrap(kinds.iter().map(|tile| scene.face(tile, 34.0).node())).gap(3.0);
    Some(
        column([strong(format!("{} waited for", scene.nick(seat)), IVORY), faces])
            .children(remark.map(caption))
            .gap(4.0),
    )
}
