//! Moderators, reports and the audit log, on one host and across two.

use parlor_test_modules::{RELAY, RELAY_SECOND};
use parlor_test_support::database::SHARED;
use parlor_test_support::{Client, HostProcess, wait_until};
use serde_json::{Value, json};

use crate::fairness::ask;
use crate::several_hosts::two_hosts;
use crate::{process, save};

fn arrive(host: &HostProcess, nick: &str) -> Client {
    Client::connect(host.address).greet(json!({"nick": nick, "revision": 1}))
}

fn come_back(host: &HostProcess, client: &Client, nick: &str) -> Client {
    Client::connect(host.address).greet(json!({"token": client.token(), "nick": nick, "revision": 1}))
}

/// Returns the line's id.
fn say(client: &mut Client, text: &str) -> u64 {
    client.send(json!({"type": "chat", "text": text}));
    client.until(|line| line["type"] == "chat" && line["text"] == text)["id"].as_u64().expect("an id")
}

/// Returns the text of the note or the refusal.
fn request(client: &mut Client, kind: &str, mut fields: Value) -> String {
    fields["type"] = kind.into();
    client.send(fields);
    client.until(|it| it["unasked"] == false || it["code"] == "not_allowed")["text"].as_str().expect("a text").into()
}

fn order(client: &mut Client, fields: Value) -> String {
    request(client, "moderate", fields)
}

fn next_history(client: &mut Client) -> Vec<String> {
    let history = client.expect("chat_history");
    let lines = history["lines"].as_array().expect("a list").iter();
    lines.map(|line| format!("{}: {}", line["nick"], line["text"]).replace('"', "")).collect()
}

#[track_caller]
fn assert_has_row(table: &str, cells: &[&str]) {
    assert!(table.lines().any(|row| cells.iter().all(|cell| row.contains(cell))), "{cells:?} in\n{table}");
}

/// The admin's mute or ban takes the place of a moderator's, and never the other way round.
fn spare_the_admins_measures(moderator: &mut Client, host: &HostProcess) {
    for (measure, list, lift) in [("mute", "mutes", "unmute"), ("ban", "bans", "unban")] {
        let brief = json!({"measure": measure, "nick": "Tom", "duration": "1h"});
        assert!(!order(moderator, brief.clone()).contains("admin"));
        host.admin(&[measure, "Tom", "--reason", "final"]).success();
        for refused in [json!({"measure": lift, "nick": "tom"}), brief] {
            assert!(order(moderator, refused).contains("only the admin can change"));
        }
        let listed = host.admin(&[list]).success();
        assert_eq!(listed.matches("Tom").count(), 1, "{listed}");
        assert_has_row(&listed, &["Tom", "final", "for good"]);
        host.admin(&[lift, "Tom"]).success();
    }
    assert!(host.admin(&["ban", "Tom", "--with-address"]).success().contains("covers no address"));
    assert!(order(moderator, json!({"measure": "ban_with_address", "nick": "Tom"})).contains("only the admin"));
    host.admin(&["unban", "Tom"]).success();
}

/// The moderator and the admin are at `near`, and the troll is at `far`.
fn moderate_the_lobby(near: &HostProcess, far: &HostProcess) {
    let [mut mia, mut max, mut troll] =
        [(near, "Mia"), (far, "Max"), (far, "Troll")].map(|(at, nick)| arrive(at, nick));
    assert!(order(&mut mia, json!({"measure": "kick", "nick": "Troll"})).contains("not a moderator"));
    for (nick, client) in [("mia", &mut mia), ("MAX", &mut max)] {
        near.admin(&["moderator", "add", nick]).success();
        assert_eq!(client.expect("rights")["moderator"], true);
    }
    assert_eq!(far.admin(&["moderator", "list"]).success(), "NICK\nMia\nMax\n");
    let (kind, rude) = (say(&mut max, "hello"), say(&mut troll, "rude"));
    for refused in [json!({"measure": "ban", "nick": "Max"}), json!({"measure": "delete_line", "line": kind})] {
        assert!(order(&mut mia, refused).contains("Max is a moderator"));
    }

    request(&mut max, "report", json!({"line": rude, "reason": "abuse", "text": "made up"}));
    assert_eq!(mia.expect("note")["text"], "Max reports Troll in the lobby: rude");
    assert_eq!(order(&mut mia, json!({"measure": "delete_line", "line": rude})), "Deleted a line by Troll.");
    assert_eq!(next_history(&mut troll), ["Max: hello"]);
    let reports = near.admin(&["report", "list"]).success();
    assert!(reports.contains(&format!("lobby: abuse\n  {kind}  Max: hello\n> {rude}  Troll: rude\n")), "{reports}");
    far.admin(&["report", "close", "1"]).success();
    assert!(near.admin(&["report", "close", "1"]).failure().contains("no open report"));

    let again = say(&mut troll, "again");
    assert!(order(&mut mia, json!({"measure": "mute", "line": again, "duration": "soon"})).contains("2 hours"));
    order(&mut mia, json!({"measure": "mute", "line": again, "duration": "an hour", "reason": "cool off"}));
    let why = troll.expect("rights")["silenced"].as_str().expect("a text").to_owned();
    assert!(why.starts_with("you are muted until 2") && why.ends_with("UTC: cool off"), "{why}");
    assert_eq!(request(&mut troll, "chat", json!({"text": "hey"})), why);
    let players = near.admin(&["player", "list", "tr"]).success();
    assert!(players.lines().count() == 2 && players.contains("online, muted"), "{players}");
    order(&mut mia, json!({"measure": "unmute", "nick": "troll"}));
    assert_eq!(troll.expect("rights")["silenced"], Value::Null);

    assert!(order(&mut mia, json!({"measure": "rename", "nick": "Troll", "new_nick": "max"})).contains("taken"));
    order(&mut mia, json!({"measure": "rename", "nick": "Troll", "new_nick": "Tom", "reason": "be nice"}));
    assert_eq!(troll.expect("note")["text"], "a moderator changed your nick to Tom: be nice");
    assert_eq!(troll.expect_close()["code"], "unavailable");
    assert_eq!(next_history(&mut max).len(), 1);
    assert_eq!(next_history(&mut max), ["Max: hello", "Tom: again"]);
    for wanted in ["Troll", "Tom", "Troll", "Troll 2"] {
        troll = come_back(far, &troll, wanted);
        assert_eq!(troll.welcome["nick"], "Tom");
    }

    order(&mut mia, json!({"measure": "kick", "nick": "Tom"}));
    assert_eq!(troll.expect_close()["text"], "a moderator disconnected you");
    spare_the_admins_measures(&mut mia, far);
    let ban = json!({"measure": "ban_with_address", "nick": "Tom", "duration": "2 days", "reason": "enough"});
    assert!(order(&mut mia, ban).starts_with("Banned Tom. The ban covers no address"));
    wait_until("the ban is on both", || far.admin(&["bans"]).success().contains("Tom"));
    let mut banned = Client::connect(far.address);
    banned.send(json!({"type": "hello", "protocol": 1, "token": troll.token()}));
    let why = banned.expect_error("banned");
    assert!(why.contains("until 2") && why.ends_with("enough"), "{why}");
    order(&mut mia, json!({"measure": "unban", "nick": "Tom"}));
    come_back(near, &troll, "Tom");

    far.admin(&["moderator", "remove", "Mia"]).success();
    assert!(order(&mut mia, json!({"measure": "mute", "nick": "Tom"})).contains("not a moderator"));
    let audit = far.admin(&["audit"]).success();
    for row in [
        &["admin", "add_moderator", "Mia"][..],
        &["moderator Mia", "delete_line", "Troll", "in the lobby: rude"],
        &["admin", "close_report", "Troll", "rude"],
        &["moderator Mia", " mute", "Troll", "until", "cool off"],
        &["moderator Mia", "unmute"],
        &["moderator Mia", "rename", "Troll", "Tom", "be nice"],
        &["moderator Mia", "kick", "Tom"],
        &["moderator Mia", " ban", "Tom", "enough"],
        &["moderator Mia", "unban", "Tom"],
        &["admin", "remove_moderator", "Mia"],
    ] {
        assert_has_row(&audit, row);
    }
}

/// The admin is at `near`, and the room at `far`. Returns a player who is still in it.
fn moderate_a_room(near: &HostProcess, far: &HostProcess) -> Client {
    let [mut ann, mut pest] = ["Ann", "Pest"].map(|nick| arrive(far, nick));
    let code = ann.create("relay", json!({}));
    pest.enter("join_room", &code);
    pest.expect("match_started");
    // Together these are more than one notice between hosts can hold.
    let long = Vec::from_iter((0..5).map(|number| say(&mut pest, &format!("{number}{}", "😀".repeat(499)))));
    say(&mut pest, "last");
    let mut outsider = arrive(far, "Outsider");
    assert!(request(&mut outsider, "report", json!({"room": code, "line": long[0]})).contains("no longer in"));
    assert_eq!(near.admin(&["chat", "list", "--room", &code]).success().lines().count(), 7);
    for (deleted, line) in long.iter().enumerate() {
        assert!(request(&mut ann, "report", json!({"room": code, "line": line})).contains("passed on"));
        near.admin(&["chat", "delete", &line.to_string(), "--room", &code]).success();
        assert_eq!(next_history(&mut pest).len(), 5 - deleted);
    }
    let own = say(&mut ann, "thanks");
    assert!(request(&mut ann, "report", json!({"room": code, "line": own})).contains("wait ten minutes"));
    assert_has_row(&near.admin(&["report", "list", "--limit", "1"]).success(), &["by Ann", &code]);

    near.admin(&["moderator", "add", "Ann"]).success();
    for measure in ["kick", "ban", "ban_with_address"] {
        assert!(order(&mut ann, json!({"measure": measure, "nick": "Pest"})).contains("in a rated match with Pest"));
    }
    assert_eq!(order(&mut ann, json!({"measure": "mute", "nick": "Pest"})), "Muted Pest for good.");
    near.admin(&["moderator", "remove", "Ann"]).success();

    near.admin(&["player", "rename", "Pest", "Pat"]).success();
    ann.until(|room| room["seats"][1]["nick"] == "Pat" && room["match"]["players"][1]["nick"] == "Pat");
    ann.act(json!({"type": "end"}));
    ann.expect("match_over");
    near.admin(&["player", "rename", "Pat", "Kim"]).success();
    assert_eq!(ask(&mut ann, json!({"type": "history"}))["matches"][0]["players"][1]["nick"], "Kim");
    ann
}

#[test]
fn a_host_is_moderated_and_forgets_none_of_it_in_a_crash() {
    let mut host = process("");
    host.admin(&["module", "install", &save(&host, RELAY)]).success();
    moderate_the_lobby(&host, &host);
    let ann = moderate_a_room(&host, &host);
    host.admin(&["mute", "Ann", "--reason", "quiet"]).success();
    host.restart();
    let mut back = come_back(&host, &ann, "Ann");
    assert_eq!(next_history(&mut back), ["Kim: last", "Ann: thanks"]);
    assert_eq!(request(&mut back, "chat", json!({"text": "hey"})), "you are muted: quiet");
    assert_has_row(&host.admin(&["chat", "list"]).success(), &["Tom", "again"]);
    assert_has_row(&host.admin(&["mutes"]).success(), &["Ann", "quiet", "for good"]);

    host.admin(&["announce", "Bye"]).success();
    host.admin(&["room", "close", ann.code()]).success();
    std::fs::write(host.data().join("modules/relay.wasm"), RELAY_SECOND).unwrap();
    wait_until("it is installed", || host.admin(&["audit", "--limit", "1"]).success().contains("folder"));
    host.admin(&["module", "rollback", "relay", "--dry-run"]).success();
    host.admin(&["module", "rollback", "relay"]).success();
    host.admin(&["module", "remove", "relay"]).success();
    let newest = host.admin(&["audit", "--limit", "5"]).success();
    let actions = newest.lines().skip(1).take(5).filter_map(|row| row.split_whitespace().nth(3));
    assert_eq!(Vec::from_iter(actions), ["remove", "rollback", "install", "close_room", "announce"]);
    let older = host.admin(&["audit", "--after", newest.split('"').nth(1).unwrap()]).success();
    assert!(!older.contains("announce"));
    assert_has_row(&older, &["admin", "install", "relay"]);
    assert_has_row(&older, &["host", "install", "tetris"]);
    let players = host.admin(&["player", "list", "--limit", "2", "--after", "ANN"]).success();
    assert_eq!(Vec::from_iter(players.lines().map(|row| &row[..3])), ["NIC", "Kim", "Max", "The"]);
}

#[test]
fn several_hosts_are_moderated_as_one() {
    let [near, far] = two_hosts(&SHARED.database());
    moderate_the_lobby(&near, &far);
    moderate_a_room(&near, &far);
}

#[test]
fn a_mute_and_a_ban_end_by_themselves_and_chat_can_be_turned_off() {
    let host = process("");
    let (mut ann, mut old) = (arrive(&host, "Ann"), Client::hello(host.address, "Old"));
    host.admin(&["mute", "Ann", "--for", "3s"]).success();
    ann.until(|it| it["type"] == "rights" && it["silenced"].is_null());
    say(&mut ann, "back");
    host.admin(&["ban", "Ann", "--for", "2s"]).success();
    assert_eq!(ann.expect_close()["code"], "banned");
    wait_until("the ban is over", || !host.admin(&["bans"]).success().contains("Ann"));
    let mut ann = come_back(&host, &ann, "Ann");

    host.configure("chat = false");
    host.signal("HUP");
    assert_eq!(ann.expect("rights")["silenced"], "chat is turned off on this host");
    assert_eq!(request(&mut old, "chat", json!({"text": "hey"})), "chat is turned off on this host");
    assert!(old.heard.iter().all(|message| message["type"] != "rights"));
    assert!(arrive(&host, "Bo").expect("rights")["silenced"].is_string());
}
