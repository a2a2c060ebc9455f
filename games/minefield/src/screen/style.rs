//! Colours and kinds of text. The table looks the same in the light and the dark theme.

use parlor_sdk::view::{Canvas, Color, Node, Rectangle, column, text};

pub(super) const ROOM: Color = Color::rgb(0x17110D);
pub(super) const FELT: Color = Color::rgb(0x0D4A35);
pub(super) const PANEL: Color = Color::rgba(0x04201AB8);
pub(super) const SLOT: Color = Color::rgba(0x00000030);
pub(super) const ALARM: Color = Color::rgb(0x5E1711);
pub(super) const IVORY: Color = Color::rgb(0xF6F1E2);
pub(super) const FAINT: Color = Color::rgb(0xB4D2C2);
pub(super) const INK: Color = Color::rgb(0x1D1A14);
pub(super) const GOLD: Color = Color::rgb(0xF5C54E);
pub(super) const GOOD: Color = Color::rgb(0x86E8A4);
pub(super) const BAD: Color = Color::rgb(0xFF9C8C);

/// Green cloth in a wooden frame.
pub(super) fn felt(width: f32, height: f32, rim: f32) -> Canvas {
    let inset = |by: f32| Rectangle::new(by, by, width - 2.0 * by, height - 2.0 * by);
    let side = width.min(height);
    let mut canvas = Canvas::new(width, height);
    canvas.rectangle(inset(0.0).radius(rim * 1.4).gradient(Color::rgb(0x7A4726), Color::rgb(0x4A2814)));
    canvas.rectangle(inset(1.0).radius(rim * 1.3).stroke(1.5, Color::rgba(0xFFD9A830)));
    canvas.rectangle(inset(rim).radius(rim * 0.6).fill(FELT).stroke(rim.min(2.0), Color::rgba(0x00000080)));
    canvas.rectangle(inset(side * 0.16).radius(side * 0.2).fill(Color::rgb(0x19704F)).blur(side * 0.26));
    canvas
}

pub(super) fn heading(content: impl Into<String>, color: Color) -> Node {
    text(content).size(22.0).bold().color(color).node()
}

pub(super) fn strong(content: impl Into<String>, color: Color) -> Node {
    text(content).size(17.0).bold().color(color).node()
}

pub(super) fn body(content: impl Into<String>, color: Color) -> Node {
    text(content).size(15.0).color(color).node()
}

pub(super) fn caption(content: impl Into<String>) -> Node {
    text(content).size(14.0).color(FAINT).node()
}

/// The least that can be read on a phone.
pub(super) fn small(content: impl Into<String>, color: Color) -> Node {
    text(content).size(12.0).color(color).node()
}

/// A point to make, and a sentence about it.
pub(super) fn note(title: impl Into<String>, color: Color, explanation: impl Into<String>) -> Node {
    column([strong(title, color), body(explanation, IVORY)]).gap(2.0)
}
