//! A seat in a correspondence room: stepping out, coming back, and moves that must not be lost.

use parlor_client_core::words::Verdict;
use parlor_client_core::{HostState, KnownHosts, MatchControl, Milestone, Settings, Severity, Update, badges};
use parlor_model::{HostTime, Presence};
use parlor_protocol::ClientMessage;
use serde_json::{Value, json};

use crate::wire::{CODE, MATCH, Wire, error, room};

pub(crate) const OTHER: &str = "XYZ789";
pub(crate) const DAY: u64 = 86_400_000;

/// Ann has seat 0, and Bo, who is away, seat 1.
pub(crate) fn days_room(awaited: u8) -> Value {
    let players = json!([
        {"seat": 0, "nick": "Ann", "bot": false, "presence": "here", "wants_rematch": false},
        {"seat": 1, "nick": "Bo", "bot": false, "presence": "away", "wants_rematch": false},
    ]);
    let mut room = room();
    room["days_per_move"] = json!(3);
    room["deadline"] = json!(3 * DAY);
    room["seats"] = players.clone();
    room["match"]["players"] = players;
    room["match"]["awaiting"] = json!([awaited]);
    room
}

pub(crate) fn reset(seq: u64) -> Value {
    json!({"type": "reset", "n": 0, "seq": seq})
}

fn seated() -> (Wire, HostState) {
    let mut wire = Wire::online();
    let mut host = HostState::new(&mut wire.session);
    wire.hear(json!([days_room(0), reset(0)]));
    host.advance(&mut wire.session);
    wire.open();
    wire.sent();
    (wire, host)
}

fn join(code: &str) -> ClientMessage {
    ClientMessage::JoinRoom { code: code.parse().expect("it is valid") }
}

#[test]
fn nobody_goes_from_a_match_before_their_move_is_acknowledged() {
    for (way_out, said) in [(ClientMessage::StepOut, "step_out"), (join(OTHER), "join_room")] {
        let (mut wire, host) = seated();
        wire.act("go");
        wire.session.send(way_out);
        assert_eq!(wire.said(), ["act 1 go"]);
        assert_eq!(host.onward(&wire.session), None);
        assert_eq!(host.turn_status(&wire.session, HostTime(0)).unwrap().text.title, "Sending your move…");
        wire.hear(json!({"type": "ack", "seq": 1}));
        assert_eq!(wire.said(), [said]);
    }
}

#[test]
fn after_a_dropped_connection_the_room_is_joined_again_and_a_move_counts_once() {
    for (stored, said) in [(0, &["act 1 go", "chat"][..]), (1, &["chat", "step_out"])] {
        let (mut wire, mut host) = seated();
        wire.act("go");
        wire.cut();
        wire.session.send(ClientMessage::Chat { text: "for the room alone".into() });
        wire.session.send(ClientMessage::StepOut);
        wire.welcome(None);
        assert_eq!(wire.said(), ["hello", "join_room"]);

        // The room has gone to another host meanwhile, which is busy at first.
        wire.hear(json!({"type": "moved", "url": "ws://example.org:7420/ws"}));
        wire.welcome(None);
        wire.hear(error("unavailable", None));
        wire.wait(250);
        assert_eq!(wire.said(), ["hello", "join_room", "join_room"]);
        wire.hear(json!([days_room(stored), reset(stored.into())]));
        assert_eq!(wire.said(), said);
        assert!(!host.advance(&mut wire.session).contains(&Update::CloseScreen));
    }
}

#[test]
fn a_move_that_was_not_acknowledged_outlasts_the_client() {
    const ADDRESS: &str = "example.org:7420";
    let (mut wire, _) = seated();
    wire.act("go");
    let mut settings = Settings::default();
    settings.note_session(ADDRESS, &wire.session);
    let hello = KnownHosts::default().hello(&settings, &"Ann".parse().unwrap(), ADDRESS, &ADDRESS.parse().unwrap());
    let mut rematch = days_room(0);
    rematch["match"]["id"] = json!("0909090909090909");
    for (answer, is_sent) in
        [([days_room(0), reset(0)], true), ([days_room(1), reset(1)], false), ([rematch, reset(0)], false)]
    {
        let mut next = Wire::with_hello(ADDRESS, hello.clone(), 1);
        next.session.send(join(OTHER));
        next.welcome(None);
        assert_eq!(next.sent()[1..], [json!({"type": "join_room", "code": CODE})]);
        next.hear(json!(answer));
        if is_sent {
            assert_eq!(
                next.sent(),
                [json!({"type": "act", "seq": 1, "at": 0, "action": {"type": "go"}, "match": MATCH})]
            );
            next.hear(json!({"type": "ack", "seq": 1}));
        }
        assert_eq!(next.sent(), [json!({"type": "join_room", "code": OTHER})]);
        settings.note_session(ADDRESS, &next.session);
        assert!(settings.unsent_moves.is_empty());
    }
}

#[test]
fn stepping_out_needs_no_host_but_giving_the_seat_up_waits_for_it() {
    let (mut wire, mut host) = seated();
    wire.cut();
    wire.session.send(ClientMessage::StepOut);
    wire.sent();
    assert!(host.advance(&mut wire.session).contains(&Update::Milestone(Milestone::SteppedOut)));
    wire.welcome(None);
    assert_eq!(wire.said(), ["hello", "watch_lobby"]);

    let (mut wire, _) = seated();
    wire.cut();
    wire.session.send(ClientMessage::LeaveRoom);
    wire.welcome(None);
    wire.hear(json!([days_room(0), reset(0)]));
    assert_eq!(wire.said(), ["hello", "join_room", "leave_room"]);
}

#[test]
fn a_room_that_another_device_has_taken_or_that_is_gone_is_not_asked_for_again() {
    let taken = json!({"type": "left_room", "code": CODE, "reason": "no"});
    for news in [taken, error("no_such_room", None)] {
        let (mut wire, mut host) = seated();
        wire.cut();
        wire.welcome(None);
        wire.hear(news);
        let updates = host.advance(&mut wire.session);
        assert!(updates.contains(&Update::Milestone(Milestone::SteppedOut)));
        assert!(matches!(updates.last(), Some(Update::Notice(_, text)) if text.ends_with(": no")));
        wire.cut();
        wire.welcome(None);
        assert_eq!(wire.said(), ["hello", "watch_lobby"]);
    }
}

#[test]
fn a_client_that_nobody_looks_at_does_not_take_its_room_back_until_they_do() {
    let (mut wire, _) = seated();
    wire.cut();
    wire.session.send(ClientMessage::Looking { looking: false });
    wire.welcome(None);
    assert_eq!(wire.said(), ["hello", "looking"]);
    wire.session.send(ClientMessage::Looking { looking: true });
    assert_eq!(wire.said(), ["looking", "join_room"]);
}

#[test]
fn coming_back_shows_who_has_moved_and_what_was_said_and_nobody_is_away() {
    let (mut wire, mut host) = seated();
    let lines = ["old", "new", "newer"].map(|text| json!({"room": CODE, "nick": "Bo", "text": text}));
    wire.hear(json!([
        {"type": "chat_history", "room": CODE, "lines": lines},
        {"type": "while_away", "moves": [0, 1], "lines": 2},
    ]));
    host.advance(&mut wire.session);
    let status = host.turn_status(&wire.session, HostTime(2 * DAY + DAY / 2)).unwrap();
    assert_eq!([status.text.title, status.text.detail], ["Your move", "Bo moved"]);
    assert_eq!(status.time_left, Some(badges::Tone::Warning.badge("12 h left")));
    assert_eq!((host.unread_lines(&Settings::default()), host.chat.entries().len()), (2, 3));
    assert!(host.players().unwrap().iter().all(|player| player.presence == Presence::Here));
    assert!(host.is_playing() && !host.is_playing_live());

    let mut alone = days_room(1);
    alone["match"]["alone"] = json!(true);
    wire.hear(alone);
    host.advance(&mut wire.session);
    let status = host.turn_status(&wire.session, HostTime(0)).unwrap();
    assert_eq!([status.text.title, status.text.detail], ["Waiting for Bo", "3 days a move"]);
    let current = host.room.unwrap().current.unwrap();
    assert_eq!(MatchControl::available(&current, true, HostTime(0)), [MatchControl::Resign]);
}

#[test]
fn coming_back_to_a_finished_match_shows_its_result_unless_the_terms_have_changed() {
    for (options, on_stage) in [(json!({}), Some(MATCH)), (json!({"size": 9}), None)] {
        let mut wire = Wire::online();
        let mut host = HostState::new(&mut wire.session);
        let mut finished = days_room(0);
        finished["state"] = json!("waiting");
        finished["options"] = options;
        finished["match"]["outcome"] = json!({"ranking": [[1], [0]]});
        finished["match"]["duration"] = json!(9 * DAY);
        wire.hear(finished);
        host.advance(&mut wire.session);
        let current = host.room.as_ref().unwrap().current.as_ref().unwrap();
        assert_eq!(Verdict::of_match(current).unwrap().length(), "9 days");
        assert_eq!(host.on_stage, on_stage);
    }
}

#[test]
fn lines_that_were_left_unread_are_still_unread_after_stepping_out() {
    let line = |id: u64| json!({"type": "chat", "id": id, "room": CODE, "nick": "Bo", "text": id.to_string()});
    let back = |missed: u32| {
        let history = json!({"type": "chat_history", "room": CODE, "lines": [line(1), line(2), line(3)]});
        json!([days_room(0), history, {"type": "while_away", "moves": [], "lines": missed}])
    };
    let mut other = days_room(0);
    other["code"] = json!(OTHER);
    for way_out in [json!({"type": "left_room", "code": CODE, "reason": null}), other] {
        let (mut wire, mut host) = seated();
        let mut unread_after = |frames: &[&Value]| {
            frames.iter().for_each(|&frame| wire.hear(frame.clone()));
            host.advance(&mut wire.session);
            let unread = host.chat.unread().count();
            host.chat.mark_read();
            unread
        };
        assert_eq!(unread_after(&[&line(1)]), 1);
        assert_eq!(unread_after(&[&line(2), &way_out, &back(1)]), 2);
        assert_eq!(unread_after(&[&way_out, &back(0)]), 0);
    }
}

#[test]
fn a_takeover_by_another_device_is_told_as_that() {
    for reason in ["you are in this room on another device now", "you went to another room on another device"] {
        let (mut wire, mut host) = seated();
        wire.hear(json!({"type": "left_room", "code": CODE, "reason": reason}));
        let told = Update::Notice(Severity::Info, "Another of your devices has taken over from this one".into());
        assert_eq!(host.advance(&mut wire.session).last(), Some(&told));
    }
}
