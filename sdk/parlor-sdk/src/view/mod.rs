//! What a screen shows: a tree of nodes, laid out like CSS flexbox and scaled as a whole to fit the window.
//!
//! ```
//! use parlor_sdk::view::{Color, View, button, column, text};
//!
//! let root = column([text("Your move").size(28.0).bold().into(), button("roll", "Roll the die")]);
//! let view = View::new(400.0, 300.0, root.gap(16.0).centered()).background(Color::rgb(0x101820));
//! assert_eq!(view.texts(), ["Your move", "Roll the die"]);
//! ```

mod canvas;
mod color;
mod grid;
mod input;
mod inspect;
mod line;
mod node;
mod notes;
mod text;

pub use self::canvas::{Canvas, Ellipse, Path, Rectangle, Sprite};
pub use self::color::Color;
pub use self::grid::{Grid, Look};
pub use self::input::{Input, PointerButton, PointerChange};
pub use self::line::Line;
pub use self::node::{
    Align, Justify, Node, button, column, countdown, dialog, image, meter, overlay, row, scroll, slider, space,
    text_input, toggle, wrap,
};
pub use self::notes::two_sided;
pub use self::text::{Text, text};
use crate::contract::bindings::exports::parlor::game1_1_0::staging;
use crate::contract::bindings::parlor::game1_0_0::views as wit;

/// A whole picture, in units of its own.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct View {
    width: f32,
    height: f32,
    background: Option<Color>,
    root: Node,
}

impl View {
    /// A view of the given size, which the root fills. Text of size 16 reads well in one of about 800 by 600.
    pub fn new(width: f32, height: f32, root: impl Into<Node>) -> Self {
        Self { width, height, background: None, root: root.into() }
    }

    /// Fills the window behind the view. Without this the player's theme shows.
    pub fn background(mut self, color: Color) -> Self {
        self.background = Some(color);
        self
    }

    /// Lays a node, made for the view's height, over the whole view.
    pub(crate) fn covered(self, cover: impl FnOnce(f32) -> Node) -> Self {
        Self { root: overlay([self.root, cover(self.height)]), ..self }
    }

    pub(crate) fn into_wit(self) -> (wit::View, Vec<staging::Note>) {
        let mut nodes = Vec::new();
        let mut notes = Vec::new();
        self.root.flatten_into(&mut nodes, &mut notes);
        let background = self.background.map(|color| color.0);
        (wit::View { width: self.width, height: self.height, background, nodes }, notes)
    }
}
