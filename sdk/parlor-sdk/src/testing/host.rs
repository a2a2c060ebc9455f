//! The rules that a real host applies around a referee.

use std::collections::VecDeque;

use crate::glue::RunningReferee;
use crate::glue::bindings::exports::parlor::game::referee as wit;
use crate::{Game, MatchTime, Outcome, Seat};

/// An action stamped further ahead than this does not wait for its time.
const LONGEST_WAIT: u64 = 250;
const SHORTEST_SLEEP: u64 = 10;
const MOST_MESSAGES: usize = 256;
const MOST_BYTES: usize = 256 * 1024;

/// An action on its way to the referee.
pub(super) struct Sent {
    /// An action that goes around the seat's screen or bot has no number, so that theirs stay in step.
    pub(super) seq: Option<u64>,
    pub(super) at: Option<MatchTime>,
    pub(super) body: String,
}

/// What the host keeps for a seat.
#[derive(Default)]
pub(super) struct Inbox {
    pub(super) handled: u64,
    last_stamp: MatchTime,
    waiting: VecDeque<(MatchTime, Sent)>,
}

impl Inbox {
    pub(super) fn arrive(&mut self, now: MatchTime, sent: Sent) {
        let stamp = sent.at.filter(|&at| at <= now + LONGEST_WAIT).unwrap_or(now);
        self.waiting.push_back((stamp, sent));
    }

    pub(super) fn next_due(&self) -> Option<MatchTime> {
        self.waiting.front().map(|(stamp, _)| *stamp)
    }

    /// The next action whose time has come, with the stamp that the referee gets.
    pub(super) fn take_due(&mut self, now: MatchTime, rewind: u64) -> Option<(MatchTime, Sent)> {
        let (stamp, sent) = self.waiting.pop_front_if(|(stamp, _)| *stamp <= now)?;
        self.last_stamp = stamp.max(now - rewind).max(self.last_stamp);
        self.handled = sent.seq.unwrap_or(self.handled);
        Some((self.last_stamp, sent))
    }

    pub(super) fn waiting(&self) -> impl Iterator<Item = &Sent> {
        self.waiting.iter().map(|(_, sent)| sent)
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
    }
}

/// When the referee is woken.
#[derive(Default)]
pub(super) struct Alarm {
    pub(super) asked: Option<u64>,
    earliest: MatchTime,
}

impl Alarm {
    pub(super) fn due(&self) -> Option<MatchTime> {
        self.asked.map(|asked| MatchTime(asked).max(self.earliest))
    }

    pub(super) fn ring(&mut self, now: MatchTime) -> bool {
        let rings = self.due().is_some_and(|due| due <= now);
        if rings {
            self.earliest = now + SHORTEST_SLEEP;
        }
        rings
    }
}

pub(super) fn has_type(json: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(json).is_ok_and(|value| value["type"].is_string())
}

pub(super) fn check_size(step: &wit::Step) {
    let (count, bytes) = (step.messages.len(), step.messages.iter().map(|message| message.body.len()).sum::<usize>());
    assert!(count <= MOST_MESSAGES, "one event caused {count} messages, and a host allows {MOST_MESSAGES}");
    assert!(bytes <= MOST_BYTES, "one event caused {bytes} bytes of messages, and a host allows {MOST_BYTES}");
}

pub(super) fn checked_outcome(outcome: wit::Outcome, seats: usize) -> Outcome {
    match outcome {
        wit::Outcome::Void(reason) => Outcome::Void(reason),
        wit::Outcome::Ranking(places) => {
            let mut named = places.concat();
            named.sort_unstable();
            let complete = named.into_iter().map(Seat).eq(Seat::all(seats));
            assert!(complete, "the ranking {places:?} must name each of {seats} seats once");
            Outcome::Ranking(places.into_iter().map(|place| place.into_iter().map(Seat).collect()).collect())
        }
    }
}

pub(super) fn restored<G: Game>(referee: &RunningReferee<G>) -> RunningReferee<G> {
    RunningReferee::restore(&referee.snapshot())
        .unwrap_or_else(|problem| panic!("the referee cannot restore its own snapshot: {problem}"))
}
