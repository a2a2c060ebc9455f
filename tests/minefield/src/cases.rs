//! The reference matches, whose results another scorer computed.

use parlor_model::Seat;
use serde_json::{Value, json};

use crate::SEATS;

/// The matches of `games.jsonl`.
pub fn reference_games() -> Vec<Value> {
    let lines = include_str!("../../../games/minefield/tests/cases/games.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// A reference match's discards as actions, each with its seat.
pub fn discards(game: &Value) -> impl Iterator<Item = (Seat, Value)> {
    let actions =
        game["discards"].as_array().expect("a list").iter().map(|tile| json!({ "type": "discard", "tile": tile }));
    SEATS.into_iter().cycle().skip(usize::from(game["east"] == 1)).zip(actions)
}
