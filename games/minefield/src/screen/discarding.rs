//! Phase two and the end: two hands that face each other across their discards.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Justify, Node, column, row};

use super::command::Target;
use super::result;
use super::scene::Scene;
use super::style::{BAD, GOLD, IVORY, SLOT, caption, strong};
use super::tile::{self, Badge};
use crate::knowledge::{Ending, Phase};
use crate::rules::{HAND, Moment, TURNS};

const HAND_TILE: f32 = 42.0;
const DISCARD_TILE: f32 = 45.0;
const SPARE_TILE: f32 = 52.0;
const SPARE_PER_ROW: usize = 11;

pub(super) fn table(scene: Scene) -> Node {
    let near = scene.known.me.unwrap_or_default();
    let far = near.other();
    let rows =
        [hand(scene, far), discards(scene, far, -1.0), status(scene), discards(scene, near, 1.0), hand(scene, near)];
    match scene.known.me {
        Some(_) => column(rows).child(spare(scene)).justify(Justify::SpaceBetween),
        None => column(rows).gap(44.0).justify(Justify::Center),
    }
}

fn status(scene: Scene) -> Node {
    let known = scene.known;
    let (headline, color, detail) = match (&known.phase, known.turn()) {
        (Phase::Over(ending), _) => result::headline(scene, ending),
        (Phase::Building, _) => {
            let building: Vec<_> =
                Seat::all(2).filter(|seat| !known.ready[seat.index()]).map(|it| scene.nick(it)).collect();
            let headline =
                if building.is_empty() { "Riichi!".into() } else { format!("Waiting for {}", building.join(" and ")) };
            (headline, IVORY, "East discards first, once both hands are chosen.".into())
        }
        (Phase::Discarding, None) => ("That was the last discard".into(), IVORY, String::new()),
        (Phase::Discarding, Some(player)) => {
            let moment = match known.discards.moment() {
                Moment::Ippatsu => " A win on it has ippatsu: one more han.",
                Moment::Houtei => " A win on it has houtei: one more han.",
                Moment::Ordinary => "",
            };
            let detail = format!("Step {} of {TURNS}.{moment}", known.discards.by(player).count() + 1);
            if known.must_discard() {
                ("Your turn: discard a tile".into(), GOLD, detail)
            } else {
                (format!("{} is choosing a discard", scene.nick(player)), IVORY, detail)
            }
        }
    };
    scene.status_bar(headline, color, &detail)
}

fn hand(scene: Scene, seat: Seat) -> Node {
    let tiles: Vec<Node> = match scene.known.hands[seat.index()] {
        Some(hand) => hand.iter().map(|tile| scene.face(tile, HAND_TILE).node()).collect(),
        None if scene.known.ready[seat.index()] => vec![tile::back(HAND_TILE); HAND],
        None => vec![tile::slot(HAND_TILE); HAND],
    };
    let winning = match &scene.known.phase {
        Phase::Over(Ending::Ron(ron)) if ron.player == seat => Some(scene.face(ron.tile, HAND_TILE).badge(Badge::Ron)),
        _ => None,
    };
    row([scene.name_plate(seat), row(tiles).gap(2.0)])
        .children(winning.map(|face| face.node()))
        .gap(14.0)
        .align(Align::Center)
}

/// The 17 steps of one player. `side` is where their tiles come from: -1 from above, 1 from below.
fn discards(scene: Scene, seat: Seat, side: f32) -> Node {
    let discards = &scene.known.discards;
    let made = discards.by(seat).count();
    let latest = discards.iter().last().filter(|&(player, _)| player == seat).map(|_| made - 1);
    let outline = if matches!(scene.known.phase, Phase::Over(Ending::Ron(_))) { BAD } else { GOLD };
    let tiles = discards.by(seat).enumerate().map(|(step, tile)| {
        let face = scene.face(tile, DISCARD_TILE);
        if Some(step) == latest {
            face.outline(outline).node().offset(0.0, side * 36.0 * (1.0 - scene.landing()).powi(2))
        } else {
            face.node()
        }
    });
    let steps = (made + 1..=TURNS)
        .map(|step| tile::slot(DISCARD_TILE).centered().child(caption(step.to_string()).opacity(0.5)));
    row(tiles.chain(steps)).justify(Justify::SpaceBetween).label(format!("Discards of {}", scene.nick(seat)))
}

fn spare(scene: Scene) -> Node {
    let known = scene.known;
    let threats = known.threats();
    let waits = known.live_waits();
    let over = matches!(known.phase, Phase::Over(_));
    let tiles = known.spare().iter().enumerate().map(|(place, tile)| {
        let face = scene.face(tile, SPARE_TILE);
        if over {
            return face.node();
        }
        let badge = if waits.has(tile) { Some(Badge::Furiten) } else { threats.is_safe(tile).then_some(Badge::Safe) };
        face.badge(badge).clickable(Target::Spare(place))
    });
    let tiles: Vec<Node> = tiles.collect();
    let rows = tiles.chunks(SPARE_PER_ROW).map(|tiles| row(tiles.to_vec()).gap(4.0));
    let rows = column(rows).gap(6.0).height(2.0 * tile::height(SPARE_TILE) + 6.0);
    let title =
        strong(if over { "Left over" } else { "Tiles to discard" }, if known.must_discard() { GOLD } else { IVORY });
    let advice = (!over).then(|| caption("Four of them can stay here to the end."));
    let tray = row([column([title]).children(advice).gap(4.0).width(160.0), rows]).gap(14.0).padding(10.0);
    tray.fill(SLOT).radius(10.0).border(1.5, if known.must_discard() { GOLD } else { SLOT })
}
