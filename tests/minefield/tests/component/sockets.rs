//! The game on a real host, as an outside program sees it.

use minefield_tests::{SEATS, VIEWERS, discards, reference_games};
use parlor_model::Seat;
use parlor_sdk::Random;
use parlor_test_support::{Client, Served};
use serde_json::{Value, json};

use crate::options;
use crate::secrecy::with_other_secrets;

/// What differs between any two runs. The referee's own times are compared in `secrecy`, where the clock is simulated.
const CHANCE: [&str; 6] = ["token", "push_key", "clock", "id", "origin", "deadline"];

fn without_chance(value: &mut Value, code: &str) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, value| !(CHANCE.contains(&key.as_str()) || key == "match" && value.is_string()));
            fields.values_mut().for_each(|value| without_chance(value, code));
        }
        Value::Array(items) => items.iter_mut().for_each(|value| without_chance(value, code)),
        Value::String(text) if text == code => *value = json!("CODE"),
        _ => {}
    }
}

/// Both seats and a spectator, in phase one.
fn seated(host: &Served, game: &Value) -> [Client; 3] {
    let mut clients = ["Kaiji", "Muraoka", "Kazuya"].map(|nick| host.hello(nick));
    let code = clients[0].create("minefield", options(game));
    clients[2].enter("watch_room", &code);
    clients[1].enter("join_room", &code);
    for (client, opening) in clients.iter_mut().zip(["phase_one", "phase_one", "dealt"]) {
        client.expect_game(opening);
    }
    clients
}

/// All that the viewer is sent up to the last discard, with refusals and a catch-up, sorted by type.
fn received(game: &Value, viewer: Option<Seat>) -> Vec<Value> {
    let host = Served::start(&[parlor_games::MINEFIELD]);
    let mut clients = seated(&host, game);
    let hands = SEATS.map(|seat| (seat, json!({ "type": "hand", "hand": game["hands"][seat.index()] })));
    let mut moves: Vec<_> = hands.into_iter().chain(discards(game)).collect();
    moves.pop();
    for (mover, action) in moves {
        let answer = if action["type"] == "hand" { "ready" } else { "discarded" };
        clients[mover.index()].act(action.clone());
        clients.iter_mut().for_each(|client| _ = client.expect_game(answer));
        // The same move again is always wrong.
        clients[mover.index()].act(action);
        clients[mover.index()].expect_error("refused");
    }
    let client = &mut clients[viewer.map_or(2, Seat::index)];
    client.send(json!({ "type": "resume", "after": 1_000 }));
    client.expect("reset");
    client.until(|message| message["message"]["deadline"].is_number() && message["message"]["dora_ind"].is_null());

    // How many acks and lobby updates are merged into one, and where they fall among the others, is up to the clock.
    let code = client.code().to_owned();
    let mut heard = std::mem::take(&mut client.heard);
    heard.retain(|message| message["type"] != "ack" && message["type"] != "lobby");
    heard.iter_mut().for_each(|message| without_chance(message, &code));
    heard.sort_by_key(|message| message["type"].to_string());
    heard
}

#[test]
fn no_frame_before_the_end_depends_on_hidden_tiles_or_the_uradora() {
    let game = &reference_games()[0];
    assert_eq!(game["passed"], json!(["below_mangan", "furiten"]));
    for viewer in VIEWERS {
        let other = with_other_secrets(game, viewer, &mut Random::from_number(2));
        let (first, second) = (received(game, viewer), received(&other, viewer));
        assert!(first.iter().any(|message| message["match"]["rated"] == false));
        for (first, second) in first.iter().zip(&second) {
            assert_eq!(first, second, "{viewer:?}");
        }
        assert_eq!(first.len(), second.len());
    }
}

#[test]
fn hands_sent_together_both_count_and_the_match_is_won() {
    let host = Served::start(&[parlor_games::MINEFIELD]);
    let game = &reference_games()[2];
    let mut clients = seated(&host, game);
    for seat in SEATS {
        clients[seat.index()].act(json!({ "type": "hand", "hand": game["hands"][seat.index()] }));
    }
    for (seat, action) in discards(game) {
        clients[seat.index()].expect_game("your_move");
        clients[seat.index()].act(action);
    }
    for client in &mut clients {
        assert_eq!(client.expect_game("ron")["yaku"], game["result"]["yaku"]);
        client.expect("match_over");
    }
}

#[test]
fn a_deal_with_five_of_a_tile_makes_no_room() {
    let host = Served::start(&[parlor_games::MINEFIELD]);
    let mut game = reference_games().swap_remove(0);
    game["deal"][0] = json!("M3");
    let mut client = host.hello("Kaiji");
    client.send(json!({ "type": "create_room", "game": "minefield", "options": options(&game) }));
    assert!(client.expect("error")["text"].as_str().unwrap().contains("five or more of M3"));
    assert_eq!(client.again(host.address).welcome["room"], Value::Null);
}
