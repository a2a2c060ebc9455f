//! The threads that read sockets and run rooms.
//!
//! Waking a thread costs about as much as an action does. So a busy host's only network thread rests between commits,
//! and then reads all that has come in one go.

use std::future::poll_fn;
use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::Poll;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use tokio::runtime::{Builder, Handle, Runtime, RuntimeFlavor};
use tokio::time::{Instant, sleep_until};

/// The others commit and send, and run bots and costly rooms.
const CORES_PER_THREAD: usize = 4;

/// Whether another thread has something for the resting one.
static IS_CALLED: Mutex<bool> = Mutex::new(false);
static CALL: Condvar = Condvar::new();
static IS_RESTING: AtomicBool = AtomicBool::new(false);
static RESTED_MICROS: AtomicU64 = AtomicU64::new(0);

/// Makes a runtime for a host, with a number of network threads that suits the machine unless one is given.
pub fn runtime(threads: Option<NonZero<usize>>) -> io::Result<Runtime> {
    let threads = threads.map_or((cores() / CORES_PER_THREAD).max(1), NonZero::get);
    Builder::new_multi_thread().worker_threads(threads).enable_all().build()
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// The only network thread runs no other task meanwhile, unless it is called.
pub(crate) async fn rest_until(end: Instant) {
    let runtime = Handle::current();
    if runtime.runtime_flavor() != RuntimeFlavor::MultiThread || runtime.metrics().num_workers() > 1 {
        return sleep_until(end).await;
    }
    while Instant::now() < end && (runtime.metrics().global_queue_depth() > 0 || is_called_before(end)) {
        catch_up().await;
    }
}

/// Has the sockets read, and returns when the tasks that this wakes have run.
pub(crate) async fn catch_up() {
    tokio::task::yield_now().await;
    // That puts this task ahead of those. A task that wakes itself goes to the back.
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

fn is_called_before(end: Instant) -> bool {
    let start = Instant::now();
    let mut is_called = IS_CALLED.lock();
    IS_RESTING.store(true, Ordering::Relaxed);
    CALL.wait_while_until(&mut is_called, |is_called| !*is_called, end.into_std());
    IS_RESTING.store(false, Ordering::Relaxed);
    let now = Instant::now();
    RESTED_MICROS.fetch_add((now - start).as_micros() as u64, Ordering::Relaxed);
    std::mem::take(&mut *is_called) && now < end
}

pub(crate) fn is_resting() -> bool {
    IS_RESTING.load(Ordering::Relaxed)
}

/// Has a resting thread run the task that was just woken. Otherwise each step of a request would wait for a commit.
pub(crate) fn call() {
    *IS_CALLED.lock() = true;
    CALL.notify_all();
}

/// The time that the network threads have worked.
pub(crate) fn time_at_work() -> Duration {
    let threads = Handle::current().metrics();
    let in_tasks: Duration = (0..threads.num_workers()).map(|thread| threads.worker_total_busy_duration(thread)).sum();
    in_tasks.saturating_sub(Duration::from_micros(RESTED_MICROS.load(Ordering::Relaxed)))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::tasks::offload;

    #[test]
    fn a_request_that_waits_for_other_threads_does_not_wait_for_the_rest_to_end() {
        let runtime = runtime(NonZero::new(1)).unwrap();
        let (done, is_done) = mpsc::channel();
        runtime.spawn(async move {
            tokio::spawn(rest_until(Instant::now() + Duration::from_secs(3600)));
            for _ in 0..200 {
                offload(&(), |()| while !is_resting() {}).await;
            }
            done.send(())
        });
        is_done.recv_timeout(Duration::from_secs(60)).unwrap();
        runtime.shutdown_background();
    }
}
