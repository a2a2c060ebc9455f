//! The Super Rotation System: where a turning piece may go when something is in its way.

use super::{Piece, Shape, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spin {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// Steps to the right and up, to be tried in order.
type Kicks = [(i8, i8); 5];

/// For a clockwise turn, by the turn that it starts from. Turning back tries the opposite steps.
const KICKS: [Kicks; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];

const I_KICKS: [Kicks; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// SRS has no half turn. Ours first steps away from whatever the piece's flat side was against.
const HALF_KICKS: [Kicks; 4] = [
    [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)],
    [(0, 0), (1, 0), (0, 1), (0, -1), (-1, 0)],
    [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (0, 1), (0, -1), (1, 0)],
];

impl Piece {
    /// The piece after a turn, unless no kick makes room for it.
    pub(crate) fn spun(self, spin: Spin, stack: &Stack) -> Option<Self> {
        let turned = Self { turn: (self.turn + spin as u8) % 4, ..self };
        let table = if self.shape == Shape::I { &I_KICKS } else { &KICKS };
        let kicks = match spin {
            Spin::Clockwise => table[usize::from(self.turn)],
            Spin::Anticlockwise => table[usize::from(turned.turn)].map(|(right, up)| (-right, -up)),
            Spin::Half => HALF_KICKS[usize::from(self.turn)],
        };
        kicks.into_iter().map(|(right, up)| turned.shifted(right, up)).find(|&piece| stack.fits(piece))
    }
}
