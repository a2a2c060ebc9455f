//! The locked blocks of a board.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Piece, Shape};

pub(crate) const WIDTH: usize = 10;
pub(crate) const HEIGHT: usize = 20;
/// A stack may stick out above the board up to this height, as long as it leaves room for the next piece.
pub(crate) const CEILING: usize = HEIGHT + 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cell {
    #[default]
    Empty,
    Block(Shape),
    Penalty,
}

impl Cell {
    fn letter(self) -> u8 {
        match self {
            Self::Empty => b'.',
            Self::Block(shape) => shape.letter(),
            Self::Penalty => b'#',
        }
    }

    fn from_letter(letter: u8) -> Option<Self> {
        [Self::Empty, Self::Penalty].into_iter().chain(Shape::ALL.map(Self::Block)).find(|it| it.letter() == letter)
    }
}

/// In JSON, a line of ASCII art such as `"JJJ..#####"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row(pub(crate) [Cell; WIDTH]);

impl Row {
    fn is_full(&self) -> bool {
        !self.0.contains(&Cell::Empty)
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.0.map(Cell::letter)).expect("the letters are ASCII"))
    }
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let art = String::deserialize(deserializer)?;
        let cells: Option<Vec<Cell>> = art.bytes().map(Cell::from_letter).collect();
        let row = cells.and_then(|cells| cells.try_into().ok()).map(Self);
        row.ok_or_else(|| D::Error::custom(format!("`{art}` is not a row of {WIDTH} cells")))
    }
}

/// The blocks that have locked: rows from the floor up to the highest block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stack(Vec<Row>);

impl Stack {
    pub(crate) fn rows(&self) -> &[Row] {
        &self.0
    }

    /// The visible rows from the top down.
    pub(crate) fn art(&self) -> [Row; HEIGHT] {
        std::array::from_fn(|line| self.0.get(HEIGHT - 1 - line).copied().unwrap_or_default())
    }

    /// The walls and the floor count as taken.
    pub(crate) fn is_free(&self, x: i8, y: i8) -> bool {
        let inside = (0..WIDTH as i8).contains(&x) && y >= 0;
        inside && self.0.get(y as usize).is_none_or(|row| row.0[x as usize] == Cell::Empty)
    }

    pub(crate) fn fits(&self, piece: Piece) -> bool {
        piece.blocks().into_iter().all(|(x, y)| self.is_free(x, y))
    }

    /// The piece one step further, if there is room.
    pub(crate) fn step(&self, piece: Piece, right: i8, up: i8) -> Option<Piece> {
        Some(piece.shifted(right, up)).filter(|&moved| self.fits(moved))
    }

    /// The piece after as many steps as there is room for, if that is at least one.
    pub(crate) fn slide(&self, piece: Piece, right: i8, up: i8) -> Option<Piece> {
        std::iter::successors(self.step(piece, right, up), |&piece| self.step(piece, right, up)).last()
    }

    /// Where the piece would come to rest.
    pub(crate) fn landing(&self, piece: Piece) -> Piece {
        self.slide(piece, 0, -1).unwrap_or(piece)
    }

    /// Adds a piece that fits, and takes out the rows that it fills. Returns where those were.
    pub(crate) fn place(&mut self, piece: Piece) -> Vec<usize> {
        for (x, y) in piece.blocks() {
            self.0.resize(self.0.len().max(y as usize + 1), Row::default());
            self.0[y as usize].0[x as usize] = Cell::Block(piece.shape);
        }
        let full = (0..self.0.len()).filter(|&y| self.0[y].is_full()).collect();
        self.0.retain(|row| !row.is_full());
        full
    }

    /// Pushes penalty rows in from below.
    pub(crate) fn raise(&mut self, rows: u32, hole: u8) {
        let mut row = Row([Cell::Penalty; WIDTH]);
        row.0[usize::from(hole)] = Cell::Empty;
        self.0.splice(..0, std::iter::repeat_n(row, rows as usize));
    }
}
