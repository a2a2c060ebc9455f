//! A deployment of several hosts.

use parlor_client_core::{Ending, Event, Hello, Status};
use parlor_protocol::{Challenge, ClientMessage, Token};
use serde_json::json;

use crate::wire::{CODE, Wire, room};

const OTHER: &str = "ws://other.example:9/ws";
const THIRD: &str = "ws://third.example:9/ws";

/// Opens the socket, and answers the challenge as the host at `url` would.
fn prove(wire: &mut Wire, url: &str) {
    wire.session.socket_opened(wire.now());
    let [challenge] = &wire.sent()[..] else { panic!("only a challenge is sent") };
    assert!(!challenge.to_string().contains("secret"));
    let challenge: Challenge = serde_json::from_value(challenge.clone()).expect("a challenge");
    wire.hear(json!({"type": "proof", "proof": challenge.proof(&Token("secret".into()).hash(), url)}));
}

fn dialled(wire: &Wire) -> Vec<&str> {
    wire.dialled.iter().filter_map(|(_, address)| address.split('.').next()).collect()
}

#[test]
fn a_moved_room_is_followed_at_once_and_unnoticed_and_the_first_address_is_the_fallback() {
    let mut wire = Wire::online();
    wire.events();
    wire.session.send(ClientMessage::JoinRoom { code: CODE.parse().unwrap() });
    assert_eq!(wire.said(), ["join_room"]);
    wire.hear(json!({"type": "moved", "url": OTHER}));
    prove(&mut wire, OTHER);
    wire.welcome(None);
    assert_eq!((wire.said(), wire.time), (vec!["hello".to_owned(), "join_room".to_owned()], 0));
    assert!(!wire.events().iter().any(|event| matches!(event, Event::Status(_))));
    wire.cut();
    wire.cut();
    assert_eq!(dialled(&wire), ["example", "other", "other", "example"]);
}

#[test]
fn the_token_is_not_taken_from_an_encrypted_connection_to_a_plain_one() {
    let mut wire = Wire::dialling("wss://example.org", 1);
    wire.welcome(None);
    wire.hear(json!({"type": "hosts", "hosts": [OTHER]}));
    (0..3).for_each(|_| wire.cut());
    wire.welcome(None);
    wire.hear(json!({"type": "moved", "url": OTHER}));
    wire.wait(5000);
    assert_eq!(dialled(&wire), ["https://example"; 4]);
}

#[test]
fn when_its_host_dies_it_tries_the_others_and_shows_its_token_only_to_one_that_proves_itself() {
    let mut wire = Wire::playing();
    wire.hear(json!({"type": "hosts", "hosts": ["ws://example.org:7420/ws", OTHER, THIRD]}));
    wire.cut();
    wire.cut();
    // A stranger has the second address, and passes the challenge on to the third.
    prove(&mut wire, THIRD);
    assert!(wire.said().is_empty());
    assert_eq!(wire.session.address().to_string(), "example.org:7420");
    prove(&mut wire, THIRD);
    assert_eq!(wire.sent()[0]["token"], "secret");
    assert_eq!(dialled(&wire), ["example", "example", "other", "third"]);
}

#[test]
fn a_new_session_tries_each_remembered_host_once() {
    let hello = Hello { token: Some(Token("secret".into())), hosts: vec![OTHER.into()], ..Hello::default() };
    let mut wire = Wire::with_hello("example.org", hello, 1);
    wire.cut();
    wire.session.socket_lost(wire.now(), "cut".into());
    assert!(matches!(wire.session.status(), Status::Ended(Ending::Unreachable { .. })));
    assert_eq!(dialled(&wire), ["example", "other"]);
}

#[test]
fn hosts_that_send_a_client_in_circles_do_not_make_it_spin() {
    let mut wire = Wire::online();
    for _ in 0..10 {
        let before = wire.dialled.len();
        wire.hear(json!({"type": "moved", "url": "ws://example.org:7420/ws"}));
        if wire.dialled.len() == before {
            wire.redial();
        }
        wire.welcome(None);
    }
    assert!(wire.time > 5000);
}

#[test]
fn a_screen_is_not_shown_another_hosts_clock_before_the_match_is_described_by_it() {
    let mut wire = Wire::playing();
    wire.wait(100);
    let before = wire.feed().now;
    wire.cut();
    wire.session.socket_opened(wire.now());
    wire.hear(json!({
        "type": "welcome", "token": "secret", "nick": "Ann", "games": [], "room": CODE, "name": "Test",
        "clock": {"time": 9_000_000, "epoch": 2, "running": true},
    }));
    assert_eq!(wire.feed().now, before);
    let mut described = room();
    described["match"]["origin"] = json!(9_000_000 - 150);
    wire.hear(described);
    assert_eq!(wire.feed().now.0, 150);
}

#[test]
fn a_token_from_another_address_goes_only_to_a_host_that_proves_this_one() {
    let token = Token::new("friend", "secret");
    for (proved, is_shown) in [
        (Some("ws://laptop:7420/ws"), true),
        (Some("ws://192.168.1.30:7420/ws"), true),
        // A stranger has passed the challenge on to the host at its real address.
        (Some("ws://192.168.1.20:7420/ws"), false),
        (None, false),
    ] {
        let tokens_from_elsewhere = vec![Token::new("other", "secret"), token.clone()];
        let mut wire = Wire::with_hello("laptop", Hello { tokens_from_elsewhere, ..Hello::default() }, 1);
        wire.session.meet("friend", "192.168.1.30:7420".parse().ok());
        wire.session.socket_opened(wire.now());
        let challenge: Challenge = serde_json::from_value(wire.sent().remove(0)).unwrap();
        wire.hear(proved.map_or(crate::wire::error("unknown_token", None), |url| {
            json!({"type": "proof", "proof": "for a public URL", "others": [challenge.proof(&token.hash(), url)]})
        }));
        let hello = wire.sent().remove(0);
        assert_eq!((&hello["type"], hello["token"].as_str()), (&json!("hello"), is_shown.then_some("friend.secret")));
        assert_eq!(wire.session.withheld_token().is_none(), is_shown);
    }
}
