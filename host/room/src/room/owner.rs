//! What a room's owner decides.

use std::sync::Arc;

use parlor_model::storage::Membership;
use parlor_model::{Nick, Options, Rules, Seat};
use parlor_protocol::{Error, ErrorCode};

use super::Room;
use crate::log::Entry;
use crate::roster::Who;
use crate::settings::Settings;

impl Room {
    pub(super) fn add_bot(&mut self, who: Who, level: Option<u8>) -> Result<(), Error> {
        self.require_owner(who, "add a bot")?;
        let manifest = self.description().rules().manifest();
        let title = &manifest.title;
        let levels = manifest.bot_levels.len();
        let level = level.unwrap_or((levels / 2) as u8);
        if levels == 0 {
            return Err(ErrorCode::NoBot.because(format!("{title} has no bot")));
        } else if usize::from(level) >= levels {
            return Err(ErrorCode::NoBot.because(format!("the bot of {title} has levels 0 to {}", levels - 1)));
        }
        self.require_free_seat()?;
        self.begin_offer();
        self.roster.give_consent(who);
        let nick = self.roster.free_bot_nick(self.context.viewers.nicks());
        self.seat(self.roster.new_bot(level, nick), None);
        Ok(())
    }

    pub(super) fn kick(&mut self, who: Who, seat: Option<Seat>, nick: Option<&str>) -> Result<(), Error> {
        self.require_owner(who, "remove someone")?;
        let key = nick.and_then(|nick| nick.parse::<Nick>().ok()).map(|nick| nick.key());
        let members = self.roster.members.iter().map(|member| (member.occupant.who, &member.occupant.nick));
        let everyone = members.chain(self.context.viewers.iter().map(|viewer| (viewer.who, &viewer.nick)));
        // A bot can always be named by its seat, and a spectator only by nick.
        let (target, _) = everyone
            .filter(
                |(who, nick)| {
                    if seat.is_some() { self.description().seat_of(*who) == seat } else { Some(nick.key()) == key }
                },
            )
            .filter(|(target, _)| *target != who)
            .min_by_key(|(target, _)| target.is_bot())
            .ok_or_else(|| ErrorCode::NoSuchPlayer.because("nobody else here has that seat or nick"))?;
        self.require_out_of_match(target, "remove a player")?;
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
        casual: Option<bool>,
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
        let settings =
            settings.casual(casual.unwrap_or(self.settings.casual)).over_days(&*rules, self.settings.days_per_move)?;
        if !settings.has_terms_of(&self.settings) {
            let is_another_game = settings.game != self.settings.game;
            self.begin_wait();
            self.change_roster(|roster| {
                roster.change_terms(who);
                if is_another_game {
                    roster.reset_series();
                }
            });
        }
        self.adopt(rules, settings);
        Ok(())
    }

    /// For a change that nobody chose. Whoever agreed to practise has not agreed to be rated, so such a room turns casual.
    pub(super) fn adopt_unasked(&mut self, rules: Arc<dyn Rules>, mut settings: Settings) {
        let was_practice = !self.rules.manifest().rates(&self.settings.options);
        settings.casual |= was_practice && rules.manifest().rates(&settings.options);
        self.adopt(rules, settings);
    }

    /// Makes these the rules of the next match.
    fn adopt(&mut self, rules: Arc<dyn Rules>, settings: Settings) {
        self.context.log.push(&Entry::Settings(settings.clone()));
        self.rules = rules;
        self.take_settings(settings);
        self.fit_members();
        self.note_change();
    }

    pub(super) fn take_settings(&mut self, settings: Settings) {
        if settings.game != self.settings.game {
            self.current = None;
            self.context.viewers.clear_seats();
        }
        self.settings = settings;
    }

    /// Between matches, unseats whoever the game has no place for.
    pub(super) fn fit_members(&mut self) {
        while self.running().is_none() {
            let Some(who) = self.roster.surplus(self.rules.manifest()) else { break };
            self.unseat(who, Membership::Watching);
        }
    }

    pub(super) fn active(&self, game: &str) -> Result<Arc<dyn Rules>, Error> {
        self.context.environment.active(game).ok_or_else(|| Error::unknown_game(game))
    }

    pub(super) fn require_owner(&self, who: Who, deed: &str) -> Result<(), Error> {
        let refusal = || ErrorCode::NotOwner.because(format!("only the room's owner can {deed}"));
        (self.roster.owner() == Some(who)).then_some(()).ok_or_else(refusal)
    }

    pub(super) fn between_matches(&self, deed: &str) -> Result<(), Error> {
        let refusal = || ErrorCode::InMatch.because(format!("you cannot {deed} while the match runs"));
        self.running().is_none().then_some(()).ok_or_else(refusal)
    }
}
