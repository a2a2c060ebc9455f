//! A real-time match stands still after a gap, until its players are back.

use parlor_model::{HostTime, MatchTime, Presence};

use super::Match;
use crate::context::{Context, Effect};
use crate::log::{Entry, MatchClock};
use crate::roster::Roster;

#[derive(Clone, Copy, Default)]
pub(super) struct Pause {
    /// When it ends, unless a player comes or goes.
    ends: HostTime,
    latest_end: HostTime,
}

impl Match {
    pub(crate) fn paused_at(&self) -> Option<MatchTime> {
        self.metadata.clock.paused_at.filter(|_| self.is_running())
    }

    pub(crate) fn resumes_at(&self) -> Option<HostTime> {
        self.paused_at().map(|_| self.pause.ends)
    }

    /// Begins the wait for the players, also in a match that was paused when it was stored.
    pub(crate) fn wait_for_players(&mut self, context: &mut Context, stops_the_clock: bool) {
        let ends = context.now + context.environment.policy().recovery_grace;
        self.pause = Pause { ends, latest_end: ends };
        if stops_the_clock && self.rules().manifest().real_time {
            self.set_clock(context, MatchClock { paused_at: Some(self.time(context.now)), ..self.metadata.clock });
        }
    }

    /// Returns whether the clock has just started again.
    pub(crate) fn end_pause(&mut self, context: &mut Context, roster: &Roster) -> bool {
        let Some(paused_at) = self.paused_at() else { return false };
        let now = context.now;
        self.pause.ends = if self.awaits_a_player(context, roster) {
            self.pause.latest_end
        } else {
            self.pause.ends.min(now + context.environment.policy().resume_delay)
        };
        let is_over = self.pause.ends <= now;
        if is_over {
            self.set_clock(context, MatchClock { origin: now - paused_at.0, paused_at: None });
        }
        is_over
    }

    /// Whether someone whom the referee believes to be here has no connection, or has yet to load the game.
    pub(crate) fn awaits_a_player(&self, context: &Context, roster: &Roster) -> bool {
        let is_back = |who| context.viewers.get(who).is_some_and(|viewer| !viewer.lacks(self.engine.progress.hash));
        let mut expected = self.seats().filter(|(_, who, presence)| *presence == Presence::Here && !who.is_bot());
        expected.any(|(_, who, _)| roster.member(who).is_some() && !is_back(who))
    }

    fn set_clock(&mut self, context: &mut Context, clock: MatchClock) {
        context.log.push(&Entry::Clock(clock));
        self.metadata.clock = clock;
        context.effects.push(Effect::Changed);
    }
}
