//! The variant in a few lines, for someone who knows riichi.

use parlor_sdk::view::Node;

use super::style::{GOLD, IVORY, caption, heading, note};

pub(super) fn sidebar() -> Vec<Node> {
    let build = "Choose 13 of 34 tiles. There are no draws and no calls, so the hand never changes.";
    let walk = "Take turns to discard from the other 21. Deal into the other's hand, and they win by ron.";
    let steps = [note("1. Build a wait", GOLD, build), note("2. Walk 17 steps", GOLD, walk)];
    let details = [
        note("Rounding up", GOLD, "4 fan 30 fu and 3 fan 60 fu count as mangan."),
        note("No round wind", GOLD, "Only the seat winds count: East and West."),
        caption("Click a tile, or use the arrow keys and Enter."),
    ];
    [heading("How it works", IVORY)].into_iter().chain(steps).chain(reminders()).chain(details).collect()
}

/// The two rules that stay in view beside the waits.
pub(super) fn reminders() -> [Node; 2] {
    let mangan = "Riichi, dora, ippatsu and houtei help to reach it, but uradora do not.";
    let furiten = "Once either player has discarded one of your waits, even a cheap one, you cannot win.";
    [note("Mangan or nothing", GOLD, mangan), note("Furiten is for good", GOLD, furiten)]
}
