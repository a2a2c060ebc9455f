//! The database's files: foreign, damaged, in use and backed up.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use parlor_store::{Error, SqliteStore};

use super::Backend;
use crate::behaviour::fixture::Fixture;

fn contents(backend: &Backend) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(backend.folder.path()).expect("a folder").map(|file| file.expect("a file").path());
    paths.map(|path| (path.clone(), fs::read(path).expect("a readable file"))).collect()
}

/// Opens a folder that must be refused by name, and left as it is.
#[track_caller]
fn refusal(backend: &Backend) -> Error {
    let before = contents(backend);
    let error = SqliteStore::open(backend.folder.path()).err().expect("a refusal");
    assert!(contents(backend) == before, "the folder was changed: {error}");
    assert!(error.to_string().contains(&backend.folder.path().display().to_string()), "{error}");
    error
}

/// The files as a kill would leave them now.
fn copy(backend: &Backend) -> Backend {
    let copy = Backend::new();
    for (path, bytes) in contents(backend) {
        fs::write(copy.folder.path().join(path.file_name().expect("a name")), bytes).expect("a copy");
    }
    copy
}

/// One folder as a killed host leaves it and one as a stopped host does, both after `sql`.
fn used_folders(sql: &str) -> [Backend; 2] {
    let store = Fixture::new();
    let mut room = store.found(1);
    let store = store.restart();
    store.take(&mut room);
    store.keep(room.append(1000));
    store.backend.connect().execute_batch(sql).expect("valid SQL");
    [copy(&store.backend), store.close()]
}

#[test]
fn a_folder_in_use_is_refused_until_its_host_stops() {
    let store = Fixture::new();
    store.found(1);
    assert!(matches!(refusal(&store.backend), Error::InUse { .. }));
    assert_eq!(store.restart().rooms().unwrap().len(), 1);
}

#[test]
fn a_database_from_a_newer_release_is_refused() {
    for backend in used_folders("PRAGMA user_version = 999") {
        let error = refusal(&backend);
        assert!(matches!(error, Error::TooNew { found: 999, .. }) && error.to_string().contains("upgrade Parlor"));
    }
}

#[test]
fn another_programs_database_is_refused_even_in_the_middle_of_a_write() {
    for mode in ["DELETE", "WAL"] {
        let backend = Backend::new();
        let other = backend.connect();
        let sql = "CREATE TABLE t (a); PRAGMA cache_size = 1; BEGIN; INSERT INTO t VALUES (zeroblob(100000))";
        other.execute_batch(&format!("PRAGMA journal_mode = {mode}; {sql}")).unwrap();
        assert!(matches!(refusal(&copy(&backend)), Error::Foreign { .. }));
    }
}

#[test]
fn a_damaged_database_is_refused() {
    let damages: [fn(&mut Vec<u8>); 6] = [
        Vec::clear,
        |bytes| bytes.truncate(50),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[..16].fill(b'x'),
        |bytes| bytes[4096..].fill(0xa5),
        |bytes| bytes[12 * 4096..][..4096].fill(0),
    ];
    for (number, damage) in damages.iter().enumerate() {
        for backend in used_folders("") {
            let mut bytes = fs::read(backend.database()).unwrap();
            damage(&mut bytes);
            fs::write(backend.database(), bytes).unwrap();
            assert!(matches!(refusal(&backend), Error::Damaged { .. }), "damage {number}");
        }
    }
}

#[test]
fn a_wal_without_its_database_is_refused() {
    let [killed, _] = used_folders("");
    fs::remove_file(killed.database()).unwrap();
    assert!(matches!(refusal(&killed), Error::Damaged { .. }));
}

#[test]
fn a_journal_that_cannot_be_read_is_refused() {
    for backend in used_folders("UPDATE journal SET records = substr(records, 1, 99) WHERE length(records) > 99") {
        assert!(matches!(refusal(&backend), Error::Damaged { .. }));
    }
}

#[test]
fn a_killed_hosts_folder_opens_with_all_that_was_committed() {
    let [killed, _] = used_folders("");
    let store = killed.open();
    assert_eq!(store.claim(store.rooms().unwrap()[0].listing.code).unwrap().unwrap().tail.len(), 1000);
}

#[test]
fn a_first_start_that_was_interrupted_is_done_again() {
    let backend = Backend::new();
    fs::write(backend.database().with_extension("db.partial"), "half a database").unwrap();
    assert_eq!(backend.open().rooms().unwrap(), []);
    assert!(contents(&backend).into_keys().eq([backend.database()]));
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_files_even_of_a_copied_database() {
    use std::os::unix::fs::PermissionsExt;

    let [copied, _] = used_folders("");
    for store in [Fixture::new(), Fixture::on(copied)] {
        store.found(2);
        store.back_up(&store.backend.folder.path().join("backup")).unwrap();
        let modes = contents(&store.backend).into_keys().map(|path| path.metadata().unwrap().permissions().mode());
        assert_eq!(modes.map(|mode| mode & 0o777).collect::<Vec<_>>(), [0o600; 4]);
    }
}

#[test]
fn a_backup_made_during_commits_is_one_moment_of_them() {
    let store = Fixture::new();
    let restored = Backend::new();
    let mut rooms = [store.found(1), store.found(2)];
    let mut commit = || store.try_all(&rooms.each_mut().map(|room| room.append(100)));
    commit();
    let done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                assert_eq!(commit(), [true; 2]);
            }
        });
        let backed_up = store.back_up(&restored.database());
        done.store(true, Ordering::Relaxed);
        backed_up.unwrap();
    });
    let restored = Fixture::on(restored);
    let [first, second] = rooms.each_mut().map(|room| restored.take(room).tail.len());
    assert!(first == second && first >= 100, "{first} and {second}");
}

#[test]
fn a_backup_never_replaces_a_file() {
    let store = Fixture::new();
    store.found(1);
    assert!(store.back_up(&store.backend.database()).unwrap_err().to_string().contains("exists already"));
    assert_eq!(store.restart().rooms().unwrap().len(), 1);
}

#[test]
fn a_backup_of_a_damaged_database_fails_and_leaves_no_file() {
    let damages = [
        "UPDATE journal SET records = substr(records, 1, 99) WHERE length(records) > 99",
        // An index that disagrees with its table, which only a full check finds.
        "PRAGMA writable_schema = ON;
         UPDATE sqlite_schema SET sql = replace(sql, 'IS NOT NULL', 'IS NULL') WHERE name = 'players_by_room'",
    ];
    for damage in damages {
        let store = Fixture::new();
        let target = Backend::new();
        store.new_player("Ann");
        store.keep(store.found(1).append(1000));
        store.backend.connect().execute_batch(damage).unwrap();
        let error = store.back_up(&target.database()).unwrap_err();
        assert!(matches!(&error, Error::Damaged { path, .. } if *path == store.backend.database()), "{error}");
        assert!(contents(&target).is_empty());
    }
}

#[test]
fn a_wal_that_is_another_databases_is_refused() {
    let [killed, _] = used_folders("");
    fs::copy(Fixture::new().close().database(), killed.database()).unwrap();
    assert!(matches!(refusal(&killed), Error::Damaged { .. }));
}
