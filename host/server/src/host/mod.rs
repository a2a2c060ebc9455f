//! A running host, from its start to its stop.

mod extra_port;
mod start;
mod wiring;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use parlor_model::Nick;
use parlor_store::Store;
use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

pub use self::extra_port::ExtraPort;
pub use self::start::{StartError, cannot_listen};
use crate::admin::{Change, InstallOptions};
use crate::clock::Clock;
use crate::cluster;
use crate::committer::Committer;
use crate::config::Config;
use crate::live_config::{LiveConfig, Reloaded};
use crate::modules::InstallError;
use crate::peers::{Membership, Peers};
use crate::rates::Rates;
use crate::rollout::Rollout;
use crate::rooms::Directory;
use crate::sessions::Sessions;
use crate::tasks::Tasks;
use crate::tls::read_certificate;

const STOP_TIMEOUT: Duration = Duration::from_millis(1500);
/// If the last commit has taken all that time, the clients get this much more to hear of the stop.
const GOODBYE_TIMEOUT: Duration = Duration::from_millis(100);

/// A running host. Dropping it stops it without waiting.
pub struct Host {
    address: SocketAddr,
    config: LiveConfig,
    router: Router,
    outside_urls: watch::Sender<Vec<String>>,
    rollout: Arc<Rollout>,
    sessions: Arc<Sessions>,
    directory: Arc<Directory>,
    committer: Arc<Committer>,
    clock: Arc<Clock>,
    rates: Arc<Rates>,
    peers: Option<Arc<Peers>>,
    tasks: Tasks,
    /// It is cancelled when no part has the store any more.
    store_released: CancellationToken,
}

impl Host {
    /// Serves from the SQLite store in the data folder. `bundled` are modules, installed like anyone's.
    pub async fn start(config: Config, bundled: &[&[u8]]) -> Result<Self, StartError> {
        Self::launch(config, bundled, None).await
    }

    pub async fn start_on(config: Config, bundled: &[&[u8]], store: Arc<dyn Store>) -> Result<Self, StartError> {
        Self::launch(config, bundled, Some(store)).await
    }

    async fn launch(config: Config, bundled: &[&[u8]], store: Option<Arc<dyn Store>>) -> Result<Self, StartError> {
        let bundled: Vec<Vec<u8>> = bundled.iter().map(|module| module.to_vec()).collect();
        let starting = tokio::task::spawn_blocking(move || wiring::run(start::open(config, &bundled, store)?));
        starting.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Tells the host the URLs, such as `wss://example.org/ws`, that a router or a tunnel leads to it, so that it can
    /// prove itself to those who come that way.
    pub fn set_outside_urls(&self, urls: Vec<String>) {
        self.outside_urls.send_replace(urls);
    }

    /// With what has been reloaded.
    pub fn config(&self) -> Config {
        Config::clone(&self.config.now())
    }

    /// Takes the keys of this config that can change while the host runs.
    /// One whose certificate would stop a start changes nothing.
    pub fn reload(&self, config: &Config) -> Result<Reloaded, String> {
        if config.tls_certificate.is_some() || config.tls_key.is_some() {
            read_certificate(config)?;
        }
        self.config.reload(config).map_err(|error| error.to_string())
    }

    /// Makes a module the active version of its game, and moves the running matches to it.
    pub async fn install(&self, module: impl Into<Vec<u8>>) -> Result<Change, InstallError> {
        self.rollout.install(module.into(), InstallOptions::default(), None).await
    }

    /// Those who are connected and have a seat. A spectator, which a shared screen is too, has none.
    pub fn playing(&self) -> Vec<Nick> {
        let sessions = self.sessions.lock();
        let seated = sessions.values().filter(|session| {
            let room = session.room().and_then(|code| self.directory.listing(code));
            room.is_some_and(|room| room.players.contains(&session.nick))
        });
        let mut nicks = Vec::from_iter(seated.map(|session| session.nick.clone()));
        nicks.dedup();
        nicks
    }

    /// For tests of matches over days: moves the host's clock on, as if it had run for so long with nothing to do.
    /// The date, and all other timers but those of rooms, stay as they are.
    #[doc(hidden)]
    pub async fn pass_time(&self, time: Duration) {
        self.clock.leap(time);
        self.rates.requests.pass_time(time);
        self.directory.read_clock();
        self.committer.heartbeat();
        self.committer.settled().await;
    }

    /// Resolves if this host's rooms have gone to others, since it was paused or cut off from a shared store. It is of
    /// no more use then, and is to be shut down and started again.
    pub async fn ousted(&self) {
        match &self.peers {
            Some(peers) => peers.lost().await,
            None => std::future::pending().await,
        }
    }

    /// Finishes the commits, sends what they release, and frees the port and the data folder. Rooms are left as a
    /// crash would leave them, so there is one way back. Other hosts of its store take them over at once.
    pub async fn shut_down(self) {
        let mut deadline = Instant::now() + STOP_TIMEOUT;
        self.peers.iter().for_each(|peers| peers.end_membership(Membership::Leaving));
        self.directory.stop();
        let committed = timeout_at(deadline, self.committer.close()).await;
        let handing_over = Instant::now();
        if let Some(peers) = &self.peers {
            cluster::hand_over(peers, &self.sessions).await;
        }
        deadline += handing_over.elapsed();
        let released = self.store_released.clone();
        drop(self);
        if committed.is_err() {
            tracing::warn!("stopping without the last commit, which nobody was told of");
            deadline += GOODBYE_TIMEOUT;
        }
        _ = timeout_at(deadline, released.cancelled()).await;
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.directory.stop();
        drop(self.committer.close());
        self.tasks.stop();
    }
}
