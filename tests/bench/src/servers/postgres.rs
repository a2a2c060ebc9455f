//! A PostgreSQL of the benchmark's own, with its default settings, and what it has spent.

use std::fs;
use std::time::Duration;

use parlor_test_support::database::{Server, psql};

pub(crate) struct Postgres {
    server: Server,
    url: String,
}

/// What the server has used since it began.
pub(crate) struct Spent {
    pub(crate) cpu: Duration,
    pub(crate) wal_bytes: f64,
    pub(crate) table_bytes: f64,
}

impl Postgres {
    pub(crate) fn start() -> Self {
        let server = Server::start();
        Self { url: server.database(), server }
    }

    /// The line that points a host's config to it.
    pub(crate) fn setting(&self) -> String {
        format!("database = '{}'", self.url)
    }

    pub(crate) fn spent(&self) -> anyhow::Result<Spent> {
        let number = |sql| psql(&self.url, sql).parse::<f64>();
        let wal_bytes = number("SELECT pg_current_wal_lsn() - '0/0'")?;
        let table_bytes = number("SELECT pg_database_size(current_database())")?;
        let first = self.server.process();
        let children = fs::read_to_string(format!("/proc/{first}/task/{first}/children"))?;
        let ids = children.split_whitespace().map(String::from).chain([first.to_string()]);
        let stats = ids.filter_map(|id| fs::read_to_string(format!("/proc/{id}/stat")).ok());
        Ok(Spent { cpu: stats.map(|stat| super::cpu_time(&stat)).sum::<anyhow::Result<_>>()?, wal_bytes, table_bytes })
    }
}
