//! Minefield Mahjong as a host runs it: the built component, in the sandbox.

mod bot;
mod games;
mod screen;
mod secrecy;
mod sockets;

use minefield_tests::Duel;
use serde_json::{Value, json};

fn options(game: &Value) -> Value {
    json!({ "deal": game["deal"], "east": game["east"] })
}

fn start(game: &Value) -> Duel {
    Duel::start(&options(game)).expect("the deal is valid")
}
