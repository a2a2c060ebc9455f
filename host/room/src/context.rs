//! What a room lends to its match: the time, the host, the log and the viewers.

use parlor_model::{Fault, FaultKind, HostTime, PlayerId, Rules, Seat};

use crate::environment::Environment;
use crate::log_writer::LogWriter;
use crate::roster::Who;
use crate::viewers::Viewers;

pub(crate) struct Context {
    /// The room keeps its own time, which runs with its host's clock and is `clock_offset` ahead of it.
    pub(crate) now: HostTime,
    clock_offset: i64,
    pub(crate) environment: Box<dyn Environment>,
    pub(crate) log: LogWriter,
    pub(crate) viewers: Viewers,
    /// The room acts on these as soon as its call into the match has returned.
    pub(crate) effects: Vec<Effect>,
    pub(crate) is_out_of_memory: bool,
}

/// What has happened in a match that concerns the room around it.
pub(crate) enum Effect {
    /// The room's description is out of date.
    Changed,
    /// It is someone else's move.
    TurnPassed,
    /// This seat has moved, and it is its move again.
    TurnKept(Seat),
    /// A stand-in is wanted, or has gone.
    StandInsChanged,
    /// The match is on another version, and every stream must start again.
    Swapped,
    /// This player or bot is to be put out of the room, for this reason.
    Expel(Who, &'static str),
    Finished,
}

impl Context {
    pub(crate) fn new(environment: Box<dyn Environment>, log: LogWriter, now: HostTime, clock_offset: i64) -> Self {
        Self {
            now: now.shifted(clock_offset),
            clock_offset,
            environment,
            log,
            viewers: Viewers::default(),
            effects: Vec::new(),
            is_out_of_memory: false,
        }
    }

    pub(crate) fn advance_to(&mut self, host_time: HostTime) {
        self.now = self.now.max(host_time.shifted(self.clock_offset));
    }

    pub(crate) fn on_host_clock(&self, own: HostTime) -> HostTime {
        own.shifted(-self.clock_offset)
    }

    /// Every fault of a match that has started passes through here.
    pub(crate) fn report(&mut self, rules: &dyn Rules, fault: &Fault, cause: Option<PlayerId>) {
        self.is_out_of_memory |= fault.kind == FaultKind::Shortage;
        self.environment.report_fault(rules, fault, cause);
    }
}
