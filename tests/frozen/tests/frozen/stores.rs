//! Each store is as a kill left it. The JSON file beside it has what its players knew by then.

use std::sync::Arc;
use std::{fs, thread};

use parlor_postgres::{Postgres, PostgresStore};
use parlor_test_support::database::{SHARED, client};
use parlor_test_support::{Client, Served};
use serde_json::{Value, json};

use crate::{json, v1};

/// A new host waits a lease before it takes a dead one's rooms.
fn configure(config: &mut parlor_server::Config) {
    config.lease_seconds = 2;
}

fn on_sqlite(bundled: &[&[u8]]) -> Served {
    Served::start_with(bundled, |config| {
        configure(config);
        fs::write(config.data.join("parlor.db"), v1("sqlite/parlor.db.zst")).expect("a data folder");
        fs::write(config.data.join("parlor.db-wal"), v1("sqlite/parlor.db-wal.zst")).expect("a data folder");
    })
}

fn come_back(host: &Served, player: &Value) -> Client {
    let mut client = Client::connect(host.address).greet(json!({"token": player["token"]}));
    assert_eq!([&client.welcome["nick"], &client.welcome["room"]], [&player["nick"], &player["room"]]);
    assert_eq!(client.expect("room")["match"]["id"], player["match"]);
    client.seq = player["seq"].as_u64().expect("a number");
    client
}

/// On the modules that are stored, the past comes again word for word. A later module sends a reset.
fn play_on(host: &Served, players: &Value, has_same_modules: bool) {
    let mut clients = [0, 1].map(|seat| come_back(host, &players[seat]));
    for (seat, client) in clients.iter_mut().enumerate() {
        client.send(json!({"type": "resume", "after": has_same_modules.then_some(0)}));
        if has_same_modules {
            for told in players[seat]["told"].as_array().expect("a list of messages") {
                assert_eq!(client.expect("game"), *told);
            }
        } else {
            assert_eq!(client.expect("reset")["seq"], players[seat]["seq"]);
        }
    }
    let [first, second] = &mut clients;
    let seq = first.act(json!({"type": "nonsense"}));
    assert_eq!(first.until(|message| message["code"] == "refused")["seq"], seq);
    second.send(json!({"type": "leave_room"}));
    assert!(first.expect("match_over")["outcome"]["ranking"].is_array());
}

fn require_whole(host: &Served, known: &Value, has_same_modules: bool) {
    let mut newcomer = host.hello("Newcomer");
    newcomer.send(json!([{"type": "watch_lobby"}, {"type": "history"}, {"type": "leaderboard", "game": "stacker"}]));
    assert_eq!(newcomer.expect("chat_history")["lines"][0]["text"], known["chat"]);
    let finished = newcomer.expect("history")["matches"][0]["id"].take();
    assert_eq!(finished, known["finished"]);
    assert_eq!(newcomer.expect("leaderboard")["top"][0]["rating"], known["best_rating"]);
    assert_eq!(host.get(&format!("/replays/{}.json", finished.as_str().expect("an id"))).status, 200);
    assert_eq!(host.admin("GET /admin/bans", &[]).json()[0]["address"], known["banned"]);
    thread::scope(|scope| {
        for game in ["tetris", "stacker", "minefield"] {
            scope.spawn(move || play_on(host, &known["matches"][game], has_same_modules));
        }
    });
}

#[test]
fn a_data_folder_of_v1_opens_whole_and_its_matches_go_on() {
    require_whole(&on_sqlite(&[]), &json("sqlite/known.json"), true);
}

#[test]
fn they_also_go_on_with_todays_games() {
    require_whole(&on_sqlite(parlor_games::ALL), &json("sqlite/known.json"), false);
}

#[test]
fn a_postgresql_dump_of_v1_opens_whole_and_its_matches_go_on() {
    let database = SHARED.database();
    let dump = SHARED.save("v1.sql", &v1("postgres/dump.sql.zst"));
    let restored = client("psql", &database).args(["-Xq", "-v", "ON_ERROR_STOP=1", "-f"]).arg(dump).output().unwrap();
    assert!(restored.status.success(), "{}", String::from_utf8_lossy(&restored.stderr));
    let open = |_: &_| Arc::new(PostgresStore::new(Postgres::open(&database).unwrap())) as _;
    require_whole(&Served::start_on(&[], open, configure), &json("postgres/known.json"), true);
}
