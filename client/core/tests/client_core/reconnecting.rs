use parlor_client_core::{Ending, Event, Status};
use parlor_model::limits;
use parlor_protocol::{ClientMessage, HostMessage};
use serde_json::json;

use crate::wire::{CODE, HASH, MATCH, Wire, error, game, room};

#[test]
fn a_host_that_was_never_reached_is_named() {
    let mut wire = Wire::dialling("example.org", 1);
    wire.wait(limits::SILENCE_MILLIS);
    let Status::Ended(ending) = wire.session.status() else { panic!("still trying") };
    assert_eq!(ending.to_string(), "cannot reach example.org:7420: the host does not answer");
}

#[test]
fn silence_is_noticed_within_the_limit() {
    let mut wire = Wire::online();
    wire.wait(limits::SILENCE_MILLIS - 1);
    assert_eq!(*wire.session.status(), Status::Online);
    wire.wait(1);
    assert!(matches!(wire.session.status(), Status::Reconnecting { .. }));
}

#[test]
fn retries_back_off_to_a_cap_and_differ_between_clients() {
    let waits = |seed| {
        let mut wire = Wire::dialling("example.org", seed);
        wire.welcome(None);
        (0..12).for_each(|_| wire.cut());
        wire.dialled.windows(2).map(|pair| pair[1].0 - pair[0].0).collect::<Vec<_>>()
    };
    assert!(waits(1)[0] <= 200);
    assert!(waits(1)[5..].iter().all(|wait| (2000..=4000).contains(wait)));
    assert_ne!(waits(1), waits(2));
}

#[test]
fn a_returning_client_resumes_and_resends_what_was_not_acknowledged() {
    let mut wire = Wire::playing();
    wire.session.module_ready(HASH);
    wire.act("a");
    wire.act("b");
    wire.hear(json!([game(Some(1), 1, "one"), {"type": "ack", "seq": 1}]));
    wire.cut();
    wire.act("c");
    wire.welcome(Some(CODE));
    let sent = wire.sent();
    assert_eq!((&sent[0]["token"], &sent[0]["loads"]), (&json!("secret"), &json!(true)));
    assert_eq!(sent[1], json!({"type": "resume", "after": 1, "match": MATCH, "hash": HASH}));
    assert_eq!(sent[2], json!({"type": "loaded", "hash": HASH}));
    assert_eq!(sent[3], json!({"type": "act", "seq": 2, "at": 0, "action": {"type": "b"}, "match": MATCH}));
    assert_eq!((sent.len(), &sent[4]["seq"]), (5, &json!(3)));
    assert_eq!(wire.session.wanted_screen(), None);
}

#[test]
fn a_long_backlog_is_resent_in_frames_that_the_host_accepts() {
    let mut wire = Wire::playing();
    wire.cut();
    (0..100).for_each(|_| wire.act(&"x".repeat(2000)));
    wire.welcome(Some(CODE));
    assert_eq!(wire.said().iter().filter(|said| said.starts_with("act")).count(), 100);
    assert!(wire.longest_frame <= limits::FRAME_BYTES);
}

#[test]
fn a_client_that_is_sent_away_stays_away() {
    for code in ["replaced", "kicked", "banned"] {
        let mut wire = Wire::playing();
        wire.hear(error(code, None));
        wire.session.socket_lost(wire.now(), "closed".into());
        wire.wait(20_000);
        assert!(matches!(wire.session.status(), Status::Ended(Ending::Refused(_))), "{code}");
        assert_eq!(wire.dialled.len(), 1, "{code}");
    }
}

#[test]
fn a_busy_host_is_tried_again_but_a_taken_nick_is_not() {
    let mut wire = Wire::online();
    wire.cut();
    wire.session.socket_opened(wire.now());
    wire.hear(error("unavailable", None));
    wire.redial();
    wire.session.socket_opened(wire.now());
    wire.hear(error("nick_taken", None));
    assert!(matches!(wire.session.status(), Status::Ended(Ending::Refused(_))));
}

#[test]
fn a_lost_seat_is_reported_and_a_spectator_watches_again() {
    let mut wire = Wire::playing();
    wire.cut();
    wire.welcome(None);
    assert!(matches!(wire.events().pop(), Some(Event::Message(HostMessage::LeftRoom { reason: Some(_), .. }))));
    assert_eq!(wire.session.room(), None);

    let mut watched = room();
    watched["seat"].take();
    wire.hear(watched);
    wire.session.send(ClientMessage::WatchLobby);
    wire.sent();
    wire.cut();
    wire.welcome(None);
    assert_eq!(wire.said(), ["hello", "watch_lobby", "watch_room"]);
}

#[test]
fn a_spectator_who_wakes_leaves_the_room_of_their_other_device_alone() {
    let mut wire = Wire::online();
    let mut watched = room();
    watched["seat"].take();
    wire.hear(watched);
    wire.cut();
    wire.session.socket_opened(wire.now());
    wire.hear(json!({
        "type": "welcome", "token": "secret", "nick": "Ann", "games": [], "room": null, "name": "Test",
        "clock": {"time": wire.time, "epoch": 1, "running": true}, "elsewhere": true,
    }));
    assert_eq!(wire.said(), ["hello"]);
}

#[test]
fn a_room_whose_answer_was_lost_is_made_once() {
    for (named, expected) in [(Some(CODE), "resume"), (None, "quick_match")] {
        let mut wire = Wire::online();
        wire.session.send(ClientMessage::QuickMatch { game: "any".into() });
        wire.sent();
        wire.cut();
        wire.welcome(named);
        assert_eq!(wire.said(), ["hello", expected]);
    }
}

#[test]
fn a_device_that_wakes_gives_a_dead_socket_up_sooner_and_dials_at_once() {
    let mut wire = Wire::online();
    wire.session.check_connection(wire.now());
    wire.wait(2999);
    assert_eq!(*wire.session.status(), Status::Online);
    wire.wait(1);
    assert!(matches!(wire.session.status(), Status::Reconnecting { .. }));

    let dials = wire.dialled.len();
    wire.session.check_connection(wire.now());
    wire.wait(1);
    assert_eq!(wire.dialled.len(), dials + 1);
}

#[test]
fn a_socket_that_answers_after_a_wake_gets_the_usual_patience_again() {
    let mut wire = Wire::online();
    wire.session.check_connection(wire.now());
    wire.hear(json!({"type": "announcement", "text": "still here"}));
    wire.wait(limits::SILENCE_MILLIS - 1);
    assert_eq!(*wire.session.status(), Status::Online);
}
