//! Colours and lettering.

use parlor_sdk::view::{Canvas, Color, Look, Rectangle, Text, text};
use parlor_sdk::{Presence, Seat};

use crate::rules::{Cell, Shape};
use crate::screen::Context;

pub(super) const BACKGROUND: Color = Color::rgb(0x19172C);
pub(super) const WELL: Color = Color::rgb(0x07070D);
pub(super) const PANEL: Color = Color::rgb(0x26233F);
pub(super) const EDGE: Color = Color::rgb(0x5A5590);
pub(super) const INK: Color = Color::rgb(0xF4F1FF);
pub(super) const FAINT: Color = Color::rgb(0xA19CC4);
pub(super) const GOLD: Color = Color::rgb(0xFFCF4D);
pub(super) const DANGER: Color = Color::rgb(0xFF5468);
pub(super) const GREY: Color = Color::rgb(0x5B5A6B);

/// The size below which text cannot be read on a phone.
pub(super) const SMALLEST_TEXT: f32 = 12.0;

pub(super) fn color(shape: Shape) -> Color {
    Color::rgb(match shape {
        Shape::I => 0x35CBE8,
        Shape::J => 0x4C74F2,
        Shape::L => 0xF58F32,
        Shape::O => 0xF5D23C,
        Shape::S => 0x62D14F,
        Shape::T => 0xB85CEB,
        Shape::Z => 0xF0485C,
    })
}

pub(super) fn block(color: Color, size: f32) -> Look {
    Look::filled(color).bevel(0.55).radius(size * 0.1)
}

/// Penalty rows are flat and square, where pieces are raised. The blocks of a player who is out lose their colour.
pub(super) fn cell_style(cell: Cell, size: f32, is_out: bool) -> Option<Look> {
    match cell {
        Cell::Empty => None,
        Cell::Block(shape) => Some(block(if is_out { GREY } else { color(shape) }, size)),
        Cell::Penalty => Some(Look::filled(Color::rgb(0x6E6D80))),
    }
}

pub(super) fn label(words: impl Into<String>) -> Text {
    text(words).size(14.0).bold().color(FAINT)
}

pub(super) fn strong(words: impl Into<String>, size: f32) -> Text {
    text(words).size(size).bold().color(INK)
}

pub(super) fn panel(x: f32, y: f32, width: f32, height: f32) -> Rectangle {
    Rectangle::new(x, y, width, height).radius(10.0).fill(PANEL)
}

/// Centred capitals with a black edge, as on any picture of a cat.
pub(super) fn outlined_text(
    canvas: &mut Canvas,
    (x, y): (f32, f32),
    words: &str,
    size: f32,
    color: Color,
    opacity: f32,
) {
    let words = strong(words, size.max(SMALLEST_TEXT)).center();
    let edge = 1.0 + size / 28.0;
    for (right, down) in [(-edge, -edge), (edge, -edge), (-edge, edge), (edge, edge)] {
        canvas.text(x + right, y + down, words.clone().color(Color::BLACK.alpha(opacity * opacity)));
    }
    canvas.text(x, y, words.color(color.alpha(opacity)));
}

/// How far below its place, and how opaque, text is that jumps up, stays and fades. It does not grow, because each new
/// size of a font has to be rasterised, which makes a frame late.
pub(super) fn rise_and_fade(progress: f32) -> (f32, f32) {
    (14.0 * (1.0 - progress * 10.0).max(0.0).powi(2), ((1.0 - progress) * 5.0).min(1.0))
}

/// A player's nick, cut to about the given width at the given size.
pub(super) fn nick(seat: Seat, width: f32, size: f32, context: &Context) -> Text {
    strong(short_nick(seat, width / size, context), size)
}

/// A player's nick, cut to a width of `room` times the size of the font.
pub(super) fn short_nick(seat: Seat, mut room: f32, context: &Context) -> String {
    let mut nick = String::new();
    for letter in context.nick(seat).chars() {
        // A screen cannot measure text, so these are generous guesses.
        room -= match letter {
            ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' => 0.4,
            'm' | 'w' | 'M' | 'W' | '@' | '\u{250}'.. => 1.05,
            'a'..='z' => 0.62,
            _ => 0.75,
        };
        if room < 0.0 {
            nick.pop();
            nick.push('…');
            break;
        }
        nick.push(letter);
    }
    nick
}

pub(super) fn is_away(seat: Seat, context: &Context) -> bool {
    context.players().get(seat.index()).is_some_and(|player| player.presence == Presence::Away)
}

pub(super) fn clock(millis: u64) -> String {
    format!("{}:{:02}", millis / 60_000, millis / 1_000 % 60)
}

/// The clock to the millisecond, by which sprints are told apart.
pub(super) fn stopwatch(millis: u64) -> String {
    format!("{}.{:03}", clock(millis), millis % 1_000)
}
