//! A database that counts the rows and index entries that the server reads.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor_postgres::Postgres;
use parlor_store::sql::{Access, Database, Failure, Result, Sql};
use parlor_store::{Error, HostId};
use parlor_test_support::database::psql;

use crate::Backend;

struct Metered {
    database: Postgres,
    rows: Arc<AtomicU64>,
}

impl Backend {
    pub(crate) const BYTES: &str = "bytea";

    /// The function gives the work that was done since it was last called.
    pub(crate) fn metered(&self) -> (impl Database, impl Fn() -> u64) {
        // Adding thousands of ratings in one transaction leaves dead versions of the counts, which would count as read.
        // VACUUM would spare them while another test's transaction is open.
        let rewrite = "CREATE TEMPORARY TABLE live AS TABLE rating_counts; TRUNCATE rating_counts;
                       INSERT INTO rating_counts TABLE live";
        psql(&self.url, rewrite);
        let rows = Arc::new(AtomicU64::new(0));
        let database = Metered { database: Postgres::open(&self.url).expect("a database"), rows: rows.clone() };
        (database, move || rows.swap(0, Ordering::Relaxed))
    }
}

fn rows_read(sql: &dyn Sql) -> Result<u64> {
    let sum = "SELECT sum(pg_stat_get_xact_tuples_returned(oid))::bigint
               FROM pg_class WHERE relnamespace = 'parlor'::regnamespace";
    Ok(sql.one(sum, &[], |row| row.unsigned(0))?.expect("a sum"))
}

impl Database for Metered {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        self.database.transact(access, |sql| {
            let before = rows_read(sql)?;
            let result = work(sql)?;
            self.rows.fetch_add(rows_read(sql)? - before, Ordering::Relaxed);
            Ok(result)
        })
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
