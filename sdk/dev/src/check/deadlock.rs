//! Tells a match that cannot go on from one that is only long.

use std::collections::BTreeMap;

use parlor_engine::HandledEvent;
use parlor_model::{Event, MatchTime, Seat, printable};

use crate::failure::{Failure, Kind};
use crate::playout::{Playout, describe};

/// How long a match that seems to stand still is given to get going again.
const PATIENCE_MILLIS: u64 = 600_000;
/// A bot that guesses among its moves has found one by this many tries. If a wake-up is due, as in a countdown, it also
/// gets this long.
const REFUSALS: usize = 100;
const REFUSAL_MILLIS: u64 = 60_000;
/// This many are enough if the match can be played no further.
const FEW_REFUSALS: usize = 10;

#[derive(Default)]
pub(super) struct Deadlock {
    /// How many events it has seen.
    seen: usize,
    /// The refusals of each seat since anyone's action was accepted.
    refusals: BTreeMap<Seat, Refusals>,
    /// Since when the referee has awaited nobody and wanted no wake-up, with no action accepted.
    idle_since: Option<MatchTime>,
}

struct Refusals {
    since: MatchTime,
    count: usize,
    /// Its index in the history.
    last: usize,
}

impl Deadlock {
    /// Call it after each step.
    pub(super) fn watch(&mut self, playout: &Playout) -> Result<(), Failure> {
        for (index, HandledEvent { now, event, step }) in playout.history.iter().enumerate().skip(self.seen) {
            match (event, &step.refusal) {
                (Event::Action { seat, .. }, Some(_)) => {
                    let refusals = self.refusals.entry(*seat).or_insert(Refusals { since: *now, count: 0, last: 0 });
                    (refusals.count, refusals.last) = (refusals.count + 1, index);
                }
                (Event::Action { .. }, None) => *self = Self::default(),
                _ => {}
            }
        }
        self.seen = playout.history.len();
        self.idle_since = is_idle(playout).then(|| self.idle_since.unwrap_or(playout.now));
        let has_had_time = |since| playout.referee.wake_due().is_none() || playout.now.since(since) >= REFUSAL_MILLIS;
        match self.refused_bot(playout) {
            Some(refusals) if refusals.count >= REFUSALS && has_had_time(refusals.since) => {
                Err(refusals.failure(playout))
            }
            _ => Ok(()),
        }
    }

    /// Until when the match must be played on to tell, if it seems to stand still.
    pub(super) fn doubt(&self, playout: &Playout) -> Option<MatchTime> {
        let since = self.refused_bot(playout).map(|refusals| refusals.since).or(self.idle_since);
        since.map(|since| since + PATIENCE_MILLIS)
    }

    /// Judges a match that is played no further. `has_waited` says that it got all the time that was in doubt.
    pub(super) fn conclude(&self, playout: &Playout, has_waited: bool) -> Result<(), Failure> {
        if let Some(refusals) = self.refused_bot(playout).filter(|it| has_waited || it.count >= FEW_REFUSALS) {
            return Err(refusals.failure(playout));
        }
        let cause = match playout.referee.engine.progress.awaiting().as_deref() {
            _ if self.idle_since.is_some() && has_waited => {
                "the referee says that it is nobody's move, and asks for no wake-up".into()
            }
            Some(seats)
                if playout.is_stuck()
                    && let Some(seat) = playout.bots().find(|bot| seats.contains(bot)) =>
            {
                format!("it is the move of seat {}, but its bot does nothing and asks for no wake-up", seat.0)
            }
            _ => return Ok(()),
        };
        let last = playout.history.iter().rfind(|handled| handled.step.refusal.is_none());
        let during = last.map_or("the start".into(), |handled| describe(handled.now, &handled.event));
        Err(Failure::new(Kind::Deadlock, cause, format!("the time after {during}")))
    }

    /// Those of a bot that the match waits for. In a game that does not say, it may be waiting for any person instead.
    fn refused_bot(&self, playout: &Playout) -> Option<&Refusals> {
        let progress = &playout.referee.engine.progress;
        let is_awaited = |seat: &Seat| match progress.awaiting() {
            Some(seats) => seats.contains(seat),
            None => playout.bots().count() == progress.seats.iter().filter(|seat| seat.is_played()).count(),
        };
        let refused = playout.bots().filter(|seat| self.refusals.contains_key(seat) && playout.referee.is_running());
        refused.filter(is_awaited).map(|seat| &self.refusals[&seat]).max_by_key(|refusals| refusals.count)
    }
}

impl Refusals {
    fn failure(&self, playout: &Playout) -> Failure {
        let HandledEvent { now, event, step } = &playout.history[self.last];
        let reason = printable(step.refusal.as_deref().unwrap_or_default());
        let cause = format!("it waits for a bot whose moves are refused ({} in a row): {reason}", self.count);
        Failure::new(Kind::Deadlock, cause, describe(*now, event))
    }
}

/// A game that takes late joiners may be waiting for one.
fn is_idle(playout: &Playout) -> bool {
    let (referee, manifest) = (&playout.referee, playout.game.module.manifest());
    let has_free_seat = manifest.late_join && referee.seats() < manifest.max_seats.into();
    let awaits_nobody = referee.engine.progress.awaiting().is_some_and(|seats| seats.is_empty());
    referee.is_running() && referee.wake_due().is_none() && awaits_nobody && !has_free_seat
}

/// A note on a bot that never got a move in, though the match went on without it, as by a clock.
pub(super) fn hapless_bot(playout: &Playout) -> Option<String> {
    playout.bots().find_map(|bot| {
        let is_own = |handled: &&HandledEvent| matches!(handled.event, Event::Action { seat, .. } if seat == bot);
        let refusals = playout.history.iter().filter(is_own).map(|handled| handled.step.refusal.as_deref());
        let last = refusals.collect::<Option<Vec<_>>>()?.pop()?;
        Some(format!("Every move of a bot was refused: {}", printable(last)))
    })
}
