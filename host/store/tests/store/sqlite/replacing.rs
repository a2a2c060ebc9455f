//! What is done to the database's files while a host has them open.

use std::fs;

use parlor_model::HostTime;

use super::Backend;
use crate::behaviour::fixture::{Fixture, Room, sign_in};

/// A store whose room has five entries, and a backup from when it had two.
fn in_use() -> (Fixture, Room, Backend) {
    let store = Fixture::new();
    let backup = Backend::new();
    let mut room = store.found(1);
    store.keep(room.append(2));
    store.back_up(&backup.database()).expect("a backup");
    store.keep(room.append(3));
    (store, room, backup)
}

#[track_caller]
fn refusal(store: &Fixture, room: &mut Room) -> String {
    assert!(store.sign_in(&sign_in("Ann")).is_err());
    store.commit(HostTime(1), &[room.append(1)]).expect_err("a refusal").to_string()
}

fn entries(backend: Backend, room: &mut Room) -> usize {
    Fixture::on(backend).take(room).tail.len()
}

fn rescued(store: &Fixture) -> Backend {
    let copy = Backend::new();
    fs::copy(store.backend.folder.path().join("parlor-rescued.db"), copy.database()).expect("a rescued copy");
    copy
}

#[test]
fn a_deleted_database_takes_no_more_commits_and_is_rescued() {
    let (store, mut room, _) = in_use();
    fs::remove_file(store.backend.database()).unwrap();
    assert!(refusal(&store, &mut room).contains("parlor-rescued.db"));
    assert_eq!(entries(rescued(&store), &mut room), 5);
}

#[test]
fn a_deleted_folder_can_still_be_backed_up() {
    let (store, mut room, _) = in_use();
    let copy = Backend::new();
    fs::remove_dir_all(store.backend.folder.path()).unwrap();
    assert!(refusal(&store, &mut room).contains("parlor-host backup"));
    store.back_up(&copy.database()).unwrap();
    assert_eq!(entries(copy, &mut room), 5);
}

#[test]
fn a_database_that_is_moved_into_place_opens_unspoilt_at_the_next_start() {
    let (store, mut room, backup) = in_use();
    fs::rename(backup.database(), store.backend.database()).unwrap();
    assert!(refusal(&store, &mut room).contains("replaced"));
    assert_eq!(entries(rescued(&store), &mut room), 5);
    assert_eq!(entries(store.close(), &mut room), 2);
}

#[test]
fn a_database_that_is_written_over_takes_no_more_commits_and_is_left_as_it_is() {
    for other in [fs::read(in_use().2.database()).unwrap(), Vec::new()] {
        let (store, mut room, _) = in_use();
        fs::write(store.backend.database(), &other).unwrap();
        assert!(refusal(&store, &mut room).contains("overwritten"));
        assert!(fs::read(store.close().database()).unwrap() == other);
    }
}

#[test]
fn a_deleted_wal_loses_nothing() {
    let (store, mut room, _) = in_use();
    fs::remove_file(store.backend.wal()).unwrap();
    assert!(refusal(&store, &mut room).contains("-wal"));
    let killed = Backend::new();
    fs::copy(store.backend.database(), killed.database()).unwrap();
    assert_eq!(entries(killed, &mut room), 5);
}

#[test]
fn commits_go_on_once_the_database_is_moved_back() {
    let (store, mut room, _) = in_use();
    let aside = store.backend.folder.path().join("aside");
    fs::rename(store.backend.database(), &aside).unwrap();
    refusal(&store, &mut room);
    fs::rename(&aside, store.backend.database()).unwrap();
    store.take(&mut room);
    store.keep(room.append(1));
    assert_eq!(entries(store.close(), &mut room), 6);
}

#[test]
fn what_another_sqlite_does_to_the_database_is_no_loss() {
    let (store, mut room, _) = in_use();
    let other = store.backend.connect();
    for sql in ["CREATE TABLE t AS SELECT zeroblob(500000)", "DROP TABLE t", "VACUUM", "ANALYZE"] {
        other.execute_batch(&format!("{sql}; PRAGMA wal_checkpoint(TRUNCATE)")).unwrap();
        store.keep(room.append(1));
    }
}
