//! Writing the output that a commit has released: one frame to each connection, however much it was given.

use std::sync::Arc;

use parlor_room::{Outgoing, Recipient};
use tokio::runtime::Handle;

/// The releasing thread writes to this many connections itself, which costs less than waking another to do it.
const OWN_SHARE: usize = 16;
/// The rest go to the network threads in parts that hold nothing else up for long.
const PART_SIZE: usize = 32;
/// A room's connections past the first few are mostly spectators, who wait for the players of all rooms.
const FIRST_PER_ROOM: usize = 16;

#[derive(Default)]
pub(super) struct Dispatch {
    players: Vec<Arc<dyn Recipient>>,
    spectators: Vec<Arc<dyn Recipient>>,
}

impl Dispatch {
    /// Queues one room's output, so its order is settled.
    pub(super) fn hold(&mut self, deliveries: impl Iterator<Item = (Arc<dyn Recipient>, Outgoing)>) {
        let mut links = deliveries.filter_map(|(link, outgoing)| link.hold(outgoing).then_some(link)).fuse();
        self.players.extend(links.by_ref().take(FIRST_PER_ROOM));
        self.spectators.extend(links);
    }

    pub(super) fn flush(self, runtime: &Handle) {
        let (own, rest) = self.players.split_at(self.players.len().min(OWN_SHARE));
        let share_out = |links: &[Arc<dyn Recipient>]| {
            links.chunks(PART_SIZE).map(Vec::from).for_each(|part| drop(runtime.spawn(async move { flush(&part) })));
        };
        share_out(rest);
        flush(own);
        share_out(&self.spectators);
    }
}

fn flush(links: &[Arc<dyn Recipient>]) {
    links.iter().for_each(|link| link.flush());
}
