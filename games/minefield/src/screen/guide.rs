//! The sidebar that teaches: the game in a few lines, and the list of yaku.

use parlor_sdk::view::{Align, Justify, Node, column, row};

use super::scene::Scene;
use super::style::{GOLD, IVORY, body, caption, heading, note, strong};
use super::tile::Face;
use crate::names;
use crate::rules::Yaku;

const EXAMPLE_TILE: f32 = 29.0;
/// What a hand is made of, each with tiles that show it.
const EXAMPLES: [(&str, &[&str]); 3] =
    [("a run", &["P4", "P5", "P6"]), ("a triplet", &["S3", "S3", "S3"]), ("a pair", &["X7", "X7"])];

pub(super) fn sidebar(scene: Scene) -> Vec<Node> {
    let build = "Choose 13 tiles that lack just one to be four sets and a pair. A set is a run or a triplet.";
    let walk = "Take turns to discard from the other 21. Discard the tile that the other lacks, and they win by ron.";
    let steps = [note("1. Build a wait", GOLD, build), examples(scene), note("2. Walk 17 steps", GOLD, walk)];
    let keys = scene.known.me.map(|_| {
        caption("Click or tap a tile to take it, and again to put it back. The arrow keys and Enter work too.")
    });
    [heading("How it works", IVORY)].into_iter().chain(steps).chain(reminders()).chain(keys).collect()
}

fn examples(scene: Scene) -> Node {
    let examples = EXAMPLES.map(|(name, tiles)| {
        let tiles = tiles.iter().filter_map(|tile| tile.parse().ok());
        let faces = tiles.map(|tile| Face { dora: false, ..scene.face(tile, EXAMPLE_TILE) }.node());
        column([row(faces).gap(1.0), caption(name)]).align(Align::Center).gap(2.0)
    });
    row(examples).justify(Justify::SpaceBetween)
}

/// The two rules that stay in view beside the waits.
pub(super) fn reminders() -> [Node; 2] {
    let mangan = "A win needs 5 han, 4 han 30 fu or 3 han 60 fu. Yaku and dora give han.";
    let furiten = "Once either player has discarded one of your waits, even a cheap one, you cannot win.";
    [note("Mangan or nothing", GOLD, mangan), note("Furiten is for good", GOLD, furiten)]
}

pub(super) fn yaku_list() -> Vec<Node> {
    let groups = Yaku::by_worth().map(|group| {
        let entries = group.iter().map(|&yaku| column([body(names::yaku(yaku), IVORY), caption(names::meaning(yaku))]));
        column([strong(names::worth(group[0]), GOLD)]).children(entries).gap(6.0)
    });
    [heading("Yaku", IVORY)].into_iter().chain(groups).collect()
}
