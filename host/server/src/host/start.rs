//! The slow part of a start: it claims the port, opens the store, loads the games, and reads what the host had.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parlor_sandbox::{Parking, Sandbox};
use parlor_store::{SqliteStore, Store, TokenHash};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use crate::clock::Clock;
use crate::committer::Committer;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::modules::folder::FOLDER;
use crate::modules::{InstallError, Modules};
use crate::peers::Peers;
use crate::people::Bans;
use crate::push::WebPush;
use crate::rooms::{Directory, leave_network_thread};
use crate::storage::Storage;
use crate::{lobby, retention, secrets};

/// After a restart every client comes back at once.
const BACKLOG: u32 = 4096;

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
    #[error("cannot serve HTTPS: {0}")]
    Tls(String),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("cannot make tokens, since the operating system gives no randomness: {0}")]
    Randomness(io::Error),
}

/// The parts that come from the data folder and the store.
pub(super) struct Opened {
    pub(super) config: Arc<Config>,
    /// It is bound, and does not listen yet.
    pub(super) socket: TcpSocket,
    pub(super) host_id: String,
    pub(super) admin_token: TokenHash,
    pub(super) storage: Storage,
    pub(super) store_released: CancellationToken,
    pub(super) modules: Arc<Modules>,
    pub(super) chat: lobby::Chat,
    pub(super) push: Option<Arc<WebPush>>,
    pub(super) bans: Arc<Bans>,
    pub(super) peers: Option<Arc<Peers>>,
    pub(super) directory: Arc<Directory>,
    pub(super) lobby_changed: Arc<Notify>,
    pub(super) clock: Arc<Clock>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) committer: Arc<Committer>,
}

pub(super) fn open(config: Config, bundled: &[Vec<u8>], store: Option<Arc<dyn Store>>) -> Result<Opened, StartError> {
    let epoch = getrandom::u32().map_err(|error| StartError::Randomness(io::Error::other(error.to_string())))?;
    let unusable = |error| StartError::Data(config.data.clone(), error);
    parlor_store::create_private_folder(&config.data).map_err(unusable)?;
    let store = match store {
        Some(store) => store,
        None => Arc::new(SqliteStore::open(&config.data)?),
    };
    let store_released = CancellationToken::new();
    let storage = Storage::new(store.clone(), store_released.clone());
    let address = config.address_to_bind();
    let socket = bind(address).map_err(|error| cannot_listen(address, error))?;
    let url = store.cluster().map(|_| public_url(&config, &socket)).transpose()?;
    _ = std::fs::remove_dir_all(config.scratch());
    let admin_token = secrets::admin_token(&config.data).map_err(unusable)?;
    let folder = config.data.join(FOLDER);
    std::fs::create_dir_all(&folder).map_err(unusable)?;
    let code_cache = config.code_cache.clone().unwrap_or_else(|| config.data.join("compiled"));
    let sandbox = Sandbox::new(Some(&std::path::absolute(code_cache).map_err(unusable)?))?
        .on_long_call(leave_network_thread)
        .with_parking(Parking::start(config.warm_referees as usize).map_err(StartError::Thread)?);
    let modules = Arc::new(Modules::open(sandbox, storage.clone(), bundled, &folder)?);
    let chat = lobby::read_chat(&*store)?;
    let bans = Arc::new(Bans::load(&*store)?);
    let push = config.push.then(|| WebPush::open(&config, &*store)).transpose()?.map(Arc::new);
    let host_id = secrets::host_id(&*store)?;
    retention::publish(&*store, &config, url.as_deref().unwrap_or_default())?;
    // The lease is taken only now, since compiling can take longer than it lasts.
    let lease = Duration::from_secs(config.lease_seconds.max(1).into());
    let peers = url.map(|url| Peers::join(storage.clone(), url, lease).map(Arc::new)).transpose()?;
    let lobby_changed = Arc::new(Notify::new());
    let directory = Arc::new(Directory::new(lobby_changed.clone()));
    directory.add_stored(store.rooms()?, store.room_codes()?);
    let clock = Arc::new(Clock::new(store.clock()?, epoch, SystemTime::now));
    let metrics = Arc::new(Metrics::new());
    let committer = Committer::spawn(store, clock.clone(), metrics.commit_times.clone()).map_err(StartError::Thread)?;
    let config = Arc::new(config);
    Ok(Opened {
        config,
        socket,
        host_id,
        admin_token,
        storage,
        store_released,
        modules,
        chat,
        push,
        bans,
        peers,
        directory,
        lobby_changed,
        clock,
        metrics,
        committer,
    })
}

/// Opens the port, and returns the address that it has.
pub(super) fn listen(socket: TcpSocket, configured: SocketAddr) -> Result<(SocketAddr, TcpListener), StartError> {
    let listening = socket.listen(BACKLOG).and_then(|listener| Ok((listener.local_addr()?, listener)));
    listening.map_err(|error| cannot_listen(configured, error))
}

/// A host that listens on one address can name itself, as a client would: without the default port.
fn public_url(config: &Config, socket: &TcpSocket) -> Result<String, StartError> {
    let address = socket.local_addr().map_err(|error| cannot_listen(config.listen, error))?;
    let (scheme, default_port) = if config.has_tls() { ("wss", ":443/") } else { ("ws", ":80/") };
    let own = (!address.ip().is_unspecified()).then(|| format!("{scheme}://{address}/ws").replace(default_port, "/"));
    config.named_url().or(own).ok_or(StartError::NoPublicUrl(address.port()))
}

fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // This lets a restart have the port at once. On Windows the same option would let anyone steal it.
    socket.set_reuseaddr(cfg!(unix))?;
    // Elsewhere `[::]` takes IPv4 too.
    #[cfg(windows)]
    if address.is_ipv6() {
        socket2::SockRef::from(&socket).set_only_v6(false)?;
    }
    socket.bind(address)?;
    Ok(socket)
}

/// Says that the port is in use, if that is the cause.
pub fn cannot_listen(address: SocketAddr, error: io::Error) -> StartError {
    if error.kind() == io::ErrorKind::AddrInUse {
        StartError::PortInUse(address)
    } else {
        StartError::Listen(address, error)
    }
}
