//! Connections that are kept open between transactions.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use parlor_store::sql::{Failure, Result};

use crate::connection::Connection;
use crate::settings::Settings;

/// These serve requests, which can come in floods. Commits and the lease never wait for them.
const ORDINARY_CONNECTIONS: usize = 4;
const LOAN_TIMEOUT: Duration = Duration::from_secs(8);

pub(crate) struct Pool {
    pub(crate) settings: Arc<Settings>,
    idle: Mutex<Vec<Connection>>,
    ordinary_loans: Mutex<usize>,
    returned: Condvar,
}

pub(crate) struct PooledConnection<'a> {
    pool: &'a Pool,
    connection: Option<Connection>,
    is_urgent: bool,
}

impl Pool {
    pub(crate) fn new(settings: Arc<Settings>) -> Self {
        Self { settings, idle: Mutex::default(), ordinary_loans: Mutex::default(), returned: Condvar::new() }
    }

    pub(crate) fn lend(&self, is_urgent: bool) -> Result<PooledConnection<'_>> {
        if !is_urgent {
            let mut loans = self.ordinary_loans.lock();
            if self
                .returned
                .wait_while_for(&mut loans, |loans| *loans >= ORDINARY_CONNECTIONS, LOAN_TIMEOUT)
                .timed_out()
            {
                return Err(Failure::Unreachable("all connections to it are busy".into()));
            }
            *loans += 1;
        }
        let mut loan = PooledConnection { pool: self, connection: None, is_urgent };
        let rested = std::iter::from_fn(|| self.idle.lock().pop()).find(Connection::is_open);
        loan.connection = Some(rested.map_or_else(|| Connection::open(&self.settings), Ok)?);
        Ok(loan)
    }
}

impl Deref for PooledConnection<'_> {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection.as_ref().expect("a loan is given out with its connection")
    }
}

impl Drop for PooledConnection<'_> {
    fn drop(&mut self) {
        // Otherwise each of them would have to time out in its turn.
        if self.connection.as_ref().is_some_and(Connection::is_cut) {
            self.pool.idle.lock().clear();
        }
        self.pool.idle.lock().extend(self.connection.take().filter(|connection| !connection.is_spoilt()));
        if !self.is_urgent {
            *self.pool.ordinary_loans.lock() -= 1;
            self.pool.returned.notify_one();
        }
    }
}
