//! What a room's owner decides.

use std::sync::Arc;

use parlor_model::{Nick, Options, Rules, Seat, StartRule};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Membership;

use super::Room;
use crate::Settings;
use crate::log::Entry;
use crate::roster::Who;

impl Room {
    pub(super) fn ask_to_start(&mut self, who: Who) -> Result<(), Error> {
        self.require_owner(who, "start the match")?;
        // A client cannot know that its `add_bot` or a guest was quicker.
        if self.running().is_some() && self.shown_rules().manifest().start == StartRule::WhenFull {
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

    pub(super) fn add_bot(&mut self, who: Who, level: Option<u8>) -> Result<(), Error> {
        self.require_owner(who, "add a bot")?;
        let manifest = self.shown_rules().manifest();
        let (title, levels) = (&manifest.title, manifest.bot_levels.len());
        let level = level.unwrap_or((levels / 2) as u8);
        if levels == 0 {
            return Err(ErrorCode::NoBot.because(format!("{title} has no bot")));
        } else if usize::from(level) >= levels {
            return Err(ErrorCode::NoBot.because(format!("the bot of {title} has levels 0 to {}", levels - 1)));
        }
        self.require_free_seat()?;
        self.seat(self.roster.new_bot(level, self.free_bot_nick()));
        Ok(())
    }

    pub(super) fn kick(&mut self, who: Who, seat: Option<Seat>, nick: Option<&str>) -> Result<(), Error> {
        self.require_owner(who, "remove someone")?;
        let key = nick.and_then(|nick| nick.parse::<Nick>().ok()).map(|nick| nick.key());
        let members = self.roster.members.iter().map(|member| (member.occupant.who, &member.occupant.nick));
        let everyone = members.chain(self.viewers.iter().map(|viewer| (viewer.who, &viewer.nick)));
        // A bot can always be named by its seat, and a spectator only by nick.
        let (target, _) = everyone
            .filter(|(who, nick)| if seat.is_some() { self.shown_seat(*who) == seat } else { Some(nick.key()) == key })
            .filter(|(target, _)| *target != who)
            .min_by_key(|(target, _)| target.is_bot())
            .ok_or_else(|| ErrorCode::NoSuchPlayer.because("nobody else here has that seat or nick"))?;
        if self.roster.member(target).is_some() {
            self.between_matches("remove a player")?;
        }
        if let Some(player) = target.player() {
            self.change_roster(|roster| roster.bar(player));
        }
        self.remove(target, Some("the room's owner removed you"));
        Ok(())
    }

    pub(super) fn configure(
        &mut self,
        who: Who,
        game: Option<String>,
        options: Option<Options>,
        private: Option<bool>,
    ) -> Result<(), Error> {
        self.require_owner(who, "change the room")?;
        self.between_matches("change the room")?;
        let private = private.unwrap_or(self.settings.private);
        let rules = self.active(game.as_ref().unwrap_or(&self.settings.game))?;
        let settings = match options {
            None if rules.manifest().id == self.settings.game => {
                Settings { private, ..self.settings.carried_to(&*rules) }
            }
            options => Settings::new(&*rules, &options.unwrap_or_default(), private)?,
        };
        // Nobody has agreed to play this yet.
        self.change_roster(|roster| {
            roster.starting_since = None;
            roster.members.iter_mut().for_each(|member| member.wants_rematch = false);
        });
        self.adopt(rules, settings);
        Ok(())
    }

    /// Makes these the rules of the next match.
    pub(super) fn adopt(&mut self, rules: Arc<dyn Rules>, settings: Settings) {
        self.journal.push(&Entry::Settings(settings.clone()));
        self.rules = rules;
        self.take_settings(settings);
        self.fit_members();
        self.note_change();
    }

    pub(super) fn take_settings(&mut self, settings: Settings) {
        if settings.game != self.settings.game {
            self.current = None;
            self.viewers.iter_mut().for_each(|viewer| viewer.seat = None);
        }
        self.settings = settings;
    }

    /// Between matches, unseats whoever the game has no place for: bots first, then the last to join.
    pub(super) fn fit_members(&mut self) {
        while self.running().is_none() {
            let manifest = self.rules.manifest();
            let latest = || self.roster.members.iter().rev().map(|member| member.occupant.who);
            let unfit =
                latest().find(|who| who.bot_level().is_some_and(|l| usize::from(l) >= manifest.bot_levels.len()));
            let surplus = latest().find(|who| who.is_bot()).or(latest().next());
            let crowded = self.roster.members.len() > manifest.max_seats.into();
            let Some(who) = unfit.or(surplus.filter(|_| crowded)) else { break };
            self.unseat(who, Membership::Watching);
        }
    }

    pub(super) fn active(&self, game: &str) -> Result<Arc<dyn Rules>, Error> {
        self.environment.active(game).ok_or_else(|| Error::unknown_game(game))
    }

    fn require_owner(&self, who: Who, deed: &str) -> Result<(), Error> {
        let refusal = || ErrorCode::NotOwner.because(format!("only the room's owner can {deed}"));
        (self.roster.owner() == Some(who)).then_some(()).ok_or_else(refusal)
    }

    pub(super) fn between_matches(&self, deed: &str) -> Result<(), Error> {
        let refusal = || ErrorCode::InMatch.because(format!("you cannot {deed} while the match runs"));
        self.running().is_none().then_some(()).ok_or_else(refusal)
    }

    pub(super) fn require_free_seat(&self) -> Result<(), Error> {
        let why = if self.running().is_some() { "its match has begun" } else { "it is full" };
        let refusal = || ErrorCode::RoomFull.because(format!("room {} has no free seat: {why}", self.code));
        (self.free_seats() > 0).then_some(()).ok_or_else(refusal)
    }

    pub(super) fn require_startable(&self) -> Result<(), Error> {
        self.between_matches("start another")?;
        self.active(&self.settings.game)?;
        let (manifest, seated) = (self.rules.manifest(), self.roster.members.len());
        if seated < manifest.min_seats.into() {
            let text = format!("{} needs {} players, and the room has {seated}", manifest.title, manifest.min_seats);
            return Err(ErrorCode::TooFewPlayers.because(text));
        }
        Ok(())
    }
}
