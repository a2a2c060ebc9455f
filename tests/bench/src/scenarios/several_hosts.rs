//! Hosts that share a PostgreSQL.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::cost::{cpu_during, describe, micros};
use super::{Bench, target};
use crate::load::{Load, Phase, Target};
use crate::report::{CPU, Figures};
use crate::servers::{Parlor, Postgres};

const HOSTS: u32 = 3;

impl Bench<'_> {
    pub(super) async fn postgres(&self) -> anyhow::Result<Figures> {
        let database = Postgres::start();
        let host = self.host_on(&database).await?;
        let mut load = Load::start(target(&host), self.trivial(), self.arguments.rooms).await?;
        let commits = || host.metric("parlor_commit_seconds_count");
        let before = database.spent()?;
        let commits_before = commits().await?;
        // Asking the database holds the generator up, so that stays outside the timed run.
        let began = Instant::now();
        sleep(Duration::from_secs(1)).await;
        let (window, cpu) = load.measure(cpu_during(&host.process, self.arguments.duration())).await?;
        let after = database.spent()?;
        let seconds = began.elapsed().as_secs_f64();
        let mut figures = describe(&window, self.arguments.rooms);
        let actions = window.rate() * seconds;
        figures.add(CPU, micros(cpu) / window.actions as f64);
        figures.add("commits a second", (commits().await? - commits_before) / seconds);
        figures.add("database: CPU per action, µs", micros(after.cpu - before.cpu) / actions);
        figures.add("database: WAL per action, bytes", (after.wal_bytes - before.wal_bytes) / actions);
        figures.add("database: growth per action, bytes", (after.table_bytes - before.table_bytes) / actions);
        Ok(figures)
    }

    /// `signal` ends the first host.
    pub(super) async fn lose_a_host(&self, signal: &str) -> anyhow::Result<Figures> {
        let database = Postgres::start();
        let mut hosts = Vec::new();
        for _ in 0..HOSTS {
            hosts.push(self.host_on(&database).await?);
        }
        let target = Target::Parlor { urls: hosts.iter().map(Parlor::url).collect(), private: false };
        let mut load = Load::start(target, self.trivial(), self.arguments.rooms).await?;
        let mut figures = Figures::default();
        figures.rest_on(&load.measure_for(self.arguments.duration()).await?);
        load.set_phase(Phase::Outage);
        let rooms = self.arguments.rooms.div_ceil(HOSTS);
        let losing = async {
            hosts[0].process.child.signal(signal);
            sleep(Duration::from_secs(2)).await;
            Ok(())
        };
        let (during, ()) = load.measure(losing).await?;
        load.resumed(rooms).await?;
        figures.add("rooms that moved", rooms.into());
        figures.add("longest wait of any action, s", during.latency().percentile(100) / 1000.0);
        Ok(figures)
    }

    async fn host_on(&self, database: &Postgres) -> anyhow::Result<Parlor> {
        let host = Parlor::start(&self.arguments.data, &database.setting()).await?;
        host.install(parlor_test_modules::RELAY).await?;
        Ok(host)
    }
}
