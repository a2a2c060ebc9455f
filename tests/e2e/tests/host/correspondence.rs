//! Matches over days, with the bundled games and a clock that the test moves on.

use std::net::Ipv4Addr;
use std::time::Duration;

use parlor_games::{CHESS, MINEFIELD, SPADES, STACKER};
use parlor_server::{Config, Host};
use parlor_store::SqliteStore;
use parlor_test_modules::ROTA;
use parlor_test_support::{Client, Served, wait_until};
use serde_json::{Value, json};

const DAY: Duration = Duration::from_secs(86_400);
const HOUR: Duration = Duration::from_secs(3600);

fn chess_move(client: &mut Client, uci: &str) {
    client.act(json!({"type": "move", "uci": uci}));
    client.settle();
}

/// Waits until a list has one entry, and that fits.
fn listed(client: &mut Client, fits: impl Fn(&Value) -> bool) -> Value {
    client.until_listed(|list| matches!(list, [line] if fits(line))).remove(0)
}

/// A connection that is told when its list changes.
fn follower(host: &Served, client: &Client) -> Client {
    Client::connect(host.address).greet(json!({"token": client.token(), "revision": 1}))
}

#[test]
fn chess_is_played_without_a_meeting_until_the_days_run_out() {
    let mut host = Served::start(&[CHESS, STACKER]);
    let mut ann = host.hello("Ann");
    for (game, days, options, cause) in [
        ("chess", 0, json!({}), "1 to 14 days"),
        ("chess", 15, json!({}), "1 to 14 days"),
        ("stacker", 1, json!({}), "cannot be played over days"),
        ("chess", 1, json!({"parlor:days_per_move": 9}), "parlor:days_per_move"),
    ] {
        ann.send(json!({"type": "create_room", "game": game, "options": options, "days_per_move": days}));
        assert!(ann.expect_error("bad_options").contains(cause));
    }
    let code = ann.create_over_days("chess", json!({"white": "first"}), 2);
    let mut ann = ann.again(host.address);
    assert_eq!(ann.welcome["room"], Value::Null);
    ann.send(json!({"type": "step_out"}));
    ann.expect_error("not_in_room");

    host.pass_time(5 * DAY);
    host.restart(&[CHESS]);
    let mut bo = host.hello("Bo");
    bo.send(json!({"type": "watch_lobby"}));
    let line = bo.expect("lobby")["rooms"][0].take();
    assert_eq!(json!([line["code"], line["days_per_move"]]), json!([code, 2]));
    let mut ann = follower(&host, &ann);
    bo.enter("join_room", &code);
    ann.expect("my_matches_changed");
    let line = listed(&mut ann, |it| it["your_move"] == true);
    assert_eq!(json!([line["game"], line["players"]]), json!(["chess", ["Ann", "Bo"]]));

    // The game's own ten minutes have given way.
    host.pass_time(DAY);
    ann.come_back(&code);
    assert_eq!(ann.room["deadline"], line["deadline"]);
    chess_move(&mut ann, "e2e4");
    bo.until(|room| room["match"]["awaiting"] == json!([1]));
    chess_move(&mut bo, "e7e5");
    let deadline = bo.room["deadline"].clone();
    host.pass_time(DAY);
    ann.act(json!({"type": "draw"}));
    ann.settle();
    ann.create("chess", json!({}));
    assert_eq!(ann.my_matches()[0]["deadline"], deadline);
    ann.send(json!({"type": "step_out"}));
    ann.expect_error("not_allowed");
    bo.step_out();
    assert!(bo.heard.iter().all(|message| message["type"] != "my_matches_changed"), "it gave no revision");
    ann.send(json!({"type": "leave_room"}));
    ann.expect("left_room");

    host.restart(&[CHESS]);
    host.pass_time(DAY - HOUR);
    wait_until("it sleeps", || {
        host.pass_time(Duration::from_secs(31));
        host.metric("parlor_awake_rooms") == Some(0.0)
    });
    let mut ann = follower(&host, &ann);
    assert_eq!(ann.my_matches()[0]["deadline"], deadline);
    assert_eq!(host.metric("parlor_awake_rooms"), Some(0.0));
    host.pass_time(HOUR);
    listed(&mut ann, |it| it["state"] == "waiting" && it["deadline"].is_null());
    ann.come_back(&code);
    let over = ann.expect("match_over");
    assert_eq!(json!([over["outcome"], over["reason"]]), json!([{"ranking": [[1], [0]]}, "Out of time"]));
    assert_eq!((ann.my_matches(), &ann.room["match"]["rated"]), (Vec::new(), &json!(true)));
    let replay = host.get(&format!("/replays/{}.json?viewer=0", over["match"].as_str().unwrap())).json();
    assert_eq!(replay["options"]["parlor:days_per_move"], 2);

    host.pass_time(7 * DAY);
    assert!(ann.expect("left_room")["reason"].as_str().unwrap().contains("7 days"));
    let mut bo = bo.again(host.address);
    bo.send(json!({"type": "missed_result"}));
    assert_eq!(bo.expect("missed_result")["match"]["id"], over["match"]);
}

#[test]
fn bots_move_while_nobody_is_here_and_a_draft_renews_no_days() {
    let host = Served::start_with(&[SPADES, MINEFIELD], |config| config.hibernate_after_seconds = 0);
    let mut ann = host.hello("Ann");
    let code = ann.create_over_days("spades", json!({}), 1);
    let mut bo = follower(&host, &host.hello("Bo"));
    bo.enter("join_room", &code);
    bo.step_out();
    let add_bot = json!({"type": "add_bot", "level": 0});
    ann.send(json!([add_bot, add_bot, {"type": "leave_room"}]));
    // Unless Bo is the first to bid, that takes the bots and Ann's stand-in.
    listed(&mut bo, |it| it["your_move"] == true);

    let mut cy = host.hello("Cy");
    let code = cy.create_over_days("minefield", json!({}), 3);
    bo.enter("join_room", &code);
    let tiles = bo.expect_game("phase_one")["tiles"].take();
    let deadline = cy.until(|room| room["match"]["awaiting"] == json!([0, 1]))["deadline"].take();
    host.pass_time(HOUR);
    bo.act(json!({"type": "draft", "tiles": [tiles[0]]}));
    bo.settle();
    assert_eq!(bo.room["deadline"], deadline);
}

#[test]
fn one_address_holds_a_hundred_seats_beside_a_live_room_until_an_admin_takes_them() {
    let host = Served::start_with(&[ROTA], |config| config.trusted_proxies = vec![[127, 0, 0, 1].into()]);
    let mut ann = Client::connect_as(host.address, Some("192.0.2.1")).greet(json!({"nick": "Ann"}));
    let mut bo = host.hello("Bo");
    let codes: Vec<_> = (0..99).map(|_| ann.create_over_days("rota", json!({}), 1)).collect();
    host.pass_time(HOUR);
    ann.send(json!({"type": "link_device"}));
    let mut phone = Client::connect(host.address).greet(json!({"device_code": ann.expect("device_code")["code"]}));
    let create = json!({"type": "create_room", "game": "rota", "days_per_move": 1});
    ann.send(create.clone());
    phone.send(create.clone());
    let answers = [&mut ann, &mut phone].map(|it| it.until(|it| it["type"] == "room" || it["type"] == "error"));
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "too_many_seats").count(), 1);
    bo.send(json!({"type": "quick_match", "game": "rota"}));
    assert_eq!(bo.expect("room")["days_per_move"], Value::Null);
    let other = bo.create_over_days("rota", json!({}), 1);
    ann.send(create);
    ann.expect_error("too_many_seats");
    ann.send(json!({"type": "join_room", "code": other}));
    ann.expect_error("too_many_seats");
    ann.create("rota", json!({}));

    // A finished match frees its seat, and its rematch needs one again.
    bo.enter("join_room", &codes[7]);
    assert_eq!(ann.my_matches()[0]["code"], codes[7]);
    bo.act(json!({"type": "end"}));
    bo.expect("match_over");
    bo.send(json!({"type": "rematch"}));
    bo.until(|room| room["seats"][1]["wants_rematch"] == true);
    ann.enter("join_room", &other);
    ann.come_back(&codes[7]);
    ann.send(json!({"type": "rematch"}));
    ann.expect_error("too_many_seats");
    assert_eq!(ann.my_matches().len(), 101);

    host.admin("POST /admin/kick", br#"{"who": "Ann"}"#).json();
    wait_until("only Bo's rooms are left", || host.metric("parlor_rooms") == Some(2.0));
    follower(&host, &ann).until_listed(<[Value]>::is_empty);
    host.admin("POST /admin/bans", br#"{"who": "Bo"}"#).json();
    wait_until("every room has closed", || host.metric("parlor_rooms") == Some(0.0));
}

#[test]
fn an_invitation_outlasts_stepping_out_and_a_rematch_finds_a_player_under_a_new_nick() {
    let host = Served::start(&[ROTA]);
    let [mut ann, mut bo, mut cy] = ["Ann", "Bo", "Cy"].map(|nick| host.hello(nick));
    let code = ann.create_over_days("rota", json!({}), 1);
    ann.send(json!({"type": "invite", "nick": "Cy"}));
    ann.step_out();
    // Once an invitation to a live room has ended, which began later, the host has looked at both.
    ann.create("rota", json!({}));
    ann.send(json!([{"type": "invite", "nick": "Bo"}, {"type": "leave_room"}]));
    bo.expect("invitation_ended");
    bo.enter("join_room", &code);
    assert_eq!(cy.expect("invitation_ended")["reason"], "the room has no free seat");

    bo.act(json!({"type": "end"}));
    bo.expect("match_over");
    let mut bo = Client::connect(host.address).greet(json!({"token": bo.token(), "nick": "Bob", "revision": 1}));
    ann.come_back(&code);
    ann.send(json!({"type": "rematch"}));
    listed(&mut bo, |it| it["your_move"] == true && it["state"] == "waiting");
    bo.create("rota", json!({}));
    bo.come_back(&code);
    bo.send(json!({"type": "rematch"}));
    bo.expect("match_started");
    assert_eq!(bo.room["match"]["players"][1]["nick"], "Bob");
}

#[test]
fn a_host_with_nothing_to_do_commits_its_clock_every_half_minute() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().start_paused(true).build().unwrap();
    let data = tempfile::tempdir().unwrap();
    let config = Config { listen: (Ipv4Addr::LOCALHOST, 0).into(), data: data.path().into(), ..Config::default() };
    let _host = runtime.block_on(Host::start(config, &[])).unwrap();
    let database = rusqlite::Connection::open(data.path().join(SqliteStore::FILE_NAME)).unwrap();
    // Each row of the journal has the clock. The committer's thread does not see tokio's simulated time.
    let commits = || database.query_one("SELECT count(*) FROM journal", [], |row| row.get::<_, i64>(0)).unwrap();
    for _ in 0..3 {
        let before = commits();
        runtime.block_on(async { tokio::time::sleep(Duration::from_secs(31)).await });
        wait_until("the clock is committed", || commits() > before);
    }
}
