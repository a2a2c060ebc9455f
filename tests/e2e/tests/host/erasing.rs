//! `player erase`, proved by searching all that is stored.

use std::fs;

use parlor_test_modules::{PODIUM, RELAY, ROTA};
use parlor_test_support::database::{SHARED, psql};
use parlor_test_support::{Client, HostProcess, eventually, request, wait_until};
use serde_json::{Value, json};

use crate::fairness::ask;
use crate::{process, save};

/// Each of the erased player's nicks and lines has it.
const MARK: &str = "qzxj ";
const NICK: &str = "Qzxj the last";
const CONFIG: &str = "hibernate_after_seconds = 0\nseat_hold_seconds = 3600\nwaiting_hold_seconds = 3600\n";

/// What the others have, and must keep.
struct Scene {
    erased: Client,
    /// She has won a match against them, and is in a running one with them.
    ann: Client,
    won: String,
    aborted: String,
    /// His correspondence room sleeps. They have only watched it, and chatted there.
    bo: Client,
}

fn say(client: &mut Client, text: &str) -> Value {
    client.send(json!({"type": "chat", "text": text}));
    client.until(|line| line["text"] == text)["id"].take()
}

fn leave(client: &mut Client) {
    client.send(json!({"type": "leave_room"}));
    client.expect("left_room");
}

fn begin(owner: &mut Client, guest: &mut Client, game: &str) {
    guest.enter("join_room", &owner.create(game, json!({})));
    if game != "relay" {
        owner.send(json!({"type": "start"}));
    }
    [owner, guest].into_iter().for_each(|client| _ = client.expect("match_started"));
}

fn over(clients: [&mut Client; 2]) -> String {
    clients.map(|client| client.expect("match_over")["match"].take())[0].as_str().expect("an id").into()
}

/// They leave traces of every kind, under three nicks. Only the sleeping room is on `other`.
fn live_a_life(host: &HostProcess, other: &HostProcess) -> Scene {
    let greet = |host: &HostProcess, mut fields: Value| {
        (fields["revision"], fields["device"]) = (json!(1), fields["nick"].clone());
        Client::connect(host.address).greet(fields)
    };
    let (mut erased, mut ann) = (greet(host, json!({"nick": "Qzxj first"})), greet(host, json!({"nick": "Ann"})));
    let reported = say(&mut erased, "qzxj in the lobby");
    let (deleted, kept) = (say(&mut erased, "qzxj is rude"), say(&mut ann, "Ann's line"));
    for line in [&reported, &kept] {
        erased.send(json!({"type": "report", "line": kept, "reason": "qzxj objects"}));
        ann.send(json!({"type": "report", "line": line}));
        ann.until(|it| it["type"] == "note" || it["type"] == "error");
        erased.until(|it| it["type"] == "note" || it["type"] == "error");
    }
    let token = fs::read_to_string(host.data().join("admin-token")).expect("a token");
    let body = json!({"line": deleted}).to_string();
    assert_eq!(request(host.address, "POST /admin/chat/delete", Some(token.trim()), body.as_bytes()).status, 200);

    begin(&mut erased, &mut ann, "podium");
    erased.act(json!({"type": "sprint", "millis": 61_250}));
    over([&mut erased, &mut ann]);
    begin(&mut ann, &mut erased, "relay");
    say(&mut erased, "qzxj in a match");
    ann.act(json!({"type": "end"}));
    let won = over([&mut erased, &mut ann]);
    begin(&mut ann, &mut erased, "relay");
    erased.send(json!({"type": "abort"}));
    let aborted = over([&mut erased, &mut ann]);
    leave(&mut erased);
    let mut erased = greet(other, json!({"nick": "Qzxj second", "token": erased.token()}));
    let mut bo = greet(other, json!({"nick": "Bo"}));
    erased.enter("watch_room", &bo.create_over_days("rota", json!({}), 3));
    say(&mut erased, "qzxj watches");
    say(&mut bo, "Bo's line");
    leave(&mut erased);
    bo.step_out();
    erased.create_over_days("rota", json!({}), 3);
    erased.step_out();
    erased.send(json!({"type": "make_recovery_code"}));
    erased.expect("recovery_code");
    let is_asleep = || request(other.address, "GET /metrics", None, b"").text().contains("parlor_awake_rooms 0\n");
    leave(&mut ann);
    wait_until("the rooms sleep", is_asleep);

    host.admin(&["player", "rename", "Qzxj second", NICK]).success();
    host.admin(&["ban", NICK, "--reason", "qzxj again"]).success();
    host.admin(&["unban", NICK]).success();
    let mut erased = greet(host, json!({"token": erased.token()}));
    erased.create_over_days("rota", json!({}), 3);
    begin(&mut ann, &mut erased, "rota");
    say(&mut erased, "qzxj to the end");
    host.admin(&["mute", NICK]).success();
    host.admin(&["moderator", "add", NICK]).success();
    Scene { erased, ann, won, aborted, bo }
}

/// The tables of a fresh backup that have the mark in any row. Nothing in the store is compressed.
fn marked_tables(host: &HostProcess) -> Vec<String> {
    let file = host.path(&format!("backup-{}.db", crate::next_number()));
    host.admin(&["backup", file.to_str().expect("a path")]).success();
    let database = rusqlite::Connection::open(file).expect("a database");
    let mut tables =
        database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1").expect("a statement");
    let tables = tables.query_map([], |row| row.get::<_, String>(0)).expect("its rows").map(Result::unwrap);
    let has_mark = |table: &String| {
        let mut rows = database.prepare(&format!("SELECT * FROM {table}")).expect("a statement");
        let columns = rows.column_count();
        let look =
            |row: &rusqlite::Row| Ok((0..columns).any(|at| row.get_ref_unwrap(at).as_bytes().is_ok_and(is_marked)));
        rows.query_map([], look).expect("its rows").any(Result::unwrap)
    };
    tables.filter(|table| table != "module_pieces").filter(has_mark).collect()
}

fn is_marked(bytes: &[u8]) -> bool {
    bytes.windows(MARK.len()).any(|it| it.eq_ignore_ascii_case(MARK.as_bytes()))
}

fn check_erased(host: &HostProcess, other: &HostProcess, Scene { mut erased, ann, won, aborted, bo }: Scene) {
    assert_eq!(marked_tables(other), [""; 0]);
    erased.expect_close();
    let mut back = Client::connect(host.address);
    back.send(json!({"type": "hello", "protocol": 1, "token": erased.token()}));
    back.expect_error("bad_nick");
    let mut pretender = Client::connect(host.address);
    pretender.send(json!({"type": "hello", "protocol": 1, "nick": "(Erased)"}));
    assert!(pretender.expect_error("bad_nick").contains("stands for erased players"));
    assert!(host.admin(&["player", "rename", "Ann", "(erased)"]).failure().contains("stands for erased players"));

    // A bot has taken the seat, and the match goes on.
    let mut ann = ann.again(host.address);
    ann.send(json!({"type": "resume"}));
    ann.expect("reset");
    assert_eq!(ann.room["match"]["players"][1]["nick"], "(erased)");
    ann.act(json!({"type": "end"}));
    ann.expect("match_over");
    let board = ask(&mut ann, json!({"type": "leaderboard", "game": "relay"}));
    assert_eq!(json!([board["top"].as_array().expect("a list").len(), board["own"]["rank"]]), json!([1, 1]));
    let scores = ask(&mut ann, json!({"type": "leaderboard", "game": "podium"}))["high_scores"][0]["top"].take();
    assert_eq!(json!([scores[0]["nick"], scores[1]]), json!(["Ann", null]));
    let history = ask(&mut ann, json!({"type": "history", "mine": true}))["matches"].take();
    assert_eq!(history.as_array().expect("a list").len(), 4);
    assert!(history[2]["players"][0]["rating"].is_object() && history[2]["players"][1]["rating"].is_null());
    for path in [format!("{won}.json"), format!("{won}.json?viewer=1"), format!("{aborted}.json?viewer=0")] {
        let replay = request(other.address, &format!("GET /replays/{path}"), None, b"");
        assert!(replay.status == 200 && replay.text().contains("(erased)") && !is_marked(&replay.body), "{replay:?}");
    }

    let code = bo.code().to_owned();
    let mut bo = bo.again(other.address);
    bo.send(json!({"type": "watch_lobby"}));
    let texts = |history: Value| {
        Vec::from_iter(history["lines"].as_array().expect("a list").iter().map(|it| it["text"].clone()))
    };
    assert_eq!(texts(bo.expect("chat_history")), ["Ann's line"]);
    bo.enter("join_room", &code);
    assert_eq!(texts(bo.expect("chat_history")), ["Bo's line"]);
    assert!(!is_marked(json!([ann.heard, bo.heard]).to_string().as_bytes()));
    assert_eq!(marked_tables(host), [""; 0]);
    assert!(host.admin(&["audit"]).success().contains("erase"));
    assert!(host.admin(&["player", "erase", NICK]).failure().contains("nobody has the nick"));
    Client::hello(other.address, NICK);
}

fn install_games(host: &HostProcess) {
    [PODIUM, RELAY, ROTA]
        .into_iter()
        .for_each(|game| _ = host.admin(&["module", "install", &save(host, game)]).success());
}

#[test]
fn nothing_of_an_erased_player_is_left_in_the_rows_or_the_files() {
    let host = process(CONFIG);
    install_games(&host);
    let mut scene = live_a_life(&host, &host);
    let everywhere =
        "audit barred_nicks chunks devices documents journal matches players report_lines reports rooms snapshots";
    assert_eq!(marked_tables(&host).join(" "), everywhere);
    assert!(host.admin(&["player", "erase", &NICK.to_uppercase()]).success().contains("3 finished matches"));
    assert_eq!(scene.erased.expect_close()["code"], "erased");
    for file in ["parlor.db", "parlor.db-wal"] {
        let bytes = fs::read(host.data().join(file)).unwrap();
        assert_eq!(bytes.chunks(256).find(|it| is_marked(it)).map(String::from_utf8_lossy), None, "{file}");
    }
    check_erased(&host, &host, scene);
}

#[test]
fn an_erasure_reaches_every_host_and_is_finished_after_a_crash() {
    let database = SHARED.database();
    let start = || process(&format!("{CONFIG}database = '{database}'\nlease_seconds = 600"));
    let host = start();
    install_games(&host);
    let other = start();
    let has_met = |host: &HostProcess, count| {
        let scout = Client::hello(host.address, &format!("scout {}", crate::next_number()));
        scout.welcome["hosts"].as_array().unwrap().len() == count
    };
    wait_until("the hosts have met", || has_met(&host, 2));
    let scene = live_a_life(&host, &other);
    assert!(marked_tables(&host).len() > 10);

    // The last transaction fails, as if the host had died before it.
    let fail = "CREATE TABLE parlor.obstacle (player bigint REFERENCES parlor.players);
                INSERT INTO parlor.obstacle SELECT id FROM parlor.players";
    psql(&database, fail);
    assert!(other.admin(&["player", "erase", NICK]).failure().contains("run the command again"));
    psql(&database, "DROP TABLE parlor.obstacle");
    let mut rival = Client::connect(host.address);
    rival.send(json!({"type": "hello", "protocol": 1, "nick": NICK}));
    rival.expect_error("nick_taken");
    eventually("it is erased", || host.admin(&["player", "erase", NICK]).succeeded.then_some(()));
    // A backup leaves out the rows of a journal that are no longer needed.
    let journal = psql(&database, "SELECT encode(records, 'escape') FROM parlor.journal");
    assert!(!is_marked(journal.as_bytes()));
    check_erased(&host, &other, scene);
}
