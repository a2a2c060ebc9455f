//! Boards of equal cells.

use super::{Color, Node, Text, wit};

/// How a cell of a [`Grid`] is drawn. The default draws nothing.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Look(pub(super) wit::CellLook);

impl Default for Look {
    fn default() -> Self {
        Self(wit::CellLook { fill: None, border: None, radius: 0.0, bevel: 0.0, text: None, image: None })
    }
}

impl Look {
    /// A cell of one colour.
    pub fn filled(color: Color) -> Self {
        Self(wit::CellLook { fill: Some(color.0), ..Self::default().0 })
    }

    /// A line inside the cell's edge.
    pub fn border(mut self, width: f32, color: Color) -> Self {
        self.0.border = color.stroke(width);
        self
    }

    /// Rounds the corners.
    pub fn radius(mut self, radius: f32) -> Self {
        self.0.radius = radius;
        self
    }

    /// Lights and shades the edges like a block's, from 0 (flat) to 1.
    pub fn bevel(mut self, strength: f32) -> Self {
        self.0.bevel = strength;
        self
    }

    /// Text in the middle of the cell.
    pub fn text(mut self, text: Text) -> Self {
        self.0.text = Some(text.0);
        self
    }

    /// An image asset that fills the cell.
    pub fn image(mut self, asset: impl Into<String>) -> Self {
        self.0.image = Some(wit::Image { asset: asset.into(), tint: None });
        self
    }
}

/// Square cells, which stay crisp and even at any scale. Use it as a [`Node`] or on a [`Canvas`](super::Canvas).
///
/// ```
/// # use parlor_sdk::view::{Color, Grid, Look};
/// let mut board = Grid::new(8, 8, 40.0, Look::filled(Color::SURFACE)).gap(2.0);
/// board.set(3, 4, &Look::filled(Color::ACCENT));
/// let node = board.node().clickable("board", "The board");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Grid(pub(super) wit::Grid);

impl Grid {
    /// A grid whose cells all have one look. `pitch` is the distance from one cell to the next.
    pub fn new(columns: usize, rows: usize, pitch: f32, empty: Look) -> Self {
        let cells = vec![0; columns * rows];
        Self(wit::Grid { columns: columns as u32, pitch, gap: 0.0, looks: vec![empty.0], cells })
    }

    /// How much of the pitch is left free between cells.
    pub fn gap(mut self, gap: f32) -> Self {
        self.0.gap = gap;
        self
    }

    /// Changes one cell, counted from the top left. A cell outside the grid is ignored.
    ///
    /// # Panics
    /// At the 257th different look.
    pub fn set(&mut self, column: usize, row: usize, look: &Look) {
        let Some(index) = self.index(column, row) else { return };
        let looks = &mut self.0.looks;
        let position = looks.iter().position(|known| *known == look.0).unwrap_or_else(|| {
            looks.push(look.0.clone());
            looks.len() - 1
        });
        self.0.cells[index] = position.try_into().expect("a grid has at most 256 looks");
    }

    /// The look of one cell, if it is inside the grid.
    pub fn get(&self, column: usize, row: usize) -> Option<Look> {
        Some(Look(self.0.looks[usize::from(self.0.cells[self.index(column, row)?])].clone()))
    }

    /// The grid as a node.
    pub fn node(self) -> Node {
        Node::new(wit::Widget::Grid(self.0))
    }

    fn index(&self, column: usize, row: usize) -> Option<usize> {
        let columns = self.0.columns as usize;
        (column < columns && row < self.0.cells.len() / columns).then(|| row * columns + column)
    }
}

impl From<Grid> for Node {
    fn from(grid: Grid) -> Self {
        grid.node()
    }
}
