//! A transaction that is interrupted is kept whole and once, or not at all.

use parlor_postgres::Postgres;
use parlor_store::params;
use parlor_store::sql::{Access, Database};
use parlor_test_support::database::{COMMITTED, psql};
use parlor_test_support::proxy::Failure;

use crate::Backend;
use crate::behaviour::fixture::{Fixture, Room};

const INSERTED: &[u8] = b"INSERT 0 1\0";

#[test]
fn a_value_that_cannot_be_sent_keeps_its_whole_transaction_out() {
    let backend = Backend::new();
    let database = Postgres::open(&backend.url).unwrap();
    let insert = "INSERT INTO documents (name, json, revision) VALUES (?1, '', ?2)";
    for statements in [1, 100] {
        let written = database.transact(Access::Write, |sql| {
            (0..statements).try_for_each(|number: u32| sql.run(insert, params![number.to_string(), 1_u32]))?;
            sql.run(insert, params!["last", "not a number"])
        });
        assert!(written.is_err());
        // The lock waits for the transaction to end.
        assert_eq!(psql(&backend.url, "LOCK documents; SELECT count(*) FROM documents"), "0");
    }
}

#[test]
fn a_lone_journal_row_is_kept_once_whether_it_or_its_reply_is_lost() {
    let (backend, proxy) = Backend::new().proxied();
    let store = Fixture::on(backend);
    let mut room = store.found(1);
    for marker in [room.entries(0..1).remove(0), INSERTED.to_vec()] {
        proxy.fail_at(&[&marker], Failure::Cut, || store.keep(room.append(2)));
        store.keep(room.append(1));
    }
    assert_eq!(store.restart().take(&mut room).tail, room.entries(0..6));
}

#[test]
fn a_founding_and_a_closing_are_kept_once_whether_their_commit_or_its_reply_is_lost() {
    let (backend, proxy) = Backend::new().proxied();
    let store = Fixture::on(backend);
    let mut old = store.found(0);
    for (number, is_reply_lost) in [(1, false), (2, true)] {
        let (mut new, founding) = Room::found(number);
        let marker = if is_reply_lost { COMMITTED.to_vec() } else { new.entries(0..1).remove(0) };
        // The last is fenced, and the caller must learn that too.
        let appends = [founding, new.append(2), old.close(), old.append(1)];
        assert_eq!(proxy.fail_at(&[&marker], Failure::Cut, || store.try_all(&appends)), [true, true, true, false]);
        store.keep(new.append(1));
        assert_eq!(store.log(new.code, 0).unwrap(), new.entries(0..3));
        old = new;
    }
    let store = store.restart();
    assert_eq!(store.rooms().unwrap().len(), 1);
    assert_eq!(store.take(&mut old).tail, old.entries(0..3));
}
