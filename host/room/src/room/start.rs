//! When a room starts a match, and what it does when one has ended.

use parlor_model::StartRule;
use parlor_protocol::{Error, ErrorCode, HostMessage};

use super::Room;
use crate::matches::Match;
use crate::roster::{Roster, Who};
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
        self.roster.give_consent(who);
        self.roster.note_seen(who, self.context.now);
        self.begin_starting();
        Ok(())
    }

    pub(super) fn ask_for_rematch(&mut self, who: Who) -> Result<(), Error> {
        self.require_startable()?;
        self.set_ready(who, true, None)
    }

    pub(super) fn set_ready(&mut self, who: Who, is_ready: bool, terms: Option<u32>) -> Result<(), Error> {
        self.between_matches("start another")?;
        self.roster.member(who).ok_or_else(|| ErrorCode::NotSeated.because("take a seat first"))?;
        self.roster.note_seen(who, self.context.now);
        // The new terms are on their way to someone who has answered the old ones.
        if terms.is_none_or(|terms| terms == self.roster.terms) {
            self.change_roster(|roster| roster.set_asked(who, is_ready));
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

    fn begin_starting(&mut self) {
        let now = self.context.now;
        self.change_roster(|roster| _ = roster.starting_since.get_or_insert(now));
    }

    /// Takes the next step towards a match that everyone wants, or that the owner has asked for.
    pub(super) fn start_when_ready(&mut self) -> bool {
        if self.running().is_some() {
            return false;
        }
        let has_enough = self.roster.members.len() >= self.rules.manifest().min_seats.into();
        match self.description().start_deadline() {
            None if has_enough && self.roster.wants_a_match() => self.begin_starting(),
            Some(deadline) if deadline <= self.context.now => {
                if let Err(error) = self.start_match() {
                    self.context.viewers.send_where(|_| true, || HostMessage::Error(error));
                }
            }
            _ => return false,
        }
        true
    }

    fn start_match(&mut self) -> Result<(), Error> {
        let is_agreed = self.roster.all_agree() && !self.description().is_loading();
        self.change_roster(Roster::end_ready_check);
        self.require_startable()?;
        let started = Match::start(&mut self.context, &self.rules, &self.settings, &self.roster, is_agreed);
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
        // The snapshot below stores these changes.
        self.roster.use_consent();
        if let Some(current) = &self.current {
            current.count_in_series(&mut self.roster);
        }
        // The replay shows the secret options, so they are of no use to the next match.
        if reveals == Some(true) && !self.settings.secret_keys.is_empty() {
            self.adopt_unasked(self.rules.clone(), self.settings.without_secrets(&*self.rules));
        }
        self.fit_members();
        self.rename_clashing_bots();
        self.note_change();
        self.snapshot();
    }
}
