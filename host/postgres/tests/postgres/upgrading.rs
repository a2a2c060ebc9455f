//! Upgrading an earlier release's tables.

use parlor_test_support::database::psql;

use crate::Backend;
use crate::behaviour::upgrade::{POINTS, assert_whole, old_rows};

#[test]
fn an_upgrade_keeps_a_copy_and_takes_in_what_an_older_host_goes_on_writing() {
    let backend = Backend::new();
    let rows: Vec<String> = (1..).zip(POINTS).map(|(number, points)| old_rows(number, points)).collect();
    psql(&backend.url, &format!("{}; UPDATE schema_version SET version = 1", include_str!("../../src/schema_1.sql")));
    psql(&backend.url, &rows[..6].concat());
    let before = psql(&backend.url, "TABLE match_players");

    let store = backend.open();
    psql(&backend.url, &rows[6..].concat());
    assert_whole(&*store);
    assert_eq!(psql(&backend.url, "TABLE schema_1_match_players"), before);
}

#[test]
fn a_new_database_has_no_copies() {
    let backend = Backend::new();
    backend.open();
    assert_eq!(psql(&backend.url, "SELECT tablename FROM pg_tables WHERE tablename LIKE 'schema_1%'"), "");
}
