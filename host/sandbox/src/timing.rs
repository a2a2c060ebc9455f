//! Times calls into modules, since some work costs far more than its fuel.
//!
//! Only the CPU time of the call's own thread counts, so a busy or paused machine takes none of it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};
use std::{io, thread};

use cpu_time::ThreadTime;
use wasmtime::Engine;

/// How often a running call looks at its deadline.
const TICK: Duration = Duration::from_millis(10);
/// Reading the CPU time is a system call, which is not worth making for less.
const PRECISION: Duration = Duration::from_millis(1);

thread_local! {
    static IN_MODULES: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static LAST_READING: Cell<Option<Stopwatch>> = const { Cell::new(None) };
}

/// The CPU time that this thread has spent in modules so far, which includes making instances.
pub fn time_in_modules() -> Duration {
    IN_MODULES.get()
}

/// Measures the CPU time of the thread that started it.
#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    started: Instant,
    cpu_before: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        let started = Instant::now();
        let reading = LAST_READING.get().filter(|last| started - last.started < PRECISION);
        let reading = reading.unwrap_or_else(|| Self { started, cpu_before: ThreadTime::now().as_duration() });
        LAST_READING.set(Some(reading));
        Self { started, ..reading }
    }

    pub(crate) fn elapsed(self) -> Duration {
        match self.started.elapsed() {
            wall if wall < PRECISION => wall,
            wall => wall.min(ThreadTime::now().as_duration().saturating_sub(self.cpu_before)),
        }
    }

    /// Adds the time to [`time_in_modules`].
    pub(crate) fn stop(self) {
        IN_MODULES.set(IN_MODULES.get() + self.elapsed());
    }
}

/// A thread that interrupts running calls at each tick, and sleeps while there are none.
pub(crate) struct Ticker {
    wake: SyncSender<()>,
    /// Each running call holds a clone.
    calls: Arc<()>,
}

impl Ticker {
    pub(crate) fn start(engine: Engine) -> io::Result<Self> {
        let (wake, woken) = mpsc::sync_channel(1);
        let calls = Arc::new(());
        let running = Arc::downgrade(&calls);
        thread::Builder::new().name("deadlines".into()).spawn(move || {
            while running.strong_count() > 1 || woken.recv().is_ok() {
                thread::sleep(TICK);
                engine.increment_epoch();
            }
        })?;
        Ok(Self { wake, calls })
    }

    /// It ticks until the result is dropped.
    pub(crate) fn keep_ticking(&self) -> Arc<()> {
        let call = Arc::clone(&self.calls);
        // If the channel is full, the thread has been woken already.
        _ = self.wake.try_send(());
        call
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_is_charged_for_its_work_and_not_for_a_pause() {
        let pause = 100 * PRECISION;
        let stopwatch = Stopwatch::start();
        thread::sleep(pause);
        assert!(stopwatch.elapsed() < pause / 2);
        let working = ThreadTime::now();
        while working.elapsed() < pause {}
        stopwatch.stop();
        assert!(time_in_modules() >= pause);
    }
}
