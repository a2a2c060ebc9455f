//! One player, and two hosts that hear nothing of each other.

use parlor_model::HostTime;
use parlor_store::{Admission, Changes, Membership, Player, SignIn, Store};

use crate::behaviour::fixture::{HELD_UNTIL, Room, sign_in, token};
use crate::{Backend, LONG, cluster};

fn connect(host: &dyn Store, player: &Player) -> Admission {
    cluster(host).connect(player, HELD_UNTIL).expect("an answer")
}

#[test]
fn only_the_last_host_lets_a_player_in_and_no_other_has_them_until_they_are_out() {
    let backend = Backend::new();
    let [one, other] = ["one", "other"].map(|name| backend.join(name, LONG));
    let ann = one.sign_in(&sign_in("Ann")).unwrap().unwrap();
    assert_eq!(connect(&*other, &ann), Admission::Connected { sign_ins: 2 });
    assert_eq!(connect(&*one, &ann), Admission::Connected { sign_ins: 3 });
    assert_eq!(cluster(&*other).connected_elsewhere(&[ann.id]).unwrap(), [(ann.id, 3)]);
    assert_eq!(cluster(&*one).connected_elsewhere(&[ann.id]).unwrap(), []);
    assert_eq!([&other, &one].map(|host| cluster(&**host).begin_entry(ann.id).unwrap()), [false, true]);
    assert!(matches!(connect(&*other, &ann), Admission::Entering(_)));

    let (mut room, founding) = Room::found(1);
    let seating = room.change(0, Changes { memberships: vec![(ann.id, Membership::Seated)], ..Changes::default() });
    one.commit(HostTime(1), &[founding, seating]).unwrap();
    cluster(&*one).end_entry(ann.id).unwrap();
    cluster(&*other).forget_room(ann.id).unwrap();
    assert_eq!(connect(&*other, &ann), Admission::RoomChanged(room.code));
    cluster(&*one).forget_room(ann.id).unwrap();
    assert_eq!(connect(&*other, &ann), Admission::Connected { sign_ins: 4 });
}

#[test]
fn an_entry_ends_with_its_host() {
    let backend = Backend::new();
    let [one, other] = ["one", "other"].map(|name| backend.join(name, LONG));
    let ann = one.sign_in(&sign_in("Ann")).unwrap().unwrap();
    connect(&*one, &ann);
    assert!(cluster(&*one).begin_entry(ann.id).unwrap());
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
