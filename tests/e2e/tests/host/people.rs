//! Who is kept, and whom an admin means.

use parlor_store::SqliteStore;
use parlor_test_modules::RELAY;
use parlor_test_support::{Client, Served, eventually};
use serde_json::{Value, json};

use crate::{pair, process, save};

fn database(host: &Served) -> rusqlite::Connection {
    rusqlite::Connection::open(host.config.data.join(SqliteStore::FILE_NAME)).expect("the database")
}

/// The first answer to a hello from this address.
fn hello_from(host: std::net::SocketAddr, address: &str, nick: &str, token: Option<&str>) -> Value {
    let mut client = Client::connect_as(host, Some(address));
    client.send(json!({"type": "hello", "protocol": 1, "nick": nick, "token": token}));
    client.read().expect("an answer")
}

#[test]
fn those_who_only_said_hello_are_soon_forgotten_and_nobody_else_is() {
    let host = Served::start_with(&[RELAY], |config| (config.nick_hold_seconds, config.prune_every_seconds) = (0, 1));
    let [_online, banned, mut founder] = ["Online", "Banned", "Founder"].map(|nick| host.hello(nick));
    assert_eq!(host.admin("POST /admin/bans", br#"{"who":"Banned"}"#).status, 200);
    founder.create("relay", json!({}));
    founder.send(json!({"type": "leave_room"}));
    founder.expect("left_room");
    drop((banned, founder, host.hello("Regular").again(host.address)));
    (0..30).for_each(|number| drop(host.hello(&format!("Passer-by {number}"))));
    let sql = "SELECT group_concat(nick, ' ' ORDER BY nick) FROM players";
    let left = eventually("the passers-by are forgotten", || {
        Some(database(&host).query_one(sql, [], |row| row.get::<_, String>(0)).unwrap())
            .filter(|it| !it.contains("Passer"))
    });
    assert_eq!(left, "Banned Founder Online Regular");
}

#[test]
fn a_player_who_has_dropped_out_of_a_match_is_banned_with_their_address_and_loses_the_seat() {
    let host = process("trusted_proxies = ['127.0.0.1']\nseat_hold_seconds = 3600");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let mut stayer = Client::hello(host.address, "Stayer");
    let mut pest = Client::connect_as(host.address, Some("192.0.2.1")).greet(json!({"nick": "Pest"}));
    pest.enter("join_room", &stayer.create("relay", json!({})));
    stayer.expect("match_started");
    let token = pest.token().to_owned();
    drop(pest);
    stayer.until(|room| room["seats"][1]["presence"] == "away");
    assert_eq!(host.admin(&["ban", "pest", "--with-address"]).success(), "Banned pest. Disconnected nobody.\n");
    assert_eq!(stayer.expect("match_over")["outcome"]["ranking"][0], json!([0]));
    assert_eq!(hello_from(host.address, "192.0.2.2", "Pest", Some(&token))["code"], "banned");
    assert_eq!(hello_from(host.address, "192.0.2.1", "Fresh", None)["code"], "banned");
    assert!(host.admin(&["ban", "Nobody"]).failure().contains("nobody has the nick"));
}

#[test]
fn a_ban_by_nick_spares_the_address_of_a_proxy_or_of_this_machine() {
    let host = process("trusted_proxies = ['127.0.0.1', '192.0.2.0/28', '2001:db8::9']");
    for (number, shared) in ["192.0.2.9", "2001:db8::9", "127.0.0.1", "127.0.0.2", "::1"].into_iter().enumerate() {
        let nick = format!("Pest {number}");
        let mut pest = Client::connect_as(host.address, Some(shared)).greet(json!({"nick": nick}));
        host.admin(&["ban", &nick, "--with-address"]).success();
        assert_eq!(pest.expect_close()["code"], "banned");
        assert_eq!(hello_from(host.address, shared, &format!("Other {number}"), None)["type"], "welcome");
    }
}

#[test]
fn a_banned_player_cannot_take_another_nick() {
    let host = process("");
    let (mut pest, _ann) = (Client::hello(host.address, "Pest"), Client::hello(host.address, "Ann"));
    host.admin(&["ban", "Pest"]).success();
    pest.expect_close();
    for wanted in ["Rude", "Ann"] {
        let mut back = Client::connect(host.address);
        back.send(json!({"type": "hello", "protocol": 1, "nick": wanted, "token": pest.token()}));
        back.expect_error("banned");
    }
    let players = host.admin(&["player", "list"]).success();
    assert!(players.contains("Pest") && !players.contains("Rude"), "{players}");
}

#[test]
fn lifting_a_mute_or_a_ban_leaves_that_of_an_earlier_holder_of_the_nick() {
    let host = process("");
    let punish_a_sam = |reason: &str| {
        let mut sam = Client::hello(host.address, "Sam");
        host.admin(&["mute", "Sam", "--reason", reason]).success();
        host.admin(&["ban", "Sam", "--reason", reason]).success();
        sam.expect_close();
    };
    punish_a_sam("first");
    host.admin(&["player", "rename", "Sam", "Sid"]).success();
    punish_a_sam("second");
    for (lift, list) in [("unmute", "mutes"), ("unban", "bans")] {
        host.admin(&[lift, "Sam"]).success();
        let left = host.admin(&[list]).success();
        assert!(left.contains("first") && !left.contains("second"), "{left}");
    }
}

#[test]
fn a_nick_that_reads_as_an_address_is_not_taken_for_one() {
    let host = process("trusted_proxies = ['127.0.0.1']");
    let victim = "192.0.2.7";
    let mut pest = Client::connect_as(host.address, Some("192.0.2.1")).greet(json!({"nick": victim}));
    assert!(host.admin(&["ban", victim]).failure().contains("--kind"));
    host.admin(&["ban", victim, "--kind", "nick", "--with-address"]).success();
    assert_eq!(pest.expect_close()["code"], "banned");
    assert_eq!(hello_from(host.address, victim, "Victim", None)["type"], "welcome");

    host.admin(&["ban", victim, "--kind", "address"]).success();
    assert_eq!(hello_from(host.address, victim, "Second", None)["code"], "banned");
    assert!(host.admin(&["unban", victim]).failure().contains("--kind"));
    host.admin(&["unban", victim, "--kind", "address"]).success();
    assert_eq!(hello_from(host.address, victim, "Third", None)["type"], "welcome");
    assert_eq!(hello_from(host.address, "192.0.2.1", "Fourth", None)["code"], "banned");
}

#[test]
fn one_token_that_joins_two_rooms_at_once_gets_one_seat() {
    let host = Served::start(&[RELAY]);
    for round in 0..10 {
        let mut owners = [0, 1].map(|index| host.hello(&format!("{index} in {round}")));
        let codes = owners.each_mut().map(|owner| owner.create("relay", json!({})));
        let hello = json!({"type": "hello", "protocol": 1, "token": host.hello(&format!("twin {round}")).token()});
        let mut twins = [(); 2].map(|()| {
            // The answer shows that the host has opened this one before the next.
            let mut twin = Client::connect(host.address);
            twin.send(json!({"type": "ping"}));
            twin.expect("pong");
            twin
        });
        for (twin, code) in twins.iter().zip(&codes) {
            twin.send(json!([hello, {"type": "join_room", "code": code}]));
        }
        // The later connection stays. It has a seat, or is refused a second.
        twins[1].until(|it| it["type"] == "match_started" || it["type"] == "error");
        let rooms = host.admin("GET /admin/rooms", &[]).text();
        assert_eq!(rooms.matches(&format!("twin {round}")).count(), 1, "{rooms}");
    }
}

#[test]
fn a_room_whose_summary_is_damaged_stops_no_start_and_its_match_goes_on() {
    let mut host = Served::start(&[RELAY]);
    let mut matches = [(); 2].map(|()| pair(host.address, "relay", json!({}), false));
    for [first, _] in &mut matches {
        first.act(json!({"type": "go"}));
        first.settle();
    }
    host.stop();
    let damaged = matches[0][0].code();
    database(&host).execute("UPDATE rooms SET listing = 'rubbish' WHERE code = ?1", [damaged]).unwrap();
    host.restart(&[RELAY]);
    eventually("it is listed again", || host.admin("GET /admin/rooms", &[]).text().contains(damaged).then_some(()));
    for [first, _] in &matches {
        let mut back = first.again(host.address);
        back.send(json!({"type": "resume"}));
        assert_eq!(back.expect_game("state")["count"], 1);
    }
}
