//! A commit that was given up for lost reaches the server while it is being tried again.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_model::HostTime;
use parlor_postgres::Postgres;
use parlor_store::sql::{Access, Database, Failure, Result, Row, Sql, SqlStore, Value};
use parlor_store::{Changes, Cluster, Error, HostId, RoomSummary, Store};

use crate::behaviour::fixture::{Room, snapshot, summary};
use crate::{Backend, LONG};

#[derive(Default)]
struct Delay {
    holds_next: bool,
    held: Vec<(String, Vec<Value<'static>>)>,
    /// What is held is committed just before a statement that has this text.
    until: &'static str,
}

struct Delayed {
    database: Postgres,
    delay: Arc<Mutex<Delay>>,
}

impl Database for Delayed {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        if std::mem::take(&mut self.delay.lock().holds_next) {
            work(&Holding(&self.delay))?;
            return Err(Failure::Unreachable("it does not answer".into()));
        }
        self.database.transact(access, |inner| work(&Overtaken { delayed: self, inner }))
    }

    fn host(&self) -> HostId {
        self.database.host()
    }

    fn explain(&self, failure: Failure) -> Error {
        self.database.explain(failure)
    }

    fn back_up(&self, to: &Path) -> parlor_store::Result<()> {
        self.database.back_up(to)
    }
}

struct Holding<'a>(&'a Mutex<Delay>);

impl Sql for Holding<'_> {
    fn run(&self, sql: &str, params: &[Value]) -> Result<()> {
        self.0.lock().held.push((sql.into(), params.iter().map(|value| value.to_static()).collect()));
        Ok(())
    }

    fn each(&self, sql: &str, _: &[Value], _: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
        panic!("a transaction that reads cannot be held: {sql}")
    }
}

struct Overtaken<'a> {
    delayed: &'a Delayed,
    inner: &'a dyn Sql,
}

impl Overtaken<'_> {
    fn deliver_before(&self, next: &str) {
        let mut delay = self.delayed.delay.lock();
        if !delay.held.is_empty() && next.contains(delay.until) {
            let held = std::mem::take(&mut delay.held);
            let delivered = self
                .delayed
                .database
                .transact(Access::Commit, |late| held.iter().try_for_each(|(sql, params)| late.run(sql, params)));
            delivered.expect("the late commit");
        }
    }
}

impl Sql for Overtaken<'_> {
    fn run(&self, sql: &str, params: &[Value]) -> Result<()> {
        self.deliver_before(sql);
        self.inner.run(sql, params)
    }

    fn each(&self, sql: &str, params: &[Value], visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
        self.deliver_before(sql);
        self.inner.each(sql, params, visit)
    }
}

/// A room that is awake and has two entries, in a store whose next transaction is held.
fn held_until(until: &'static str) -> (SqlStore<Delayed>, Room, Arc<Mutex<Delay>>) {
    let database = Postgres::open(&Backend::new().url).expect("a database");
    database.join("only", LONG).expect("a lease");
    let delay = Arc::new(Mutex::new(Delay::default()));
    let store = SqlStore::new(Delayed { database, delay: delay.clone() });
    let (mut room, founding) = Room::found(1);
    let awake = RoomSummary { wake_at: Some(RoomSummary::AWAKE), ..summary(room.code) };
    let waking = room.change(2, Changes { summary: Some(awake), ..Changes::default() });
    assert_eq!(store.commit(HostTime(1), &[founding, waking]).expect("a commit"), [Ok(()); 2]);
    *delay.lock() = Delay { holds_next: true, held: Vec::new(), until };
    (store, room, delay)
}

#[test]
fn one_that_lands_while_the_journal_is_read_counts_and_its_room_goes_on() {
    let (store, mut room, delay) = held_until("SELECT position, records FROM journal");
    let folding = room.change(3, Changes { snapshot: Some(snapshot(4)), ..Changes::default() });
    for append in [folding, room.append(1)] {
        assert_eq!(store.commit(HostTime(2), &[append]).unwrap(), [Ok(())]);
    }
    assert!(delay.lock().held.is_empty());
    assert_eq!(store.claim(room.code).unwrap().unwrap().tail, room.entries(4..6));
}

#[test]
fn one_that_lands_after_the_journal_was_read_is_kept_once() {
    let (store, mut room, delay) = held_until("INSERT INTO journal");
    // The second try finds its place taken. It may fail, after which the room loads again.
    _ = store.commit(HostTime(2), &[room.append(3)]);
    assert!(delay.lock().held.is_empty());
    assert_eq!(store.claim(room.code).unwrap().unwrap().tail, room.entries(0..5));
}
