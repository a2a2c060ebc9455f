//! The store that several hosts share. The tables and their statements are [`parlor_store::sql`]'s.

mod certificates;
mod cluster;
mod connect;
mod connection;
mod errors;
mod export;
mod import;
mod parameters;
mod password_file;
mod players;
mod pool;
mod schema;
mod settings;
mod stalls;
mod tls;
mod transaction;
mod values;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use parlor_store::sql::{Access, Database, Failure, Result, Sql, SqlStore};
use parlor_store::{Cluster, Error, HostId};

use self::connection::{Background, Connection};
pub use self::import::{Imported, import};
pub use self::parameters::without_passwords;
use self::pool::Pool;
use self::settings::Settings;
use self::transaction::Transaction;

pub type PostgresStore = SqlStore<Postgres>;

pub struct Postgres {
    pool: Pool,
    /// This host's id, once it has joined.
    host: OnceLock<HostId>,
    listener: Mutex<Option<Connection>>,
}

impl Postgres {
    /// Makes the tables if they are missing, or brings them up to date. What the URL leaves out comes from the same
    /// variables and files as for `psql`.
    pub fn open(url: &str) -> parlor_store::Result<Self> {
        Self::open_in(url, &|name| std::env::var(name).ok())
    }

    /// The same, with these environment variables in place of the process's.
    pub fn open_in(url: &str, variables: &dyn Fn(&str) -> Option<String>) -> parlor_store::Result<Self> {
        let unusable = |cause| Error::Unusable { database: "the database's URL".into(), cause };
        let settings = Arc::new(Settings::parse(url, variables).map_err(unusable)?);
        let database = Self { pool: Pool::new(settings.clone()), host: OnceLock::new(), listener: Mutex::default() };
        database.explained(Background::new().and_then(|it| it.block_on(connect::require_sessions(&settings))))?;
        database.explained(Connection::open_for_long_work(&settings).and_then(|it| schema::migrate(&it)))?;
        Ok(database)
    }

    fn explained<T>(&self, result: Result<T>) -> parlor_store::Result<T> {
        result.map_err(|failure| self.explain(failure))
    }
}

impl Database for Postgres {
    fn transact<T>(&self, access: Access, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        let connection = self.pool.lend(matches!(access, Access::Commit | Access::Claim))?;
        let transaction = Transaction::begin(&connection, access, self.host());
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    fn host(&self) -> HostId {
        self.host.get().copied().unwrap_or_default()
    }

    fn explain(&self, failure: Failure) -> Error {
        let database = self.pool.settings.to_string();
        let cause = match failure {
            Failure::LeaseLost => return Error::LeaseLost,
            Failure::Unreachable(cause) => return Error::Unreachable { database, cause },
            Failure::InUse => "a running host has this public URL; give each host its own".into(),
            // The version is checked only at a start, and a later release may have joined since.
            Failure::Damaged(cause) => format!(
                "it holds data that this host cannot read ({cause}); if a newer release of Parlor uses it, upgrade this \
                 host, and otherwise restore a backup"
            ),
            Failure::Foreign => "its schema `parlor` is another program's; choose another database".into(),
            Failure::TooNew { found, known } => format!(
                "it is from a newer release of Parlor (its schema is version {found}, and this release knows up to \
                 {known}); upgrade Parlor"
            ),
            Failure::DiskFull => "its disk is full; free some space on it".into(),
            Failure::Other(cause) => cause,
        };
        Error::Unusable { database, cause }
    }

    fn back_up(&self, to: &Path) -> parlor_store::Result<()> {
        self.explained(export::export(&self.pool.settings, to))
    }

    fn cluster(&self) -> Option<&dyn Cluster> {
        Some(self)
    }
}
