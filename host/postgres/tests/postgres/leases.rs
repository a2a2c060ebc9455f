//! What a lease waits for, and what it does not.

use std::thread;

use parlor_model::HostTime;
use parlor_postgres::Postgres;
use parlor_store::Share;
use parlor_store::sql::{Access, Database};
use parlor_test_support::wait_until;

use crate::behaviour::fixture::{Fixture, token};
use crate::{LONG, cluster};

/// Runs `meanwhile` while a transaction has the locks that `statement` takes.
fn holding<T>(database: &Postgres, statement: &str, meanwhile: impl FnOnce() -> T) -> T {
    let held = database.transact(Access::Write, |sql| {
        sql.run("SET LOCAL idle_in_transaction_session_timeout = 0", &[])?;
        sql.any(statement, &[])?;
        Ok(meanwhile())
    });
    held.expect("a lock")
}

fn has_row(database: &Postgres, query: &str) -> bool {
    database.transact(Access::Read, |sql| sql.any(query, &[])).expect("an answer")
}

#[test]
fn requests_that_take_every_ordinary_connection_hold_up_no_renewal_commit_or_claim() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let other = Postgres::open(&store.backend.url).unwrap();
    let all_wait = "SELECT FROM pg_locks JOIN pg_database ON pg_database.oid = pg_locks.database
                    WHERE datname = current_database() AND NOT granted HAVING count(*) >= 4";
    thread::scope(|scope| {
        holding(&other, "LOCK players", || {
            for _ in 0..6 {
                scope.spawn(|| store.player(&token("Ann")).is_ok());
            }
            wait_until("all wait for a lock", || has_row(&other, all_wait));
            cluster(&*store).renew("").unwrap();
            store.keep(room.append(2));
            assert_eq!(store.take(&mut room).tail, room.entries(0..2));
        });
    });
}

#[test]
fn a_host_whose_lease_ran_out_in_a_commit_is_waited_for_and_then_replaced() {
    let old = Fixture::new();
    let mut room = old.found(1);
    old.keep(room.append(3));
    let other = Postgres::open(&old.backend.url).unwrap();
    // Each try to join uses an id up.
    let has_tried_often = "SELECT FROM hosts_id_seq WHERE last_value > 5";
    let heir = thread::scope(|scope| {
        let joining = holding(&other, "SELECT require_lease(id) FROM hosts", || {
            let joining = scope.spawn(|| old.backend.join("only", LONG));
            wait_until("the host joins or keeps trying", || joining.is_finished() || has_row(&other, has_tried_often));
            assert!(!joining.is_finished());
            joining
        });
        joining.join().unwrap()
    });
    cluster(&*heir).adopt(HostTime(1), Share::ALL).unwrap();
    assert_eq!(heir.claim(room.code).unwrap().unwrap().tail, room.entries(0..3));
}
