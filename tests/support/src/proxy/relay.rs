//! Carrying the bytes of each connection, until something befalls it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::{Failure, Random, Shared};

/// One in this many reads meets a mishap.
const MISHAP_ODDS: u32 = 40;

pub(super) async fn listen(listener: std::net::TcpListener, shared: Arc<Shared>, mut random: Random) {
    let listener = listener.set_nonblocking(true).and_then(|()| TcpListener::from_std(listener)).expect("a listener");
    let mut connections = JoinSet::new();
    loop {
        let (client, _) = listener.accept().await.expect("a connection");
        connections.spawn(connect(client, shared.clone(), Random::from_rng(&mut random)));
        while connections.try_join_next().is_some() {}
    }
}

/// When it ends, both sockets close.
async fn connect(mut client: TcpStream, shared: Arc<Shared>, mut random: Random) -> Option<()> {
    let mut freezes = shared.freezes.subscribe();
    let address = (*shared.host.subscribe().wait_for(Option::is_some).await.ok()?)?;
    let mut host = TcpStream::connect(address).await.ok()?;
    client.set_nodelay(true).and(host.set_nodelay(true)).ok()?;
    let (from_client, to_client) = client.split();
    let (from_host, to_host) = host.split();
    let markers_seen = AtomicUsize::new(0);
    let up = pump(from_client, to_host, &shared, &markers_seen, Random::from_rng(&mut random));
    let down = pump(from_host, to_client, &shared, &markers_seen, Random::from_rng(&mut random));
    let failure = tokio::select! {
        biased;
        _ = freezes.changed() => Failure::Freeze,
        ended = async { tokio::try_join!(up, down) } => ended.err()?,
    };
    match failure {
        Failure::Cut => {}
        Failure::CutClient => {
            // The client is back long before the host can know that it was gone.
            drop(client);
            sleep(Duration::from_secs(3)).await;
        }
        Failure::Freeze | Failure::Sever => std::future::pending().await,
    }
    Some(())
}

impl From<std::io::Error> for Failure {
    fn from(_: std::io::Error) -> Self {
        Self::Cut
    }
}

/// `Ok` means that this direction has closed, and the other goes on.
async fn pump(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    shared: &Shared,
    markers_seen: &AtomicUsize,
    mut random: Random,
) -> Result<(), Failure> {
    let mut buffer = vec![0; 16 << 10];
    loop {
        let read = from.read(&mut buffer).await;
        _ = shared.is_severed.subscribe().wait_for(|is_severed| !is_severed).await;
        let mut rest = &buffer[..read?];
        if rest.is_empty() {
            return Ok(to.shutdown().await?);
        }
        if let Some((at, failure)) = spring_trap(shared, markers_seen, rest) {
            to.write_all(&rest[..at]).await?;
            return Err(failure);
        }
        if random.random_ratio(1, MISHAP_ODDS) && !shared.calm.load(Ordering::Relaxed) {
            // The mishap falls mostly in the middle of a frame.
            let (before, after) = rest.split_at(random.random_range(0..=rest.len()));
            to.write_all(before).await?;
            rest = after;
            match random.random_range(0..3) {
                0 => {
                    shared.cuts.fetch_add(1, Ordering::Relaxed);
                    return Err(if random.random() { Failure::Cut } else { Failure::CutClient });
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

/// Where in these bytes the connection is to fail, and how.
fn spring_trap(shared: &Shared, markers_seen: &AtomicUsize, bytes: &[u8]) -> Option<(usize, Failure)> {
    let mut trap = shared.trap.lock();
    let mut at = 0;
    for marker in trap.as_ref()?.markers.iter().skip(markers_seen.load(Ordering::Relaxed)) {
        at += bytes[at..].windows(marker.len()).position(|part| part == marker)?;
        markers_seen.fetch_add(1, Ordering::Relaxed);
    }
    let failure = trap.as_ref()?.failure;
    if failure == Failure::Sever {
        shared.is_severed.send_replace(true);
    }
    *trap = None;
    Some((at, failure))
}
