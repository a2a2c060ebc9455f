//! The one thread that commits for all rooms. Their output waits for it.

mod dispatch;
mod pace;
mod release;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{mem, thread};

use parking_lot::{Condvar, Mutex};
use parlor_model::limits;
use parlor_room::{Delivery, Outgoing, Output};
use parlor_store::{Append, Store};
use tokio::sync::{Notify, oneshot};

use self::dispatch::{Audience, Dispatch};
use self::pace::{Gathered, Pace};
use self::release::{Releases, Settled};
use crate::clock::Clock;
use crate::metrics::CommitTimes;
use crate::network_threads;

const STALL_CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// What one room has submitted, from a load until it hibernates or a commit of it fails.
#[derive(Default)]
pub(crate) struct RoomCommits {
    /// The size of the output that waits.
    waiting: AtomicUsize,
    failed: AtomicBool,
    progress: Notify,
    failure: Notify,
}

impl RoomCommits {
    pub(crate) fn has_failed(&self) -> bool {
        self.failed.load(Ordering::Acquire)
    }

    pub(crate) async fn fails(&self) {
        while !self.has_failed() {
            self.failure.notified().await;
        }
    }

    pub(crate) async fn drains_to(&self, bytes: usize) {
        while self.waiting.load(Ordering::Acquire) > bytes {
            self.progress.notified().await;
        }
    }

    fn release(&self, deliveries: Vec<Delivery>, size: usize, dispatch: &mut Dispatch) {
        let has_failed = self.has_failed();
        dispatch.hold(
            deliveries.into_iter().map(|(link, outgoing)| (link, if has_failed { Outgoing::Lost } else { outgoing })),
        );
        self.waiting.fetch_sub(size, Ordering::AcqRel);
        self.progress.notify_one();
    }
}

/// It is told whether the last commit before it was kept.
type Barrier = Box<dyn FnOnce(bool) + Send>;

struct Batch {
    room: Arc<RoomCommits>,
    output: Output,
    size: usize,
}

#[derive(Default)]
struct Queue {
    batches: Vec<Batch>,
    barriers: Vec<Barrier>,
    gathered: Gathered,
    /// Whether the thread is to take what waits.
    is_due: bool,
    /// Whether to commit the clock even if no room has anything.
    heartbeat: bool,
    closed: bool,
    busy_since: Option<Instant>,
    is_failing: bool,
}

impl Queue {
    /// Whether the thread will take all that waits without being asked again.
    fn is_seen_to(&self) -> bool {
        !self.closed && (self.is_due || self.batches.is_empty() && self.barriers.is_empty() && !self.heartbeat)
    }
}

pub(crate) struct Committer {
    queue: Mutex<Queue>,
    /// Something has been queued.
    news: Notify,
    due: Condvar,
    audience: Arc<Audience>,
}

impl Committer {
    pub(crate) fn spawn(store: Arc<dyn Store>, clock: Arc<Clock>, timing: CommitTimes) -> std::io::Result<Arc<Self>> {
        let committer = Arc::new(Self {
            queue: Mutex::default(),
            news: Notify::new(),
            due: Condvar::new(),
            audience: Arc::new(Audience::new()),
        });
        let (worker, releases) = (committer.clone(), Releases::start(committer.audience.clone()));
        thread::Builder::new().name("committer".into()).spawn(move || {
            let last = worker.run(&*store, &clock, &timing, &releases);
            // Whoever waits for the end may open the store again at once.
            drop(store);
            releases.add(last);
        })?;
        tokio::spawn(committer.clone().keep_pace());
        Ok(committer)
    }

    pub(crate) fn submit(&self, room: &Arc<RoomCommits>, output: Output, is_real_time: bool) {
        if output.append.is_none() && room.waiting.load(Ordering::Acquire) == 0 {
            let mut dispatch = Dispatch::default();
            room.release(output.deliveries, 0, &mut dispatch);
            return dispatch.flush(&self.audience);
        }
        let logged = output.append.iter().flat_map(|append| {
            append.entries.iter().chain(append.changes.snapshot.as_ref().map(|snapshot| &snapshot.state)).map(Vec::len)
        });
        // Text that many spectators share is held once.
        let outgoing = output.deliveries.chunk_by(|(_, one), (_, other)| one.size() == other.size());
        let size = 1 + logged.sum::<usize>() + outgoing.map(|run| run[0].1.size() + 32 * run.len()).sum::<usize>();
        room.waiting.fetch_add(size, Ordering::AcqRel);
        self.change(|queue| {
            queue.batches.push(Batch { room: room.clone(), output, size });
            queue.gathered.outputs += 1;
            queue.gathered.is_real_time |= is_real_time;
        });
    }

    /// Resolves once everything submitted so far is settled: to true, if the last of it was kept.
    pub(crate) fn settled(&self) -> impl Future<Output = bool> + use<> {
        let (sender, receiver) = oneshot::channel();
        self.change(|queue| queue.barriers.push(Box::new(|kept| _ = sender.send(kept))));
        async { receiver.await.unwrap_or(false) }
    }

    /// [`Self::settled`] for code that cannot await.
    pub(crate) fn wait_until_settled(&self) -> bool {
        let (sender, receiver) = std::sync::mpsc::channel();
        self.change(|queue| queue.barriers.push(Box::new(move |kept| _ = sender.send(kept))));
        self.begin_commit();
        receiver.recv().unwrap_or(false)
    }

    pub(crate) fn heartbeat(&self) {
        self.change(|queue| queue.heartbeat = true);
    }

    /// Commits what is queued, and nothing after it. Resolves when the thread has let go of the store.
    pub(crate) fn close(&self) -> impl Future<Output = ()> + use<> {
        let (sender, receiver) = oneshot::channel();
        self.change(|queue| {
            queue.barriers.push(Box::new(|_| _ = sender.send(())));
            queue.closed = true;
        });
        self.begin_commit();
        async { _ = receiver.await }
    }

    /// Stops the clock when a commit stalls, and has the clock committed so that a crash sets it back only a little.
    /// A commit that works starts the clock again.
    pub(crate) async fn watch(self: Arc<Self>, clock: Arc<Clock>, needs_fresh_clock: impl Fn() -> bool) {
        for check in 0_u64.. {
            tokio::time::sleep(STALL_CHECK_INTERVAL).await;
            let busy_for = self.queue.lock().busy_since.map(|since| since.elapsed()).unwrap_or_default();
            if busy_for.as_millis() >= limits::STALL_MILLIS.into() && clock.set_running(false) {
                tracing::error!("the store has stalled, so all matches are paused");
            }
            let checks_per_heartbeat = match (clock.is_running(), needs_fresh_clock()) {
                (false, _) => 2,
                (true, true) => 4,
                (true, false) => 120,
            };
            if (check + 1).is_multiple_of(checks_per_heartbeat) {
                self.heartbeat();
            }
        }
    }

    /// Whether the last commit failed.
    pub(crate) fn is_failing(&self) -> bool {
        self.queue.lock().is_failing
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        if !queue.closed {
            change(&mut queue);
            drop(queue);
            self.news.notify_one();
        }
    }

    /// Has the thread take what waits, as soon as it is free. Returns none once the committer is closed.
    fn begin_commit(&self) -> Option<Gathered> {
        let mut queue = self.queue.lock();
        queue.is_due = true;
        let gathered = (!queue.closed).then(|| mem::take(&mut queue.gathered));
        drop(queue);
        self.due.notify_one();
        gathered
    }

    async fn keep_pace(self: Arc<Self>) {
        let mut pace = Pace::new(tokio::time::Instant::now());
        loop {
            while self.queue.lock().is_seen_to() {
                self.news.notified().await;
            }
            let Some(gathered) = self.begin_commit() else { return };
            let now = tokio::time::Instant::now();
            let next = pace.after(now, gathered);
            if next > now {
                network_threads::rest_until(next).await;
            }
            network_threads::catch_up().await;
        }
    }

    /// Returns the last commit, unreleased.
    fn run(&self, store: &dyn Store, clock: &Clock, timing: &CommitTimes, releases: &Releases) -> Settled {
        loop {
            let mut queue = self.queue.lock();
            self.due.wait_while(&mut queue, |queue| !queue.is_due);
            let started = Instant::now();
            let Queue { mut batches, barriers, heartbeat, gathered, closed, is_failing, .. } = mem::take(&mut *queue);
            *queue = Queue { gathered, closed, is_failing, busy_since: Some(started), ..Queue::default() };
            drop(queue);

            let (rooms, appends) = take_appends(&mut batches);
            let mut is_kept = true;
            if heartbeat || closed || !appends.is_empty() {
                is_kept = self.commit(store, clock, &rooms, &appends);
                timing.observe(started.elapsed());
            }
            self.queue.lock().busy_since = None;
            let settled = Settled { batches, barriers, is_kept };
            if closed {
                return settled;
            }
            releases.add(settled);
        }
    }

    fn commit(&self, store: &dyn Store, clock: &Clock, rooms: &[Arc<RoomCommits>], appends: &[Append]) -> bool {
        let results = catch_unwind(AssertUnwindSafe(|| store.commit(clock.now(), appends)))
            .unwrap_or_else(|_| Err(parlor_store::Error::Failed("it panicked".into())));
        let cause = results.as_ref().err().map(ToString::to_string);
        // A commit that stalled before it failed has stopped the clock already.
        let is_first_failure = results.is_err() && !self.is_failing();
        match (clock.set_running(results.is_ok()) || is_first_failure, &cause) {
            (true, Some(cause)) => tracing::error!(cause, "a commit failed, so all matches are paused"),
            (true, None) => tracing::warn!("the store works again, and the matches go on"),
            (false, _) => {}
        }
        self.queue.lock().is_failing = results.is_err();
        for (index, room) in rooms.iter().enumerate() {
            if !results.as_ref().is_ok_and(|results| results[index].is_ok()) {
                room.failed.store(true, Ordering::Release);
                room.failure.notify_one();
            }
        }
        results.is_ok()
    }
}

/// After a failure, a room's later appends rest on ones that may be gone, so they are left out.
fn take_appends(batches: &mut [Batch]) -> (Vec<Arc<RoomCommits>>, Vec<Append>) {
    let sound = batches.iter_mut().filter(|batch| !batch.room.has_failed());
    sound.filter_map(|batch| batch.output.append.take().map(|append| (batch.room.clone(), append))).unzip()
}
