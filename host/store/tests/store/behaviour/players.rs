//! Tokens, nicks and seats.

use std::collections::BTreeSet;

use parlor_model::{PlayerId, RoomCode};
use parlor_store::{Changes, Membership, NickHolder, Player, Retention, SignIn, SignInError};

use super::fixture::{Fixture, HELD_UNTIL, Room, finished, sign_in, token};

/// The holder of `name`'s token comes back at `now`.
pub(super) fn come_back(store: &Fixture, name: &str, nick: Option<&str>, now: u64) -> Result<Player, SignInError> {
    let nick = nick.map(|nick| nick.parse().expect("a nick"));
    let request = SignIn { token: Some(token(name)), nick, now, held_until: now + HELD_UNTIL, ..sign_in("unused") };
    store.sign_in(&request).expect("a sign-in")
}

pub(super) fn stranger_gets(store: &Fixture, nick: &str, now: u64) -> bool {
    let fresh_token = token(&format!("{nick} at {now}"));
    store.sign_in(&SignIn { now, held_until: u64::MAX, fresh_token, ..sign_in(nick) }).expect("a sign-in").is_ok()
}

fn enter(store: &Fixture, room: &mut Room, player: PlayerId, membership: Membership) {
    store.keep(room.change(0, Changes { memberships: vec![(player, membership)], ..Changes::default() }));
}

fn room_of(store: &Fixture, name: &str) -> Option<RoomCode> {
    store.player(&token(name)).expect("a look-up").expect("a player").room
}

#[test]
fn a_token_brings_back_its_player_and_nick() {
    let store = Fixture::new();
    let first = store.sign_in(&sign_in("\"Zoë\" \\ '; --")).unwrap().unwrap();
    assert!(first.new);
    let again = come_back(&store.restart(), first.nick.as_str(), None, 1);
    assert_eq!(again, Ok(Player { new: false, sign_ins: first.sign_ins + 1, ..first }));
}

#[test]
fn an_unknown_token_makes_a_new_player_under_the_fresh_one() {
    let store = Fixture::new();
    assert_eq!(come_back(&store, "forged", None, 0), Err(SignInError::NickMissing));
    let player = come_back(&store, "forged", Some("Ann"), 0).unwrap();
    assert!(player.new);
    assert_eq!(store.player(&token("forged")).unwrap(), None);
    assert_eq!(store.player(&token("unused")).unwrap().unwrap().id, player.id);
}

#[test]
fn a_nick_and_its_look_alikes_are_held_until_their_time() {
    let store = Fixture::new();
    store.new_player("Zoë");
    assert!(!stranger_gets(&store, "ZOE\u{308}", HELD_UNTIL));
    assert!(stranger_gets(&store, "zoë", HELD_UNTIL + 1));
    assert_eq!(come_back(&store, "Zoë", None, 200), Err(SignInError::NickTaken("Zoë".parse().unwrap())));
    assert!(!come_back(&store, "Zoë", Some("Zed"), 200).unwrap().new);
}

#[test]
fn coming_back_or_staying_holds_a_nick_longer() {
    let store = Fixture::new();
    store.new_player("Ann");
    let bob = store.new_player("Bob");
    come_back(&store, "Ann", None, 400).unwrap();
    store.hold_nicks(&[bob], 500).unwrap();
    for nick in ["Ann", "Bob"] {
        assert_eq!([stranger_gets(&store, nick, 500), stranger_gets(&store, nick, 501)], [false, true]);
    }
}

#[test]
fn a_new_nick_frees_the_old_one_and_a_refused_one_does_not() {
    let store = Fixture::new();
    store.new_player("Ann");
    store.new_player("Bob");
    assert!(come_back(&store, "Ann", Some("bob"), 0).is_err());
    assert_eq!(come_back(&store, "Ann", Some("ANN"), 0).unwrap().nick.as_str(), "ANN");
    assert!(!stranger_gets(&store, "Ann", 0));
    come_back(&store, "Ann", Some("Anne"), 0).unwrap();
    assert!(stranger_gets(&store, "Ann", 0));
}

#[test]
fn a_seated_player_keeps_their_nick_until_the_room_closes() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let ann = store.new_player("Ann");
    enter(&store, &mut room, ann, Membership::Seated);
    let back = come_back(&store, "Ann", Some("Other"), 0).unwrap();
    assert_eq!((back.nick.as_str(), back.room), ("Ann", Some(room.code)));
    assert!(!stranger_gets(&store, "Ann", 999));
    store.keep(room.close());
    store.found(1);
    assert_eq!(room_of(&store, "Ann"), None);
    assert!(stranger_gets(&store, "Ann", 999));
}

#[test]
fn a_player_is_in_the_last_room_that_they_entered() {
    let store = Fixture::new();
    let mut first = store.found(1);
    let mut second = store.found(2);
    let ann = store.new_player("Ann");
    enter(&store, &mut first, ann, Membership::Seated);
    enter(&store, &mut second, ann, Membership::Watching);
    enter(&store, &mut first, ann, Membership::Gone);
    assert_eq!(room_of(&store, "Ann"), Some(second.code));
    assert!(stranger_gets(&store, "Ann", 999), "watching holds no nick");
    enter(&store, &mut second, ann, Membership::Gone);
    assert_eq!(room_of(&store, "Ann"), None);
}

#[test]
fn only_players_who_left_no_trace_are_pruned() {
    let store = Fixture::new();
    let names = ["Seated", "Recent", "Played", "Rated", "Also rated", "Traceless"];
    let [seated, recent, played, rated, also_rated, traceless] = names.map(|name| store.new_player(name));
    let mut room = store.found(1);
    enter(&store, &mut room, seated, Membership::Seated);
    store.hold_nicks(&[recent], 500).unwrap();
    let mut old = finished(1, &[rated, also_rated]);
    old.record.rated = true;
    store.play(&mut room, old);
    store.play(&mut room, finished(600, &[played]));

    store.prune(&Retention { not_before: 500, max_bytes: u64::MAX }).unwrap();
    store.forget_players(500, &BTreeSet::new()).unwrap();
    let kept = names.map(|name| store.player(&token(name)).unwrap().is_some());
    assert_eq!(kept, [true, true, true, true, true, false]);
    assert_ne!(store.new_player("Traceless"), traceless, "an id is never used again");
}

#[test]
fn a_player_who_came_back_or_entered_a_room_is_kept_thirty_days_longer() {
    let store = Fixture::new();
    let names = ["Returned", "Renamed", "Left a match", "Spared", "Said hello"];
    let [_, _, left, spared, _] = names.map(|name| store.new_player(name));
    come_back(&store, "Returned", None, 0).unwrap();
    come_back(&store, "Renamed", Some("Other"), 0).unwrap();
    let mut room = store.found(1);
    enter(&store, &mut room, left, Membership::Seated);
    enter(&store, &mut room, left, Membership::Gone);
    let kept_at = |before| {
        store.forget_players(before, &BTreeSet::from([spared])).unwrap();
        names.map(|name| store.player(&token(name)).unwrap().is_some())
    };
    assert_eq!(kept_at(HELD_UNTIL), [true; 5]);
    assert_eq!(kept_at(HELD_UNTIL + 1), [true, true, true, true, false]);
    assert_eq!(kept_at(HELD_UNTIL + 30 * 86_400), [true, true, true, true, false]);
    assert_eq!(kept_at(HELD_UNTIL + 30 * 86_400 + 1), [false, false, false, true, false]);
}

#[test]
fn a_newcomer_whose_client_names_its_device_is_kept_thirty_days_longer() {
    let store = Fixture::new();
    let mut request = sign_in("Ann");
    request.device_name = Some("Firefox on Android".into());
    store.sign_in(&request).unwrap().unwrap();
    for (before, is_kept) in [(HELD_UNTIL + 30 * 86_400, true), (HELD_UNTIL + 30 * 86_400 + 1, false)] {
        store.forget_players(before, &BTreeSet::new()).unwrap();
        assert_eq!(store.player(&token("Ann")).unwrap().is_some(), is_kept);
    }
}

#[test]
fn a_connection_releases_no_nick_that_a_later_one_holds() {
    let store = Fixture::new();
    let [ann, bob] = ["Ann", "Bob"].map(|nick| store.sign_in(&sign_in(nick)).unwrap().unwrap());
    come_back(&store, "Ann", None, 10).unwrap();
    for player in [ann, bob] {
        store.release_nick(player.id, player.sign_ins, 20).unwrap();
    }
    assert_eq!([stranger_gets(&store, "Ann", 20), stranger_gets(&store, "Bob", 20)], [false, true]);
}

#[test]
fn a_nick_leads_to_its_holder_and_their_seat() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let ann = store.new_player("Ann");
    let holder = |nick: &str| store.nick_holder(&nick.parse().unwrap()).unwrap();
    for (membership, seat) in [(Membership::Seated, Some(room.code)), (Membership::Watching, None)] {
        enter(&store, &mut room, ann, membership);
        assert_eq!(holder("ANN"), Some(NickHolder { id: ann, nick: "Ann".parse().unwrap(), seat }));
    }
    assert_eq!(holder("Bob"), None);
}
