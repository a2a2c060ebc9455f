//! A slow network between each viewer and the host: a relay that holds bytes back.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

pub(super) const MOST_LAG: u64 = 1000;
pub(super) const MOST_JITTER: u64 = 500;
const CHUNK_BYTES: usize = 16 * 1024;
const CHUNKS_IN_FLIGHT: usize = 4096;

/// The lag in milliseconds. Each way has half of both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lag {
    pub round_trip: u64,
    pub jitter: u64,
}

#[derive(Clone)]
pub(super) struct Network {
    pub runtime: Handle,
    pub lag: Arc<Mutex<Lag>>,
    host: SocketAddr,
}

/// One viewer's way to the host. It closes when it is dropped.
pub(super) struct Line {
    pub address: SocketAddr,
    is_cut: watch::Sender<bool>,
}

impl Network {
    pub(super) fn new(runtime: &Handle, host: SocketAddr, lag: Lag) -> Self {
        Self { runtime: runtime.clone(), lag: Arc::new(Mutex::new(lag)), host }
    }

    pub(super) fn line(&self) -> io::Result<Line> {
        self.line_between(Ipv4Addr::LOCALHOST.into(), self.host)
    }

    pub(super) fn line_between(&self, own: IpAddr, host: SocketAddr) -> io::Result<Line> {
        let listener = self.runtime.block_on(TcpListener::bind((own, 0)))?;
        let address = listener.local_addr()?;
        let (is_cut, cut) = watch::channel(false);
        let lag = Arc::clone(&self.lag);
        self.runtime.spawn(async move {
            while let Ok((viewer, _)) = listener.accept().await {
                let lag = Arc::clone(&lag);
                let mut cut = cut.clone();
                tokio::spawn(async move {
                    // However it ends, the viewer sees its socket close, and says so.
                    tokio::select! {
                        biased;
                        _ = cut.wait_for(|is_cut| *is_cut) => {}
                        _ = relay(viewer, host, &lag) => {}
                    }
                });
            }
        });
        Ok(Line { address, is_cut })
    }
}

impl Line {
    pub(super) fn is_cut(&self) -> bool {
        *self.is_cut.borrow()
    }

    /// A cut line loses what was on its way, and lets no new connection through.
    pub(super) fn set_cut(&self, is_cut: bool) {
        self.is_cut.send_replace(is_cut);
    }
}

async fn relay(mut viewer: TcpStream, host: SocketAddr, lag: &Mutex<Lag>) -> io::Result<()> {
    let mut host = TcpStream::connect(host).await?;
    viewer.set_nodelay(true)?;
    host.set_nodelay(true)?;
    let seed = host.local_addr()?.port().into();
    let ((from_viewer, to_viewer), (from_host, to_host)) = (viewer.split(), host.split());
    tokio::try_join!(delay(from_viewer, to_host, lag, seed), delay(from_host, to_viewer, lag, !seed)).map(drop)
}

/// As on a real TCP connection, nothing overtakes: what is held back longer holds back all that follows.
async fn delay(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    lag: &Mutex<Lag>,
    seed: u64,
) -> io::Result<()> {
    let (sender, mut in_flight) = mpsc::channel(CHUNKS_IN_FLIGHT);
    let reading = async move {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut buffer = vec![0; CHUNK_BYTES];
        while let count @ 1.. = from.read(&mut buffer).await? {
            let Lag { round_trip, jitter } = *lag.lock();
            let due = Instant::now() + Duration::from_millis(round_trip + random.random_range(0..=jitter)) / 2;
            sender.send((due, buffer[..count].to_vec())).await.map_err(io::Error::other)?;
        }
        Ok(())
    };
    let writing = async {
        while let Some((due, chunk)) = in_flight.recv().await {
            if due > Instant::now() {
                sleep_until(due).await;
            }
            to.write_all(&chunk).await?;
        }
        to.shutdown().await
    };
    tokio::try_join!(reading, writing).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn bytes_arrive_in_order_after_half_the_lag_and_up_to_half_the_jitter() {
        let ((mut near, from), (to, mut far)) = (tokio::io::duplex(64), tokio::io::duplex(64));
        let lag = Mutex::new(Lag { round_trip: 200, jitter: 100 });
        let began = Instant::now();
        let sending = async move {
            for byte in 0..50 {
                near.write_u8(byte).await.unwrap();
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        let receiving = async {
            let mut delays = Vec::new();
            while let Ok(byte) = far.read_u8().await {
                assert_eq!(usize::from(byte), delays.len());
                delays.push(began.elapsed().as_millis() - 20 * u128::from(byte));
            }
            delays
        };
        let (_, (), delays) = tokio::join!(delay(from, to, &lag, 1), sending, receiving);
        let (least, most) = (*delays.iter().min().unwrap(), *delays.iter().max().unwrap());
        assert!(delays.len() == 50 && (100..115).contains(&least) && (135..=151).contains(&most), "{delays:?}");
    }
}
