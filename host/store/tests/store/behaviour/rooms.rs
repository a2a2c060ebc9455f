//! Rooms' logs, snapshots and leases.

use parlor_model::{HostTime, ModuleHash};
use parlor_store::{Append, Changes, Document, RoomSummary, Snapshot};

use super::fixture::{Fixture, Room, finished, snapshot, summary};

#[test]
fn a_room_comes_back_as_its_snapshot_and_the_entries_after_it() {
    let store = Fixture::new();
    let mut room = store.found(1);
    store.keep(room.append(5));
    store.keep(room.change(2, Changes { snapshot: Some(snapshot(3)), ..Changes::default() }));
    store.keep(room.append(4));
    let before = store.take(&mut room);
    let after = store.restart().take(&mut room);
    for stored in [before, after] {
        assert_eq!((stored.snapshot, stored.tail), (snapshot(3), room.entries(3..11)));
    }
}

#[test]
fn a_log_can_be_read_from_before_its_snapshot_and_its_owner_goes_on() {
    let store = Fixture::new();
    let mut room = store.found(1);
    store.keep(
        room.change(6, Changes { snapshot: Some(Snapshot { keep_from: 2, ..snapshot(6) }), ..Changes::default() }),
    );
    store.keep(room.append(3));
    for from in [2, 6, 7, 9] {
        assert_eq!(store.log(room.code, from).unwrap(), room.entries(from..9));
    }
    store.keep(room.close());
    assert!(store.log(room.code, 2).is_err());
}

#[test]
fn entries_may_be_empty_large_or_any_bytes() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let entries = vec![vec![], (0..=255).collect(), vec![0; 3 << 20], vec![]];
    store.keep(Append { entries: entries.clone(), ..room.append(4) });
    assert_eq!(store.restart().take(&mut room).tail, entries);
}

#[test]
fn an_append_without_entries_still_makes_its_changes() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let changed = RoomSummary { wake_at: Some(HostTime(u64::MAX)), ..summary(room.code) };
    store.keep(room.append(0));
    store.keep(room.change(0, Changes { summary: Some(changed.clone()), ..Changes::default() }));
    assert_eq!(store.restart().rooms().unwrap(), [changed]);
}

#[test]
fn a_rooms_time_goes_on_from_the_last_commit_even_an_empty_one() {
    let store = Fixture::new();
    let (mut room, founding) = Room::found(1);
    let sleeping = Changes {
        summary: Some(RoomSummary { wake_at: Some(HostTime(20)), ..summary(room.code) }),
        ..Changes::default()
    };
    store.commit(HostTime(5), &[founding, room.change(0, sleeping)]).unwrap();
    store.commit(HostTime(9), &[]).unwrap();
    assert_eq!(store.clock().unwrap(), HostTime(9));
    let store = store.restart().restart();
    let clock = store.clock().unwrap();
    assert_eq!(clock.shifted(store.take(&mut room).clock_offset), HostTime(9));
    assert_eq!(store.rooms().unwrap()[0].wake_at, Some(clock + 11));
}

#[test]
fn a_claim_fences_every_earlier_lease_also_across_a_restart() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let mut owners = vec![room.clone()];
    store.take(&mut room);
    owners.push(room.clone());
    let store = store.restart();
    store.take(&mut room);
    owners.push(room);
    let appends: Vec<_> = owners.iter_mut().map(|owner| owner.append(1)).collect();
    assert_eq!(store.try_all(&appends), [false, false, true]);
}

#[test]
fn a_fenced_append_keeps_nothing_and_spares_the_other_rooms() {
    let store = Fixture::new();
    let (mut room, mut other) = (store.found(1), store.found(2));
    let closing = Append { index: 1, ..room.close() };
    assert_eq!(store.try_all(&[other.append(1), closing, room.append(1), other.append(1)]), [true, false, false, true]);
    assert_eq!(store.take(&mut room).tail, room.entries(0..0));
    assert_eq!(store.take(&mut other).tail, other.entries(0..2));
}

#[test]
fn the_same_append_is_kept_only_once() {
    let store = Fixture::new();
    let append = [store.found(1).append(2)];
    assert_eq!([store.try_all(&append), store.try_all(&append)], [[true], [false]]);
}

#[test]
fn a_snapshot_or_a_match_beyond_the_log_is_fenced() {
    let store = Fixture::new();
    let room = store.found(1);
    let mut too_long = finished(1, &[]);
    too_long.log = 0..3;
    for changes in [
        Changes { snapshot: Some(Snapshot { keep_from: 0, ..snapshot(3) }), ..Changes::default() },
        Changes { finished: vec![too_long], ..Changes::default() },
    ] {
        assert_eq!(store.try_all(&[room.clone().change(2, changes)]), [false]);
    }
}

#[test]
fn a_code_in_use_cannot_be_founded_again() {
    let store = Fixture::new();
    store.found(1);
    let (mut rival, founding) = Room::found(1);
    assert_eq!(store.try_all(&[founding, rival.append(1)]), [false, false]);
}

#[test]
fn a_room_that_was_never_founded_takes_no_appends() {
    let store = Fixture::new();
    let (mut room, _) = Room::found(1);
    assert_eq!(store.try_all(&[room.append(1)]), [false]);
    assert_eq!(store.claim(room.code).unwrap(), None);
}

#[test]
fn a_closed_rooms_code_is_free_and_brings_none_of_its_log() {
    let store = Fixture::new();
    let mut old = store.found(1);
    assert_eq!(store.try_all(&[old.append(3), old.close(), old.append(1)]), [true, true, false]);
    assert_eq!((store.rooms().unwrap(), store.claim(old.code).unwrap()), (vec![], None));
    let mut new = store.found(1);
    store.keep(new.append(1));
    assert_eq!(store.restart().take(&mut new).tail, new.entries(0..1));
}

#[test]
fn a_module_is_kept_once_and_a_document_is_replaced_only_by_its_next_revision() {
    let store = Fixture::new();
    let hash = ModuleHash::of(b"\0asm");
    assert_eq!((store.module(hash).unwrap(), store.document("active").unwrap()), (None, None));
    let document = |json: &str, revision| Document { json: json.into(), revision };
    for (json, revision, is_kept) in [("[1]", 1, true), ("[rival]", 1, false), ("[2]", 2, true), ("[gap]", 4, false)] {
        store.put_module(hash, b"\0asm").unwrap();
        assert_eq!(store.put_document("active", &document(json, revision)).unwrap(), is_kept);
    }
    let store = store.restart();
    assert_eq!(store.module(hash).unwrap().unwrap(), b"\0asm");
    assert_eq!(store.document("active").unwrap().unwrap(), document("[2]", 2));
}

#[test]
fn storing_a_module_again_mends_it() {
    let store = Fixture::new();
    let sound = vec![7; 600_000];
    let hash = ModuleHash::of(&sound);
    for damaged in [vec![0; 600_000], vec![7; 900_000], vec![7; 10]] {
        store.put_module(hash, &damaged).unwrap();
        store.put_module(hash, &sound).unwrap();
        assert!(store.module(hash).unwrap().unwrap() == sound);
    }
}
