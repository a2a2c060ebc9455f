//! A simulated match: its start, and the passing of time.

mod hosting;
mod people;
mod reading;

use parlor_engine::{Engine, Progress};
use parlor_model as model;

use self::hosting::{player, seed};
use super::client::Client;
use super::referee::{NativeReferee, checked_step};
use super::{MatchBuilder, fields};
use crate::contract::bindings::exports::parlor::game1_0_0::referee::Setup;
use crate::contract::bindings::exports::parlor::game1_0_0::screen::Player;
use crate::contract::{DAYS_OPTION, to_json};
use crate::glue::RunningReferee;
use crate::{Game, MatchTime, Outcome, Random, Seat};

/// How long [`Match::run_until`] waits: two hours.
const LONGEST_RUN: u64 = 2 * 60 * 60 * 1_000;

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
    engine: Engine<NativeReferee<G>>,
    /// The engine's, in the SDK's own type.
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
        options.extend(setup.days_per_move.map(|days| (DAYS_OPTION.into(), days.into())));
        let mut random = Random::from_number(setup.seed);
        let seats = setup.seats;
        let seed = seed(&mut random);
        let start =
            Setup { seats: seats as u8, options: to_json(&options), seed: seed.into(), rewind: manifest.rewind };
        let (running, first) = RunningReferee::start(start)?;
        let first = checked_step(&running, first);
        let referee = NativeReferee { running, restores_at_every_event: setup.restores_at_every_event };
        // A native game is no module, so it has no hash.
        let progress = Progress::new(model::ModuleHash([0; 32]), seats as u8);
        let engine = Engine::begin(referee, progress, manifest.rewind, &first);
        let engine = engine.unwrap_or_else(|fault| panic!("{}", fault.cause));
        options.retain(|key, _| !manifest.options.iter().any(|option| option.field.key == *key && option.secret));
        let mut game = Self {
            public_options: to_json(&options),
            random,
            now: MatchTime::ZERO,
            engine,
            outcome: None,
            players: Seat::all(seats).map(|seat| player(seat, &setup)).collect(),
            seats: Vec::new(),
            spectators: Vec::new(),
            setup,
        };
        game.seats = Seat::all(seats).map(|seat| game.connect(Some(seat))).collect();
        game.deliver(None);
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
        let limit = self.now + LONGEST_RUN;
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
        let arrivals = self.seats.iter().map(|client| client.up.next_arrival()).filter(|_| self.engine.is_running());
        let events = arrivals.chain([self.engine.next_due().map(|due| MatchTime(due.0))]);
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
