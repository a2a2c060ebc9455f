//! The days that each awaited seat of a correspondence match has for its move.
//!
//! They follow from the match's transitions alone, so a room that is loaded again arrives at the same deadlines.

use parlor_engine::{Progress, StreamItem, Transition};
use parlor_model::{Body, Event, HostTime, MatchTime, News, Seat, limits};
use serde::Deserialize;

use super::Match;
use crate::context::Context;
use crate::log::{Days, Turn};
use crate::roster::Who;
use crate::settings::DAY_MILLIS;

/// The actions that ask for something or answer that, as the protocol's manual names them.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Request {
    Resign,
    Draw,
    Takeback,
    Undo,
    Accept,
    Decline,
}

impl Request {
    fn read(action: &Body) -> Option<Self> {
        serde_json::from_str(action.as_str()).ok()
    }
}

impl Days {
    /// `index` is where the match begins in the room's log.
    pub(super) fn begin((option, per_move): (String, u32), progress: &Progress, index: u64) -> Self {
        let moves = vec![0; progress.seats.len()];
        let mut days = Self { per_move, option, turns: Vec::new(), moves, ran_out: false, was_given_up: false };
        days.follow(&progress.awaiting().unwrap_or_default(), MatchTime(0), index);
        days
    }

    pub(super) fn millis(&self) -> u64 {
        u64::from(self.per_move) * DAY_MILLIS
    }

    fn follow(&mut self, awaited: &[Seat], now: MatchTime, index: u64) {
        let fresh = |seat| Turn { seat, index, ends: now + self.millis(), has_undone: false };
        self.turns = awaited.iter().map(|&seat| self.turn_of(seat).unwrap_or_else(|| fresh(seat))).collect();
    }

    fn turn_of(&self, seat: Seat) -> Option<Turn> {
        self.turns.iter().find(|turn| turn.seat == seat).copied()
    }

    /// `said` is what the action has caused.
    fn note_action(&mut self, seat: Seat, action: &Body, said: &[StreamItem], awaited: &[Seat]) {
        if said.iter().any(|item| matches!(item.news, News::Refused { .. })) {
            return;
        }
        let has_passed = !self.turns.iter().map(|turn| &turn.seat).eq(awaited);
        let is_news = said.iter().any(|item| item.viewer != Some(seat));
        match Request::read(action) {
            // Or a player could stall for ever, by a move and its undoing.
            Some(Request::Undo) => self.turns.iter_mut().for_each(|turn| turn.has_undone |= turn.seat == seat),
            // An offer never passes the turn, so this is a game's own move of that name.
            Some(Request::Draw) | None if has_passed => self.note_move(seat, true),
            None if is_news => self.note_move(seat, self.turn_of(seat).is_some_and(|turn| !turn.has_undone)),
            _ => {}
        }
    }

    fn note_move(&mut self, seat: Seat, ends_turn: bool) {
        self.moves[seat.index()] += 1;
        self.turns.retain(|turn| !(ends_turn && turn.seat == seat));
    }
}

impl Match {
    /// It sees each transition that has been applied, live or from the log. `said` is where its output begins.
    pub(super) fn note_days(&mut self, now: MatchTime, transition: &Transition, index: u64, said: usize) {
        let Some(days) = &mut self.metadata.days else { return };
        let progress = &self.engine.progress;
        let awaited = progress.awaiting().unwrap_or_default();
        days.moves.resize(progress.seats.len(), 0);
        match *transition {
            Transition::Event(Event::Action { seat, ref body, .. }) => {
                days.note_action(seat, body, &self.engine.output[said..], &awaited);
            }
            Transition::Event(Event::Left(seat)) => {
                days.ran_out = progress.outcome.is_some() && days.turn_of(seat).is_some_and(|turn| turn.ends <= now);
                days.was_given_up = progress.outcome.is_some() && !days.ran_out;
                // A stand-in has days of its own.
                days.turns.retain(|turn| turn.seat != seat);
            }
            _ => {}
        }
        days.follow(&awaited, now, index);
    }

    pub(super) fn is_correspondence(&self) -> bool {
        self.metadata.days.is_some()
    }

    /// It is empty in a live match.
    pub(super) fn turns(&self) -> &[Turn] {
        self.metadata.days.as_ref().map_or(&[], |days| &days.turns)
    }

    /// How many moves each seat has made.
    pub(crate) fn moves(&self) -> &[u32] {
        self.metadata.days.as_ref().map_or(&[], |days| &days.moves)
    }

    pub(crate) fn turn_of(&self, who: Who) -> Option<Turn> {
        self.metadata.days.as_ref()?.turn_of(self.seat_of(who)?)
    }

    fn first_turn(&self) -> Option<Turn> {
        self.turns().iter().min_by_key(|turn| turn.ends).copied()
    }

    /// When their days run out, or else the first awaited seat's.
    pub(crate) fn deadline_for(&self, who: Who) -> Option<HostTime> {
        self.metadata.clock.reaches(self.turn_of(who).or(self.first_turn())?.ends)
    }

    /// Whose days run out first, and when.
    pub(crate) fn first_deadline(&self) -> Option<(Who, HostTime)> {
        let turn = self.first_turn()?;
        Some((self.actor_in(turn.seat), self.metadata.clock.reaches(turn.ends)?))
    }

    pub(crate) fn awaits_a_bot(&self) -> bool {
        self.turns().iter().any(|turn| self.actor_in(turn.seat).is_bot())
    }

    /// When a correspondence match that waits for nothing is given up, since no seat's expiry would ever end it.
    pub(super) fn stalls_at(&self) -> Option<HostTime> {
        let is_stuck = self.is_correspondence() && self.is_running() && self.turns().is_empty();
        let end = self.engine.progress.now + u64::from(limits::DAYS_PER_MOVE) * DAY_MILLIS;
        self.metadata.clock.reaches(end).filter(|_| is_stuck && self.engine.wake_due().is_none())
    }

    pub(super) fn void_if_stalled(&mut self, context: &mut Context) -> bool {
        let has_stalled = self.stalls_at().is_some_and(|at| at <= context.now);
        if has_stalled {
            self.void(context, format!("nothing has happened for {} days", limits::DAYS_PER_MOVE));
        }
        has_stalled
    }
}
