//! The referee of a turn-based game.

mod announcing;
mod requests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::clocks::Clocks;
use super::log::Entry;
use super::requests::{Aside, Requests};
use super::update::is_default;
use super::{Departure, Request, Timeout, Turn, TurnBased, Update};
use crate::{MatchTime, Outcome, Random, Referee, Refusal, Seat, Setup, Step};

/// The referee of a [`TurnBased`] game.
#[derive(Serialize, Deserialize)]
pub struct TurnReferee<T> {
    // These names are in the snapshots of running matches, which a game's `migrate` cannot reach. Never change them.
    game: T,
    random: Random,
    seats: usize,
    gone: BTreeSet<Seat>,
    rewind: u64,
    outcome: Option<Outcome>,
    /// Those of `gone` that a bot plays.
    #[serde(default, skip_serializing_if = "is_default")]
    bots: BTreeSet<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    is_correspondence: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    clocks: Option<Clocks>,
    #[serde(default, skip_serializing_if = "is_default")]
    requests: Requests,
    /// The moves that can be taken back, oldest first.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    past: Vec<requests::Past<T>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    log: Vec<Entry>,
}

impl<T: TurnBased> TurnReferee<T> {
    /// The whole state, secrets included, for a test to look at.
    pub fn state(&self) -> &T {
        &self.game
    }

    /// The milliseconds on a seat's clock at this time, for a test to look at.
    pub fn time_left(&self, seat: Seat, now: MatchTime) -> Option<u64> {
        self.clocks.as_ref()?.left(seat, now)
    }

    fn turn(&self, now: MatchTime) -> Turn {
        Turn::logged(now, self.random.clone())
    }

    /// Keeps what the game did with a turn.
    fn keep(&mut self, turn: Turn) {
        self.random = turn.random;
        self.log.extend(turn.log.into_iter().flatten());
        if let Some(control) = turn.time_control.filter(|_| !self.is_correspondence) {
            self.clocks = Some(Clocks::new(control));
        }
    }

    /// Lets the game change its state other than by a move, which no takeback can go behind.
    fn change<R>(&mut self, now: MatchTime, change: impl FnOnce(&mut T, &mut Turn) -> R) -> R {
        let mut turn = self.turn(now);
        let result = change(&mut self.game, &mut turn);
        self.keep(turn);
        self.past.clear();
        self.requests.offer = None;
        result
    }

    fn play(&mut self, seat: Seat, chosen: T::Move, at: MatchTime, now: MatchTime) -> Result<(), Refusal> {
        // A refused move must not use up chance either, or a player could skip a bad roll.
        let mut turn = self.turn(now);
        turn.stamp = at;
        let next = turn.after(&self.game, seat, chosen.clone())?;
        let was_awaited = self.game.awaits(seat);
        self.remember(seat, chosen, next, &turn);
        // A move that can be undone earns no time, or a player could stall for ever.
        if was_awaited && self.undoer() != Some(seat) {
            self.clocks.iter_mut().for_each(|clocks| clocks.press(seat, at));
        }
        self.requests.moved(seat);
        self.requests.have_moved.extend(T::REQUESTS.first().map(|_| seat));
        self.keep(turn);
        Ok(())
    }

    fn is_playing(&self, seat: Seat) -> bool {
        self.bots.contains(&seat) || !self.gone.contains(&seat) && !self.requests.resigned.contains(&seat)
    }

    fn is_awaited(&self, seat: Seat) -> bool {
        self.outcome.is_none() && self.is_playing(seat) && self.game.awaits(seat)
    }

    /// Unless the game says otherwise, these seats are last, beside all who have left or resigned.
    fn forfeit(&self, losers: &[Seat]) -> Outcome {
        let stayed =
            |seat| !losers.contains(&seat) && !self.gone.contains(&seat) && !self.requests.resigned.contains(&seat);
        self.game.forfeited(losers).unwrap_or_else(|| Outcome::by_score(Seat::all(self.seats).map(stayed)))
    }

    /// The game's own deadline, which gives way to the days of a correspondence room while that waits for someone.
    fn deadline(&self) -> Option<MatchTime> {
        self.game.deadline().filter(|_| !self.is_correspondence || !Seat::all(self.seats).any(|it| self.is_awaited(it)))
    }

    fn run_out(&mut self, seat: Seat, deadline: MatchTime, now: MatchTime) {
        self.outcome = Some(match self.game.out_of_time(seat) {
            Timeout::Play(chosen) if self.play(seat, chosen.clone(), deadline, now).is_ok() => {
                self.past.clear();
                return self.clocks.iter_mut().for_each(|clocks| clocks.press(seat, deadline));
            }
            Timeout::End(outcome) => outcome,
            Timeout::Forfeit | Timeout::Play(_) => {
                let is_late = |seat: &Seat| self.clocks.as_ref().is_some_and(|it| it.deadline(*seat) == Some(deadline));
                self.forfeit(&Seat::all(self.seats).filter(is_late).collect::<Vec<_>>())
                    .because_by_default("Out of time")
            }
        });
    }
}

impl<T: TurnBased> Referee<T> for TurnReferee<T> {
    const STATE_VERSION: u32 = T::STATE_VERSION;

    fn check_options(options: &<T as TurnBased>::Options) -> Result<(), Refusal> {
        T::check_options(options)
    }

    fn start(setup: Setup<T>, step: &mut Step<T>) -> Self {
        let Setup { seats, options, random, rewind, days_per_move } = setup;
        let mut turn = Turn::logged(step.now(), random.clone());
        let mut referee = Self {
            game: T::start(seats, options, &mut turn),
            random,
            seats,
            gone: BTreeSet::new(),
            rewind,
            outcome: None,
            bots: BTreeSet::new(),
            is_correspondence: days_per_move.is_some(),
            clocks: None,
            requests: Requests::default(),
            past: Vec::new(),
            log: Vec::new(),
        };
        referee.keep(turn);
        referee.announce(announcing::Before::default(), step);
        referee
    }

    fn act(&mut self, seat: Seat, chosen: T::Move, at: MatchTime, step: &mut Step<T>) -> Result<(), Refusal> {
        let clock = self.clocks.as_ref().and_then(|clocks| clocks.deadline(seat));
        if self.deadline().into_iter().chain(clock).any(|deadline| at >= deadline) {
            return Err("The time for that move was up.".into());
        }
        if self.requests.resigned.contains(&seat) {
            return Err("You have resigned.".into());
        }
        let before = self.before();
        self.play(seat, chosen, at, step.now())?;
        self.announce(before, step);
        Ok(())
    }

    fn act_aside(&mut self, seat: Seat, json: &str, step: &mut Step<T>) -> Option<Result<(), Refusal>> {
        let aside = (!T::REQUESTS.is_empty()).then(|| Aside::read(json, T::REQUESTS))??;
        Some(self.check_request(seat, aside, step.now()).map(|()| {
            let before = self.before();
            self.grant(seat, aside, step.now());
            self.announce(before, step);
        }))
    }

    fn wake_at(&self) -> Option<MatchTime> {
        let clock = self.clocks.as_ref().and_then(Clocks::first_deadline).map(|(deadline, _)| deadline);
        Some(self.deadline().into_iter().chain(clock).min()? + self.rewind).filter(|_| self.outcome.is_none())
    }

    fn wake(&mut self, step: &mut Step<T>) {
        let before = self.before();
        match self.clocks.as_ref().and_then(Clocks::first_deadline) {
            Some((clock, seat)) if self.deadline().is_none_or(|own| clock < own) => {
                self.run_out(seat, clock, step.now())
            }
            _ => self.change(step.now(), T::timed_out),
        }
        self.announce(before, step);
    }

    fn joined(&mut self, seat: Seat, step: &mut Step<T>) {
        let before = self.before();
        self.seats = seat.index() + 1;
        self.change(step.now(), |game, turn| game.joined(seat, turn));
        self.announce(before, step);
    }

    fn left(&mut self, seat: Seat, step: &mut Step<T>) {
        let before = self.before();
        let was_bot = self.bots.remove(&seat);
        self.gone.insert(seat);
        // The game has heard already of someone who resigned.
        if !self.requests.resigned.contains(&seat) {
            match self.change(step.now(), |game, turn| game.left(seat, turn)) {
                Departure::PlayOn => {}
                Departure::Bot if !was_bot => _ = self.bots.insert(seat),
                // Over days, their time may have run out instead, and only the host knows which.
                _ if T::REQUESTS.contains(&Request::Resign) && !self.is_correspondence => {
                    self.outcome = Some(self.forfeit(&[seat]).because_by_default(requests::RESIGNATION));
                }
                _ => self.outcome = Some(self.forfeit(&[seat])),
            }
        }
        self.announce(before, step);
    }

    fn awaiting(&self) -> Option<Vec<Seat>> {
        Some(Seat::all(self.seats).filter(|&seat| self.is_awaited(seat)).collect())
    }

    fn bot_seats(&self) -> Vec<Seat> {
        self.bots.iter().copied().collect()
    }

    fn catch_up(&self, viewer: Option<Seat>, _now: MatchTime) -> Vec<Update<T>> {
        vec![self.whole_update(viewer)]
    }

    fn migrate(version: u32, mut state: Value) -> Result<Value, Refusal> {
        let game = state.get_mut("game").ok_or("the snapshot is not that of a turn-based game")?;
        *game = T::migrate(version, game.take())?;
        let past = state.get_mut("past").and_then(Value::as_array_mut);
        for game in past.into_iter().flatten().filter_map(|entry| entry.get_mut("game")) {
            *game = T::migrate(version, game.take())?;
        }
        Ok(state)
    }
}
