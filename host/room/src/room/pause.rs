//! A real-time match stands still after a gap, until its players are back.

use parlor_model::{HostTime, Presence};

use super::Room;
use crate::log::{Entry, MatchClock};

#[derive(Clone, Copy, Default)]
pub(super) struct Pause {
    /// When it ends, unless a player comes or goes.
    pub(super) ends: HostTime,
    latest_end: HostTime,
}

impl Room {
    /// The host has been frozen or asleep. Its clients have probably given their connections up, though it has yet to
    /// hear of that.
    pub fn pause_after_gap(&mut self, now: HostTime) {
        self.advance_to(now);
        self.pause(true);
    }

    /// Stops the clock of a real-time match whose players were here when the host lost it.
    pub(super) fn pause_for_recovery(&mut self) {
        self.pause(self.awaits_a_player());
    }

    fn pause(&mut self, stops_the_clock: bool) {
        let now = self.now;
        let ends = now + self.environment.policy().recovery_grace;
        let Some(running) = self.running_mut() else { return };
        running.pause = Pause { ends, latest_end: ends };
        if stops_the_clock && running.engine.referee.rules.manifest().real_time {
            let clock = MatchClock { paused_at: Some(running.time(now)), ..running.facts.clock };
            self.set_clock(clock);
        }
    }

    pub(super) fn end_pause(&mut self) -> bool {
        let Some(paused_at) = self.running().and_then(|running| running.facts.clock.paused_at) else { return false };
        let (now, awaits, breather) = (self.now, self.awaits_a_player(), self.environment.policy().breather);
        let Some(pause) = self.running_mut().map(|running| &mut running.pause) else { return false };
        pause.ends = if awaits { pause.latest_end } else { pause.ends.min(now + breather) };
        let over = pause.ends <= now;
        if over {
            self.set_clock(MatchClock { origin: now - paused_at.0, paused_at: None });
        }
        over
    }

    fn awaits_a_player(&self) -> bool {
        self.running().is_some_and(|running| {
            let hash = running.engine.progress.hash;
            let ready = |who| self.viewers.iter().any(|viewer| viewer.who == who && !viewer.lacks(hash));
            let mut expected =
                running.seats().filter(|(_, who, presence)| *presence == Presence::Here && !who.is_bot());
            expected.any(|(_, who, _)| self.roster.member(who).is_some() && !ready(who))
        })
    }

    fn set_clock(&mut self, clock: MatchClock) {
        self.journal.push(&Entry::Clock(clock));
        if let Some(current) = &mut self.current {
            current.facts.clock = clock;
        }
        self.note_change();
    }
}
