//! How good a place for a piece is. The measures are those of Pierre Dellacherie's one-piece player.

use crate::rules::{Board, CEILING, Cell, Piece, WIDTH};

const FULL: u16 = (1 << WIDTH) - 1;
const RIGHT_COLUMN: u16 = 1 << (WIDTH - 1);
/// Up to this height, waiting penalties included, an ambitious bot builds for four lines at once.
const SAFE_HEIGHT: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// How much chance adds to the worth of each place. A hole costs about 30.
    pub(crate) sloppiness: f32,
    /// Whether it saves up lines to attack with.
    pub(crate) ambitious: bool,
}

/// A stack as one bit for each cell, with room on top for one more piece.
pub(super) struct Bitboard {
    rows: [u16; CEILING + 8],
    is_safe: bool,
}

impl Bitboard {
    pub(super) fn of(board: &Board) -> Self {
        let mut rows = [0; _];
        let stack = board.stack().rows();
        for (bits, row) in rows.iter_mut().zip(stack) {
            *bits = row.0.iter().rev().fold(0, |bits, &cell| bits << 1 | u16::from(cell != Cell::Empty));
        }
        let is_low = stack.len() + board.penalties().rows() as usize <= SAFE_HEIGHT;
        Self { rows, is_safe: is_low && Flaws::of(rows.into_iter(), 0).holes == 0 }
    }

    /// More is better.
    pub(super) fn worth(&self, piece: Piece, style: Style) -> f32 {
        let mut rows = self.rows;
        let blocks = piece.blocks();
        for (x, y) in blocks {
            rows[y as usize] |= 1 << x;
        }
        let lines = rows.iter().filter(|&&row| row == FULL).count();
        let height = blocks.iter().map(|&(_, y)| f32::from(y)).sum::<f32>() / 4.0;
        let left = rows.into_iter().filter(|&row| row != FULL);
        let (flaws, reward) = if style.ambitious && self.is_safe {
            let in_well = blocks.iter().any(|&(x, _)| 1 << x == RIGHT_COLUMN);
            (Flaws::of(left, RIGHT_COLUMN), if lines == 4 { 100.0 } else { -25.0 * f32::from(in_well) })
        } else {
            (Flaws::of(left, 0), 3.5 * lines as f32)
        };
        reward - 4.5 * height - flaws.cost()
    }
}

#[derive(Default)]
struct Flaws {
    /// Changes between full and empty along the rows, beyond the two that any row has.
    row_changes: u32,
    column_changes: u32,
    /// Empty cells with a block somewhere above.
    holes: u32,
    /// One for each cell of a shaft one cell wide, and one more for each cell of the shaft above it.
    shafts: u32,
}

impl Flaws {
    /// Takes rows from the floor up. The `well` is being kept open on purpose, so it counts as a wall.
    fn of(rows: impl DoubleEndedIterator<Item = u16>, well: u16) -> Self {
        let mut flaws = Self::default();
        let mut above = well;
        let mut covered = 0;
        let mut depths = [0; WIDTH];
        for bare in rows.rev().skip_while(|&row| row == 0) {
            let row = bare | well;
            let (left, right) = (row << 1 | 1, row >> 1 | RIGHT_COLUMN);
            flaws.row_changes += (left ^ (row | 1 << WIDTH)).count_ones().saturating_sub(2);
            flaws.column_changes += (row ^ above).count_ones();
            flaws.holes += (covered & !bare).count_ones();
            let shafts = left & right & !row;
            for (x, depth) in depths.iter_mut().enumerate() {
                *depth = if shafts >> x & 1 == 1 { *depth + 1 } else { 0 };
                flaws.shafts += *depth;
            }
            (above, covered) = (row, covered | bare);
        }
        flaws.column_changes += (above ^ FULL).count_ones();
        flaws
    }

    fn cost(&self) -> f32 {
        3.0 * self.row_changes as f32
            + 9.0 * self.column_changes as f32
            + 8.0 * self.holes as f32
            + 3.5 * self.shafts as f32
    }
}
