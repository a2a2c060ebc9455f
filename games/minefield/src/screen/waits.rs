//! What the player's hand waits for, what that is worth, and what would spoil it.

use parlor_sdk::Seat;
use parlor_sdk::view::{Color, Node, column, space, wrap};

use super::guide;
use super::layout::Shape;
use super::scene::Scene;
use super::sidebar::Summary;
use super::style::{ALARM, BAD, GOLD, GOOD, IVORY, body, caption, heading, note, strong};
use super::tile::Badge;
use crate::names;
use crate::rules::{KEPT, Kinds, Tile, Tiles, Value, Wait, Worth};

const TILE: f32 = 48.0;

/// Whether some wait that the other player could hold is worth mangan on any discard.
pub(super) fn can_win(scene: Scene, seat: Seat, hand: Tiles) -> bool {
    let unseen = scene.known.unseen().kinds();
    Wait::all(hand, scene.known.conditions(seat)).iter().any(|wait| wait.value.can_win() && unseen.has(wait.tile))
}

pub(super) fn sidebar(scene: Scene, me: Seat, hand: Tiles) -> Vec<Node> {
    let known = scene.known;
    let waits = Wait::all(hand, known.conditions(me));
    let kinds: Kinds = waits.iter().map(|wait| wait.tile).collect();
    let mut parts = vec![heading("Your waits", IVORY)];
    let spoilt = (kinds & known.discards.kinds()).first();
    if let Some(tile) = spoilt {
        let reason = format!(
            "One of your waits ({}) has been discarded, so you cannot win. Play safe for a draw.",
            names::tile(tile)
        );
        parts.push(note("You are in furiten", BAD, reason).padding(10.0).radius(8.0).fill(ALARM));
        parts.push(column(by_value(scene, &waits)).gap(14.0).opacity(0.5));
    } else if waits.is_empty() {
        parts.push(note("Not waiting", BAD, "No tile completes this hand, so the best that it can do is a draw."));
    } else {
        parts.extend(by_value(scene, &waits));
        let spare = if known.must_build() { known.dealt.minus(hand) } else { known.spare() };
        parts.extend(warnings(scene, &waits, spare));
    }
    let has_room = spoilt.is_none() && parts.len() <= 3;
    parts.push(space());
    if !known.must_build() {
        let meaning = "They cannot lose: the other player would be in furiten, or the tiles to wait on them are gone.";
        parts.push(note("Tiles marked safe", GOOD, meaning));
    }
    parts.extend(guide::reminders().into_iter().filter(|_| has_room));
    parts
}

/// The best waits, and the one thing to know about them.
pub(super) fn summary(scene: Scene, me: Seat, hand: Tiles) -> Summary {
    let waits = best_first(Wait::all(hand, scene.known.conditions(me)));
    let unseen = scene.known.unseen();
    let is_spoilt = waits.iter().any(|wait| scene.known.discards.kinds().has(wait.tile));
    let (title, color, detail) = match (waits.first(), waits.last()) {
        _ if is_spoilt => ("You are in furiten".into(), BAD, "Play safe for a draw".into()),
        (Some(best), Some(worst)) => {
            let (title, color) = verdict(best);
            let count = if waits.len() == 1 { "1 wait".into() } else { format!("{} waits", waits.len()) };
            (title, color, if best.value.can_win() && !worst.value.can_win() { count + ", some cheap" } else { count })
        }
        _ => ("Not waiting".into(), BAD, "No tile completes this hand".into()),
    };
    let room = if scene.layout.shape == Shape::Sideways && scene.known.must_build() { 2 } else { 4 };
    let tiles = waits.iter().take(room).map(|wait| {
        let badge = if wait.value.can_win() { Badge::Unseen(unseen.count(wait.tile)) } else { Badge::Cheap };
        scene.face(wait.tile, 33.0).badge(badge).node()
    });
    Summary { tiles: tiles.collect(), title, color, detail }
}

fn best_first(mut waits: Vec<Wait>) -> Vec<Wait> {
    waits.sort_by_cached_key(|Wait { value, .. }| {
        (std::cmp::Reverse((value.limit, value.han, value.fu)), value.yaku.clone())
    });
    waits
}

/// Waits of the same value together, the best first.
fn by_value(scene: Scene, waits: &[Wait]) -> Vec<Node> {
    let waits = best_first(waits.to_vec());
    let unseen = scene.known.unseen();
    let group = |waits: &[Wait]| {
        let faces =
            waits.iter().map(|wait| scene.face(wait.tile, TILE).badge(Badge::Unseen(unseen.count(wait.tile))).node());
        let (verdict, color) = verdict(&waits[0]);
        column([wrap(faces).gap(4.0), strong(verdict, color), caption(breakdown(&waits[0].value))]).gap(3.0)
    };
    waits.chunk_by(|a, b| a.value == b.value).map(group).collect()
}

fn verdict(wait: &Wait) -> (String, Color) {
    match (wait.value.limit, wait.worth()) {
        (Some(limit), _) => (format!("{}: {}", names::limit(limit), names::points(limit)), GOOD),
        (None, Worth::OneHanShort) => ("Only with ippatsu or houtei".into(), GOLD),
        (None, _) => ("Below mangan: cannot win".into(), BAD),
    }
}

fn breakdown(value: &Value) -> String {
    let mut parts: Vec<String> = names::in_calling_order(value).into_iter().map(names::yaku).collect();
    let dora = value.han.map(|han| han - value.yaku.iter().filter_map(|yaku| yaku.han()).sum::<u8>());
    parts.extend(dora.filter(|&dora| dora > 0).map(|dora| format!("Dora {dora}")));
    let list = parts.join(", ");
    names::han_and_fu(value).map_or(list.clone(), |size| format!("{size}: {list}"))
}

fn warnings(scene: Scene, waits: &[Wait], spare: Tiles) -> Vec<Node> {
    let mut warnings = Vec::new();
    let held: Vec<Tile> = spare.iter().filter(|&tile| waits.iter().any(|wait| wait.tile == tile)).collect();
    if !held.is_empty() {
        let advice = if held.len() > KEPT {
            "They are your own waits. You can keep only four tiles, so you will have to discard one."
        } else {
            "They are your own waits. Keep them among the four tiles that you need not discard."
        };
        let faces = wrap(held.into_iter().map(|tile| scene.face(tile, 30.0).node())).gap(3.0);
        warnings.push(column([strong("These put you in furiten", BAD), faces, body(advice, IVORY)]).gap(4.0));
    }
    if waits.iter().any(|wait| wait.value.can_win()) && !waits.iter().all(|wait| wait.value.can_win()) {
        warnings.push(note("Mind the cheap wait", GOLD, "If it is discarded first, you are in furiten for good."));
    }
    warnings
}
