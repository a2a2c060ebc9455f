//! A real-time match stands still after a gap, until its players are back. Any match does while its only player wants.

use parlor_model::{HostTime, MatchTime, Presence, limits};

use super::Match;
use crate::context::{Context, Effect};
use crate::log::{Entry, MatchClock};
use crate::roster::Roster;
use crate::viewers::Viewer;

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

    /// None if the clock runs, or if the player has paused it.
    pub(crate) fn resumes_at(&self) -> Option<HostTime> {
        self.paused_at().filter(|_| !self.metadata.clock.is_paused_by_player).map(|_| self.pause.ends)
    }

    pub(crate) fn set_paused_by_player(&mut self, context: &mut Context, is_paused_by_player: bool) {
        if self.is_running() && self.metadata.clock.is_paused_by_player != is_paused_by_player {
            let paused_at = Some(self.time(context.now));
            self.set_clock(context, MatchClock { paused_at, is_paused_by_player, ..self.metadata.clock });
            self.wait_for_players(context, false);
        }
    }

    /// Begins the wait for the players, also in a match that was paused when it was stored.
    pub(crate) fn wait_for_players(&mut self, context: &mut Context, stops_the_clock: bool) {
        let ends = context.now + context.environment.policy().recovery_grace;
        self.pause = Pause { ends, latest_end: ends };
        if stops_the_clock && self.rules().manifest().real_time && !self.is_correspondence() {
            self.set_clock(context, MatchClock { paused_at: Some(self.time(context.now)), ..self.metadata.clock });
        }
    }

    /// Returns whether the clock has just started again.
    pub(crate) fn end_pause(&mut self, context: &mut Context, roster: &Roster) -> bool {
        let (Some(paused_at), Some(announced)) = (self.paused_at(), self.resumes_at()) else { return false };
        let now = context.now;
        self.pause.ends = if self.awaits_a_player(context, roster) {
            self.pause.latest_end
        } else {
            announced.min(now + self.countdown(context))
        };
        let is_over = self.pause.ends <= now;
        if is_over {
            self.set_clock(context, MatchClock::running_from(now - paused_at.0));
        } else if self.pause.ends != announced {
            context.effects.push(Effect::Changed);
        }
        is_over
    }

    /// For how many milliseconds the pause goes on once everyone is back. People need longer than programs.
    fn countdown(&self, context: &Context) -> u64 {
        let delay = context.environment.policy().resume_delay;
        let has_screens = self.seats().any(|(_, who, _)| context.viewers.get(who).is_some_and(Viewer::has_screen));
        match delay {
            _ if !self.rules().manifest().real_time => 0,
            1.. if has_screens => delay.max(limits::COUNTDOWN_MILLIS),
            _ => delay,
        }
    }

    /// Whether someone whom the referee believes to be here has no connection, or has yet to load the game.
    pub(crate) fn awaits_a_player(&self, context: &Context, roster: &Roster) -> bool {
        let is_back = |who| context.viewers.get(who).is_some_and(|viewer| !viewer.lacks(self.engine.progress.hash));
        let mut expected = self.seats().filter(|(_, who, presence)| *presence == Presence::Here && !who.is_bot());
        expected.any(|(_, who, _)| roster.member(who).is_some() && !is_back(who))
    }

    fn set_clock(&mut self, context: &mut Context, clock: MatchClock) {
        self.log_bytes += context.log.push(&Entry::Clock(clock));
        self.take_clock(clock);
        context.effects.push(Effect::Changed);
    }

    pub(super) fn take_clock(&mut self, clock: MatchClock) {
        self.metadata.clock = clock;
        self.metadata.was_paused |= clock.is_paused_by_player;
    }
}
