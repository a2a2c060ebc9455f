//! One player, and two hosts that hear nothing of each other.

use parlor_model::HostTime;
use parlor_store::{Admission, Changes, DeviceState, EntryTurn, Membership, Player, SignIn, Store};

use crate::behaviour::fixture::{HELD_UNTIL, Room, add_device, sign_in, token};
use crate::{Backend, LONG, cluster};

fn connect(host: &dyn Store, player: &Player) -> Admission {
    cluster(host).connect(player, HELD_UNTIL).expect("an answer")
}

fn begin_entry(host: &dyn Store, player: &Player) -> EntryTurn {
    cluster(host).begin_entry(player.id, player.device).expect("an answer")
}

#[test]
fn two_devices_connect_to_two_hosts_and_take_turns_to_enter() {
    let backend = Backend::new();
    let [one, other] = ["one", "other"].map(|name| backend.join(name, LONG));
    let laptop = one.sign_in(&sign_in("Ann")).unwrap().unwrap();
    let phone = add_device(&*other, laptop.id, "phone");
    connect(&*one, &laptop);
    assert_eq!(begin_entry(&*one, &laptop), EntryTurn::Begun);
    assert!(matches!(connect(&*other, &phone), Admission::Connected { .. }));
    assert_eq!(begin_entry(&*other, &phone), EntryTurn::AnotherDevice);

    let (mut room, founding) = Room::found(1);
    let seating = room.change(0, Changes { memberships: vec![(laptop.id, Membership::Seated)], ..Changes::default() });
    one.commit(HostTime(1), &[founding, seating]).unwrap();
    cluster(&*one).end_entry(laptop.device).unwrap();
    assert_eq!(begin_entry(&*other, &phone), EntryTurn::Begun);
    cluster(&*one).forget_room(phone.device).unwrap();
    assert_eq!(connect(&*other, &laptop), Admission::RoomChanged(room.code));
}

#[test]
fn only_the_last_host_lets_a_player_in_and_no_other_has_them_until_they_are_out() {
    let backend = Backend::new();
    let [one, other] = ["one", "other"].map(|name| backend.join(name, LONG));
    let ann = one.sign_in(&sign_in("Ann")).unwrap().unwrap();
    assert_eq!(connect(&*other, &ann), Admission::Connected { sign_ins: 2 });
    assert_eq!(connect(&*one, &ann), Admission::Connected { sign_ins: 3 });
    for (host, is_elsewhere) in [(&other, true), (&one, false)] {
        let state = DeviceState { id: ann.device, nick: ann.nick.clone(), sign_ins: 3, is_elsewhere };
        assert_eq!(cluster(&**host).device_states(&[ann.device]).unwrap(), [state]);
    }
    assert_eq!([&other, &one].map(|host| begin_entry(&**host, &ann)), [EntryTurn::NotConnected, EntryTurn::Begun]);
    assert!(matches!(connect(&*other, &ann), Admission::Entering(_)));

    let (mut room, founding) = Room::found(1);
    let seating = room.change(0, Changes { memberships: vec![(ann.id, Membership::Seated)], ..Changes::default() });
    one.commit(HostTime(1), &[founding, seating]).unwrap();
    cluster(&*one).end_entry(ann.device).unwrap();
    cluster(&*other).forget_room(ann.device).unwrap();
    assert_eq!(connect(&*other, &ann), Admission::RoomChanged(room.code));
    cluster(&*one).forget_room(ann.device).unwrap();
    assert_eq!(connect(&*other, &ann), Admission::Connected { sign_ins: 4 });
}

#[test]
fn an_entry_ends_with_its_host() {
    let backend = Backend::new();
    let [one, other] = ["one", "other"].map(|name| backend.join(name, LONG));
    let ann = one.sign_in(&sign_in("Ann")).unwrap().unwrap();
    connect(&*one, &ann);
    assert_eq!(begin_entry(&*one, &ann), EntryTurn::Begun);
    cluster(&*one).leave().unwrap();
    assert!(matches!(connect(&*other, &ann), Admission::Connected { .. }));
}

#[test]
fn a_new_players_nick_is_held_only_once_they_are_connected() {
    let host = Backend::new().join("only", LONG);
    let ask =
        |name| host.sign_in(&SignIn { fresh_token: token(name), now: 50, is_provisional: true, ..sign_in("Ann") });
    let [first, second] = ["first", "second"].map(|name| ask(name).unwrap().unwrap());
    assert_eq!(connect(&*host, &first), Admission::NickTaken);
    assert!(matches!(connect(&*host, &second), Admission::Connected { .. }));
    assert!(ask("third").unwrap().is_err());
}
