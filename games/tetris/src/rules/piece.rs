//! The seven shapes, and the cells that a piece covers.

use serde::{Deserialize, Serialize};

use super::HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Shape {
    pub(crate) const ALL: [Self; 7] = [Self::I, Self::J, Self::L, Self::O, Self::S, Self::T, Self::Z];

    pub(crate) fn letter(self) -> u8 {
        b"IJLOSTZ"[self as usize]
    }

    /// The side of the square box that the shape turns in.
    fn box_side(self) -> i8 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// The blocks before any turn, from the box's bottom left corner.
    fn blocks(self) -> [(i8, i8); 4] {
        match self {
            Self::I => [(0, 2), (1, 2), (2, 2), (3, 2)],
            Self::J => [(0, 1), (1, 1), (2, 1), (0, 2)],
            Self::L => [(0, 1), (1, 1), (2, 1), (2, 2)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::S => [(0, 1), (1, 1), (1, 2), (2, 2)],
            Self::T => [(0, 1), (1, 1), (2, 1), (1, 2)],
            Self::Z => [(1, 1), (2, 1), (0, 2), (1, 2)],
        }
    }
}

/// A shape at a place. Columns count from the left wall, and rows from the floor up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub(crate) shape: Shape,
    /// Quarter turns clockwise, from 0 to 3.
    pub(crate) turn: u8,
    /// The left column of the shape's box.
    pub(crate) x: i8,
    /// The bottom row of the shape's box.
    pub(crate) y: i8,
}

impl Piece {
    /// The piece in the middle, just above the visible rows.
    pub(crate) fn entering(shape: Shape) -> Self {
        let (_, lowest) = shape.blocks()[0];
        Self { shape, turn: 0, x: if shape == Shape::O { 4 } else { 3 }, y: HEIGHT as i8 - lowest }
    }

    pub(crate) fn shifted(self, right: i8, up: i8) -> Self {
        Self { x: self.x + right, y: self.y + up, ..self }
    }

    /// The column and row of each block.
    pub(crate) fn blocks(self) -> [(i8, i8); 4] {
        let last = self.shape.box_side() - 1;
        self.shape.blocks().map(|(x, y)| {
            let (x, y) = match self.turn {
                0 => (x, y),
                1 => (y, last - x),
                2 => (last - x, last - y),
                _ => (last - y, x),
            };
            (self.x + x, self.y + y)
        })
    }
}
