//! People who play every bundled game, match after match, through a bad network, and notice whatever is lost.

mod client;
mod table;
mod witness;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use parlor_sandbox::Module;
use parlor_test_support::proxy::Proxy;
use rand::SeedableRng;
use tokio::task::JoinSet;
use tokio::time::sleep;

use self::table::Table;
use crate::Random;
use crate::games::GAMES;

/// Only a test that fails waits this long.
pub(crate) const WAIT_TIMEOUT: Duration = Duration::from_secs(180);

pub(crate) struct Crowd {
    venue: Arc<Venue>,
    tables: JoinSet<Result<()>>,
}

pub(crate) struct Venue {
    /// One in front of each host.
    pub(crate) proxies: Vec<Proxy>,
    closing: AtomicBool,
    tallies: Mutex<BTreeMap<String, Tally>>,
}

/// What was checked in one game.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    matches: u64,
    /// The other matches ended when their players left.
    played_out: u64,
    actions: u64,
    messages: u64,
}

impl Crowd {
    pub(crate) async fn gather(seed: u64) -> Result<Self> {
        Self::gather_at(1, seed).await
    }

    pub(crate) async fn gather_at(hosts: usize, seed: u64) -> Result<Self> {
        let proxies = (seed..).take(hosts).map(Proxy::with_mishaps).collect();
        let venue = Arc::new(Venue { proxies, closing: AtomicBool::new(false), tallies: Mutex::default() });
        let mut tables = JoinSet::new();
        let mut random = Random::seed_from_u64(seed);
        for module in GAMES.iter() {
            let venue = venue.clone();
            let mut random = Random::from_rng(&mut random);
            venue.count(module, |_| ());
            tables.spawn(async move {
                while !venue.is_closing() {
                    let table = Table::new(venue.clone(), module.clone(), Random::from_rng(&mut random))?;
                    table.run().await.with_context(|| module.manifest().id.clone())?;
                }
                Ok(())
            });
        }
        Ok(Self { venue, tables })
    }

    /// Plays on through `ordeal`, which returns the host that it leaves running. Then all matches end, and are checked.
    pub(crate) async fn endure<Host>(mut self, ordeal: impl AsyncFnOnce(&Venue) -> Result<Host>) -> Result<Host> {
        let host = tokio::select! {
            host = ordeal(&self.venue) => host?,
            Some(ended) = self.tables.join_next() => {
                ended??;
                bail!("a table stopped early");
            }
        };
        self.venue.proxies.iter().for_each(Proxy::calm_down);
        self.venue.closing.store(true, Ordering::Relaxed);
        while let Some(ended) = self.tables.join_next().await {
            ended??;
        }
        println!("{}", self.venue);
        let was_tested = |tally: &Tally| tally.matches > 0 && tally.actions > 0 && tally.messages > 0;
        ensure!(self.venue.tallies.lock().values().all(was_tested), "a game was hardly played");
        Ok(host)
    }
}

impl Venue {
    /// That of the first host, or the only one.
    pub(crate) fn proxy(&self) -> &Proxy {
        &self.proxies[0]
    }

    /// Waits for more acknowledgements in every game.
    pub(crate) async fn play_goes_on(&self) -> Result<()> {
        let actions = || self.tallies.lock().values().map(|tally| tally.actions).collect::<Vec<_>>();
        let before = actions();
        self.wait_for("play to go on", || actions().iter().zip(&before).all(|(now, before)| now > before)).await
    }

    /// Waits until every game has had an action acknowledged, so that there is something to lose.
    pub(crate) async fn under_way(&self) -> Result<()> {
        self.wait_for("an action in every game", || self.tallies.lock().values().all(|tally| tally.actions > 0)).await
    }

    /// Waits for the next acknowledgement in any game.
    pub(crate) async fn next_action(&self) -> Result<()> {
        let actions = || self.tallies.lock().values().map(|tally| tally.actions).sum::<u64>();
        let before = actions();
        self.wait_for("an action", || actions() > before).await
    }

    async fn wait_for(&self, what: &str, is_met: impl Fn() -> bool) -> Result<()> {
        let started = Instant::now();
        while !is_met() {
            ensure!(started.elapsed() < WAIT_TIMEOUT, "gave up waiting for {what}: {self}");
            sleep(Duration::from_millis(2)).await;
        }
        Ok(())
    }

    fn is_closing(&self) -> bool {
        self.closing.load(Ordering::Relaxed)
    }

    fn count(&self, module: &Module, change: impl FnOnce(&mut Tally)) {
        change(self.tallies.lock().entry(module.manifest().id.clone()).or_default());
    }
}

impl fmt::Display for Venue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = |kind: usize| self.proxies.iter().map(|proxy| proxy.mishaps()[kind]).sum::<u64>();
        let [cuts, stalls, half_closes] = [0, 1, 2].map(total);
        write!(formatter, "{cuts} cuts, {stalls} stalls, {half_closes} half-closes; {:?}", self.tallies.lock())
    }
}
