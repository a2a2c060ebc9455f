//! Who sits where in a [`Playout`], and how their screens and bots are opened.

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_model::{Event, Manifest, MatchTime, Presence, Seat, Setup, Table};
use parlor_sandbox::Surroundings;
use parlor_view::{Bindings, SavedBindings};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::player::Player;
use super::random_input::RandomInput;
use super::{Lineup, Opening, Plan, Playout, Watcher};
use crate::failure::Failure;
use crate::game::Game;

const NICKS: [&str; 8] = ["Ada", "Bao", "Chloé", "Dmitri", "Esi", "Farid", "Greta", "Hiro"];

pub(super) struct SeatState {
    /// None while the seat is away.
    pub(super) player: Option<Player>,
    pub(super) watcher: Watcher,
    pub(super) presence: Presence,
    has_bot: bool,
}

impl SeatState {
    pub(super) fn set_presence(&mut self, presence: Presence) {
        (self.presence, self.player) = (presence, None);
    }
}

/// One seat drops out for a while, one more is taken if the game allows it, and a person may leave.
pub(super) fn script(manifest: &Manifest, plan: &Plan, random: &mut ChaCha8Rng) -> VecDeque<(MatchTime, Event)> {
    let seats = plan.seats;
    // From a quarter of a second to a minute, evenly by magnitude, since a match may be of any length.
    let [gone, absence, joining, leaving] = [(); 4].map(|()| 2_f64.powf(random.random_range(8.0..16.0)) as u64);
    let seat = Seat(random.random_range(0..seats));
    let mut script = vec![(MatchTime(gone), Event::Away(seat)), (MatchTime(gone + absence / 8), Event::Back(seat))];
    if manifest.late_join && seats < manifest.max_seats {
        script.push((MatchTime(joining), Event::Joined(Seat(seats))));
    }
    if plan.lineup == Lineup::Mixed && seats > 1 {
        script.push((MatchTime(leaving / 4), Event::Left(Seat(0))));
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
            conditions: plan.conditions.clone(),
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
        let has_bot = match &self.plan.lineup {
            Lineup::Bots => true,
            Lineup::Mixed => self.seats.len() % 2 == 1,
            Lineup::RandomInput => false,
            Lineup::Directed(seats) => seats.iter().all(|seat| seat.index() != self.seats.len()),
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
        let levels = self.game.module.manifest().bot_levels.len() as u8;
        let is_taken_over = self.referee.taken_over().any(|taken| taken == seat);
        let state = &mut self.seats[seat.index()];
        state.has_bot &= levels > 0;
        // What the referee has not had yet is sent again.
        opening.table.pending = self.referee.engine.take_waiting(seat);
        opening.table.pending.extend(state.player.take().into_iter().flat_map(|it| it.outbox).map(|(_, sent)| sent));
        let lag = if self.plan.rough { self.random.random_range(0..=150) } else { self.plan.lag };
        let level = self.random.random_range(0..levels.max(1));
        let level = self.plan.levels.get(&seat).copied().unwrap_or(level);
        let random = &mut self.random;
        let mut bot = |level| Player::bot(&opening, seat, if self.has_weak_bots { 0 } else { level }, random);
        state.player = match state.presence {
            _ if is_taken_over && levels > 0 => Some(bot(levels - 1)?),
            Presence::Here if state.has_bot => Some(bot(level)?),
            Presence::Here => {
                // These stand in for the bots of a game that has none.
                let is_earnest = self.plan.lineup == Lineup::Bots;
                let input = RandomInput::new(&opening, is_earnest, ChaCha8Rng::from_rng(random));
                let is_directed = matches!(self.plan.lineup, Lineup::Directed(_));
                Some(Player::person(&opening, lag, (!is_directed).then_some(input))?)
            }
            Presence::Away | Presence::Left => None,
        };
        Ok(())
    }

    /// The seats that bots play now.
    pub(crate) fn bots(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats.len()).filter(|seat| self.seats[seat.index()].player.as_ref().is_some_and(Player::is_bot))
    }

    /// Opens every bot again at the first level, which is taken to think least.
    pub(super) fn weaken_bots(&mut self) -> Result<(), Failure> {
        if std::mem::replace(&mut self.has_weak_bots, true) {
            return Ok(());
        }
        Vec::from_iter(self.bots()).into_iter().try_for_each(|seat| self.reset(Some(seat)))
    }

    /// Opens a bot in each seat that the referee has just handed over.
    pub(super) fn take_over(&mut self) -> Result<(), Failure> {
        let empty = Vec::from_iter(self.referee.taken_over().filter(|seat| self.seats[seat.index()].player.is_none()));
        empty.into_iter().try_for_each(|seat| self.reset(Some(seat)))
    }
}
