//! Links that go dark, with their sockets open.

use std::thread;
use std::time::Duration;

use parlor_model::HostTime;
use parlor_postgres::Postgres;
use parlor_store::sql::{Access, Database};
use parlor_store::{Changes, Error, Share};
use parlor_test_support::database::{SYNC, psql};
use parlor_test_support::proxy::Failure;
use parlor_test_support::wait_until;

use crate::behaviour::fixture::{Fixture, snapshot, token};
use crate::{Backend, LONG, cluster, together};

#[test]
fn a_host_that_is_cut_off_before_the_last_message_of_a_commit_is_taken_over() {
    for changes in [Changes::default(), Changes { snapshot: Some(snapshot(0)), ..Changes::default() }] {
        let direct = Backend::new();
        let (proxied, proxy) = direct.proxied();
        let old = Fixture::on(proxied);
        let mut room = old.found(1);
        old.keep(room.append(3));
        let heir = direct.join("heir", LONG);
        let expired = cluster(&*heir).renew("").unwrap().members[0].id;
        let last = room.change(1, changes);
        let committed = proxy.fail_at(&[&last.entries[0].clone(), SYNC], Failure::Sever, || {
            thread::scope(|scope| {
                let committing = scope.spawn(|| old.commit(HostTime(2), &[last]));
                wait_until("the transaction stalls", || psql(&direct.url, STALLED) == "1");
                wait_until("the stall is over", || {
                    cluster(&*heir).retire(expired).unwrap();
                    cluster(&*heir).renew("").unwrap().has_orphans
                });
                proxy.sever(false);
                committing.join().unwrap()
            })
        });
        assert!(matches!(committed, Err(Error::LeaseLost)), "{committed:?}");
        cluster(&*heir).adopt(HostTime(1), Share::ALL).unwrap();
        assert_eq!(heir.claim(room.code).unwrap().unwrap().tail, room.entries(0..3));
    }
}

const STALLED: &str = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state = 'active'
                       AND wait_event = 'ClientRead' AND backend_xid IS NOT NULL";

#[test]
fn a_commit_whose_connection_freezes_before_its_last_message_is_kept_once_through_another() {
    let (backend, proxy) = Backend::new().proxied();
    let store = Fixture::on(backend);
    let mut room = store.found(1);
    store.keep(room.append(1));
    let next = room.append(2);
    proxy.fail_at(&[&next.entries[0].clone(), SYNC], Failure::Freeze, || store.keep(next));
    assert_eq!(store.restart().take(&mut room).tail, room.entries(0..3));
}

#[test]
fn when_the_open_connections_freeze_one_call_waits_and_the_rest_use_new_ones() {
    let (backend, proxy) = Backend::new().proxied();
    let store = Fixture::on(backend);
    let mut room = store.found(1);
    together(4, |_| store.player(&token("Ann")).unwrap());
    assert_eq!(cluster(&*store).hear(Duration::ZERO).unwrap(), [""]);
    proxy.freeze();
    store.keep(room.append(2));
    together(4, |_| store.player(&token("Ann")).unwrap());

    wait_until("listening fails", || cluster(&*store).hear(Duration::ZERO).is_err());
    assert_eq!(cluster(&*store).hear(Duration::ZERO).unwrap(), [""]);
    cluster(&*store).tell(&["back".into()]).unwrap();
    wait_until("it hears again", || cluster(&*store).hear(Duration::ZERO).unwrap() == ["back"]);
    assert_eq!(store.take(&mut room).tail, room.entries(0..2));
}

#[test]
fn a_server_that_is_only_slow_is_waited_for() {
    let database = Postgres::open(&Backend::new().url).unwrap();
    assert!(database.transact(Access::Read, |sql| sql.any("SELECT FROM pg_sleep(5)", &[])).unwrap());
}

#[test]
fn a_wait_for_another_programs_lock_ends_as_an_outage_and_leaves_that_program_alone() {
    let store = Fixture::new();
    let other = Postgres::open(&store.backend.url).unwrap();
    let asked = other.transact(Access::Write, |sql| {
        sql.run("SET LOCAL idle_in_transaction_session_timeout = 0", &[])?;
        sql.any("LOCK players", &[])?;
        Ok(store.player(&token("Ann")))
    });
    assert!(matches!(asked.unwrap(), Err(Error::Unreachable { .. })));
}
