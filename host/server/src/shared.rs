//! What all of a host's tasks share.

use std::sync::Arc;

use parlor_protocol::{Error, ErrorCode};
use parlor_store::{Store, TokenHash};
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{oneshot, watch};

use crate::Config;
use crate::bans::Bans;
use crate::clock::Clock;
use crate::cluster::Peers;
use crate::committer::Committer;
use crate::http::Downloads;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::modules::Modules;
use crate::rates::Rates;
use crate::rooms::Directory;
use crate::sessions::Sessions;
use crate::strain::Strain;

pub(crate) struct Shared {
    pub(crate) config: Config,
    /// It lasts as long as the store does.
    pub(crate) id: String,
    /// The address on the internet that a router forwards to this host.
    pub(crate) forwarded_from: watch::Sender<Option<std::net::SocketAddr>>,
    pub(crate) admin_token: TokenHash,
    pub(crate) store: Arc<dyn Store>,
    pub(crate) peers: Option<Peers>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) committer: Arc<Committer>,
    pub(crate) modules: Modules,
    pub(crate) rooms: Directory,
    pub(crate) sessions: Sessions,
    pub(crate) lobby: Lobby,
    pub(crate) bans: Bans,
    pub(crate) metrics: Metrics,
    pub(crate) strain: Strain,
    pub(crate) rates: Rates,
    pub(crate) downloads: Downloads,
    pub(crate) runtime: Handle,
    pub(crate) stopping: watch::Sender<bool>,
    /// Last, so that it is dropped after the store, which tells the host that its data folder is free.
    pub(crate) _alive: oneshot::Sender<()>,
}

impl Shared {
    /// Runs a task until it ends or the host stops.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let stopped = self.stopped();
        self.runtime.spawn(async {
            tokio::select! {
                () = task => {}
                () = stopped => {}
            }
        });
    }

    pub(crate) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { _ = stopping.wait_for(|stopping| *stopping).await }
    }

    /// Does slow work off the network threads.
    pub(crate) async fn offload<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Arc<Self>) -> T + Send + 'static,
    ) -> T {
        let (shared, span) = (self.clone(), tracing::Span::current());
        match self.runtime.spawn_blocking(move || span.in_scope(|| work(&shared))).await {
            Ok(result) => result,
            Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
            // The runtime is shutting down, and drops this task next.
            Err(_) => std::future::pending().await,
        }
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.clock.is_running() && self.peers.as_ref().is_none_or(Peers::holds_lease)
    }

    pub(crate) fn require_store(&self) -> Result<(), Error> {
        self.is_healthy().then_some(()).ok_or_else(store_unavailable)
    }
}

pub(crate) fn store_unavailable() -> Error {
    ErrorCode::Unavailable.because("the host cannot save anything right now, so its matches are paused; try again soon")
}

/// The cause is for the admin alone.
pub(crate) fn store_failed(error: parlor_store::Error) -> Error {
    tracing::warn!(%error, "the store failed a request");
    store_unavailable()
}

/// Does slow work in place, after handing this thread's other tasks to another.
pub(crate) fn blocking<T>(work: impl FnOnce() -> T) -> T {
    let can_hand_over =
        Handle::try_current().is_ok_and(|runtime| runtime.runtime_flavor() == RuntimeFlavor::MultiThread);
    if can_hand_over { tokio::task::block_in_place(work) } else { work() }
}
