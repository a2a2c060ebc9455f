use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use parlor_model::RoomCode;

use super::rooms::RoomId;
use crate::Lease;

/// Who may append to which room. The folder's lock keeps other processes out, so leases need not be written down: after
/// a start nobody holds one.
#[derive(Default)]
pub(super) struct Leases(HashMap<RoomCode, (Lease, RoomId)>);

impl Leases {
    pub(super) fn found(&mut self, code: RoomCode, room: RoomId) {
        self.0.insert(code, (Lease::FOUNDER, room));
    }

    pub(super) fn renew(&mut self, code: RoomCode, room: RoomId) -> Lease {
        // Shared by the whole process, so that a store that is opened again repeats none.
        static NEXT: AtomicU64 = AtomicU64::new(Lease::FOUNDER.0 + 1);
        let lease = Lease(NEXT.fetch_add(1, Ordering::Relaxed));
        self.0.insert(code, (lease, room));
        lease
    }

    /// The room, if this is its current lease.
    pub(super) fn check(&self, code: RoomCode, lease: Lease) -> Option<RoomId> {
        self.0.get(&code).filter(|(current, _)| *current == lease).map(|&(_, room)| room)
    }

    pub(super) fn revoke(&mut self, code: RoomCode) {
        self.0.remove(&code);
    }
}
