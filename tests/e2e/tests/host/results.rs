//! Scores, shared results and high scores, from a real module to the wire and the terminal.

use parlor_test_modules::PODIUM;
use parlor_test_support::{Client, Ran, Served};
use serde_json::json;

use crate::fairness::ask;
use crate::{pair, process, save};

#[test]
fn a_time_is_told_recorded_and_entered_as_a_high_score() {
    let host = Served::start(&[PODIUM]);
    let [mut first, second] = pair(host.address, "podium", json!({}), true);
    first.act(json!({"type": "sprint", "millis": 61_250}));
    let over = first.expect("match_over");
    let table = json!({"name": "Sprint", "best": "shortest_time"});
    let results = json!([{"seat": 0, "place": 1, "score": 61_250}, {"seat": 1, "place": 2, "score": 62_750}]);
    let outcome = json!({"ranking": [[0], [1]]});
    let told = json!({
        "type": "match_over", "match": over["match"], "outcome": outcome, "results": results, "reason": "Finished",
        "table": table,
    });
    assert_eq!(over, told);
    let record = ask(&mut first, json!({"type": "history"}))["matches"][0].take();
    let kept = json!([record["results"], record["rated"], record["players"][1]["personal_best"]]);
    assert_eq!(kept, json!([results, false, true]));

    let nicks = [&first, &second].map(|client| client.welcome["nick"].clone());
    let top = json!([{"rank": 1, "nick": nicks[0], "score": 61_250}, {"rank": 2, "nick": nicks[1], "score": 62_750}]);
    let board = ask(&mut first, json!({"type": "leaderboard", "game": "podium"}));
    assert_eq!(json!([board["top"], board["high_scores"]]), json!([[], [{"table": table, "top": top, "own": top[0]}]]));
    let profile = ask(&mut first, json!({"type": "profile", "nick": nicks[1]}));
    assert_eq!(profile["bests"], json!([{"game": "podium", "table": table, "score": 62_750}]));
}

#[test]
fn a_quick_match_finds_a_room_that_was_made_casual_and_the_terminal_tells_of_its_shared_loss() {
    let host = process("");
    host.admin(&["module", "install", &save(&host, PODIUM)]).success();
    let [mut ann, mut bo] = ["Ann", "Bo"].map(|nick| Client::hello(host.address, nick));
    ann.send(json!({"type": "create_room", "game": "podium", "casual": true}));
    let code = ann.expect("room")["code"].take();
    bo.send(json!({"type": "quick_match", "game": "podium"}));
    assert_eq!(bo.expect("room")["code"], code);
    let mut watch = host.command(&["watch", code.as_str().unwrap(), "--server", &host.address.to_string()]);
    let watcher = std::thread::spawn(move || Ran::of(&mut watch));
    ann.until(|message| message["spectator_count"] == 1);
    ann.send(json!({"type": "start"}));
    ann.expect("match_started");
    ann.act(json!({"type": "shared", "won": false}));
    let said = watcher.join().unwrap().stderr;
    assert!(said.contains("The match is over: Ann and Bo lost together · The fire has spread"), "{said}");
}

#[test]
fn an_admin_clears_a_players_scores_and_a_table() {
    let host = process("");
    host.admin(&["module", "install", &save(&host, PODIUM)]).success();
    let [mut first, second] = pair(host.address, "podium", json!({}), true);
    first.act(json!({"type": "sprint", "millis": 61_250}));
    first.expect("match_over");
    let [cheat, honest] = [&first, &second].map(|client| client.welcome["nick"].as_str().unwrap().to_owned());
    let mut tables = || ask(&mut first, json!({"type": "leaderboard", "game": "podium"}))["high_scores"].take();
    let clear = |flags: &[&str]| host.admin(&[&["clear-scores"][..], flags].concat());

    assert!(clear(&["--game", "podium", "--player", "Nobody"]).failure().contains("nobody has the nick"));
    assert!(clear(&["--game", "podium", "--table", "Laps"]).failure().contains("no such scores"));
    assert_eq!(clear(&["--player", &cheat]).success(), "Cleared 1 score.\n");
    assert_eq!(tables()[0]["top"], json!([{"rank": 1, "nick": honest, "score": 62_750}]));
    assert_eq!(clear(&["--game", "podium", "--table", "Sprint"]).success(), "Cleared 1 score.\n");
    assert_eq!(tables(), json!([]));
}

#[test]
fn clearing_scores_needs_a_game_or_a_player() {
    let answer = Served::start(&[PODIUM]).admin("POST /admin/scores/clear", b"{}");
    assert!(answer.status == 422 && answer.text().contains("name a game"), "{}", answer.text());
}
