//! Who sits where in a [`Playout`], and how their screens and bots are opened.

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_model::{Event, Manifest, MatchTime, Presence, Seat, Setup, Table};
use parlor_sandbox::Surroundings;
use parlor_view::{Bindings, SavedBindings};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::player::Player;
use super::{Lineup, Opening, Plan, Playout, Watcher};
use crate::failure::Failure;
use crate::game::Game;

const NICKS: [&str; 8] = ["Ada", "Bao", "Chloé", "Dmitri", "Esi", "Farid", "Greta", "Hiro"];

pub(super) struct SeatState {
    /// None while the seat is away.
    pub(super) player: Option<Player>,
    pub(super) watcher: Watcher,
    presence: Presence,
    has_bot: bool,
}

impl SeatState {
    pub(super) fn set_presence(&mut self, presence: Presence) {
        (self.presence, self.player) = (presence, None);
    }
}

/// One seat drops out for a while, and one more is taken if the game allows it.
pub(super) fn script(manifest: &Manifest, seats: u8, random: &mut ChaCha8Rng) -> VecDeque<(MatchTime, Event)> {
    // From a quarter of a second to a minute, evenly by magnitude, since a match may be of any length.
    let [gone, absence, joining] = [(); 3].map(|()| 2_f64.powf(random.random_range(8.0..16.0)) as u64);
    let seat = Seat(random.random_range(0..seats));
    let mut script = vec![(MatchTime(gone), Event::Away(seat)), (MatchTime(gone + absence / 8), Event::Back(seat))];
    if manifest.late_join && seats < manifest.max_seats {
        script.push((MatchTime(joining), Event::Joined(Seat(seats))));
    }
    script.sort_by_key(|&(at, _)| at);
    script.into()
}

/// What a spectator opens with at the start, before anyone is seated.
pub(super) fn blank_opening(game: &Arc<Game>, plan: &Plan, setup: &Setup) -> Opening {
    let manifest = game.module.manifest();
    let mut options = setup.options.clone();
    for key in manifest.secret_keys(&setup.options) {
        options.remove(&key);
    }
    Opening {
        game: Arc::clone(game),
        viewer: None,
        at: MatchTime(0),
        table: Table { options, rewind: setup.rewind, ..Table::default() },
        surroundings: Surroundings {
            players: Vec::new(),
            settings: plan.settings.clone(),
            bindings: Bindings::new(&manifest.controls, &SavedBindings::new()).names(),
            ..Surroundings::default()
        },
        catch_up: Vec::new(),
    }
}

pub(crate) fn nick(seat: Seat) -> String {
    NICKS.get(seat.index()).map_or_else(|| format!("Player {}", seat.index() + 1), |&nick| nick.into())
}

fn person(seat: Seat) -> parlor_sandbox::Player {
    parlor_sandbox::Player { nick: nick(seat), bot: false, presence: Presence::Here }
}

impl Playout {
    /// What a viewer who arrived now would be given.
    pub(crate) fn opening(&mut self, viewer: Option<Seat>) -> Result<Opening, Failure> {
        Ok(Opening { catch_up: self.referee.catch_up(viewer, self.now)?, ..self.opening_without_news(viewer) })
    }

    pub(crate) fn opening_without_news(&self, viewer: Option<Seat>) -> Opening {
        let mut opening = Opening { viewer, at: self.now, ..blank_opening(&self.game, &self.plan, &self.setup) };
        opening.table.seq = self.referee.engine.progress.counters(viewer).1;
        let player = |(state, seat): (&SeatState, u8)| parlor_sandbox::Player {
            bot: state.has_bot,
            presence: state.presence,
            ..person(Seat(seat))
        };
        opening.surroundings.players = self.seats.iter().zip(0..).map(player).collect();
        opening
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        self.opening_without_news(None).surroundings
    }

    /// Those who are there from the start get the start's messages, and no catch-up.
    pub(super) fn take_seats(&mut self) -> Result<(), Failure> {
        (0..self.plan.seats).for_each(|_| self.add_chair());
        self.viewers().into_iter().try_for_each(|viewer| self.open(self.opening_without_news(viewer)))
    }

    pub(super) fn add_chair(&mut self) {
        let has_bot = match self.plan.lineup {
            Lineup::Bots => true,
            Lineup::Mixed => self.seats.len() % 2 == 1,
            Lineup::RandomInput => false,
        };
        let has_bot = has_bot && !self.game.module.manifest().bot_levels.is_empty();
        let watcher = Watcher::new(self.opening_without_news(None));
        self.seats.push(SeatState { player: None, watcher, presence: Presence::Here, has_bot });
    }

    /// Starts a viewer's screens and bot again from the catch-up.
    pub(super) fn reset(&mut self, viewer: Option<Seat>) -> Result<(), Failure> {
        let opening = self.opening(viewer)?;
        self.open(opening)
    }

    fn open(&mut self, mut opening: Opening) -> Result<(), Failure> {
        *self.watcher(opening.viewer) = Watcher::new(opening.clone());
        let Some(seat) = opening.viewer else { return Ok(()) };
        let state = &mut self.seats[seat.index()];
        state.has_bot &= !self.game.module.manifest().bot_levels.is_empty();
        // What the referee has not had yet is sent again.
        opening.table.pending = self.referee.engine.take_waiting(seat);
        opening.table.pending.extend(state.player.take().into_iter().flat_map(|it| it.outbox).map(|(_, sent)| sent));
        let lag = if self.plan.rough { self.random.random_range(0..=150) } else { 0 };
        state.player = match state.presence {
            Presence::Here if state.has_bot => Some(Player::bot(&opening, seat, &mut self.random)?),
            Presence::Here => Some(Player::person(&opening, lag, &mut self.random)?),
            Presence::Away | Presence::Left => None,
        };
        Ok(())
    }
}
