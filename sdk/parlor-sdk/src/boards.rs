//! A board of squares whose pieces move by taps, by drags or by the keyboard, as in chess or draughts.
//!
//! Squares are numbered row by row from the bottom left, as the first player sees it.
//!
//! ```
//! use parlor_sdk::boards::{Board, Picker};
//! use parlor_sdk::view::{Canvas, Input, image};
//!
//! let mut board = Board::new(3, 3, 60.0).turned(true);
//! board.put(4, image("stone", 60.0, 60.0).key("first stone").label("Stone in the middle"), true);
//! let node = board.node(Canvas::new(180.0, 180.0), true);
//!
//! // In `input`, with the picker in the draft:
//! let mut picker = Picker::default();
//! let mut take = |input| picker.take(input, &Board::new(3, 3, 60.0).turned(true), |at| at == 4, |_, _| true);
//! assert_eq!(take(Input::Clicked("square 4")), None);
//! assert_eq!(take(Input::CellClicked("board", 0, 0)), Some((4, 2)));
//! ```

use crate::view::{Canvas, Color, Ellipse, Grid, Input, Look, Node, Rectangle, overlay};

const BOARD_ID: &str = "board";
/// A movable piece's id is this and its square.
const PIECE_ID: &str = "square ";

/// The marks and the pieces on a board. A view has one board at most.
#[derive(Clone, Debug)]
#[must_use]
pub struct Board {
    columns: usize,
    rows: usize,
    side: f32,
    is_turned: bool,
    marks: Canvas,
    pieces: Vec<Node>,
}

impl Board {
    /// An empty board whose squares have this side.
    pub fn new(columns: usize, rows: usize, side: f32) -> Self {
        let marks = Canvas::new(columns as f32 * side, rows as f32 * side);
        Self { columns, rows, side, is_turned: false, marks, pieces: Vec::new() }
    }

    /// Shows it from the far side.
    pub fn turned(self, is_turned: bool) -> Self {
        Self { is_turned, ..self }
    }

    /// Colours a square.
    pub fn mark(&mut self, square: usize, color: Color) {
        let (x, y) = self.corner(square);
        self.marks.rectangle(Rectangle::new(x, y, self.side, self.side).fill(color));
    }

    /// Shows that a piece can go to a square: with a dot, or with a ring around what stands there.
    pub fn hint(&mut self, square: usize, is_occupied: bool, color: Color) {
        let (x, y) = self.corner(square);
        let circle = |share: f32| Ellipse::circle(x + self.side / 2.0, y + self.side / 2.0, self.side * share);
        let hint = if is_occupied { circle(0.45).stroke(self.side * 0.09, color) } else { circle(0.15).fill(color) };
        self.marks.ellipse(hint);
    }

    /// Puts a piece of a square's size on it. With a [`key`](Node::key) it glides, and a movable one needs a label.
    pub fn put(&mut self, square: usize, piece: Node, is_movable: bool) {
        let (x, y) = self.corner(square);
        let label = piece.accessible_label().unwrap_or_default().to_owned();
        let piece = piece.offset(x, y);
        self.pieces.push(if is_movable {
            piece.clickable(format!("{PIECE_ID}{square}"), label).with_drag()
        } else {
            piece
        });
    }

    /// The board over its picture. More children, such as a [`dialog`](crate::view::dialog), lie over it.
    pub fn node(self, picture: impl Into<Node>, takes_input: bool) -> Node {
        let cells = Grid::new(self.columns, self.rows, self.side, Look::default()).node();
        let cells = cells.clickable(BOARD_ID, "Board").drop_target(BOARD_ID, "Board").by_cell();
        let layers = overlay([picture.into(), self.marks.node()]).children(takes_input.then_some(cells));
        layers.children(self.pieces).size(self.columns as f32 * self.side, self.rows as f32 * self.side)
    }

    /// Turns a square's column and row into those of its cell from the top left, and back.
    fn mirrored(&self, column: usize, row: usize) -> (usize, usize) {
        if self.is_turned { (self.columns - 1 - column, row) } else { (column, self.rows - 1 - row) }
    }

    fn corner(&self, square: usize) -> (f32, f32) {
        let (column, row) = self.mirrored(square % self.columns, square / self.columns);
        (column as f32 * self.side, row as f32 * self.side)
    }

    /// The square that some input is about.
    pub fn square(&self, input: Input<'_>) -> Option<usize> {
        match input {
            Input::Clicked(id) | Input::PickedUp(id, _) => id.strip_prefix(PIECE_ID)?.parse().ok(),
            Input::CellClicked(BOARD_ID, column, row) | Input::CellDropped(_, _, BOARD_ID, Some((column, row))) => {
                let (column, row) = (column < self.columns && row < self.rows).then(|| self.mirrored(column, row))?;
                Some(row * self.columns + column)
            }
            _ => None,
        }
        .filter(|&square| square < self.columns * self.rows)
    }
}

/// Follows a player's choice of a piece and then of its square. Keep one in the draft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picker {
    chosen: Option<usize>,
}

impl Picker {
    /// The square of the piece that is chosen, or being dragged.
    pub fn chosen(self) -> Option<usize> {
        self.chosen
    }

    /// Takes some input, and gives the two squares of a move once it is whole. A tap on another of one's own pieces
    /// chooses that one, and a second tap on a piece lets it go.
    pub fn take(
        &mut self,
        input: Input<'_>,
        board: &Board,
        is_own: impl Fn(usize) -> bool,
        can_go: impl Fn(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let to = board.square(input)?;
        let from = self.chosen.take().filter(|&from| is_own(from));
        let is_drop = matches!(input, Input::CellDropped(..));
        if let Some(from) = from.filter(|&from| (is_drop || !is_own(to)) && can_go(from, to)) {
            return Some((from, to));
        }
        let stays = match input {
            Input::PickedUp(..) => true,
            _ => is_drop == (from == Some(to)),
        };
        self.chosen = (stays && is_own(to)).then_some(to);
        None
    }
}
