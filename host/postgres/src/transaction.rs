//! A transaction whose writes wait for its next read or its end, so that it takes few round trips.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use parlor_model::PlayerId;
use parlor_store::sql::{Access, Failure, Result, Row, Sql, Value};
use parlor_store::{Append, HostId, params};

use crate::connection::{Connection, Request};
use crate::values::{Wire, list};

/// More than this are sent without waiting for a read, to bound the memory.
const WAITING_STATEMENTS: usize = 256;

pub(crate) struct Transaction<'a> {
    connection: &'a Connection,
    access: Access,
    host: HostId,
    waiting: RefCell<Vec<Request>>,
    has_begun: Cell<bool>,
}

impl<'a> Transaction<'a> {
    pub(crate) fn begin(connection: &'a Connection, access: Access, host: HostId) -> Self {
        Self { connection, access, host, waiting: RefCell::default(), has_begun: Cell::new(false) }
    }

    pub(crate) fn commit(self) -> Result<()> {
        // Most commits are one row of the journal, which its foreign key fences. That is a transaction by itself.
        if self.access == Access::Commit && !self.has_begun.get() && self.waiting.borrow().len() == 1 {
            return self.connection.exchange(&self.waiting.take()).map(drop);
        }
        self.waiting.borrow_mut().push(request("COMMIT", &[]));
        let ended = self.send().map(drop);
        self.has_begun.set(false);
        // What was read is good, even if the server tired of waiting while it was taken apart.
        if self.access == Access::Read { Ok(()) } else { ended }
    }

    /// Sends what waits. The caller ends the transaction.
    pub(crate) fn leave_open(self) -> Result<()> {
        self.send().map(|_| self.has_begun.set(false))
    }

    fn send(&self) -> Result<Vec<tokio_postgres::Row>> {
        let opening = if self.has_begun.replace(true) { Vec::new() } else { self.opening() };
        self.connection.exchange(&opening.into_iter().chain(self.waiting.take()).collect::<Vec<_>>())
    }

    fn opening(&self) -> Vec<Request> {
        let (begin, fence) = (request("BEGIN", &[]), request("SELECT require_lease(?1)", params![self.host]));
        let unsynced = request("SET LOCAL synchronous_commit = off", &[]);
        match self.access {
            Access::Read => vec![request("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", &[])],
            Access::Write => vec![begin],
            Access::Unsynced => vec![begin, unsynced],
            Access::Commit => vec![begin, fence],
            Access::Claim => vec![begin, unsynced, fence],
        }
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        if self.has_begun.get() && !self.connection.is_spoilt() {
            // If this fails, the connection is closed, which rolls back too.
            _ = self.connection.batch("ROLLBACK");
        }
    }
}

fn request(sql: &str, params: &[Value]) -> Request {
    (sql.into(), params.iter().map(|value| Wire(value.to_static())).collect())
}

impl Sql for Transaction<'_> {
    fn run(&self, sql: &str, params: &[Value]) -> Result<()> {
        self.waiting.borrow_mut().push(request(sql, params));
        if self.waiting.borrow().len() >= WAITING_STATEMENTS { self.send().map(drop) } else { Ok(()) }
    }

    fn each(&self, sql: &str, params: &[Value], visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
        self.waiting.borrow_mut().push(request(sql, params));
        self.send()?.iter().try_for_each(|row| {
            let values = (0..row.len()).map(|column| row.try_get(column).map(|Wire(value)| value));
            visit(&Row(values.collect::<Result<_, _>>().map_err(Failure::damaged)?))
        })
    }

    fn prefer_indexes(&self) -> Result<()> {
        self.run("SELECT set_config('enable_sort', 'off', TRUE), set_config('enable_seqscan', 'off', TRUE)", &[])
    }

    fn clock_of_room(&self) -> &'static str {
        "coalesce(left_at, greatest((SELECT clock FROM journal WHERE journal.host = rooms.host ORDER BY position DESC LIMIT 1),
                                    (SELECT adopted_at FROM hosts WHERE hosts.id = rooms.host)))"
    }

    fn take_turn(&self, name: &str) -> Result<()> {
        self.run("SELECT pg_advisory_xact_lock(hashtextextended('parlor ' || ?1, 0))", params![name])
    }

    fn lock_players(&self, players: &[PlayerId], appends: &[Append]) -> Result<()> {
        let mut ids = BTreeSet::from_iter(players.iter().copied());
        let mut closing = Vec::new();
        for Append { room, changes, .. } in appends {
            ids.extend(changes.memberships.iter().map(|(player, _)| player));
            ids.extend(changes.finished.iter().flat_map(|finished| finished.players.iter().flatten()));
            closing.extend(changes.close.then_some(room.as_str()));
        }
        if ids.is_empty() && closing.is_empty() {
            return Ok(());
        }
        let sql = "SELECT FROM players WHERE id = ANY (string_to_array(?1, ',')::bigint[] || ARRAY (
                       SELECT players.id FROM players JOIN rooms ON rooms.id = room WHERE code = ANY (string_to_array(?2, ','))
                   )) ORDER BY id FOR NO KEY UPDATE";
        self.run(sql, params![list(ids.iter().map(|player| player.0)), list(closing)])
    }
}
