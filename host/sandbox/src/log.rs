//! The log: a module's only import.

use std::time::{Duration, Instant};

use parlor_checks::{excerpt, one_line};
use parlor_model::{ModuleHash, limits};
use tracing::Level;

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct Log {
    hash: ModuleHash,
    part: &'static str,
    last_error: Option<String>,
    lines_in_call: usize,
    lines_in_minute: usize,
    minute_began: Option<Instant>,
}

impl Log {
    pub(crate) fn new(hash: ModuleHash, part: &'static str) -> Self {
        Self { hash, part, last_error: None, lines_in_call: 0, lines_in_minute: 0, minute_began: None }
    }

    pub(crate) fn begin_call(&mut self) {
        self.last_error = None;
        self.lines_in_call = 0;
    }

    /// The last `error` line of the current call, even one that was dropped.
    pub(crate) fn last_error(&self) -> Option<&str> {
        self.last_error.as_deref()
    }

    pub(crate) fn write(&mut self, level: Level, text: &str, now: Instant) {
        if level == Level::ERROR {
            self.last_error = Some(one_line(text));
        }
        if self.minute_began.is_none_or(|began| now - began >= MINUTE) {
            (self.minute_began, self.lines_in_minute) = (Some(now), 0);
        }
        if self.is_full() {
            return;
        }
        self.lines_in_call += 1;
        self.lines_in_minute += 1;
        self.emit(level, &excerpt(text));
        if self.is_full() {
            self.emit(Level::WARN, "the module logs too much, so its next lines may be dropped");
        }
    }

    fn is_full(&self) -> bool {
        self.lines_in_call >= limits::LOG_LINES_PER_CALL || self.lines_in_minute >= limits::LOG_LINES_PER_MINUTE
    }

    fn emit(&self, level: Level, line: &str) {
        let module = format!("{:.12}", self.hash);
        let part = self.part;
        match level {
            Level::ERROR => tracing::error!(target: "module", %module, %part, "{line}"),
            Level::WARN => tracing::warn!(target: "module", %module, %part, "{line}"),
            Level::INFO => tracing::info!(target: "module", %module, %part, "{line}"),
            _ => tracing::debug!(target: "module", %module, %part, "{line}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_opens_again_after_a_minute() {
        let mut log = Log::new(ModuleHash::of(b""), "referee");
        let began = Instant::now();
        let mut is_full_after_a_line = |now| {
            log.begin_call();
            log.write(Level::INFO, "a line", now);
            log.is_full()
        };
        assert!((1..limits::LOG_LINES_PER_MINUTE).all(|_| !is_full_after_a_line(began)));
        assert!(is_full_after_a_line(began + MINUTE / 2));
        assert!(!is_full_after_a_line(began + MINUTE));
    }
}
