//! When a room starts a match, and what it does when one has ended.

use parlor_model::StartRule;
use parlor_protocol::{Error, ErrorCode, HostMessage};

use super::Room;
use crate::matches::Match;
use crate::roster::{Roster, Who};
use crate::viewers::StreamState;

impl Room {
    pub(super) fn ask_to_start(&mut self, who: Who) -> Result<(), Error> {
        self.require_owner(who, "start the match")?;
        // A client cannot know that its `add_bot` or a guest was quicker.
        let starts_when_full = |it: &Match| it.rules().manifest().start == StartRule::WhenFull;
        if self.running().is_some_and(|running| starts_when_full(running) || self.is_correspondence()) {
            return Ok(());
        }
        self.require_startable()?;
        if self.is_correspondence() {
            return self.set_ready(who, true, None);
        }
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
            if is_ready {
                self.begin_offer();
            }
            self.change_roster(|roster| roster.set_asked(who, is_ready));
        }
        Ok(())
    }

    fn require_startable(&self) -> Result<(), Error> {
        self.between_matches("start another")?;
        self.active(&self.settings.game)?;
        self.settings.days_option(&*self.rules)?;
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
            _ if self.is_correspondence() => return has_enough && self.start_over_days(),
            None if has_enough && self.roster.wants_a_match() => self.begin_starting(),
            Some(deadline) if deadline <= self.context.now => {
                self.start_or_say_why(self.roster.all_agree() && !self.description().is_loading());
            }
            _ => return false,
        }
        true
    }

    /// It waits for nobody to come or to load. Returns whether a match was wanted.
    fn start_over_days(&mut self) -> bool {
        let is_wanted = self.roster.wants_a_match_over_days(self.description().free_seats() == 0);
        if is_wanted {
            let has_started = self.start_or_say_why(true);
            self.change_roster(|roster| match has_started {
                true => roster.absences().for_each(|missed| missed.moves_seen.clear()),
                // Or the room would try again and again.
                false => roster.use_consent(),
            });
        }
        is_wanted
    }

    fn start_or_say_why(&mut self, is_agreed: bool) -> bool {
        let refusal = self.start_match(is_agreed).err();
        refusal.map(|error| self.context.viewers.send_where(|_| true, || HostMessage::Error(error))).is_none()
    }

    fn start_match(&mut self, is_agreed: bool) -> Result<(), Error> {
        self.change_roster(Roster::end_ready_check);
        self.require_startable()?;
        self.current = Some(Match::start(&mut self.context, &self.rules, &self.settings, &self.roster, is_agreed)?);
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
        self.begin_wait();
        self.note_missed_end(|current, who| current.is_some_and(|current| current.seat_of(who).is_some()));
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
        self.show_the_end_to_those_who_resigned();
        self.snapshot();
    }
}
