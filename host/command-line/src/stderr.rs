//! A log that never waits for stderr, whose reader may have stopped. One thread writes it.

use std::io::{self, Write};
use std::mem;
use std::sync::Once;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// Past this much that waits, lines are dropped.
const QUEUE_BYTES: usize = 1 << 20;
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

struct Queue {
    text: Vec<u8>,
    dropped_lines: u64,
    is_writing: bool,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue { text: Vec::new(), dropped_lines: 0, is_writing: false });
static CHANGED: Condvar = Condvar::new();

/// Each write is kept or dropped whole, so it should be a whole line.
pub struct QueuedStderr;

impl QueuedStderr {
    /// Sends the messages of panics this way too. Dropping the guard waits a moment for what is queued.
    pub fn start() -> FlushGuard {
        static STARTED: Once = Once::new();
        STARTED.call_once(|| {
            std::thread::spawn(write_out);
            std::panic::set_hook(Box::new(|panic| {
                let trace = std::backtrace::Backtrace::capture();
                let is_captured = trace.status() == std::backtrace::BacktraceStatus::Captured;
                let trace = if is_captured { trace.to_string() } else { String::new() };
                let thread = std::thread::current();
                Self::print(&format!("thread '{}' {panic}\n{trace}", thread.name().unwrap_or("<unnamed>")));
            }));
        });
        FlushGuard
    }

    pub fn print(text: &str) {
        enqueue(text.as_bytes());
    }
}

impl Write for QueuedStderr {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        enqueue(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[must_use]
pub struct FlushGuard;

impl Drop for FlushGuard {
    fn drop(&mut self) {
        CHANGED.wait_while_for(&mut QUEUE.lock(), |queue| queue.is_writing || !queue.text.is_empty(), FLUSH_TIMEOUT);
    }
}

fn enqueue(line: &[u8]) {
    let mut queue = QUEUE.lock();
    if queue.text.len() < QUEUE_BYTES {
        queue.text.extend(line);
    } else {
        queue.dropped_lines += 1;
    }
    CHANGED.notify_all();
}

fn write_out() {
    loop {
        let mut queue = QUEUE.lock();
        queue.is_writing = false;
        CHANGED.notify_all();
        CHANGED.wait_while(&mut queue, |queue| queue.text.is_empty());
        queue.is_writing = true;
        let text = mem::take(&mut queue.text);
        let lines = mem::take(&mut queue.dropped_lines);
        drop(queue);
        if lines > 0 {
            tracing::warn!(lines, "lines of the log were dropped, since stderr was not read");
        }
        // A pipe keeps a short write in one piece among those of other processes. A failure has nowhere to be told.
        _ = text.split_inclusive(|&byte| byte == b'\n').try_for_each(|line| io::stderr().write_all(line));
    }
}
