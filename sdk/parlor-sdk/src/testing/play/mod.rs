mod hosting;
mod looking;
mod people;

use self::hosting::{player, seed};
use super::client::Client;
use super::host::Alarm;
use super::{MatchBuilder, fields};
use crate::glue::bindings::exports::parlor::game::referee::Setup;
use crate::glue::bindings::exports::parlor::game::screen::Player;
use crate::glue::{RunningReferee, to_json};
use crate::{Game, MatchTime, Outcome, Random, Seat};

/// How long [`Match::run_until`] waits: two hours.
const PATIENCE: u64 = 2 * 60 * 60 * 1_000;

/// Someone who is sent messages. A [`Seat`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// A player or a bot.
    Seat(Seat),
    /// One from [`Match::watch`].
    Spectator(usize),
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

/// A simulated match. Time stands still between calls, and all clocks agree. See the [module](super) for an example.
///
/// Methods panic when given a viewer that the match does not have.
pub struct Match<G: Game> {
    setup: MatchBuilder<G>,
    public_options: String,
    random: Random,
    now: MatchTime,
    referee: RunningReferee<G>,
    alarm: Alarm,
    outcome: Option<Outcome>,
    players: Vec<Player>,
    seats: Vec<Client<G>>,
    spectators: Vec<Client<G>>,
}

/// Starting, and the passing of time.
impl<G: Game> Match<G> {
    /// Describes a match to start.
    pub fn builder() -> MatchBuilder<G> {
        MatchBuilder::new()
    }

    pub(super) fn start(setup: MatchBuilder<G>) -> Result<Self, String> {
        let manifest = &setup.manifest;
        let mut options = fields::complete(&setup.options, manifest.options.iter().map(|option| &option.field))?;
        for settings in setup.settings.values() {
            fields::complete(settings, &manifest.settings)?;
        }
        let mut random = Random::from_number(setup.seed);
        let (seats, seed) = (setup.seats, seed(&mut random));
        let start = Setup { seats: seats as u8, options: to_json(&options), seed, rewind: manifest.rewind };
        let (referee, step) = RunningReferee::start(start)?;
        options.retain(|key, _| manifest.options.iter().any(|option| option.field.key == *key && !option.secret));
        let mut game = Self {
            public_options: to_json(&options),
            random,
            now: MatchTime::ZERO,
            referee,
            alarm: Alarm::default(),
            outcome: None,
            players: Seat::all(seats).map(|seat| player(seat, &setup)).collect(),
            seats: Vec::new(),
            spectators: Vec::new(),
            setup,
        };
        game.seats = Seat::all(seats).map(|seat| game.connect(Some(seat))).collect();
        game.publish(step);
        game.tick();
        Ok(game)
    }

    /// The present.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// Lets this many milliseconds pass.
    pub fn advance(&mut self, millis: u64) {
        self.advance_to(self.now + millis);
    }

    /// Lets time pass until `time`, unless that is in the past.
    pub fn advance_to(&mut self, time: MatchTime) {
        while self.now < time {
            self.tick_by(time);
        }
    }

    /// Lets time pass until the condition holds. It is asked now, and whenever something has happened.
    ///
    /// # Panics
    /// After two simulated hours.
    #[track_caller]
    pub fn run_until(&mut self, mut condition: impl FnMut(&Self) -> bool) {
        let limit = self.now + PATIENCE;
        while !condition(self) {
            assert!(self.now < limit, "still waiting after two simulated hours");
            self.tick_by(limit);
        }
    }

    /// Lets time pass until the match is over and every connected viewer has had its last message.
    ///
    /// # Panics
    /// After two simulated hours.
    #[track_caller]
    pub fn run_to_end(&mut self) -> Outcome {
        self.run_until(|game| game.outcome.is_some() && game.clients().all(|it| it.down.next_arrival().is_none()));
        self.outcome.clone().expect("the match is over")
    }

    /// Moves to the next moment at which something happens, or to `limit`.
    fn tick_by(&mut self, limit: MatchTime) {
        let updates = self.clients().map(|client| client.next_update(self.setup.frame_interval));
        let actions = self.seats.iter().flat_map(|client| [client.up.next_arrival(), client.inbox.next_due()]);
        let events = actions.chain([self.alarm.due()]).filter(|_| self.outcome.is_none());
        self.now = updates.chain(events).flatten().fold(limit, MatchTime::min).max(self.now + 1);
        self.tick();
    }

    fn tick(&mut self) {
        self.run_host();
        for client in self.seats.iter_mut().chain(&mut self.spectators) {
            if client.next_update(self.setup.frame_interval).is_some_and(|time| time <= self.now) {
                client.update(self.now, Vec::new());
            }
        }
        self.run_host();
    }
}
