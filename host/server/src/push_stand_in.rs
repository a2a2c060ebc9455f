//! How a test puts a push service of its own in place of the public ones. No file or flag of a program leads here.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct PushStandIn {
    /// The host sends to these alone.
    pub addresses: Vec<SocketAddr>,
    /// The only root that it trusts there, in DER.
    pub certificate: Vec<u8>,
    /// The pause between two looks at what is due.
    pub pause: Duration,
    /// It is added to the date by which pushes are signed and tried again.
    pub seconds_ahead: Arc<AtomicU64>,
}

impl PartialEq for PushStandIn {
    fn eq(&self, other: &Self) -> bool {
        (&self.addresses, &self.certificate, self.pause) == (&other.addresses, &other.certificate, other.pause)
            && Arc::ptr_eq(&self.seconds_ahead, &other.seconds_ahead)
    }
}
