//! A TCP proxy on loopback that treats connections as bad networks do. No call waits.

mod relay;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;
use rand::SeedableRng;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::RUNTIME;

type Random = rand_chacha::ChaCha8Rng;

pub struct Proxy {
    pub address: SocketAddr,
    shared: Arc<Shared>,
    _listening: JoinSet<()>,
}

#[derive(Default)]
struct Shared {
    host: watch::Sender<Option<SocketAddr>>,
    is_severed: watch::Sender<bool>,
    freezes: watch::Sender<()>,
    trap: Mutex<Option<Trap>>,
    calm: AtomicBool,
    cuts: AtomicU64,
    stalls: AtomicU64,
    half_closes: AtomicU64,
}

struct Trap {
    markers: Vec<Vec<u8>>,
    failure: Failure,
}

/// What becomes of a connection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    /// Both its sockets close.
    Cut,
    /// The client's socket closes, and the host's only some seconds later.
    CutClient,
    /// Nothing more gets through, and both sockets stay open.
    Freeze,
    /// The same, and the whole proxy is severed.
    Sever,
}

impl Proxy {
    /// A proxy that does nothing bad until it is told to.
    pub fn to(host: SocketAddr) -> Self {
        let proxy = Self::with_mishaps(0);
        proxy.calm_down();
        proxy.lead_to(Some(host));
        proxy
    }

    /// A proxy that cuts, stalls or half-closes a connection now and then. It has no host yet.
    pub fn with_mishaps(seed: u64) -> Self {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free port");
        let address = listener.local_addr().expect("an address");
        let shared = Arc::<Shared>::default();
        let mut listening = JoinSet::new();
        listening.spawn_on(relay::listen(listener, shared.clone(), Random::seed_from_u64(seed)), RUNTIME.handle());
        Self { address, shared, _listening: listening }
    }

    /// While there is no host, new connections wait for one.
    pub fn lead_to(&self, host: Option<SocketAddr>) {
        self.shared.host.send_replace(host);
    }

    pub fn host(&self) -> Option<SocketAddr> {
        *self.shared.host.borrow()
    }

    /// Meanwhile nothing gets through, and nobody is told.
    pub fn sever(&self, is_severed: bool) {
        self.shared.is_severed.send_replace(is_severed);
    }

    /// The connections that are open stay so, and carry nothing more. New ones work.
    pub fn freeze(&self) {
        self.shared.freezes.send_replace(());
    }

    /// The first connection to carry these markers in this order, in either direction, fails just before the last of
    /// them. Each must come within one small write, and all while `work` runs.
    #[track_caller]
    pub fn fail_at<T>(&self, markers: &[&[u8]], failure: Failure, work: impl FnOnce() -> T) -> T {
        let markers = markers.iter().map(|marker| marker.to_vec()).collect();
        *self.shared.trap.lock() = Some(Trap { markers, failure });
        let result = work();
        assert!(self.has_failed(), "no connection had the markers");
        result
    }

    /// Whether what [`Self::fail_at`] waits for has happened.
    pub fn has_failed(&self) -> bool {
        self.shared.trap.lock().is_none()
    }

    /// Ends the mishaps.
    pub fn calm_down(&self) {
        self.shared.calm.store(true, Ordering::Relaxed);
    }

    /// How many cuts, stalls and half-closes there were.
    pub fn mishaps(&self) -> [u64; 3] {
        [&self.shared.cuts, &self.shared.stalls, &self.shared.half_closes].map(|count| count.load(Ordering::Relaxed))
    }
}
