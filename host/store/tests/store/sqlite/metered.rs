//! A database that counts the steps of SQLite's virtual machine.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use parlor_store::sql::{Access, Database, Failure, Result, Row, Sql, Value};
use parlor_store::{Error, HostId};
use rusqlite::{Connection, StatementStatus};

use super::Backend;

struct Metered {
    connection: Mutex<Connection>,
    steps: Arc<AtomicU64>,
}

impl Backend {
    pub(crate) const BYTES: &str = "BLOB";

    /// The function gives the work that was done since it was last called.
    pub(crate) fn metered(&self) -> (impl Database, impl Fn() -> u64) {
        let steps = Arc::new(AtomicU64::new(0));
        let database = Metered { connection: Mutex::new(self.connect()), steps: steps.clone() };
        (database, move || steps.swap(0, Ordering::Relaxed))
    }
}

impl Sql for Metered {
    fn run(&self, sql: &str, params: &[Value]) -> Result<()> {
        self.connection.lock().run(sql, params)
    }

    fn each(&self, sql: &str, params: &[Value], visit: &mut dyn FnMut(&Row) -> Result<()>) -> Result<()> {
        let connection = self.connection.lock();
        connection.each(sql, params, visit)?;
        let steps = connection.prepare_cached(sql)?.reset_status(StatementStatus::VmStep);
        self.steps.fetch_add(steps as u64, Ordering::Relaxed);
        Ok(())
    }
}

impl Database for Metered {
    fn transact<T>(&self, _: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        work(self)
    }

    fn host(&self) -> HostId {
        HostId::default()
    }

    fn explain(&self, failure: Failure) -> Error {
        Error::Failed(format!("{failure:?}"))
    }

    fn back_up(&self, _: &Path) -> parlor_store::Result<()> {
        Err(Error::Failed("it only counts".into()))
    }
}
