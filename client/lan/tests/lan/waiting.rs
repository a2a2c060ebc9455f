//! Waiting for a tunnel's program.

use std::time::{Duration, Instant};

use parlor_lan::Tunnel;

#[track_caller]
pub(crate) fn until(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Tunnel::PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(10));
    }
}
