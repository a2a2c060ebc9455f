//! The built referee's messages and results.

use minefield_tests::{Duel, MODULE, SEATS, VIEWERS, discards, reference_games};
use parlor_model::{FaultKind, Outcome, Rules};
use serde_json::json;

use crate::start;

#[test]
fn all_reference_games_agree_though_the_referee_is_restored_halfway() {
    let games = reference_games();
    assert_eq!(games.len(), 199);
    for game in games {
        let mut duel = start(&game);
        duel.send_hands(&game["hands"]);
        let halfway = discards(&game).count() / 2;
        for (index, (seat, action)) in discards(&game).enumerate() {
            if index == halfway {
                let snapshot = duel.referee.snapshot().unwrap();
                duel.referee = MODULE.referee().unwrap();
                assert_eq!(duel.referee.restore(&snapshot).unwrap(), duel.last_step().wake_at);
            }
            assert_eq!(duel.outcome(), None, "{game}");
            assert_eq!(duel.last_message(Some(seat))["type"], "your_move");
            duel.play(seat, &action);
        }
        for viewer in VIEWERS {
            let ending = duel.last_message(viewer);
            for (key, expected) in game["result"].as_object().unwrap() {
                assert_eq!(&ending[key], expected, "{game}");
            }
            assert_eq!(ending["hands"], game["hands"]);
        }
        let places = match game["result"]["player"].as_u64() {
            Some(winner) => vec![vec![SEATS[winner as usize]], vec![SEATS[1 - winner as usize]]],
            None => vec![SEATS.to_vec()],
        };
        assert_eq!(duel.outcome(), Some(&Outcome::Ranking(places)));
    }
}

#[test]
fn messages_have_the_documented_form() {
    let game = &reference_games()[2];
    let mut duel = start(game);
    duel.send_hands(&game["hands"]);
    discards(game).for_each(|(seat, action)| duel.play(seat, &action));
    let messages = duel.messages(Some(SEATS[0])).map(|body| serde_json::from_str(body.as_str()).unwrap());
    let expected = json!([
        {
            "type": "phase_one", "tiles": game["deal"].as_array().unwrap()[..34], "dora_ind": "M3", "you": 0, "east": 0,
            "practice": true, "deadline": 180_000,
        },
        { "type": "your_hand", "hand": game["hands"][0] },
        { "type": "ready", "player": 0 },
        { "type": "ready", "player": 1 },
        { "type": "phase_two" },
        { "type": "your_move", "deadline": 15_000 },
        { "type": "discarded", "player": 0, "tile": "S2" },
        { "type": "turn", "player": 1, "deadline": 15_000 },
        { "type": "discarded", "player": 1, "tile": "M6" },
        {
            "type": "ron", "player": 0, "tile": "M6", "yaku": ["haku", "ippatsu", "riichi"], "limit": "mangan",
            "points": 8_000, "fan": 4, "fu": 50, "uradora_ind": "M8", "hands": game["hands"],
        },
    ]);
    assert_eq!(serde_json::Value::Array(messages.collect()), expected);
}

#[test]
fn a_deal_with_five_of_a_tile_is_refused_with_the_reason() {
    let mut deal = reference_games()[0]["deal"].take();
    deal[0] = json!("M3");
    let fault = Duel::start(&json!({ "deal": deal })).err().unwrap();
    assert_eq!(fault.kind, FaultKind::Declined);
    assert!(fault.cause.contains("five or more of M3"), "{fault}");
}

#[test]
fn practice_options_make_a_room_unrated_and_the_deal_is_secret() {
    let manifest = MODULE.manifest();
    let options = |given: serde_json::Value| manifest.complete_options(given.as_object().unwrap()).unwrap();
    let with_deal = options(json!({ "deal": reference_games()[0]["deal"] }));
    assert_eq!(manifest.secret_keys(&with_deal), ["deal"]);
    assert!(!manifest.rates(&with_deal) && !manifest.rates(&options(json!({ "east": 0 }))));
    assert_eq!(manifest.folded_options, ["deal", "east"]);
    assert!(manifest.rates(&options(json!({ "turn_seconds": 30 }))));
}
