//! Phase two and the end: two hands that face each other across their discards.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, Justify, Node, column, row};

use super::command::Target;
use super::layout::{Part, Shape};
use super::scene::Scene;
use super::style::{BAD, GOLD, IVORY, SLOT, caption, strong};
use super::tile::{self, Badge};
use super::{result, sidebar, status};
use crate::knowledge::{Ending, Phase};
use crate::rules::{HAND, KEPT, TURNS, Tile};

pub(super) fn table(scene: Scene) -> Node {
    let Scene { known, layout, .. } = scene;
    let near = known.me.unwrap_or_default();
    let far = near.other();
    // A compact table has room for the tiles to discard or for the other's hand, whichever matters now.
    // Someone whose match ended before they had a hand has no tiles left over either.
    let has_spare = known.me.is_some()
        && known.hands[near.index()].is_some()
        && !(layout.is_compact() && matches!(known.phase, Phase::Over(_)));
    let parts = [
        (!layout.is_compact() || !has_spare).then(|| Part::Left(hand(scene, far))),
        Some(Part::Right(discards(scene, far))),
        Some(Part::Right(status::bar(scene))),
        Some(Part::Right(discards(scene, near))),
        Some(Part::Left(hand(scene, near))),
        sidebar::strip(scene).map(Part::Left),
        has_spare.then(|| Part::Left(spare(scene, near))),
        result::review(scene).filter(|_| layout.is_compact()).map(|button| Part::Left(row([button]))),
    ];
    let table = layout.arrange(parts.into_iter().flatten());
    if known.me.is_some() || layout.is_compact() { table } else { table.padding_xy(0.0, 80.0) }
}

fn hand(scene: Scene, seat: Seat) -> Node {
    let is_over = matches!(scene.known.phase, Phase::Over(_));
    // At the end, a phone's line must hold the winning tile too.
    let width = scene.layout.by_shape(42.0, if is_over { 24.0 } else { 26.0 }, 24.0);
    let tiles: Vec<Node> = match scene.known.hands[seat.index()] {
        Some(hand) => hand.iter().map(|tile| scene.face(tile, width).node()).collect(),
        None if scene.known.ready[seat.index()] => vec![tile::back(width); HAND],
        None => vec![tile::slot(width); HAND],
    };
    let winning = match &scene.known.phase {
        Phase::Over(Ending::Ron(ron)) if ron.player == seat => {
            Some(scene.face(ron.tile, width).badge(Badge::Ron).node())
        }
        _ => None,
    };
    if scene.layout.is_compact() {
        return row([row(tiles).gap(1.0)]).children(winning).gap(4.0).justify(Justify::Center);
    }
    let name = column(scene.name_plate(seat)).width(170.0);
    row([name, row(tiles).gap(2.0)]).children(winning).gap(14.0).align(Align::Center)
}

/// The 17 steps of one player.
fn discards(scene: Scene, seat: Seat) -> Node {
    let discards = &scene.known.discards;
    let width = scene.layout.by_shape(45.0, 27.0, 24.0);
    let made = discards.by(seat).count();
    let latest = discards.iter().last().filter(|&(player, _)| player == seat).map(|_| made - 1);
    let outline = if matches!(scene.known.phase, Phase::Over(Ending::Ron(_))) { BAD } else { GOLD };
    let tiles = keyed(seat, discards.by(seat)).enumerate().map(|(step, (tile, key))| {
        scene.face(tile, width).outline((Some(step) == latest).then_some(outline)).node().key(key)
    });
    let step = |step: usize| tile::slot(width).centered().child(scene.caption(step.to_string()).opacity(0.5));
    let tiles = tiles.chain((made + 1..=TURNS).map(step));
    let name = scene.name_plate(seat);
    let steps = match scene.layout.shape {
        Shape::Full => row(tiles).justify(Justify::SpaceBetween),
        Shape::Upright => row([column(name).width(96.0).grow(1.0), tile::lines(tiles, 9, 1.0)]).align(Align::Center),
        Shape::Sideways => column([row(name).gap(6.0).align(Align::Center), tile::lines(tiles, 9, 1.0)]),
    };
    steps.label(format!("Discards of {}", scene.nick(seat)))
}

fn spare(scene: Scene, me: Seat) -> Node {
    let known = scene.known;
    let (width, lines, gap) = scene.layout.by_shape((52.0, 2, 5.0), (46.0, 3, 3.0), (42.0, 3, 2.0));
    let threats = known.threats();
    let waits = known.live_waits();
    let over = matches!(known.phase, Phase::Over(_));
    let spare = keyed(me, known.discards.by(me).chain(known.spare().iter())).skip(known.discards.by(me).count());
    let tiles = spare.enumerate().map(|(place, (tile, key))| {
        let face = scene.face(tile, width);
        if over {
            return face.node().key(key);
        }
        let badge = if waits.has(tile) { Some(Badge::Furiten) } else { threats.is_safe(tile).then_some(Badge::Safe) };
        face.badge(badge).clickable(Target::Spare(place)).key(key)
    });
    // The tray keeps its size as it empties.
    let across = (TURNS + KEPT).div_ceil(lines);
    let tiles = tile::lines(tiles, across, gap).height(lines as f32 * (tile::height(width) + gap) - gap);
    let tray = if scene.layout.is_compact() {
        row([tiles.width(across as f32 * (width + gap) - gap)]).justify(Justify::Center).padding(3.0)
    } else {
        let color = if known.must_discard() { GOLD } else { IVORY };
        let title = strong(if over { "Left over" } else { "Tiles to discard" }, color);
        let advice = (!over).then(|| caption("Four of them can stay here to the end."));
        row([column([title]).children(advice).gap(4.0).width(160.0), tiles]).gap(14.0).padding(10.0)
    };
    tray.fill(SLOT).radius(10.0).border(1.5, if known.must_discard() { GOLD } else { SLOT })
}

/// Gives each of a player's tiles a key. Copies are counted from the first discard on, so a tile keeps its key when it
/// is discarded, and glides from the tray to its step.
fn keyed(seat: Seat, tiles: impl Iterator<Item = Tile>) -> impl Iterator<Item = (Tile, String)> {
    let mut earlier = Vec::new();
    tiles.map(move |tile| {
        let copy = earlier.iter().filter(|&&it| it == tile).count();
        earlier.push(tile);
        (tile, format!("{} {tile} {copy}", seat.index()))
    })
}
