//! Leaving a room and coming back to a seat, while the host is down.

use parlor_client_core::{Event, KnownHosts, Settings, Status};
use parlor_model::limits;
use parlor_protocol::{ClientMessage, HostMessage};
use serde_json::json;

use crate::wire::{CODE, Wire, room};

const ADDRESS: &str = "example.org:7420";

fn has_left(wire: &mut Wire) -> bool {
    wire.events().iter().any(|event| matches!(event, Event::Message(HostMessage::LeftRoom { reason: None, .. })))
}

/// The session of the next start.
fn restart(wire: &Wire) -> Wire {
    let mut settings = Settings { last_host: Some(ADDRESS.into()), ..Settings::default() };
    settings.note_session(ADDRESS, &wire.session);
    let nick = "Ann".parse().expect("a nick");
    let hello = KnownHosts::default().hello(&settings, &nick, ADDRESS, &ADDRESS.parse().expect("an address"));
    Wire::with_hello(ADDRESS, hello, 1)
}

#[test]
fn a_room_is_left_at_once_while_the_host_is_down_and_the_host_hears_when_it_is_back() {
    let mut wire = Wire::playing();
    wire.cut();
    wire.session.send(ClientMessage::Chat { text: "for the room alone".into() });
    wire.session.send(ClientMessage::LeaveRoom);
    assert!(wire.sent().is_empty() && has_left(&mut wire));

    wire.welcome(Some(CODE));
    wire.hear(room());
    assert_eq!(wire.said(), ["hello", "leave_room"]);
    assert_eq!(wire.session.room(), None);

    wire.hear(json!([{"type": "left_room", "code": CODE}, room()]));
    assert!(wire.session.room().is_some() && wire.session.unconfirmed_leave().is_none());
}

#[test]
fn a_host_that_is_frozen_holds_the_player_for_a_second_and_is_told_again() {
    let mut wire = Wire::playing();
    wire.session.send(ClientMessage::LeaveRoom);
    assert_eq!(wire.said(), ["leave_room"]);
    wire.wait(999);
    assert!(!has_left(&mut wire));
    wire.wait(1);
    assert!(has_left(&mut wire));

    wire.redial();
    wire.welcome(Some(CODE));
    assert_eq!(wire.said(), ["hello", "leave_room"]);
}

#[test]
fn leaving_outlasts_the_client_and_touches_no_other_room() {
    let mut wire = Wire::playing();
    wire.cut();
    wire.session.send(ClientMessage::LeaveRoom);
    wire.sent();
    for (named, said) in
        [(Some(CODE), &["hello", "leave_room"][..]), (Some("XYZ789"), &["hello", "resume"]), (None, &["hello"])]
    {
        let mut next = restart(&wire);
        next.welcome(named);
        assert_eq!(next.said(), said);
    }
}

#[test]
fn a_start_keeps_trying_a_host_only_for_a_seat() {
    let mut seated = restart(&Wire::playing());
    seated.wait(10 * limits::SILENCE_MILLIS);
    assert_eq!(*seated.session.status(), Status::Connecting);
    seated.redial();
    seated.welcome(Some(CODE));
    assert_eq!(seated.said(), ["hello", "resume"]);

    let mut idle = restart(&Wire::online());
    idle.wait(limits::SILENCE_MILLIS);
    assert!(matches!(idle.session.status(), Status::Ended(_)));
}
