//! The variant in a few lines, for someone who knows riichi.

use parlor_sdk::view::Node;

use super::style::{GOLD, IVORY, heading, note};

const POINTS: [(&str, &str); 5] = [
    ("1. Build a wait", "Choose 13 of 34 tiles. There are no draws and no calls, so the hand never changes."),
    ("2. Walk 17 steps", "Take turns to discard from the other 21. Deal into the other's hand, and they win by ron."),
    (
        "Mangan or nothing",
        "Riichi, dora, ippatsu and houtei help to reach it, but uradora do not. 4 fan 30 fu and 3 fan 60 fu round up.",
    ),
    ("Furiten is for good", "Once either player has discarded one of your waits, even a cheap one, you cannot win."),
    ("No round wind", "Only the seat winds count: East and West."),
];

pub(super) fn sidebar() -> Vec<Node> {
    let points = POINTS.map(|(title, explanation)| note(title, GOLD, explanation));
    [heading("How it works", IVORY)].into_iter().chain(points).collect()
}
