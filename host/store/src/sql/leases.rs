//! Leases, which keep a room's earlier instance from writing once a later one is loaded.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor_model::RoomCode;

use super::rooms::RoomId;
use crate::Lease;

type Held = (Lease, RoomId);

/// Who may append to which of this host's rooms. Other hosts are kept out of them all at once, by the folder's lock or
/// the host's own lease, so these need not be written down: after a start nobody holds one.
#[derive(Default)]
pub(super) struct Leases {
    held: HashMap<RoomCode, Held>,
    /// What each change since [`Self::settle`] replaced.
    replaced: Vec<(RoomCode, Option<Held>)>,
}

impl Leases {
    pub(super) fn found(&mut self, code: RoomCode, room: RoomId) {
        self.replaced.push((code, self.held.insert(code, (Lease::FOUNDER, room))));
    }

    pub(super) fn renew(&mut self, code: RoomCode, room: RoomId) -> Lease {
        // Shared by the whole process, so that a store that is opened again repeats none.
        static NEXT: AtomicU64 = AtomicU64::new(Lease::FOUNDER.0 + 1);
        let lease = Lease(NEXT.fetch_add(1, Ordering::Relaxed));
        self.held.insert(code, (lease, room));
        lease
    }

    /// The room, if this is its current lease.
    pub(super) fn check(&self, code: RoomCode, lease: Lease) -> Option<RoomId> {
        self.held.get(&code).filter(|(current, _)| *current == lease).map(|&(_, room)| room)
    }

    pub(super) fn revoke(&mut self, code: RoomCode) {
        self.replaced.push((code, self.held.remove(&code)));
    }

    pub(super) fn settle(&mut self) {
        self.replaced.clear();
    }

    /// Takes back the foundings and revocations of a transaction that was not kept.
    pub(super) fn undo(&mut self) {
        while let Some((code, before)) = self.replaced.pop() {
            self.held.remove(&code);
            self.held.extend(before.map(|held| (code, held)));
        }
    }
}
