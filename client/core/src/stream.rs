//! One viewer's traffic in one match: numbered messages in, numbered actions out.

use std::collections::VecDeque;

use parlor_model::{MatchId, MatchTime, ModuleHash, News, Outcome, Seat, StampedAction, Table};
use parlor_protocol::{Act, ClientMessage, GameMessage, MatchInfo};

/// A screen's time stands still through a step back of up to this. After a longer one the screen starts again.
const STEP_BACK_MILLIS: u64 = 250;
/// Messages that wait for a screen. Past this a catch-up is cheaper.
const WAITING_MESSAGES: usize = 4096;

/// What a new screen starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub match_id: MatchId,
    pub hash: ModuleHash,
    pub viewer: Option<Seat>,
    pub table: Table,
}

/// What the open screen is to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feed {
    /// It never decreases for one screen.
    pub now: MatchTime,
    /// False while the match or the host's clock is paused, or the connection is down.
    pub running: bool,
    pub news: Vec<News>,
}

impl Feed {
    /// How many milliseconds from now a time of the match is. While time stands, only what is due already can come due.
    pub fn wait_until(&self, time: Option<MatchTime>) -> Option<u64> {
        time.map(|time| time.since(self.now)).filter(|&wait| self.running || wait == 0)
    }
}

pub(crate) struct Stream {
    /// As of the last `room` that described this match.
    pub(crate) info: MatchInfo,
    hash: ModuleHash,
    viewer: Option<Seat>,
    /// The last message taken, or none when only a reset will do.
    after: Option<u64>,
    settled: u64,
    /// Numbered from `settled + 1`.
    pending: VecDeque<StampedAction>,
    /// How many of them this socket has carried.
    sent: usize,
    over: bool,
    /// Until a screen is opened from it.
    table: Option<Table>,
    news: Vec<News>,
    waiting_messages: usize,
    shown: MatchTime,
    /// The referee never hears of an abort, so the screen would play on by itself unless its time stopped.
    voided_at: Option<MatchTime>,
}

impl Stream {
    /// Starts after message `n` and action `seq`, with those of `earlier`'s actions that are still on their way.
    pub(crate) fn new(info: MatchInfo, n: u64, seq: u64, earlier: Option<Self>) -> Self {
        let earlier = earlier.filter(|earlier| (earlier.info.id, earlier.viewer) == (info.id, info.seat));
        let pending: VecDeque<_> = earlier.map_or_else(VecDeque::new, |earlier| {
            let accounted = seq.saturating_sub(earlier.settled) as usize;
            earlier.pending.into_iter().skip(accounted).collect()
        });
        let table = Table { options: info.options.clone(), rewind: info.rewind, seq, pending: pending.clone().into() };
        Self {
            hash: info.hash,
            viewer: info.seat,
            after: Some(n),
            settled: seq,
            pending,
            sent: 0,
            over: false,
            table: Some(table),
            news: Vec::new(),
            waiting_messages: 0,
            shown: MatchTime(0),
            voided_at: None,
            info,
        }
    }

    pub(crate) fn resume(&self) -> ClientMessage {
        ClientMessage::Resume { after: self.after, match_id: Some(self.info.id), hash: Some(self.hash) }
    }

    pub(crate) fn needs_reset(&self) -> bool {
        self.after.is_none()
    }

    pub(crate) fn give_up(&mut self) {
        self.after = None;
    }

    /// Whether the message is the next one. After a gap, none is until the reset.
    pub(crate) fn admits(&mut self, message: &GameMessage) -> bool {
        match (self.after, message.n) {
            (None, _) => false,
            (Some(_), None) => true,
            (Some(after), Some(n)) if n <= after => false,
            (Some(after), Some(n)) => {
                let fits = n == after + 1 && message.seq <= self.last_seq() && self.waiting_messages < WAITING_MESSAGES;
                self.after = fits.then_some(n);
                fits
            }
        }
    }

    pub(crate) fn keep(&mut self, GameMessage { n, seq, message }: GameMessage) {
        self.waiting_messages += usize::from(n.is_some());
        self.news.push(News::Message { body: message, seq, catch_up: n.is_none() });
    }

    pub(crate) fn acknowledged(&mut self, seq: u64) {
        if seq > self.last_seq() {
            // The seat's earlier client still had actions waiting on the host, so the screen's numbers are wrong.
            self.give_up();
        } else if seq > self.settled && !self.needs_reset() {
            let count = (seq - self.settled) as usize;
            self.pending.drain(..count);
            self.sent = self.sent.saturating_sub(count);
            self.settled = seq;
            self.news.push(News::Acknowledged(seq));
        }
    }

    pub(crate) fn refused(&mut self, seq: u64, reason: String) {
        if (self.settled + 1..=self.last_seq()).contains(&seq) {
            self.news.push(News::Refused { seq, reason });
        }
    }

    /// No action will be applied any more, so the screen should stop predicting them.
    pub(crate) fn end(&mut self) {
        self.over = true;
        self.acknowledged(self.last_seq());
    }

    pub(crate) fn act(&mut self, action: StampedAction) {
        if let Some(table) = &mut self.table {
            // The screen before the reset made it, and the next must count it.
            table.pending.push(action.clone());
        }
        self.pending.push_back(action);
        if self.over {
            self.end();
        }
    }

    /// The number of the last action that is acknowledged, and those that follow it.
    pub(crate) fn pending(&self) -> (u64, impl Iterator<Item = &StampedAction>) {
        (self.settled, self.pending.iter())
    }

    pub(crate) fn send_again(&mut self) {
        self.sent = 0;
    }

    pub(crate) fn take_unsent(&mut self) -> impl Iterator<Item = ClientMessage> {
        let sent = std::mem::replace(&mut self.sent, self.pending.len());
        let match_id = Some(self.info.id);
        self.pending.iter().zip(self.settled + 1..).skip(sent).map(move |(action, seq)| {
            ClientMessage::Act(Act { seq, at: Some(action.at), action: action.body.clone(), match_id })
        })
    }

    pub(crate) fn wanted(&self) -> Option<ModuleHash> {
        self.table.as_ref().map(|_| self.hash)
    }

    pub(crate) fn open(&mut self) -> Option<Opening> {
        let table = self.table.take()?;
        Some(Opening { match_id: self.info.id, hash: self.hash, viewer: self.viewer, table })
    }

    pub(crate) fn has_news(&self) -> bool {
        self.table.is_none() && !self.news.is_empty()
    }

    pub(crate) fn notice_time(&mut self, time: MatchTime) {
        if self.shown.since(time) > STEP_BACK_MILLIS {
            self.give_up();
        }
    }

    /// Without a time, the screen's stands.
    pub(crate) fn feed(&mut self, time: Option<MatchTime>, clock_runs: bool) -> Option<Feed> {
        self.table.is_none().then(|| {
            if matches!(self.info.outcome, Some(Outcome::Void(_))) {
                self.voided_at = self.voided_at.or(time);
            }
            self.shown = self.shown.max(self.voided_at.or(time).unwrap_or_default());
            self.waiting_messages = 0;
            let running = time.is_some() && clock_runs && self.info.paused_at.or(self.voided_at).is_none();
            Feed { now: self.shown, running, news: std::mem::take(&mut self.news) }
        })
    }

    pub(crate) fn last_seq(&self) -> u64 {
        self.settled + self.pending.len() as u64
    }
}
