//! Turns keys into stamped moves, with auto-shift and soft drop.
//!
//! A key event has no time of its own: it happened somewhere between the last frame and this one. So a press starts
//! its delay as late as possible, and a release counts as early as possible. A late frame then cannot turn a tap into
//! a slide.

use parlor_sdk::MatchTime;

use super::Context;
use super::sounds::Sound;
use crate::manifest::Settings;
use crate::prediction::Prediction;
use crate::rules::{Board, GO_AT, Move};

/// A key that is down, and repeats.
#[derive(Clone, Copy)]
struct Held {
    key: Move,
    /// It stays in the past while the key is blocked or overruled, which keeps the key charged.
    due: MatchTime,
}

#[derive(Default)]
pub(super) struct Handling {
    /// In the order pressed.
    held: Vec<Held>,
    last_frame: MatchTime,
}

impl Handling {
    pub(super) fn press(&mut self, key: Move, own: &mut Prediction, context: &mut Context) {
        // An earlier key of this frame may have made room for one that was already charged.
        self.repeat(self.last_frame, own, context);
        let now = context.now();
        let settings = *context.settings();
        let (step, delay) = match key {
            Move::Left | Move::Right => (key, Some(settings.shift_delay)),
            Move::Down => (repetition(key, settings).0, Some(settings.soft_drop)),
            _ => (key, None),
        };
        self.release(key);
        self.held.extend(delay.map(|delay| Held { key, due: now + delay }));
        // The key was meant for the piece as it was shown, so it goes before a fall or a lock that has come due since.
        let as_shown = own.board().next_timer().map_or(now, |timer| now.min(timer - 1));
        play(step, as_shown.max(oldest_stamp(context)), own, context);
    }

    pub(super) fn release(&mut self, key: Move) {
        self.held.retain(|held| held.key != key);
    }

    /// Runs the board and the held keys up to the present.
    pub(super) fn advance(&mut self, own: &mut Prediction, context: &mut Context) {
        let progress = |board: &Board| (board.tally().pieces, board.is_out());
        let now = context.now();
        let before = progress(own.board());
        self.repeat(now, own, context);
        own.advance(now);
        // The host takes any action for the player's first move, after which they cannot abort.
        if own.has_moved() && progress(own.board()) != before {
            // Otherwise the referee would wait out the rewind window before it believed in this lock.
            own.play(Move::Nap, now, context);
        }
        self.last_frame = now;
    }

    /// When a held key next moves the piece.
    pub(super) fn next_repeat(&self, board: &Board) -> Option<MatchTime> {
        self.next_key(board).map(|index| self.held[index].due)
    }

    /// Of left and right, only the later one counts.
    fn next_key(&self, board: &Board) -> Option<usize> {
        let shift = self.held.iter().rposition(|held| held.key != Move::Down);
        let soft_drop = self.held.iter().position(|held| held.key == Move::Down);
        let free = shift.into_iter().chain(soft_drop).filter(|&it| board.destination(self.held[it].key).is_some());
        free.min_by_key(|&index| self.held[index].due.max(board.time()))
    }

    /// Makes the repeats that are due by `until`, each at its own time and in order with the board's timers.
    fn repeat(&mut self, until: MatchTime, own: &mut Prediction, context: &mut Context) {
        loop {
            let board = own.board();
            let key = self.next_key(board).filter(|&index| self.held[index].due <= until);
            let at = key.map_or(until, |index| self.held[index].due.max(board.time()).max(oldest_stamp(context)));
            if let Some(timer) = board.next_timer().filter(|&timer| timer <= at) {
                own.advance(timer);
                continue;
            }
            let Some(held) = key.map(|index| &mut self.held[index]) else { return };
            let (step, interval) = repetition(held.key, *context.settings());
            if !play(step, at, own, context) {
                return;
            }
            held.due = at + interval;
        }
    }
}

/// The move that a held key repeats, and how often.
fn repetition(key: Move, settings: Settings) -> (Move, u64) {
    let (zoom, interval) = match key {
        Move::Left => (Move::ZoomLeft, settings.shift_repeat),
        Move::Right => (Move::ZoomRight, settings.shift_repeat),
        _ => (Move::ZoomDown, settings.soft_drop),
    };
    (if interval == 0 { zoom } else { key }, interval)
}

/// Half of the rewind window is left for the way to the host. After the countdown, nothing is dated inside it.
fn oldest_stamp(context: &Context) -> MatchTime {
    (context.now() - context.rewind() / 2).max(GO_AT.min(context.now()))
}

fn play(step: Move, at: MatchTime, own: &mut Prediction, context: &mut Context) -> bool {
    let played = own.play(step, at, context);
    match step {
        _ if !played => {}
        Move::Left | Move::Right | Move::ZoomLeft | Move::ZoomRight => Sound::Shift.play(context),
        Move::Spin | Move::Unspin | Move::Flip => Sound::Turn.play(context),
        Move::Hold => Sound::Hold.play(context),
        _ => {}
    }
    played
}
