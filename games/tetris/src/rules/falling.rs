//! When the piece in play falls and locks.

use parlor_sdk::MatchTime;
use serde::{Deserialize, Serialize};

use super::{Piece, Shape, Stack};

/// How long a piece rests before it locks, in milliseconds.
pub(crate) const LOCK_DELAY: u64 = 500;
/// How often a move starts that delay again. Reaching a lower row gives them all back.
const RESETS: u8 = 15;

/// The piece in play, with its two timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Falling {
    pub(super) piece: Piece,
    /// Unset while it rests on something.
    pub(super) fall_at: Option<MatchTime>,
    pub(super) lock_at: Option<MatchTime>,
    fall_interval: u64,
    lowest: i8,
    resets_left: u8,
    /// Whether it came to its place by turning.
    spun: bool,
}

impl Falling {
    /// A new piece, unless the stack is in its way.
    pub(super) fn enter(shape: Shape, fall_interval: u64, stack: &Stack, time: MatchTime) -> Option<Self> {
        let above = Some(Piece::entering(shape)).filter(|&piece| stack.fits(piece))?;
        let piece = stack.step(above, 0, -1).unwrap_or(above);
        let (lowest, resets_left) = (piece.y, RESETS);
        let mut falling = Self { piece, fall_at: None, lock_at: None, fall_interval, lowest, resets_left, spun: false };
        falling.set_timers(stack, time);
        Some(falling)
    }

    /// Takes the piece to a place where it fits.
    pub(super) fn go_to(&mut self, to: Piece, stack: &Stack, time: MatchTime) {
        self.spun = to.turn != self.piece.turn;
        if !self.spun && to.y < self.piece.y {
            self.fall_at = None;
        } else if self.resets_left > 0 && (self.lock_at.is_some() || to.y > self.piece.y) {
            // A kick upwards costs a reset too, or a piece could be kept in the air for ever.
            self.resets_left -= 1;
            self.lock_at = Some(time + LOCK_DELAY);
        }
        if to.y < self.lowest {
            (self.lowest, self.resets_left, self.lock_at) = (to.y, RESETS, None);
        }
        self.piece = to;
        self.set_timers(stack, time);
    }

    fn set_timers(&mut self, stack: &Stack, time: MatchTime) {
        if stack.step(self.piece, 0, -1).is_none() {
            self.fall_at = None;
            self.lock_at.get_or_insert(time + LOCK_DELAY);
        } else {
            self.fall_at.get_or_insert(time + self.fall_interval);
            self.lock_at = self.lock_at.filter(|_| self.resets_left == 0);
        }
    }

    /// Whether this is a T that turned into a place with three of its box's corners taken.
    pub(super) fn is_t_spin(&self, stack: &Stack) -> bool {
        let Piece { shape, x, y, .. } = self.piece;
        let corners = [(x, y), (x + 2, y), (x, y + 2), (x + 2, y + 2)];
        shape == Shape::T && self.spun && corners.into_iter().filter(|&(x, y)| !stack.is_free(x, y)).count() >= 3
    }
}
