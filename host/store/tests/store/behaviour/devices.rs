//! Several devices of one player, the codes that add one, and the nicks that stay theirs.

use std::collections::BTreeSet;

use parlor_model::{DeviceId, PlayerId, limits};
use parlor_store::{Changes, CodeKind, DeviceError, HeldSeat, Membership, Player, SignIn, SignInError};

use super::fixture::{Fixture, add_device, finished, sign_in, summary, token};
use super::players::{come_back, stranger_gets};

fn first_device(store: &Fixture, nick: &str) -> Player {
    store.sign_in(&sign_in(nick)).expect("a sign-in").expect("a free nick")
}

fn put(store: &Fixture, player: PlayerId, code: &str, kind: CodeKind) -> Result<(), DeviceError> {
    store.put_code(player, &token(code), kind).expect("an answer")
}

/// The new device's token is that of `name`, which is also the nick that it brings.
fn link(store: &Fixture, code: &str, name: &str, now: u64) -> Result<Player, SignInError> {
    store.link_device(&token(code), &SignIn { now, held_until: now + 1, ..sign_in(name) }).expect("an answer")
}

fn ids(store: &Fixture, player: PlayerId) -> Vec<DeviceId> {
    store.devices(player).expect("a list").devices.iter().map(|device| device.id).collect()
}

#[test]
fn a_link_code_is_good_once_until_its_time_and_until_the_next() {
    let store = Fixture::new();
    let ann = first_device(&store, "Ann");
    for code in ["replaced", "good"] {
        put(&store, ann.id, code, CodeKind::Link { asker: ann.device, expires_at: 50 }).unwrap();
    }
    for (code, now) in [("replaced", 0), ("wrong", 0), ("good", 51)] {
        assert_eq!(link(&store, code, "Phone", now), Err(SignInError::BadCode));
    }
    let phone = link(&store, "good", "Phone", 50).unwrap();
    assert_eq!((phone.id, &phone.nick, phone.new), (ann.id, &ann.nick, false));
    assert_eq!(link(&store, "good", "Tablet", 50), Err(SignInError::BadCode));

    let store = store.restart();
    assert_eq!(ids(&store, ann.id), [ann.device, phone.device]);
    assert_eq!(store.token_hash_starting(&token("Phone").0[..16]).unwrap(), Some(token("Phone")));
    assert_eq!(come_back(&store, "Phone", None, 70).unwrap().device, phone.device);
    assert_eq!(store.devices(ann.id).unwrap().devices[1].seen_at, 70);
}

#[test]
fn a_device_that_goes_on_asking_for_the_same_nick_renames_nobody() {
    let store = Fixture::new();
    let ann = first_device(&store, "Ann");
    put(&store, ann.id, "code", CodeKind::Recovery { asker: ann.device }).unwrap();
    link(&store, "code", "Phone", 0).unwrap();
    let nick_after = |device, asked| come_back(&store, device, Some(asked), 0).unwrap().nick.to_string();
    assert_eq!(nick_after("Phone", "Phone"), "Ann");
    assert_eq!(nick_after("Phone", "Anne"), "Anne");
    assert_eq!(nick_after("Ann", "Ann"), "Anne");
    assert_eq!(nick_after("Ann", "Annie"), "Annie");
}

#[test]
fn a_removed_device_loses_its_token_and_its_code_and_a_way_in_always_remains() {
    let store = Fixture::new();
    let [ann, bob] = ["Ann", "Bob"].map(|nick| first_device(&store, nick));
    let remove = |asker, device| store.remove_device(ann.id, asker, device).unwrap();
    assert_eq!(remove(ann.device, ann.device), Err(DeviceError::LastWayIn));
    assert_eq!(remove(ann.device, bob.device), Err(DeviceError::NoSuchDevice));
    let phone = add_device(&*store, ann.id, "Phone").device;
    put(&store, ann.id, "pending", CodeKind::Link { asker: ann.device, expires_at: 50 }).unwrap();

    assert_eq!(remove(phone, ann.device), Ok(()));
    assert_eq!(store.player(&token("Ann")).unwrap(), None);
    assert_eq!(link(&store, "pending", "Thief", 0), Err(SignInError::BadCode));
    assert_eq!(remove(ann.device, phone), Err(DeviceError::AskerRemoved));
    assert_eq!(put(&store, ann.id, "late", CodeKind::Recovery { asker: ann.device }), Err(DeviceError::AskerRemoved));

    put(&store, ann.id, "paper", CodeKind::Recovery { asker: phone }).unwrap();
    assert_eq!(remove(phone, phone), Ok(()));
    assert_eq!(link(&store, "paper", "New", 0).unwrap().id, ann.id);
}

#[test]
fn a_recovery_code_goes_with_the_device_that_made_it_or_last_came_in_with_it() {
    let store = Fixture::new();
    let Player { id: ann, device: laptop, .. } = first_device(&store, "Ann");
    let [phone, tablet, stolen, spare, accomplice] =
        ["Phone", "Tablet", "Stolen", "Spare", "Accomplice"].map(|name| add_device(&*store, ann, name).device);
    let make = |code, asker| put(&store, ann, code, CodeKind::Recovery { asker }).unwrap();
    let code_outlasts = |asker, device| {
        store.remove_device(ann, asker, device).unwrap().unwrap();
        store.devices(ann).unwrap().has_recovery_code
    };
    let is_refused = |code| link(&store, code, "Thief", 0) == Err(SignInError::BadCode);

    make("the thief's", stolen);
    assert!(!code_outlasts(laptop, stolen) && is_refused("the thief's"));

    // Whoever has lost the device that made the code comes in with it, removes that device, and still has the code.
    make("paper", phone);
    assert!(code_outlasts(laptop, tablet));
    let new = link(&store, "paper", "New", 0).unwrap().device;
    assert!(code_outlasts(new, phone));
    let newer = link(&store, "paper", "Newer", 0).unwrap().device;
    assert!(!code_outlasts(laptop, newer) && is_refused("paper"));

    // Signing out keeps the code, but does not hide it from the removal of the stolen device.
    make("hidden", accomplice);
    assert!(code_outlasts(accomplice, accomplice));
    assert!(!code_outlasts(laptop, spare) && is_refused("hidden"));

    make("unknown to Ann", laptop);
    put(&store, ann, "the admin's", CodeKind::Admin { expires_at: 50 }).unwrap();
    assert!(store.devices(ann).unwrap().has_recovery_code);
    link(&store, "the admin's", "Rescued", 0).unwrap();
    assert!(is_refused("unknown to Ann"));
}

#[test]
fn a_recovery_code_outlasts_the_nick_and_makes_room_among_too_many_devices() {
    let store = Fixture::new();
    let [ann, bob] = ["Ann", "Bob"].map(|nick| first_device(&store, nick));
    for code in ["replaced", "paper"] {
        put(&store, ann.id, code, CodeKind::Recovery { asker: ann.device }).unwrap();
    }
    put(&store, bob.id, "expired", CodeKind::Link { asker: bob.device, expires_at: 50 }).unwrap();
    let later = 1 << 40;
    store.forget_players(later, &BTreeSet::new()).unwrap();
    assert_eq!([ann.id, bob.id].map(|player| ids(&store, player)), [vec![ann.device], vec![]]);
    assert_eq!(link(&store, "replaced", "New", later), Err(SignInError::BadCode));

    assert!(stranger_gets(&store, "Ann", later));
    assert_eq!(link(&store, "paper", "ANN", later), Err(SignInError::NickTaken("ANN".parse().unwrap())));
    assert_eq!(link(&store, "paper", "Annie", later).unwrap().nick.as_str(), "Annie");
    for number in 2..limits::DEVICES {
        link(&store, "paper", &format!("Device {number}"), later).unwrap();
    }
    let refused = put(&store, ann.id, "more", CodeKind::Link { asker: ann.device, expires_at: later });
    assert_eq!(refused, Err(DeviceError::TooMany));
    let last = link(&store, "paper", "Last", later).unwrap().device;
    let devices = ids(&store, ann.id);
    assert_eq!((devices.len(), devices.contains(&ann.device), devices.last()), (limits::DEVICES, false, Some(&last)));
}

#[test]
fn only_the_device_that_entered_last_is_taken_back_to_the_live_room() {
    let store = Fixture::new();
    let laptop = first_device(&store, "Ann");
    let phone = add_device(&*store, laptop.id, "Phone");
    let mut room = store.found(1);
    store.keep(room.change(0, Changes { memberships: vec![(laptop.id, Membership::Seated)], ..Changes::default() }));
    let rooms = || ["Ann", "Phone"].map(|name| come_back(&store, name, None, 0).unwrap().room);
    let seats = || [&laptop, &phone].map(|it| store.whereabouts(it.device).unwrap().unwrap().other_seat);
    let listing = Some(summary(room.code).listing);
    assert_eq!((rooms(), seats()), ([Some(room.code), None], [None, listing.clone()]));
    store.note_entry(phone.id, phone.device).unwrap();
    assert_eq!((rooms(), seats()), ([None, Some(room.code)], [listing, None]));
}

#[test]
fn a_correspondence_seat_keeps_the_player_and_their_nick() {
    let store = Fixture::new();
    let ann = store.new_player("Ann");
    let mut room = store.found(1);
    let seat = HeldSeat { player: ann, started: None, turn: None, deadline: None };
    store.keep(room.change(0, Changes { seats: Some(vec![seat]), ..Changes::default() }));
    store.forget_players(1 << 40, &BTreeSet::new()).unwrap();
    assert!(!stranger_gets(&store, "Ann", 999) && !store.free_nick(ann).unwrap());
    assert_eq!(come_back(&store, "Ann", Some("Other"), 0).unwrap().nick.as_str(), "Ann");
    store.keep(room.close());
    assert!(stranger_gets(&store, "Ann", 999));
}

#[test]
fn a_rating_reserves_its_holders_nick_until_that_is_freed() {
    let store = Fixture::new();
    let pair = ["Ann", "Bob"].map(|nick| store.new_player(nick));
    let mut rated = finished(1, &pair);
    rated.record.rated = true;
    store.play(&mut store.found(1), rated);
    assert!(!stranger_gets(&store, "ann", 1 << 40));
    assert!(store.free_nick(pair[0]).unwrap() && stranger_gets(&store, "Ann", 0));
    assert_eq!(come_back(&store, "Ann", Some("Annie"), 0).unwrap().id, pair[0]);
    assert_eq!(store.standings(pair[0]).unwrap().len(), 1);
}
