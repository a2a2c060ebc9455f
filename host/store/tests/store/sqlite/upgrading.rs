//! Upgrading an earlier release's file.

use std::fs;

use parlor_store::SqliteStore;
use rusqlite::Connection;

use super::Backend;
use crate::behaviour::upgrade::{POINTS, assert_whole, old_rows};

fn of_schema_1() -> Backend {
    let backend = Backend::new();
    let rows: String = (1..).zip(POINTS).map(|(number, points)| old_rows(number, points)).collect();
    let header = format!("PRAGMA application_id = {}; PRAGMA user_version = 1", i32::from_be_bytes(*b"Prlr"));
    let schema = include_str!("../../../src/sqlite/schema_1.sql");
    backend.connect().execute_batch(&format!("BEGIN; {header}; {schema} {rows} COMMIT")).expect("valid SQL");
    backend
}

fn names(backend: &Backend) -> Vec<String> {
    let files = fs::read_dir(backend.folder.path()).expect("a folder");
    let mut names: Vec<_> = files.map(|file| file.expect("a file").file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn an_upgrade_keeps_a_copy_that_the_earlier_release_opens_and_replaces_no_earlier_copy() {
    let backend = of_schema_1();
    for _ in 0..2 {
        assert_whole(&*backend.open());
        assert_eq!(names(&backend), ["parlor-schema-1.db", "parlor.db"]);
    }
    let copy = backend.folder.path().join("parlor-schema-1.db");
    let sql = "SELECT user_version, (SELECT count(*) FROM ratings) FROM pragma_user_version";
    let found = Connection::open(&copy).unwrap().query_one(sql, [], |row| Ok((row.get(0)?, row.get(1)?)));
    assert_eq!(found.unwrap(), (1, 9));

    fs::copy(&copy, backend.database()).unwrap();
    assert_whole(&*backend.open());
    assert_eq!(names(&backend), ["parlor-schema-1.2.db", "parlor-schema-1.db", "parlor.db"]);
}

#[test]
fn an_upgrade_that_fails_changes_nothing_and_leaves_no_copy() {
    let backend = of_schema_1();
    backend.connect().execute_batch("CREATE TABLE rating_counts (a)").unwrap();
    assert!(SqliteStore::open(backend.folder.path()).is_err());
    assert_eq!(backend.number("PRAGMA user_version"), 1);
    assert_eq!(names(&backend), ["parlor.db"]);
}
