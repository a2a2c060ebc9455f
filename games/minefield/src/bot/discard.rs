//! Which tile to give up. The weights were tuned in matches of the bot against itself.

use parlor_sdk::Random;

use crate::knowledge::Knowledge;
use crate::rules::{Kinds, Shape, Suit, Threats, Tile};

/// Hands need dora to reach mangan, so a wait on it is this much more likely.
const DORA_APPEAL: f32 = 2.0;
/// Of a suit's 36 tiles, after the deal.
const USUALLY_UNSEEN: f32 = 27.0;
/// Going into furiten gives up the win, which is as bad as a very dangerous tile.
const FURITEN_COST: f32 = 40.0;

/// The spare tile with the least danger for each turn that it buys: once one copy has passed, the others are safe.
pub(super) fn choose(known: &Knowledge, random: &mut Random) -> Tile {
    let spare = known.spare();
    let threats = known.threats();
    let waits = known.live_waits();
    let cost = |tile: Tile| {
        let furiten = if waits.has(tile) { FURITEN_COST } else { 0.0 };
        danger(threats, tile, known.dora()) / spare.count(tile) as f32 + furiten
    };
    // Shuffled, so that the order of equally safe discards gives nothing away.
    let mut tiles: Vec<Tile> = spare.kinds().iter().collect();
    random.shuffle(&mut tiles);
    tiles.into_iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b))).expect("a player has more spare tiles than turns")
}

/// The ways to make each winning shape from the unseen tiles, weighted by how much players like to wait with it.
fn danger(threats: Threats, tile: Tile, dora: Tile) -> f32 {
    let copies = |tile| threats.unseen.count(tile) as f32;
    let ways = |held: Kinds| held.iter().map(copies).product::<f32>();
    let weigh = |shape| match shape {
        Shape::Single => 2.0 * copies(tile),
        Shape::Pair => copies(tile) * (copies(tile) - 1.0) / 2.0,
        Shape::OneSided(held) => 0.1 * ways(held),
        Shape::TwoSided(held) => ways(held),
        Shape::Orphans => 0.3,
    };
    let shapes: f32 = threats.shapes(tile).into_iter().map(weigh).sum();
    shapes * suit_appeal(threats, tile.suit()) * if tile == dora { DORA_APPEAL } else { 1.0 }
}

/// The more of a suit is unseen, the likelier the other's hand is built on it.
fn suit_appeal(threats: Threats, suit: Suit) -> f32 {
    let unseen = threats.unseen.count_of(Kinds::of_suit(suit)) as f32;
    if suit == Suit::Honours { 1.0 } else { (unseen / USUALLY_UNSEEN).powf(1.5) }
}
