//! Turns a view's colours and units into CSS.

use std::fmt::Write;

use emath::{Rect, Vec2};
use parlor_client_core::views::{Colors, Scale};
use parlor_model::views::{Color, Font};

/// `view.css` has the first. It is the desktop's font, so that text takes the same room.
pub(crate) const FONTS: &str = "'Parlor Inter',system-ui,sans-serif";
const MONOSPACE_FONTS: &str = "Hack,'DejaVu Sans Mono',Menlo,ui-monospace,monospace";
/// Larger text is drawn at this size, in points.
const LARGEST_TEXT: f32 = 4000.0;

/// The scale and the theme that a view is drawn in. When either changes, all of it is drawn again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Look {
    pub scale: Scale,
    pub colors: &'static Colors,
}

pub(crate) fn hex(rgba: u32) -> String {
    format!("#{rgba:08x}")
}

/// A phone would draw the suits and the pawn as emoji, in colours of their own, so each gets the selector for text.
pub(crate) fn without_emoji_suits(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        shown.push(character);
        if ('♟'..='♦').contains(&character) && !rest.as_str().starts_with(['\u{FE0E}', '\u{FE0F}']) {
            shown.push('\u{FE0E}');
        }
    }
    shown
}

impl Look {
    pub(crate) fn color(self, color: Color) -> String {
        hex(self.colors.resolve(color))
    }

    pub(crate) fn text_size(self, units: f32) -> f32 {
        self.scale.length(units).min(LARGEST_TEXT)
    }

    /// From one line of text to the next, in whole pixels as on the desktop.
    pub(crate) fn line_height(self, font: Font, units: f32) -> f32 {
        self.scale.snap(self.text_size(units) * if font == Font::Monospace { 1.164 } else { 1.21 })
    }

    /// The value of the `font` property, which a canvas takes too.
    pub(crate) fn font(self, font: Font, units: f32) -> String {
        let (weight, family) = match font {
            Font::Regular => (400, FONTS),
            Font::Bold => (700, FONTS),
            Font::Monospace => (400, MONOSPACE_FONTS),
        };
        format!("{weight} {}px/{}px {family}", self.text_size(units), self.line_height(font, units))
    }
}

/// Declarations for one element. None of a module's text goes in here.
#[derive(Default)]
pub(crate) struct Css(pub String);

impl Css {
    pub(crate) fn set(&mut self, property: &str, value: &str) -> &mut Self {
        self.0.extend([property, ":", value, ";"]);
        self
    }

    pub(crate) fn number(&mut self, property: &str, value: f32) -> &mut Self {
        write!(self.0, "{property}:{value};").ok();
        self
    }

    pub(crate) fn length(&mut self, property: &str, points: f32) -> &mut Self {
        write!(self.0, "{property}:{points}px;").ok();
        self
    }

    /// Two lengths, as `padding` and `translate` take them.
    pub(crate) fn lengths(&mut self, property: &str, first: f32, second: f32) -> &mut Self {
        write!(self.0, "{property}:{first}px {second}px;").ok();
        self
    }

    pub(crate) fn size(&mut self, size: Vec2) -> &mut Self {
        self.length("width", size.x).length("height", size.y)
    }

    pub(crate) fn place(&mut self, rect: Rect) -> &mut Self {
        self.length("left", rect.left()).length("top", rect.top()).size(rect.size())
    }
}
