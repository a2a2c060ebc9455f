//! Text and its style.

use super::{Color, Node, wit};

/// A piece of text, for a [`Node`] (with `.into()` or [`node`](Text::node)), a [`Canvas`](super::Canvas) or a cell.
///
/// ```
/// # use parlor_sdk::view::{Color, text};
/// let title = text("Game over").size(32.0).bold().center().color(Color::ACCENT).node();
/// assert_eq!(title.texts(), ["Game over"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Text(pub(super) wit::Text);

/// Text of size 16 in the theme's colour.
pub fn text(content: impl Into<String>) -> Text {
    Text(wit::Text {
        content: content.into(),
        size: 16.0,
        font: wit::Font::Regular,
        color: Color::TEXT.0,
        align: wit::Align::Start,
    })
}

impl Text {
    /// Other words in the same style.
    pub fn content(mut self, content: impl Into<String>) -> Self {
        self.0.content = content.into();
        self
    }

    /// The height of the font.
    pub fn size(mut self, size: f32) -> Self {
        self.0.size = size;
        self
    }

    /// The colour.
    pub fn color(mut self, color: Color) -> Self {
        self.0.color = color.0;
        self
    }

    /// A heavy font.
    pub fn bold(mut self) -> Self {
        self.0.font = wit::Font::Bold;
        self
    }

    /// A font whose characters are equally wide.
    pub fn monospace(mut self) -> Self {
        self.0.font = wit::Font::Monospace;
        self
    }

    /// Centres the lines; on a canvas, about the text's position.
    pub fn center(mut self) -> Self {
        self.0.align = wit::Align::Center;
        self
    }

    /// Aligns the lines on the right; on a canvas, the text ends at its position.
    pub fn right(mut self) -> Self {
        self.0.align = wit::Align::End;
        self
    }

    /// The text as a node, which wraps to the room that it has.
    pub fn node(self) -> Node {
        Node::new(wit::Widget::Text(self.0))
    }
}

impl From<Text> for Node {
    fn from(text: Text) -> Self {
        text.node()
    }
}
