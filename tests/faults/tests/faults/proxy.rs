//! A TCP proxy on loopback that treats connections as bad networks do.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::Random;

/// One in this many reads meets a mishap.
const MISHAP_ODDS: u32 = 40;

pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    shared: Arc<Shared>,
    _listening: JoinSet<()>,
}

#[derive(Default)]
struct Shared {
    host: watch::Sender<Option<SocketAddr>>,
    is_severed: watch::Sender<bool>,
    calm: AtomicBool,
    cuts: AtomicU64,
    stalls: AtomicU64,
    half_closes: AtomicU64,
}

impl Proxy {
    pub(crate) async fn start(seed: u64) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (address, shared) = (listener.local_addr()?, Arc::<Shared>::default());
        let mut listening = JoinSet::new();
        listening.spawn(listen(listener, shared.clone(), Random::seed_from_u64(seed)));
        Ok(Self { address, shared, _listening: listening })
    }

    /// While there is no host, new connections wait for one.
    pub(crate) fn lead_to(&self, host: Option<SocketAddr>) {
        self.shared.host.send_replace(host);
    }

    /// Meanwhile nothing gets through, and nobody is told.
    pub(crate) fn sever(&self, is_severed: bool) {
        self.shared.is_severed.send_replace(is_severed);
    }

    pub(crate) fn host(&self) -> Option<SocketAddr> {
        *self.shared.host.borrow()
    }

    /// No more mishaps.
    pub(crate) fn calm_down(&self) {
        self.shared.calm.store(true, Ordering::Relaxed);
    }

    /// How many cuts, stalls and half-closes there were.
    pub(crate) fn mishaps(&self) -> [u64; 3] {
        [&self.shared.cuts, &self.shared.stalls, &self.shared.half_closes].map(|count| count.load(Ordering::Relaxed))
    }
}

async fn listen(listener: TcpListener, shared: Arc<Shared>, mut random: Random) {
    let mut connections = JoinSet::new();
    loop {
        let (client, _) = listener.accept().await.expect("a connection");
        connections.spawn(connect(client, shared.clone(), Random::from_rng(&mut random)));
        while connections.try_join_next().is_some() {}
    }
}

/// However it ends, both sockets close.
async fn connect(mut client: TcpStream, shared: Arc<Shared>, mut random: Random) -> Option<()> {
    let address = (*shared.host.subscribe().wait_for(Option::is_some).await.ok()?)?;
    let mut host = TcpStream::connect(address).await.ok()?;
    client.set_nodelay(true).and(host.set_nodelay(true)).ok()?;
    let ((from_client, to_client), (from_host, to_host)) = (client.split(), host.split());
    let up = pump(from_client, to_host, &shared, Random::from_rng(&mut random));
    let down = pump(from_host, to_client, &shared, Random::from_rng(&mut random));
    if let Err(Cut::OneSide) = tokio::try_join!(up, down) {
        // The client is back long before the host can know that it was gone.
        drop(client);
        sleep(Duration::from_secs(3)).await;
    }
    Some(())
}

enum Cut {
    BothSides,
    OneSide,
}

impl From<std::io::Error> for Cut {
    fn from(_: std::io::Error) -> Self {
        Self::BothSides
    }
}

/// `Ok` means that this direction has closed, and the other goes on.
async fn pump(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, shared: &Shared, mut random: Random) -> Result<(), Cut> {
    let mut buffer = [0; 4096];
    loop {
        let length = from.read(&mut buffer).await?;
        if length == 0 {
            return Ok(to.shutdown().await?);
        }
        let mut rest = &buffer[..length];
        _ = shared.is_severed.subscribe().wait_for(|is_severed| !is_severed).await;
        if random.random_ratio(1, MISHAP_ODDS) && !shared.calm.load(Ordering::Relaxed) {
            // Mostly in the middle of a frame.
            let (before, after) = rest.split_at(random.random_range(0..=length));
            to.write_all(before).await?;
            rest = after;
            match random.random_range(0..3) {
                0 => {
                    shared.cuts.fetch_add(1, Ordering::Relaxed);
                    return Err(if random.random() { Cut::BothSides } else { Cut::OneSide });
                }
                1 => {
                    shared.half_closes.fetch_add(1, Ordering::Relaxed);
                    return Ok(to.shutdown().await?);
                }
                _ => {
                    shared.stalls.fetch_add(1, Ordering::Relaxed);
                    // A few outlast the time after which both sides give a connection up.
                    let longest = if random.random_ratio(1, 20) { 12_000 } else { 1000 };
                    sleep(Duration::from_millis(random.random_range(0..longest))).await;
                }
            }
        }
        to.write_all(rest).await?;
    }
}
