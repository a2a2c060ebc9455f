//! Network threads that work in batches under load.
//!
//! Waking a thread for one action costs more than the action, which must wait for the next commit anyway. So while
//! commits are full, a thread that runs out of work naps, and then finds a batch.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::runtime::{Builder, Runtime};

const NAP: Duration = Duration::from_millis(1);
/// With fewer appends in a commit, a nap would gather nothing.
const FULL_COMMIT: usize = 4;

static IS_UNDER_LOAD: AtomicBool = AtomicBool::new(false);

/// A host runs on any Tokio runtime, and carries the most on this one.
pub fn runtime() -> io::Result<Runtime> {
    let nap_for = std::env::var("NAP").map_or(NAP, |n| Duration::from_micros(n.parse().unwrap_or(0)));
    let nap = move || {
        if IS_UNDER_LOAD.load(Ordering::Relaxed) {
            std::thread::sleep(nap_for);
        }
    };
    Builder::new_multi_thread().enable_all().on_thread_park(nap).build()
}

/// `appends` is how many wait for the commit that is about to begin.
pub(crate) fn note_load(appends: usize) {
    IS_UNDER_LOAD.store(appends >= FULL_COMMIT, Ordering::Relaxed);
}
