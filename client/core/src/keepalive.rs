//! Keeping a socket alive: when to ping, when to give it up and when to try again.

use std::collections::VecDeque;

use parlor_model::limits;
use parlor_protocol::Error;
use parlor_words::say;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use web_time::{Duration, Instant};

use crate::Address;

const SILENCE: Duration = Duration::from_millis(limits::SILENCE_MILLIS);
const PING_GAP: Duration = Duration::from_secs(2);
/// How long a socket that may well be dead has to show that it is not.
const DOUBT: Duration = Duration::from_secs(3);
const BURST_GAP: Duration = Duration::from_millis(100);
const BURST_PINGS: u8 = 5;
const FIRST_RETRY_MILLIS: u64 = 200;
/// Short, because a recovered match waits for its players only so long.
const LONGEST_RETRY_MILLIS: u64 = 4000;

/// What a [`Session`](crate::Session) asks of whoever owns its socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Replaces any socket that there is.
    Connect(Address),
    Send(String),
    Disconnect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Before the first welcome.
    Connecting,
    Online,
    Reconnecting {
        cause: String,
    },
    /// For good.
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error("{}", say!("connection-unreachable", address, cause))]
    Unreachable { address: Address, cause: String },
    /// The host turned the hello down, or sent this client away.
    #[error("{0}")]
    Refused(Error),
    /// The cause is on this computer.
    #[error("{}", say!("connection-failed", cause = .0))]
    Failed(String),
    #[error("{}", say!("connection-closed"))]
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    BackingOff {
        until: Instant,
    },
    Dialling,
    /// The host has been challenged.
    AwaitingProof,
    AwaitingWelcome {
        since: Instant,
    },
    Open,
    Ended,
}

pub(crate) enum Due {
    Dial,
    Ping(u64),
    Silence,
}

pub(crate) struct Keepalive {
    pub(crate) phase: Phase,
    /// When the host has been silent for too long.
    give_up_at: Instant,
    failures: u32,
    jitter: ChaCha8Rng,
    ping_at: Instant,
    burst: u8,
    pings: u64,
    unanswered: VecDeque<(u64, Instant)>,
}

impl Keepalive {
    pub(crate) fn new(now: Instant, seed: u64) -> Self {
        Self {
            phase: Phase::BackingOff { until: now },
            give_up_at: now + SILENCE,
            failures: 0,
            jitter: ChaCha8Rng::seed_from_u64(seed),
            ping_at: now,
            burst: 0,
            pings: 0,
            unanswered: VecDeque::new(),
        }
    }

    pub(crate) fn heard(&mut self, now: Instant) {
        self.give_up_at = now + SILENCE;
    }

    /// Cuts short a back-off, or the patience with an open socket.
    pub(crate) fn doubt(&mut self, now: Instant) {
        match self.phase {
            Phase::BackingOff { .. } => self.dial_again(now),
            Phase::Open => {
                self.give_up_at = self.give_up_at.min(now + DOUBT);
                self.burst(now);
            }
            _ => {}
        }
    }

    /// Pings several times in a row, to learn the clock quickly.
    pub(crate) fn burst(&mut self, now: Instant) {
        (self.ping_at, self.burst) = (now, BURST_PINGS);
    }

    /// The round trip of this ping. Only an answered ping shows that a socket is worth having, and ends the back-off.
    pub(crate) fn answered(&mut self, now: Instant, id: u64) -> Option<Duration> {
        let place = self.unanswered.iter().position(|&(sent, _)| sent == id)?;
        self.failures = 0;
        self.unanswered.drain(..=place).next_back().map(|(_, sent_at)| now - sent_at)
    }

    /// Waits longer after each failure, and by a random share, so that a host's clients do not all return at once.
    pub(crate) fn back_off(&mut self, now: Instant) {
        let longest = (FIRST_RETRY_MILLIS << self.failures.min(8)).min(LONGEST_RETRY_MILLIS);
        let wait = Duration::from_millis(self.jitter.random_range(longest / 2..=longest));
        self.failures += 1;
        self.unanswered.clear();
        self.phase = Phase::BackingOff { until: now + wait };
    }

    /// For a try at another host.
    pub(crate) fn dial_again(&mut self, now: Instant) {
        self.unanswered.clear();
        self.phase = Phase::BackingOff { until: now };
    }

    pub(crate) fn nonce(&mut self) -> [u8; 16] {
        self.jitter.random()
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        match self.phase {
            Phase::BackingOff { until } => Some(until),
            Phase::Dialling | Phase::AwaitingProof | Phase::AwaitingWelcome { .. } => Some(self.give_up_at),
            Phase::Open => Some(self.ping_at.min(self.give_up_at)),
            Phase::Ended => None,
        }
    }

    pub(crate) fn due(&mut self, now: Instant) -> Option<Due> {
        self.deadline().filter(|&deadline| deadline <= now)?;
        if let Phase::BackingOff { .. } = self.phase {
            self.phase = Phase::Dialling;
            self.heard(now);
            return Some(Due::Dial);
        }
        if now >= self.give_up_at {
            return Some(Due::Silence);
        }
        self.burst = self.burst.saturating_sub(1);
        self.ping_at = now + if self.burst > 0 { BURST_GAP } else { PING_GAP };
        self.pings += 1;
        self.unanswered.retain(|&(_, sent_at)| now - sent_at < SILENCE);
        self.unanswered.push_back((self.pings, now));
        Some(Due::Ping(self.pings))
    }
}
