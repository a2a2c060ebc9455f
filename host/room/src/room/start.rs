//! When a room starts a match, and what it does when one has ended.

use parlor_model::{HostTime, StartRule, limits};
use parlor_protocol::{Error, ErrorCode, HostMessage};

use super::Room;
use crate::matches::Match;
use crate::roster::Who;
use crate::settings::unfit;
use crate::viewers::StreamState;

impl Room {
    pub(super) fn ask_to_start(&mut self, who: Who) -> Result<(), Error> {
        self.require_owner(who, "start the match")?;
        // A client cannot know that its `add_bot` or a guest was quicker.
        if self.running().is_some_and(|running| running.rules().manifest().start == StartRule::WhenFull) {
            return Ok(());
        }
        self.require_startable()?;
        self.begin_starting();
        Ok(())
    }

    pub(super) fn ask_for_rematch(&mut self, who: Who) -> Result<(), Error> {
        self.require_startable()?;
        let member = self.roster.member_mut(who).ok_or_else(|| ErrorCode::NotSeated.because("take a seat first"))?;
        member.wants_rematch = true;
        self.change_roster(|_| ());
        if self.roster.people().all(|member| member.wants_rematch) {
            self.begin_starting();
        }
        Ok(())
    }

    fn require_startable(&self) -> Result<(), Error> {
        self.between_matches("start another")?;
        self.active(&self.settings.game)?;
        let manifest = self.rules.manifest();
        let seated = self.roster.members.len();
        if seated < manifest.min_seats.into() {
            let text = format!("{} needs {} players, and the room has {seated}", manifest.title, manifest.min_seats);
            return Err(ErrorCode::TooFewPlayers.because(text));
        }
        Ok(())
    }

    pub(super) fn begin_starting(&mut self) {
        let now = self.context.now;
        self.change_roster(|roster| _ = roster.starting_since.get_or_insert(now));
    }

    pub(super) fn start_deadline(&self) -> Option<HostTime> {
        self.roster.starting_since.map(|since| since + limits::LOADING_MILLIS)
    }

    pub(super) fn start_when_loaded(&mut self) -> bool {
        let Some(deadline) = self.start_deadline() else { return false };
        // Whoever has dropped out since the start was asked for, as all do in a crash, is probably on their way back.
        let is_awaited = self.roster.people().any(|member| {
            member.away_since >= self.roster.starting_since
                || self.context.viewers.lacks(member.occupant.who, self.rules.hash())
        });
        if self.context.now < deadline && is_awaited {
            return false;
        }
        self.change_roster(|roster| {
            roster.starting_since = None;
            roster.members.iter_mut().for_each(|member| member.wants_rematch = false);
        });
        if let Err(error) = self.start_match() {
            self.context.viewers.send_where(|_| true, || HostMessage::Error(error));
        }
        true
    }

    fn start_match(&mut self) -> Result<(), Error> {
        self.require_startable()?;
        let started = Match::start(&mut self.context, &self.rules, &self.settings, &self.roster);
        self.current = Some(started.map_err(|fault| unfit(&fault))?);
        self.announce();
        self.with_match(|current, context, _| current.open(context));
        Ok(())
    }

    /// Starts the missing bots in the middle of a match, and catches them up.
    pub(super) fn bring_bots_in(&mut self) {
        let bots = self.with_running(|running, context, _| running.start_bots(context, StreamState::AwaitingResume));
        for who in bots.unwrap_or_default() {
            self.describe_to(who);
            self.with_match(|current, context, _| current.reset(context, who));
        }
    }

    /// The current match has just got its outcome.
    pub(super) fn finish_match(&mut self) {
        let private = self.settings.private;
        let reveals = self.with_match(|current, context, _| current.finish(context, private));
        // The replay shows the secret options, so they are of no use to the next match.
        if reveals == Some(true) && !self.settings.secret_keys.is_empty() {
            self.adopt(self.rules.clone(), self.settings.without_secrets(&*self.rules));
        }
        self.fit_members();
        self.rename_clashing_bots();
        self.note_change();
        self.snapshot();
    }
}
