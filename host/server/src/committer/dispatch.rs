//! Writing the output that a commit has released: one frame to each connection, however much it was given.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_room::{Outgoing, Recipient};
use tokio::runtime::Handle;
use tokio::time::{Instant, sleep};

/// A room's connections past the first few are mostly spectators, who wait for the players of all rooms.
const FIRST_PER_ROOM: usize = 16;
/// The releasing thread writes to this many players itself. More would keep the next commit waiting.
const OWN_SHARE: usize = 256;
/// The others go to the network threads in parts that hold nothing else up for long.
const PART_SIZE: usize = 16;
const PART_GAP: Duration = Duration::from_millis(1);
/// A large audience gets larger parts, so that all of it is served in about this time.
const AUDIENCE_TIME: Duration = Duration::from_millis(100);

type Link = Arc<dyn Recipient>;

#[derive(Default)]
pub(super) struct Dispatch {
    players: Vec<Link>,
    spectators: Vec<Link>,
}

impl Dispatch {
    pub(super) fn with_capacity(players: usize) -> Self {
        Self { players: Vec::with_capacity(players), spectators: Vec::new() }
    }

    /// Queues one room's output, so its order is settled.
    pub(super) fn hold(&mut self, deliveries: impl Iterator<Item = (Link, Outgoing)>) {
        let mut links = deliveries.filter_map(|(link, outgoing)| link.hold(outgoing).then_some(link)).fuse();
        self.players.extend(links.by_ref().take(FIRST_PER_ROOM));
        self.spectators.extend(links);
    }

    pub(super) fn flush(mut self, audience: &Arc<Audience>) {
        let runtime = &audience.runtime;
        while self.players.len() > OWN_SHARE {
            let part = self.players.split_off(self.players.len() - PART_SIZE);
            runtime.spawn(async move { part.iter().for_each(|link| link.flush()) });
        }
        self.players.iter().for_each(|link| link.flush());
        if !self.spectators.is_empty() && audience.add(self.spectators) {
            runtime.spawn(audience.clone().serve());
        }
    }
}

/// The spectators who are owed a frame. They are served a few at a time, and what is said meanwhile joins that frame.
pub(super) struct Audience {
    runtime: Handle,
    /// None while no task serves them.
    owed: Mutex<Option<VecDeque<Link>>>,
}

impl Audience {
    pub(super) fn new() -> Self {
        Self { runtime: Handle::current(), owed: Mutex::default() }
    }

    /// Returns whether nobody is serving them yet.
    fn add(&self, links: Vec<Link>) -> bool {
        let mut owed = self.owed.lock();
        let is_unserved = owed.is_none();
        owed.get_or_insert_default().extend(links);
        is_unserved
    }

    async fn serve(self: Arc<Self>) {
        let (mut most_owed, mut served) = (0, Instant::now());
        loop {
            let part: Vec<_> = {
                let mut owed = self.owed.lock();
                owed.take_if(|links| links.is_empty());
                let Some(links) = owed.as_mut() else { return };
                most_owed = links.len().max(most_owed);
                let share = most_owed as f64 * served.elapsed().div_duration_f64(AUDIENCE_TIME);
                links.drain(..links.len().min(PART_SIZE.max(share as usize))).collect()
            };
            served = Instant::now();
            part.iter().for_each(|link| link.flush());
            sleep(PART_GAP).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[derive(Default)]
    struct Viewer {
        is_held: AtomicBool,
        frames: AtomicUsize,
    }

    impl Recipient for Viewer {
        fn deliver(&self, _: Outgoing) {}

        fn hold(&self, _: Outgoing) -> bool {
            !self.is_held.swap(true, Relaxed)
        }

        fn flush(&self) {
            self.is_held.store(false, Relaxed);
            self.frames.fetch_add(1, Relaxed);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn players_hear_at_once_and_a_crowd_soon_after_in_fewer_frames() {
        let audience = Arc::new(Audience::new());
        let viewers: Vec<Arc<Viewer>> = (0..5000).map(|_| Arc::default()).collect();
        let frames = || viewers.iter().map(|viewer| viewer.frames.load(Relaxed));
        for round in 0..2 {
            for _ in 0..3 {
                let mut dispatch = Dispatch::default();
                dispatch.hold(viewers.iter().map(|viewer| (viewer.clone() as Link, Outgoing::Ack(1))));
                dispatch.flush(&audience);
            }
            assert!(frames().take(FIRST_PER_ROOM).all(|frames| frames == 3 * (round + 1)));
            sleep(AUDIENCE_TIME / 4).await;
            assert!(frames().any(|frames| frames == round));
            sleep(AUDIENCE_TIME).await;
            assert!(frames().skip(FIRST_PER_ROOM).all(|frames| frames == round + 1));
        }
    }
}
