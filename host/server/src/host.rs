//! Starting and stopping.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::Nick;
use parlor_sandbox::Sandbox;
use parlor_store::{SqliteStore, Store};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Handle;
use tokio::sync::{oneshot, watch};
use tokio::time::{Instant, timeout_at};

use crate::admin::{Change, InstallOptions};
use crate::bans::Bans;
use crate::clock::Clock;
use crate::cluster::{self, Peers};
use crate::committer::Committer;
use crate::lobby::Lobby;
use crate::metrics::Metrics;
use crate::modules::{self, InstallError, Modules};
use crate::rates::Rates;
use crate::rooms::{Directory, leave_network_thread};
use crate::sessions::Sessions;
use crate::shared::Shared;
use crate::strain::Strain;
use crate::{Config, http, retention, secrets, upkeep};

/// After a restart every client comes back at once.
const BACKLOG: u32 = 4096;
const TIME_TO_STOP: Duration = Duration::from_millis(1500);
const TIME_FOR_LAST_WORDS: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot listen on {0}: the port is in use. Stop the program that has it, or choose another port")]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("other hosts must know where clients reach this one; give --public-url, such as ws://192.0.2.1:{0}/ws")]
    NoPublicUrl(u16),
    #[error("cannot use the data folder {0}: {1}")]
    Data(PathBuf, io::Error),
    #[error(transparent)]
    Store(#[from] parlor_store::Error),
    #[error(transparent)]
    Sandbox(#[from] parlor_sandbox::SetupError),
    #[error("cannot install a bundled game: {0}")]
    Bundled(#[from] InstallError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// A running host. Dropping it stops it without waiting.
pub struct Host {
    address: SocketAddr,
    shared: Arc<Shared>,
    released: Option<oneshot::Receiver<()>>,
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
        let (listen, (alive, released)) = (config.listen, oneshot::channel());
        let bundled: Vec<Vec<u8>> = bundled.iter().map(|module| module.to_vec()).collect();
        let assembling = tokio::task::spawn_blocking(move || assemble(config, &bundled, store, alive));
        let (shared, socket) =
            assembling.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))?;
        let mut host = Self { address: listen, shared, released: Some(released) };
        let listener: TcpListener = socket.listen(BACKLOG).map_err(|error| cannot_listen(listen, error))?;
        host.address = listener.local_addr().map_err(|error| cannot_listen(listen, error))?;
        upkeep::start(&host.shared);
        tokio::spawn(http::serve(host.shared.clone(), listener));
        Ok(host)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Tells the host the address that a router forwards to it, so that it can prove itself to those who come that way.
    pub fn set_forwarded_from(&self, outside: Option<SocketAddr>) {
        self.shared.forwarded_from.send_replace(outside);
    }

    /// Makes a module the active version of its game, and moves the running matches to it.
    pub async fn install(&self, module: impl Into<Vec<u8>>) -> Result<Change, InstallError> {
        modules::install(&self.shared, module.into(), InstallOptions::default()).await
    }

    /// Those who are connected and in a room.
    pub fn playing(&self) -> Vec<Nick> {
        let sessions = self.shared.sessions.lock();
        sessions.values().filter(|session| session.live_link().is_some()).map(|session| session.nick.clone()).collect()
    }

    /// Resolves if this host's rooms have gone to others, since it was paused or cut off from a shared store. It is of
    /// no more use then, and is to be shut down and started again.
    pub async fn ousted(&self) {
        match &self.shared.peers {
            Some(peers) => peers.lost().await,
            None => std::future::pending().await,
        }
    }

    /// Finishes the commits, sends what they release, and frees the port and the data folder. Rooms are left as a
    /// crash would leave them, so there is one way back. Other hosts of its store take them over at once.
    pub async fn shut_down(mut self) {
        let mut deadline = Instant::now() + TIME_TO_STOP;
        self.shared.peers.iter().for_each(Peers::begin_leaving);
        self.shared.rooms.stop();
        let committed = timeout_at(deadline, self.shared.committer.close()).await;
        let handing_over = Instant::now();
        cluster::hand_over(&self.shared).await;
        deadline += handing_over.elapsed();
        let released = self.released.take();
        drop(self);
        if committed.is_err() {
            tracing::warn!("stopping without the last commit, which nobody was told of");
            deadline += TIME_FOR_LAST_WORDS;
        }
        if let Some(released) = released {
            _ = timeout_at(deadline, released).await;
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.shared.rooms.stop();
        drop(self.shared.committer.close());
        self.shared.stopping.send_replace(true);
    }
}

/// The slow part of a start. The port is claimed early and opened last.
fn assemble(
    config: Config,
    bundled: &[Vec<u8>],
    store: Option<Arc<dyn Store>>,
    alive: oneshot::Sender<()>,
) -> Result<(Arc<Shared>, TcpSocket), StartError> {
    let unusable = |error| StartError::Data(config.data.clone(), error);
    parlor_store::create_private_folder(&config.data).map_err(unusable)?;
    let store = match store {
        Some(store) => store,
        None => Arc::new(SqliteStore::open(&config.data)?),
    };
    let socket = bind(config.listen).map_err(|error| cannot_listen(config.listen, error))?;
    let url = store.cluster().map(|_| public_url(&config, &socket)).transpose()?;
    _ = std::fs::remove_dir_all(config.scratch());
    let admin_token = secrets::admin_token(&config.data).map_err(unusable)?;
    let folder = config.data.join(modules::FOLDER);
    std::fs::create_dir_all(&folder).map_err(unusable)?;
    let code_cache = config.code_cache.clone().unwrap_or_else(|| config.data.join("compiled"));
    let sandbox =
        Sandbox::new(Some(&std::path::absolute(code_cache).map_err(unusable)?))?.on_long_call(leave_network_thread);
    let modules = Modules::open(sandbox, store.clone(), bundled, &folder)?;
    let (lobby, bans, id) = (Lobby::load(&*store)?, Bans::load(&*store)?, secrets::host_id(&*store)?);
    retention::publish(&*store, &config, url.as_deref().unwrap_or_default())?;
    // Only now, since compiling can take longer than a lease lasts.
    let lease = Duration::from_secs(config.lease_seconds.max(1).into());
    let peers = store.cluster().zip(url).map(|(cluster, url)| Peers::join(cluster, url, lease)).transpose()?;
    let rooms = Directory::new(store.rooms()?);
    rooms.adopt_unreadable(store.room_codes()?);
    let (clock, metrics) = (Arc::new(Clock::starting_at(store.clock()?)), Metrics::new());
    let committer = Committer::spawn(store.clone(), clock.clone(), metrics.commit_seconds.clone());
    let shared = Shared {
        committer: committer.map_err(StartError::Thread)?,
        rates: Rates::new(config.connections_per_address),
        downloads: http::Downloads::new(&config),
        config,
        id,
        forwarded_from: watch::Sender::new(None),
        admin_token,
        store,
        peers,
        clock,
        modules,
        rooms,
        sessions: Sessions::default(),
        lobby,
        bans,
        metrics,
        strain: Strain::default(),
        runtime: Handle::current(),
        stopping: watch::Sender::new(false),
        _alive: alive,
    };
    let shared = Arc::new(shared);
    cluster::renew(&shared).inspect_err(|_| drop(shared.committer.close()))?;
    Ok((shared, socket))
}

/// A host that listens on one address can name itself, as a client would: without the default port.
fn public_url(config: &Config, socket: &TcpSocket) -> Result<String, StartError> {
    let address = socket.local_addr().map_err(|error| cannot_listen(config.listen, error))?;
    let own = (!address.ip().is_unspecified()).then(|| format!("ws://{address}/ws").replace(":80/", "/"));
    config.public_url.clone().or(own).ok_or(StartError::NoPublicUrl(address.port()))
}

fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // Lets a restart have the port at once. On Windows the same option would let anyone steal it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket)
}

fn cannot_listen(address: SocketAddr, error: io::Error) -> StartError {
    if error.kind() == io::ErrorKind::AddrInUse {
        StartError::PortInUse(address)
    } else {
        StartError::Listen(address, error)
    }
}
