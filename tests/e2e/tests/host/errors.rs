//! What a client or an admin is told of a mistake.

use parlor_test_modules::{HOSTILE, RELAY};
use parlor_test_support::{Client, Ran, Served};
use serde_json::json;

use crate::{pair, process};

#[test]
fn each_mistake_gets_a_coded_error_and_everything_goes_on() {
    let host = Served::start(&[RELAY]);
    let mut owner = host.hello("Zoë");
    let code = owner.create("relay", json!({}));
    let mut guest = Client::connect(host.address);
    for (frame, error) in [
        (r#"{"type":"start"}"#, "hello_first"),
        (r#"{"type":"hello","protocol":2,"nick":"x"}"#, "unsupported_protocol"),
        (r#"{"type":"hello","protocol":1}"#, "bad_nick"),
        (r#"{"type":"hello","protocol":1,"nick":"a\nb"}"#, "bad_nick"),
        (r#"{"type":"hello","protocol":1,"nick":" ZOE\u0308 "}"#, "nick_taken"),
    ] {
        guest.send_frame(frame);
        guest.expect_error(error);
    }
    let mut guest = guest.greet(json!({"nick": "Guest", "token": "from another host", "later": true}));
    for (frame, error) in [
        (r#"{"type":"start"}"#, "not_in_room"),
        (r#"{"type":"join_room","code":"AAAAAA"}"#, "no_such_room"),
        (r#"{"type":"create_room","game":"snooker"}"#, "unknown_game"),
        (r#"{"type":"create_room","game":"relay","options":{"size":1}}"#, "bad_options"),
    ] {
        guest.send_frame(frame);
        guest.expect_error(error);
    }
    for (frame, error) in [
        ("not JSON", "bad_message"),
        (r#"{"type":"dance"}"#, "bad_message"),
        (r#"{"type":"act","seq":1,"action":{"type":"wave"}}"#, "no_match"),
        (r#"{"type":"start"}"#, "too_few_players"),
        (r#"{"type":"add_bot"}"#, "no_bot"),
    ] {
        owner.send_frame(frame);
        owner.expect_error(error);
    }
    owner.send_frame(vec![1_u8, 2]);
    owner.expect_error("bad_message");

    guest.enter("join_room", &code);
    guest.send(json!({"type": "add_bot"}));
    guest.expect_error("not_owner");
    owner.expect("match_started");
    owner.act(json!({"type": "wave"}));
    assert_eq!(guest.expect_game("relayed")["count"], 1);
}

#[test]
fn a_refused_action_uses_its_number_and_a_gap_does_not() {
    let host = Served::start(&[HOSTILE]);
    let [mut player, _other] = pair(host.address, "hostile", json!({}), true);
    player.act(json!({"type": "juggle"}));
    assert_eq!(player.until(|message| message["code"] == "refused")["seq"], 1);
    player.settle();
    player.send(json!({"type": "act", "seq": 3, "action": {"type": "say"}}));
    assert!(player.expect_error("out_of_order").contains("number 2"));
    player.send(json!({"type": "act", "seq": 2, "action": {}}));
    assert_eq!(player.until(|message| message["code"] == "bad_message")["seq"], 2);
    player.act(json!({"type": "say"}));
    let said = player.until(|message| message["message"]["type"] == "say");
    assert_eq!((&said["seq"], &said["message"]["count"]), (&json!(2), &json!(1)));
}

#[test]
fn a_port_or_a_folder_in_use_and_an_unreachable_host_are_named() {
    let mut host = process("");
    let address = host.address.to_string();
    let port = Ran::of(&mut host.command(&["serve", "--listen", &address, "--data", "other"])).failure();
    assert!(port.contains(&address) && port.contains("the port is in use"), "{port}");
    let folder = Ran::of(&mut host.command(&["serve", "--listen", "127.0.0.1:0", "--data", "data"])).failure();
    assert!(folder.contains("in use by another Parlor host"), "{folder}");
    Client::hello(host.address, "Still served");

    // Bound and not listening, so that no other test can have the port.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    host.address = closed.local_addr().unwrap();
    assert!(host.admin(&["module", "list"]).failure().contains("cannot reach the host at 127.0.0.1"));
    let watch = Ran::of(&mut host.command(&["watch", "AAAAAA", "--server", &host.address.to_string()])).failure();
    assert!(watch.contains("cannot reach 127.0.0.1"), "{watch}");
}

#[test]
fn a_hello_of_a_later_protocol_is_told_what_to_upgrade_whatever_its_fields() {
    let host = Served::start(&[]);
    let mut later = Client::connect(host.address);
    later.send(json!({"type": "hello", "protocol": 2, "nick": {"given": "Ann"}}));
    assert!(later.expect_error("unsupported_protocol").contains("upgrade the host"));
}
