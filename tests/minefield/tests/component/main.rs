mod bot;
mod games;
mod screen;
mod secrecy;

/// The matches of `games.jsonl`.
fn reference_games() -> Vec<serde_json::Value> {
    let lines = include_str!("../../../../games/minefield/tests/cases/games.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// A reference match's discards, each with its seat.
fn discards(game: &serde_json::Value) -> impl Iterator<Item = (parlor_model::Seat, serde_json::Value)> {
    let east = usize::from(game["east"] == 1);
    let actions = game["discards"].as_array().expect("a list").iter();
    let actions = actions.map(|tile| serde_json::json!({ "type": "discard", "tile": tile }));
    minefield_tests::SEATS.into_iter().cycle().skip(east).zip(actions)
}

fn start(game: &serde_json::Value) -> minefield_tests::Duel {
    let options = serde_json::json!({ "deal": game["deal"], "east": game["east"] });
    minefield_tests::Duel::start(&options).expect("the deal is valid")
}
