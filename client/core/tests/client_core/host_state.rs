use parlor_client_core::{BotMatchChoice, HostState, Milestone, Notices, Settings, Severity, Update};
use parlor_model::{Manifest, StartRule};
use parlor_protocol::GameInfo;
use serde_json::json;

use crate::wire::{CODE, HASH, Wire, error, room};

fn in_lobby() -> (Wire, HostState) {
    let mut wire = Wire::online();
    let mut host = HostState::new(&mut wire.session);
    assert_eq!(host.advance(&mut wire.session), [Update::StatusChanged, Update::Milestone(Milestone::Welcomed)]);
    assert_eq!(wire.said(), ["watch_lobby"]);
    (wire, host)
}

#[test]
fn playing_bots_makes_one_room_and_fills_as_few_seats_as_make_a_game() {
    for (start, requests) in [
        (StartRule::ByOwner, &["unwatch_lobby", "add_bot", "start"][..]),
        (StartRule::WhenFull, &["unwatch_lobby", "add_bot", "add_bot", "add_bot"]),
    ] {
        let (mut wire, mut host) = in_lobby();
        let bot_levels = vec!["Easy".into()];
        let manifest =
            Manifest { id: "any".into(), min_seats: 1, max_seats: 4, start, bot_levels, ..Manifest::default() };
        let choice = BotMatchChoice::remembered(&manifest, &Settings::default());
        host.games = vec![GameInfo { hash: HASH, size: 1, manifest }];
        (0..2).for_each(|_| host.play_bots(&mut wire.session, choice.clone()));
        assert_eq!(wire.said(), ["create_room"]);
        wire.hear(room());
        assert_eq!(host.advance(&mut wire.session), [Update::CloseScreen, Update::Milestone(Milestone::EnteredRoom)]);
        assert_eq!(wire.said(), requests);
    }
}

#[test]
fn a_full_room_is_watched_and_leaving_it_returns_to_the_lobby() {
    let (mut wire, mut host) = in_lobby();
    host.join(&mut wire.session, CODE.parse().unwrap());
    wire.hear(error("room_full", None));
    assert!(matches!(host.advance(&mut wire.session)[..], [Update::Notice(Severity::Info, _)]));
    assert_eq!(wire.said(), ["join_room", "watch_room"]);

    wire.hear(json!([room(), {"type": "left_room", "code": CODE, "reason": "it has closed"}]));
    let notice = Update::Notice(Severity::Warning, format!("You are out of room {CODE}: it has closed"));
    assert!(host.advance(&mut wire.session).ends_with(&[Update::CloseScreen, notice]));
    assert_eq!((wire.said(), host.room), (vec!["unwatch_lobby".to_owned(), "watch_lobby".to_owned()], None));
}

#[test]
fn the_notice_that_the_host_is_stopping_goes_when_it_is_back() {
    let (mut wire, mut host) = in_lobby();
    let mut notices = Notices::default();
    let mut shown = |wire: &mut Wire| {
        for update in host.advance(&mut wire.session) {
            match update {
                Update::Notice(severity, text) => notices.add(severity, &text),
                Update::Withdraw(text) => notices.dismiss(&text),
                _ => {}
            }
        }
        Vec::from_iter(notices.all().iter().map(|notice| notice.text.clone()))
    };
    wire.hear(error("not_owner", None));
    wire.hear(json!({"type": "error", "code": "unavailable", "text": "the host is stopping"}));
    wire.cut();
    assert_eq!(shown(&mut wire), ["No.", "The host is stopping."]);
    wire.welcome(None);
    assert_eq!(shown(&mut wire), ["No."]);
}
