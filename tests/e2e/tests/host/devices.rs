//! One player on several devices, on one host and on two.

use std::net::SocketAddr;

use parlor_store::SqliteStore;
use parlor_test_modules::{RELAY, ROTA};
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, Served, eventually};
use serde_json::{Value, json};

use crate::several_hosts::{stop_and_deafen, two_hosts};
use crate::{pair, process, save};

fn ask(client: &mut Client, request: &str, answer: &str) -> Value {
    client.send(json!({"type": request}));
    client.expect(answer)
}

fn link_code(client: &mut Client) -> String {
    ask(client, "link_device", "device_code")["code"].as_str().expect("a code").into()
}

/// Returns a new device, and the list that `first` gets unasked.
fn link(first: &mut Client, host: SocketAddr) -> (Client, Value) {
    let second = Client::connect(host).greet(json!({"device_code": link_code(first)}));
    (second, first.expect("devices")["devices"].take())
}

/// The first answer to a hello with these fields.
fn answer(mut client: Client, mut fields: Value) -> Value {
    (fields["type"], fields["protocol"]) = (json!("hello"), json!(1));
    client.send(fields);
    client.read().expect("an answer")
}

#[test]
fn a_code_makes_one_further_device_the_same_player_until_that_is_removed() {
    let mut host = Served::start(&[RELAY]);
    let hello = |fields| answer(Client::connect(host.address), fields);
    let mut laptop = Client::connect(host.address).greet(json!({"nick": "Ann", "device": " <b>Laptop "}));
    let earlier = host.hello("Earlier");
    let [replaced, code] = [(); 2].map(|()| link_code(&mut laptop));
    assert_eq!(hello(json!({"device_code": replaced, "nick": "New"}))["code"], "bad_device_code");
    for name in ["x".repeat(65), "a\u{202e}b".into()] {
        assert_eq!(hello(json!({"device_code": code, "device": name}))["code"], "bad_message");
    }
    let typed = format!(" {}\n", code.to_lowercase().replace('-', " – "));
    let fields = json!({"device_code": typed, "nick": "Earlier", "token": earlier.token(), "device": "Phone"});
    let mut phone = Client::connect(host.address).greet(fields);
    assert_eq!(phone.welcome["nick"], "Ann");
    assert!(![laptop.token(), earlier.token()].contains(&phone.token()));
    assert_eq!(earlier.again(host.address).welcome["nick"], "Earlier");
    assert_eq!(hello(json!({"device_code": code}))["code"], "bad_device_code");
    let list = laptop.expect("devices")["devices"].take();
    let shown = [0, 1].map(|index| json!([list[index]["name"], list[index]["current"]]));
    assert_eq!(json!(shown), json!([["<b>Laptop", true], ["Phone", false]]));

    let database = rusqlite::Connection::open(host.config.data.join(SqliteStore::FILE_NAME)).unwrap();
    let old = link_code(&mut phone);
    database.execute("UPDATE device_codes SET expires_at = expires_at - 301", []).unwrap();
    assert_eq!(hello(json!({"device_code": old}))["code"], "bad_device_code");

    let pending = link_code(&mut phone);
    let thiefs = ask(&mut phone, "make_recovery_code", "recovery_code")["code"].take();
    laptop.send(json!({"type": "remove_device", "id": list[1]["id"]}));
    assert!(laptop.expect("note")["text"].as_str().unwrap().contains("recovery code has stopped working"));
    assert_eq!(laptop.expect("devices")["devices"], json!([list[0]]));
    assert_eq!(phone.expect_close()["code"], "device_removed");
    assert_eq!(hello(json!({"token": phone.token()}))["code"], "bad_nick");
    for code in [json!(pending), thiefs] {
        assert_eq!(hello(json!({"device_code": code}))["code"], "bad_device_code");
    }

    let remove_itself = json!({"type": "remove_device", "id": list[0]["id"]});
    laptop.send(remove_itself.clone());
    assert!(laptop.expect_error("not_allowed").contains("only device"));
    let paper = ask(&mut laptop, "make_recovery_code", "recovery_code")["code"].as_str().unwrap().to_owned();
    laptop.send(remove_itself);
    assert_eq!(laptop.expect_close()["code"], "device_removed");
    drop(database);
    host.restart(&[RELAY]);
    let mut new = Client::connect(host.address).greet(json!({"device_code": paper}));
    assert_eq!(new.welcome["nick"], "Ann");
    assert_eq!(ask(&mut new, "devices", "devices")["has_recovery_code"], true);
    host.stop();
    let stored = std::fs::read(host.config.data.join(SqliteStore::FILE_NAME)).unwrap();
    assert!(!String::from_utf8_lossy(&stored).replace('-', "").contains(&paper.replace('-', "")));
}

/// The laptop and its opponent are on the first host. The phone starts on the second, and follows each `moved`.
fn share_one_live_room([one, other]: [SocketAddr; 2]) {
    let follow = |client: &mut Client, request: Value, wanted: &str| loop {
        client.send(request.clone());
        let answer = client.until(|it| it["type"] == "moved" || it["type"] == wanted);
        let Some(next) = [one, other].into_iter().find(|it| answer["url"] == format!("ws://{it}/ws")) else {
            return answer;
        };
        *client = client.again(next);
    };
    let mut friend = Client::hello(other, "Friend");
    let slow = friend.create_over_days("rota", json!({}), 1);
    let [mut laptop, mut rival] = pair(one, "relay", json!({}), false);
    let code = laptop.code().to_owned();
    laptop.act(json!({"type": "first"}));
    laptop.settle();
    let mut phone = link(&mut laptop, other).0.again(other);
    assert_eq!(json!([phone.welcome["room"], phone.welcome["elsewhere"]]), json!([null, true]));
    assert_eq!(ask(&mut phone, "my_matches", "my_matches")["live"]["code"], code);
    assert_eq!(ask(&mut laptop, "my_matches", "my_matches")["live"], json!(null));
    phone.create_over_days("rota", json!({}), 1);
    phone.enter("join_room", &slow);
    for request in ["create_room", "quick_match"] {
        let refusal = follow(&mut phone, json!({"type": request, "game": "relay"}), "error");
        assert!(
            refusal["code"] == "in_match" && refusal["text"].as_str().expect("a text").contains(&code),
            "{refusal}"
        );
    }

    phone = phone.again(other);
    assert_eq!(follow(&mut phone, json!({"type": "join_room", "code": code}), "reset")["seq"], 1);
    assert!(laptop.expect("left_room")["reason"].as_str().expect("a reason").contains("another device"));
    eventually("the laptop sees the match", || {
        (ask(&mut laptop, "my_matches", "my_matches")["live"]["code"] == code).then_some(())
    });
    laptop = laptop.again(other);
    assert_eq!(laptop.welcome["room"], json!(null));
    phone = Client::connect(one).greet(json!({"token": phone.token(), "revision": 1}));
    assert_eq!(phone.welcome["room"], code);
    phone.seq = 1;
    phone.act(json!({"type": "end"}));
    rival.expect("match_over");

    let mut owner = Client::hello(other, "Owner");
    let next = owner.create("relay", json!({}));
    assert_eq!(follow(&mut laptop, json!({"type": "join_room", "code": next}), "room")["code"], next);
    assert!(phone.expect("left_room")["reason"].as_str().expect("a reason").contains("another device"));
    phone.expect("my_matches_changed");
    rival.until(|room| room["seats"].as_array().is_some_and(|seats| seats.len() == 1));
    assert_eq!(phone.again(one).welcome["room"], json!(null));
}

/// Two devices that join two rooms at once get one seat.
fn race_for_seats(hosts: [SocketAddr; 2]) {
    for round in 0..4 {
        let mut owners = [0, 1].map(|index| Client::hello(hosts[index], &format!("{index} in {round}")));
        let codes = owners.each_mut().map(|owner| owner.create("relay", json!({})));
        let mut first = Client::hello(hosts[0], &format!("twin {round}"));
        let second = link(&mut first, hosts[1]).0;
        let mut twins = [first, second];
        twins.iter().zip(&codes).for_each(|(twin, code)| twin.send(json!({"type": "join_room", "code": code})));
        let ends = |kind: &str| ["match_started", "moved", "error"].contains(&kind);
        let answers = twins.each_mut().map(|twin| twin.until(|it| it["type"].as_str().is_some_and(ends)));
        assert_eq!(answers.iter().filter(|answer| answer["type"] == "match_started").count(), 1, "{answers:?}");
    }
}

/// `admin` runs a command on the first host.
fn reach_every_device([one, other]: [SocketAddr; 2], admin: impl Fn(&[&str]) -> String) {
    let mut first = Client::hello(one, "Both");
    let second = link(&mut first, other).0;
    let mut devices = [first, second];
    let mut inviter = Client::hello(one, "Inviter");
    inviter.send(json!({"type": "watch_lobby"}));
    inviter.until(|lobby| lobby["online"] == json!(["Both", "Inviter"]) && lobby["online_count"] == 2);
    inviter.create("relay", json!({}));
    inviter.send(json!({"type": "invite", "nick": "Both"}));
    devices.iter_mut().for_each(|device| _ = device.expect("invited"));
    devices[0].send(json!({"type": "decline", "nick": "Inviter"}));
    assert_eq!(devices[1].expect("invitation_ended")["code"], inviter.code());
    admin(&["announce", "Hello"]);
    devices.iter_mut().for_each(|device| _ = device.expect("announcement"));

    devices[0] = Client::connect(one).greet(json!({"token": devices[0].token(), "nick": "Renamed"}));
    assert_eq!(devices[1].expect_close()["code"], "unavailable");
    devices[1] = Client::connect(other).greet(json!({"token": devices[1].token(), "nick": "Both"}));
    assert_eq!(devices[1].welcome["nick"], "Renamed");

    // The seat is that of a device which is not connected.
    let mut third = link(&mut devices[0], one).0;
    third.enter("join_room", inviter.code());
    drop(third);
    inviter.until(|room| room["seats"][1]["presence"] == "away");
    let code = link_code(&mut devices[0]);
    admin(&["kick", "Renamed"]);
    devices.iter_mut().for_each(|device| assert_eq!(device.expect_close()["code"], "kicked"));
    inviter.expect("match_over");
    devices = [devices[0].again(one), devices[1].again(other)];
    admin(&["ban", "Renamed"]);
    devices.iter_mut().for_each(|device| assert_eq!(device.expect_close()["code"], "banned"));
    assert_eq!(answer(Client::connect(other), json!({"device_code": code}))["code"], "banned");
}

#[test]
fn two_devices_on_one_host_are_one_player() {
    let host = process("seat_hold_seconds = 3600");
    for module in [RELAY, ROTA] {
        host.admin(&["module", "install", &save(&host, module)]).success();
    }
    reach_every_device([host.address; 2], |command| host.admin(command).success());
    share_one_live_room([host.address; 2]);
    race_for_seats([host.address; 2]);
}

#[test]
fn two_devices_on_two_hosts_are_one_player() {
    let database = SHARED.database();
    let [one, other] = two_hosts(&database);
    other.admin(&["module", "install", &save(&other, ROTA)]).success();
    let hosts = [one.address, other.address];
    reach_every_device(hosts, |command| one.admin(command).success());
    share_one_live_room(hosts);
    race_for_seats(hosts);

    let mut keeper = Client::hello(one.address, "Keeper");
    for misses_notices in [false, true] {
        let (mut lost, list) = link(&mut keeper, other.address);
        if misses_notices {
            stop_and_deafen(&other, &database);
        }
        keeper.send(json!({"type": "remove_device", "id": list[1]["id"]}));
        keeper.expect("devices");
        other.signal("CONT");
        assert_eq!(lost.expect_close()["code"], "device_removed");
    }
}

#[test]
fn an_address_that_guesses_is_stopped_and_no_other_is() {
    let host = Served::start_with(&[], |config| {
        config.trusted_proxies = serde_json::from_value(json!(["127.0.0.1"])).unwrap()
    });
    let code = link_code(&mut host.hello("Ann"));
    let try_from =
        |from, code: &str| answer(Client::connect_as(host.address, Some(from)), json!({"device_code": code}));
    let wrong = (0..100).take_while(|_| try_from("192.0.2.1", "AAAAA-AAAAA")["code"] == "bad_device_code").count();
    assert!((10..20).contains(&wrong), "{wrong}");
    assert_eq!(try_from("192.0.2.2", &code)["nick"], "Ann");
}

#[test]
fn an_admin_links_a_player_who_has_lost_their_devices_or_frees_their_nick() {
    let host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    let mut players = pair(host.address, "relay", json!({}), false);
    let nick = players[0].welcome["nick"].as_str().unwrap().to_owned();
    for (player, action) in players.iter_mut().zip(["go", "end"]) {
        player.act(json!({"type": action}));
        player.settle();
    }
    players[0].expect("match_over");
    ask(&mut players[0], "leave_room", "left_room");
    assert!(host.admin(&["player", "free-nick", &nick]).failure().contains("is connected"));
    drop(players);

    let printed = host.admin(&["player", "link", &nick]).success();
    let code = printed.lines().next().unwrap();
    let mut back = Client::connect(host.address).greet(json!({"device_code": code}));
    back.send(json!({"type": "leaderboard", "game": "relay"}));
    assert_eq!(back.expect("leaderboard")["own"]["nick"], nick);
    assert_eq!(answer(Client::connect(host.address), json!({"device_code": code}))["code"], "bad_device_code");
    drop(back);
    let mut watcher = Client::hello(host.address, "Watcher");
    eventually("they have gone", || (ask(&mut watcher, "watch_lobby", "lobby")["online_count"] == 1).then_some(()));
    host.admin(&["player", "free-nick", &nick]).success();
    let _heir = Client::hello(host.address, &nick);

    let page = |after: &str| host.admin(&["player", "list", &nick, "--limit", "1", "--after", after]).success();
    let id_in = |page: &str| page.lines().nth(1).unwrap().rsplit(' ').next().unwrap().to_owned();
    let (first, second) = (page(""), page(&nick));
    assert!(first.contains("online") && second.contains("lost the nick"), "{first}{second}");
    let (heir, former) = (id_in(&first), id_in(&second));
    assert!(former.parse::<parlor_model::Nick>().is_err());
    assert!(!page(&format!("{nick} {former}")).contains(&former));
    let refusal = host.admin(&["player", "erase", &nick]).failure();
    assert!([heir.as_str(), former.as_str(), "last seen 2"].iter().all(|part| refusal.contains(part)), "{refusal}");
    assert!(host.admin(&["player", "free-nick", &former]).failure().contains("no longer holds"));
    host.admin(&["ban", &former]).success();
    assert!(page(&nick).contains("banned") && !page("").contains("banned"));
    host.admin(&["unban", &former]).success();
    host.admin(&["player", "rename", &former, "Earlier"]).success();
    assert!(host.admin(&["player", "erase", &former]).success().contains("1 finished match"));
    assert!(host.admin(&["player", "erase", &former]).failure().contains("nobody has the id"));
    assert_eq!(id_in(&page("")), heir);
    assert!(host.admin(&["player", "link", "Nobody"]).failure().contains("nobody has the nick"));
}
