//! Text with images among its words.

use super::{Align, Node, Text, image, wit, wrap};

/// Words and images that wrap together. [`Text::image`] begins one, which has that text's style.
///
/// ```
/// # use parlor_sdk::view::text;
/// let price = text("Pay 2").image("coin", "coins").words("to draw a card.").node();
/// assert_eq!(price.accessible_label(), Some("Pay 2 coins to draw a card."));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Line {
    style: wit::Text,
    parts: Vec<Node>,
    spoken: Vec<String>,
}

impl Text {
    /// Goes on with an image, as [`Line::image`] does.
    pub fn image(mut self, asset: impl Into<String>, label: impl Into<String>) -> Line {
        let words = std::mem::take(&mut self.0.content);
        Line { style: self.0, parts: Vec::new(), spoken: Vec::new() }.words(&words).image(asset, label)
    }
}

impl Line {
    /// Adds words.
    pub fn words(mut self, words: &str) -> Self {
        for word in words.split_whitespace() {
            self.parts.push(Text(wit::Text { content: word.into(), ..self.style.clone() }).node());
            self.spoken.push(word.into());
        }
        self
    }

    /// Adds a square image as tall as the line. Assistive technology reads the label in its place.
    pub fn image(mut self, asset: impl Into<String>, label: impl Into<String>) -> Self {
        let side = self.style.size * 1.2;
        self.parts.push(image(asset, side, side));
        self.spoken.push(label.into());
        self
    }

    /// The line as a node.
    pub fn node(self) -> Node {
        let mut node = wrap(self.parts).gap(self.style.size * 0.28).align(Align::Center).label(self.spoken.join(" "));
        node.own.style.justify = match self.style.align {
            wit::Align::Center => wit::Justify::Center,
            wit::Align::End => wit::Justify::End,
            wit::Align::Start | wit::Align::Stretch => wit::Justify::Start,
        };
        node
    }
}

impl From<Line> for Node {
    fn from(line: Line) -> Self {
        line.node()
    }
}
