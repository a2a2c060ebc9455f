//! Whether the host can save what happens.

use std::sync::Arc;

use parlor_protocol::Error;

use crate::clock::Clock;
use crate::peers::Peers;
use crate::storage::store_unavailable;

#[derive(Clone)]
pub(crate) struct Health {
    /// It stands still while the store fails or stalls.
    pub(crate) clock: Arc<Clock>,
    pub(crate) peers: Option<Arc<Peers>>,
}

impl Health {
    pub(crate) fn is_good(&self) -> bool {
        self.clock.is_running() && self.peers.as_deref().is_none_or(Peers::holds_lease)
    }

    pub(crate) fn require_store(&self) -> Result<(), Error> {
        self.is_good().then_some(()).ok_or_else(store_unavailable)
    }
}
