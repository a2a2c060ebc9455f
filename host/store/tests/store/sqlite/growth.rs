//! What a commit writes, and what stays on the disk.

use std::sync::mpsc;

use parlor_model::ModuleHash;
use parlor_store::{Append, Changes, Retention};

use crate::behaviour::fixture::{Fixture, Room, finished, snapshot};

const MIB: usize = 1 << 20;

fn wal_bytes(store: &Fixture) -> usize {
    store.backend.wal().metadata().expect("a WAL").len() as usize
}

fn large_append(room: &mut Room) -> Append {
    Append { entries: vec![vec![7; MIB / 4]], ..room.append(1) }
}

#[test]
fn a_commit_for_many_rooms_writes_one_row_and_a_claim_writes_nothing() {
    let store = Fixture::new();
    let (mut rooms, foundings): (Vec<_>, Vec<_>) = (0..5000).map(Room::found).unzip();
    store.try_all(&foundings);
    let store = store.restart();
    let mut scattered: Vec<_> = rooms.iter_mut().step_by(50).collect();
    scattered.iter_mut().for_each(|room| drop(store.take(room)));
    assert_eq!(wal_bytes(&store), 0);

    let appends: Vec<_> = scattered.iter_mut().map(|room| room.append(1)).collect();
    assert_eq!(store.try_all(&appends), [true; 100]);
    assert!(wal_bytes(&store) < 5 * 4096, "{} bytes", wal_bytes(&store));
}

#[test]
fn rooms_that_never_snapshot_do_not_make_the_journal_or_the_wal_grow() {
    let store = Fixture::new();
    let (mut quiet, mut busy) = (store.found(1), store.found(2));
    store.keep(quiet.append(3));
    for _ in 0..160 {
        store.keep(large_append(&mut busy));
    }
    assert!(store.backend.number("SELECT sum(length(records)) FROM journal") <= 17 * MIB as i64);
    store.keep(quiet.append(2));
    store.keep(quiet.append(0));
    assert!(wal_bytes(&store) <= 8 * MIB);

    let store = store.restart();
    assert_eq!(store.take(&mut quiet).tail, quiet.entries(0..5));
    assert!(store.take(&mut busy).tail == vec![vec![7; MIB / 4]; 160]);
}

#[test]
fn tidying_starts_the_wal_over_long_before_a_commit_would_have_to() {
    let store = Fixture::new();
    let mut room = store.found(1);
    for _ in 0..30 {
        store.keep(large_append(&mut room));
        store.tidy();
    }
    assert!(wal_bytes(&store) < 2 * MIB, "{} bytes", wal_bytes(&store));
    assert!(store.restart().take(&mut room).tail == vec![vec![7; MIB / 4]; 30]);
}

#[test]
fn reads_in_a_row_do_not_make_the_wal_grow() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let hash = ModuleHash::of(b"");
    store.put_module(hash, &vec![0; MIB]).unwrap();
    std::thread::scope(|scope| {
        let store = &store;
        let (read, reads) = mpsc::channel();
        scope.spawn(move || while read.send(store.module(hash).unwrap().is_some()).is_ok() {});
        for index in 1..=120 {
            let changes = Changes { snapshot: Some(snapshot(index)), ..Changes::default() };
            store.keep(Append { changes, ..large_append(&mut room) });
            assert!(wal_bytes(store) < 16 * MIB, "{} bytes", wal_bytes(store));
            // On a busy machine the reader must not stand still for long, which would be one long read.
            if index % 8 == 0 {
                reads.try_iter().for_each(drop);
                assert!(reads.recv().unwrap());
            }
        }
    });
}

#[test]
fn a_long_read_holds_no_commit_up_and_the_wal_shrinks_after_it() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let reader = store.backend.connect();
    reader.execute_batch("BEGIN; SELECT count(*) FROM rooms").unwrap();
    (0..40).for_each(|_| store.keep(large_append(&mut room)));
    assert!(wal_bytes(&store) > 10 * MIB);
    drop(reader);
    (0..2).for_each(|_| store.keep(room.append(1)));
    assert!(wal_bytes(&store) <= 8 * MIB);
}

#[test]
fn entries_that_nothing_needs_leave_the_disk() {
    let store = Fixture::new();
    let chunks = || store.backend.number("SELECT count(*) FROM chunks");
    let (mut open, mut closed) = (store.found(1), store.found(2));
    for index in 1..10 {
        store.keep(open.change(1, Changes { snapshot: Some(snapshot(index)), ..Changes::default() }));
    }
    assert_eq!(chunks(), 0);

    store.play(&mut open, finished(1, &[]));
    store.play(&mut closed, finished(2, &[]));
    store.try_all(&[closed.append(5), closed.close()]);
    assert_eq!(chunks(), 2);
    store.prune(&Retention { not_before: u64::MAX, max_bytes: 0 }).unwrap();
    assert_eq!((chunks(), store.backend.number("SELECT count(*) FROM snapshots")), (0, 1));
}
