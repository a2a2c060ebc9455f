//! The one thread that commits for all rooms, and then releases their output in order.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{mem, thread};

use parking_lot::{Condvar, Mutex};
use parlor_room::{Delivery, Outgoing, Output};
use parlor_store::{Append, Store};
use prometheus_client::metrics::histogram::Histogram;
use tokio::runtime::Handle;
use tokio::sync::{Notify, oneshot};

use crate::clock::Clock;
use crate::dispatch::Dispatch;

/// Under load, commits this far apart share their sync among many actions. An idle host commits at once.
const COMMIT_GAP: Duration = Duration::from_millis(2);

/// One life of one room, from a load to a hibernation or a failed commit.
#[derive(Default)]
pub(crate) struct Gate {
    /// The size of the output that waits.
    waiting: AtomicUsize,
    broken: AtomicBool,
    progress: Notify,
    breakage: Notify,
}

impl Gate {
    pub(crate) fn is_broken(&self) -> bool {
        self.broken.load(Ordering::Acquire)
    }

    pub(crate) async fn breaks(&self) {
        while !self.is_broken() {
            self.breakage.notified().await;
        }
    }

    pub(crate) async fn holds_at_most(&self, bytes: usize) {
        while self.waiting.load(Ordering::Acquire) > bytes {
            self.progress.notified().await;
        }
    }

    fn release(&self, deliveries: Vec<Delivery>, size: usize, dispatch: &mut Dispatch) {
        let broken = self.is_broken();
        dispatch.hold(deliveries.into_iter().map(|(link, said)| (link, if broken { Outgoing::Lost } else { said })));
        self.waiting.fetch_sub(size, Ordering::AcqRel);
        self.progress.notify_one();
    }
}

struct Batch {
    gate: Arc<Gate>,
    output: Output,
    size: usize,
}

#[derive(Default)]
struct Queue {
    batches: Vec<Batch>,
    barriers: Vec<Box<dyn FnOnce(bool) + Send>>,
    /// Commit the clock even if no room has anything.
    heartbeat: bool,
    closed: bool,
    busy_since: Option<Instant>,
    /// Why the last commit failed.
    trouble: Option<String>,
}

impl Queue {
    fn is_idle(&self) -> bool {
        self.batches.is_empty() && self.barriers.is_empty() && !self.heartbeat && !self.closed
    }
}

pub(crate) struct Committer {
    runtime: Handle,
    queue: Mutex<Queue>,
    work: Condvar,
}

impl Committer {
    pub(crate) fn spawn(store: Arc<dyn Store>, clock: Arc<Clock>, timing: Histogram) -> std::io::Result<Arc<Self>> {
        let committer = Arc::new(Self { runtime: Handle::current(), queue: Mutex::default(), work: Condvar::new() });
        let worker = committer.clone();
        thread::Builder::new().name("committer".into()).spawn(move || {
            let last = worker.run(&*store, &clock, &timing);
            // Whoever waits for the end may open the store again at once.
            drop(store);
            last();
        })?;
        Ok(committer)
    }

    pub(crate) fn submit(&self, gate: &Arc<Gate>, output: Output) {
        if output.append.is_none() && gate.waiting.load(Ordering::Acquire) == 0 {
            let mut dispatch = Dispatch::default();
            gate.release(output.deliveries, 0, &mut dispatch);
            return dispatch.flush(&self.runtime);
        }
        let logged = output.append.iter().flat_map(|append| {
            append.entries.iter().chain(append.changes.snapshot.as_ref().map(|snapshot| &snapshot.state)).map(Vec::len)
        });
        // Text that many spectators share is held once.
        let said = output.deliveries.chunk_by(|(_, one), (_, other)| one.size() == other.size());
        let size = 1 + logged.sum::<usize>() + said.map(|run| run[0].1.size() + 32 * run.len()).sum::<usize>();
        gate.waiting.fetch_add(size, Ordering::AcqRel);
        self.change(|queue| queue.batches.push(Batch { gate: gate.clone(), output, size }));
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
        async { _ = receiver.await }
    }

    pub(crate) fn busy_for(&self) -> Duration {
        self.queue.lock().busy_since.map(|since| since.elapsed()).unwrap_or_default()
    }

    pub(crate) fn trouble(&self) -> Option<String> {
        self.queue.lock().trouble.clone()
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        if !queue.closed {
            change(&mut queue);
            drop(queue);
            self.work.notify_one();
        }
    }

    /// Returns what is to be done last.
    fn run(&self, store: &dyn Store, clock: &Clock, timing: &Histogram) -> impl FnOnce() + use<> {
        loop {
            let mut queue = self.queue.lock();
            self.work.wait_while(&mut queue, |queue| queue.is_idle());
            let started = Instant::now();
            let Queue { mut batches, barriers, heartbeat, closed, trouble, .. } = mem::take(&mut *queue);
            *queue = Queue { closed, trouble, busy_since: Some(started), ..Queue::default() };
            drop(queue);

            let (gates, appends) = take_appends(&mut batches);
            let mut kept = true;
            if heartbeat || closed || !appends.is_empty() {
                kept = self.commit(store, clock, &gates, &appends);
                timing.observe(started.elapsed().as_secs_f64());
            }
            self.queue.lock().busy_since = None;
            let mut dispatch = Dispatch::default();
            for Batch { gate, output, size } in batches {
                gate.release(output.deliveries, size, &mut dispatch);
            }
            dispatch.flush(&self.runtime);
            let pass_barriers = move || barriers.into_iter().for_each(|barrier| barrier(kept));
            if closed {
                return pass_barriers;
            }
            pass_barriers();
            thread::sleep(COMMIT_GAP.saturating_sub(started.elapsed()));
        }
    }

    fn commit(&self, store: &dyn Store, clock: &Clock, gates: &[Arc<Gate>], appends: &[Append]) -> bool {
        let results = catch_unwind(AssertUnwindSafe(|| store.commit(clock.now(), appends)))
            .unwrap_or_else(|_| Err(parlor_store::Error::Failed("it panicked".into())));
        let trouble = results.as_ref().err().map(ToString::to_string);
        // A commit that stalled before it failed has stopped the clock already.
        let is_first_failure = trouble.is_some() && self.trouble().is_none();
        match (clock.set_running(trouble.is_none()) || is_first_failure, &trouble) {
            (true, Some(cause)) => tracing::error!(cause, "a commit failed, so all matches are paused"),
            (true, None) => tracing::warn!("the store works again, and the matches go on"),
            (false, _) => {}
        }
        self.queue.lock().trouble = trouble;
        for (index, gate) in gates.iter().enumerate() {
            if !results.as_ref().is_ok_and(|results| results[index].is_ok()) {
                gate.broken.store(true, Ordering::Release);
                gate.breakage.notify_one();
            }
        }
        results.is_ok()
    }
}

/// A broken room's later appends rest on ones that may be gone, so they are left out.
fn take_appends(batches: &mut [Batch]) -> (Vec<Arc<Gate>>, Vec<Append>) {
    let whole = batches.iter_mut().filter(|batch| !batch.gate.is_broken());
    whole.filter_map(|batch| batch.output.append.take().map(|append| (batch.gate.clone(), append))).unzip()
}
