//! One match, with every check along its way.

use std::sync::Arc;

use parlor_model::{Event, MatchTime, Presence, Seat};
use parlor_view::Assets;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::deadlock::{self, Deadlock};
use super::painting::Painting;
use super::rollback::Rollbacks;
use super::warning::Warning;
use super::{catch_up, junk, rerun, secrets};
use crate::failure::{Failure, Kind};
use crate::game::Game;
use crate::playout::{Display, Plan, Playout};

/// A match is cut short after this many events, however little time they took.
const EVENTS: usize = 3000;
/// One that seems to stand still gets this many.
const EVENTS_IN_DOUBT: usize = 5 * EVENTS;
/// After an event, somebody's view is drawn, but not more often than this.
const DRAW_GAP_MILLIS: u64 = 100;

pub(super) struct Trial<'a> {
    pub(super) game: &'a Arc<Game>,
    pub(super) assets: &'a Arc<Assets>,
    /// The version that the match starts on, if it is swapped to `game` on the way.
    pub(super) from: Option<&'a Arc<Game>>,
    pub(super) plan: Plan,
    pub(super) until: MatchTime,
}

/// A match in which nothing failed.
#[derive(Default)]
pub(super) struct Summary {
    pub(super) finished: bool,
    pub(super) swapped: bool,
    pub(super) events: usize,
    /// Those that the referee accepted.
    pub(super) actions: usize,
    pub(super) junk_actions: usize,
    pub(super) views: usize,
    pub(super) catch_ups: usize,
    /// What the author should know, though it may be intended.
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Trial<'_> {
    pub(super) fn run(&self) -> Result<Summary, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(self.plan.seed);
        random.set_stream(1);
        match self.from {
            None => self.run_whole(&mut random),
            Some(old) => self.run_swapped(old, &mut random),
        }
    }

    fn run_whole(&self, random: &mut ChaCha8Rng) -> Result<Summary, Failure> {
        let mut playout = Playout::start(Arc::clone(self.game), self.plan.clone())?;
        let played = self.play(&mut playout, random);
        // A referee that cannot be run again fails in other ways too, and this is the one to mend.
        rerun::replay(&playout)?;
        rerun::through_snapshots(&playout)?;
        let mut summary = played?;
        summary.warnings.extend(secrets::look(&playout)?);
        Ok(summary)
    }

    fn run_swapped(&self, old: &Arc<Game>, random: &mut ChaCha8Rng) -> Result<Summary, Failure> {
        let as_swap = |failure: Failure| Failure {
            kind: Kind::Swap,
            during: format!("{}, in a match that the old version began", failure.during),
            ..failure
        };
        // The old version's own faults may be the very reason for the new one, so they only end its part.
        let start = || Playout::start(Arc::clone(old), self.plan.clone());
        let Ok(mut rehearsal) = start() else {
            return Ok(Summary {
                notes: vec!["The old version could not start a match.".into()],
                ..Summary::default()
            });
        };
        let mut length = 0;
        while length < EVENTS && rehearsal.referee.is_running() {
            let is_checkpoint = rehearsal.history.len() >= length;
            if is_checkpoint && rehearsal.state_for(old).is_ok() {
                let during = format!("a swap at {} ms", rehearsal.now.0);
                rehearsal.state_for(self.game).map_err(|cause| as_swap(Failure::new(Kind::Swap, cause, during)))?;
            }
            length = rehearsal.history.len() + 1;
            if rehearsal.step(self.until) != Ok(true) {
                break;
            }
        }

        let mut playout = start()?;
        let swap_after = random.random_range(0..length.max(1));
        while playout.history.len() < swap_after && playout.step(self.until)? {}
        playout.swap(Arc::clone(self.game)).map_err(as_swap)?;
        let mut summary = self.play(&mut playout, random).map_err(as_swap)?;
        summary.swapped = true;
        Ok(summary)
    }

    fn play(&self, playout: &mut Playout, random: &mut ChaCha8Rng) -> Result<Summary, Failure> {
        let mut summary = Summary::default();
        let mut painting = Painting::new(Arc::clone(self.assets), &self.plan.conditions.language);
        let mut deadlock = Deadlock::default();
        let mut rollbacks = self.from.map(|old| Rollbacks::new(old, playout));
        let mut next_checkpoint = 0;
        let mut next_draw = MatchTime(0);
        let mut drawn_events = None;
        let has_waited = loop {
            let events = playout.history.len();
            if drawn_events != Some(events) && playout.now >= next_draw {
                (drawn_events, next_draw) = (Some(events), playout.now + DRAW_GAP_MILLIS);
                let display = Display::ALL[random.random_range(0..Display::ALL.len())];
                painting.sample(playout, any_viewer(playout, random), display)?;
            }
            if events >= next_checkpoint {
                // Ever farther apart, so that comparing with having watched costs no more than a few matches.
                next_checkpoint = events + events / 2 + random.random_range(1..4);
                summary.catch_ups += catch_up::compare(playout, random)?;
                summary.junk_actions += junk::throw(playout, random)?;
                painting.examine(playout, any_viewer(playout, random))?;
            }
            if let Some(rollbacks) = &mut rollbacks {
                rollbacks.try_if_due(playout);
            }
            deadlock.watch(playout)?;
            let (until, most_events) =
                deadlock.doubt(playout).map_or((self.until, EVENTS), |until| (until.max(self.until), EVENTS_IN_DOUBT));
            if events >= most_events || !playout.step(until)? {
                break events < most_events && !playout.is_spent();
            }
        };
        deadlock.conclude(playout, has_waited)?;
        summary.catch_ups += catch_up::compare(playout, random)?;
        summary.finished = !playout.referee.is_running();
        summary.notes.extend(rollbacks.into_iter().flat_map(Rollbacks::notes));
        if playout.is_stuck() {
            summary.notes.push("A match stood still: no bot acted, and the referee asked for no wake-up.".into());
        }
        if playout.is_spent() {
            summary
                .notes
                .push("A match was cut short, since its bots had thought for as long as a check allows.".into());
        }
        summary.notes.extend(deadlock::hapless_bot(playout));
        summary.events = playout.history.len();
        let actions = playout.history.iter().filter(|handled| matches!(handled.event, Event::Action { .. }));
        summary.actions = actions.filter(|handled| handled.step.refusal.is_none()).count();
        if summary.finished {
            // The last views are on display for a while.
            playout.run_until(playout.now + 2000)?;
            present_viewers(playout).into_iter().try_for_each(|viewer| painting.examine(playout, viewer))?;
        }
        Ok(Summary { views: painting.views, warnings: painting.warnings, ..summary })
    }
}

/// Whoever has left has no screen.
fn present_viewers(playout: &Playout) -> Vec<Option<Seat>> {
    let has_left = |seat: Seat| playout.referee.engine.progress.seats[seat.index()].presence == Presence::Left;
    playout.viewers().into_iter().filter(|viewer| !viewer.is_some_and(has_left)).collect()
}

fn any_viewer(playout: &Playout, random: &mut ChaCha8Rng) -> Option<Seat> {
    present_viewers(playout).choose(random).copied().flatten()
}
