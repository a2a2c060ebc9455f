//! Lets out what a commit has settled, in the order of the commits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

use super::dispatch::{Audience, Dispatch};
use super::{Barrier, Batch};
use crate::network_threads;

pub(super) struct Settled {
    pub(super) batches: Vec<Batch>,
    pub(super) barriers: Vec<Barrier>,
    pub(super) is_kept: bool,
}

impl Settled {
    fn release(self, audience: &Arc<Audience>) {
        let mut dispatch = Dispatch::with_capacity(2 * self.batches.len());
        for Batch { room, output, size } in self.batches {
            room.release(output.deliveries, size, &mut dispatch);
        }
        dispatch.flush(audience);
        self.barriers.into_iter().for_each(|barrier| barrier(self.is_kept));
    }
}

/// A resting network thread sends for less, since it has the sockets and the output at hand. Otherwise the committer
/// sends, which is sooner on a quiet host and uses a second core on a full one.
pub(super) struct Releases {
    audience: Arc<Audience>,
    sender: mpsc::UnboundedSender<Settled>,
    under_way: Arc<AtomicUsize>,
}

impl Releases {
    pub(super) fn start(audience: Arc<Audience>) -> Self {
        let (sender, mut receiver) = mpsc::unbounded_channel::<Settled>();
        let under_way = Arc::new(AtomicUsize::new(0));
        let releases = Self { audience: audience.clone(), sender, under_way: under_way.clone() };
        tokio::spawn(async move {
            while let Some(settled) = receiver.recv().await {
                settled.release(&audience);
                under_way.fetch_sub(1, Ordering::Release);
            }
        });
        releases
    }

    pub(super) fn add(&self, settled: Settled) {
        if !network_threads::is_resting() && self.under_way.load(Ordering::Acquire) == 0 {
            return settled.release(&self.audience);
        }
        self.under_way.fetch_add(1, Ordering::Relaxed);
        _ = self.sender.send(settled);
        network_threads::call();
    }
}
