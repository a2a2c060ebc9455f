//! Draws one tile.

use parlor_sdk::view::{Canvas, Color, Node, Rectangle, Sprite, column, row, text};

use super::command::Target;
use super::style;
use crate::assets::TILE_BACK;
use crate::names;
use crate::rules::Tile;

/// The words on a tile stop shrinking here, so that a phone can show them.
const SMALLEST_LETTERS: f32 = 11.0;
const AMBER: Color = Color::rgb(0xD99A2B);
const TAB: Color = Color::rgba(0xE4DCC8F0);
const BACK_TINT: Color = Color::rgb(0xF0C0A0);
const DORA_TINT: Color = Color::rgb(0xFFE48F);

/// A word on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Badge {
    Safe,
    Furiten,
    /// Taking this tile makes a hand that can win.
    Mangan,
    /// Taking this tile makes a hand that waits, but too cheaply.
    Cheap,
    Unseen(usize),
    Ron,
}

impl Badge {
    fn word(self) -> String {
        match self {
            Self::Safe => "safe".into(),
            Self::Furiten => "furiten".into(),
            Self::Mangan => "mangan".into(),
            Self::Cheap => "cheap".into(),
            Self::Unseen(copies) => format!("{copies} left"),
            Self::Ron => "ron".into(),
        }
    }

    fn fill_and_ink(self) -> (Color, Color) {
        match self {
            Self::Safe | Self::Mangan => (style::GOOD, style::INK),
            Self::Furiten | Self::Ron | Self::Unseen(0) => (Color::rgb(0xD12F22), Color::WHITE),
            Self::Cheap | Self::Unseen(_) => (Color::rgb(0x4A5B6E), Color::WHITE),
        }
    }
}

#[derive(Clone, Copy)]
#[must_use]
pub(super) struct Face {
    pub(super) tile: Tile,
    pub(super) width: f32,
    pub(super) dora: bool,
    pub(super) corner_label: bool,
    pub(super) badge: Option<Badge>,
    pub(super) outline: Option<Color>,
}

impl Face {
    pub(super) fn plain(tile: Tile, width: f32) -> Self {
        Self { tile, width, dora: false, corner_label: false, badge: None, outline: None }
    }

    pub(super) fn badge(self, badge: impl Into<Option<Badge>>) -> Self {
        Self { badge: badge.into(), ..self }
    }

    pub(super) fn outline(self, outline: impl Into<Option<Color>>) -> Self {
        Self { outline: outline.into(), ..self }
    }

    pub(super) fn node(self) -> Node {
        self.canvas().node().label(self.description()).tooltip(self.description())
    }

    pub(super) fn clickable(self, target: Target) -> Node {
        self.canvas().node().radius(self.width * 0.12).clickable(target.id(), self.description())
    }

    fn description(self) -> String {
        let remarks = [self.dora.then(|| "dora".into()), self.badge.map(Badge::word)];
        remarks.into_iter().flatten().fold(names::tile(self.tile), |name, remark| format!("{name}, {remark}"))
    }

    fn canvas(self) -> Canvas {
        let width = self.width;
        let mut canvas = body(width, AMBER, style::IVORY.mix(style::INK, 0.2));
        let picture = Sprite::new(self.tile.to_string(), 0.0, 0.0, width, face_height(width));
        canvas.sprite(if self.dora { picture.tint(DORA_TINT) } else { picture });
        if let Some(label) = names::corner(self.tile).filter(|_| self.corner_label) {
            let size = (width * 0.22).max(SMALLEST_LETTERS);
            let (tab, tall) = (size * (0.2 + 0.75 * label.len() as f32), size * 1.2);
            canvas.rectangle(Rectangle::new(width - tab, 0.0, tab, tall).radius(width * 0.09).fill(TAB));
            canvas.text(width - tab / 2.0, tall / 2.0, text(label).size(size).bold().center().color(style::INK));
        }
        if let Some(color) = self.outline {
            canvas.rectangle(whole(width).stroke(3.0, color));
        }
        if let Some(badge) = self.badge {
            let size = (width * 0.23).max(SMALLEST_LETTERS);
            let (band, (fill, ink)) = (size * 1.22, badge.fill_and_ink());
            canvas.rectangle(Rectangle::new(0.0, height(width) - band, width, band).radius(width * 0.12).fill(fill));
            let word = text(badge.word()).size(size).bold().center().color(ink);
            canvas.text(width / 2.0, height(width) - band / 2.0, word);
        }
        canvas
    }
}

/// A tile that lies face down.
pub(super) fn back(width: f32) -> Node {
    let mut canvas = body(width, style::IVORY.mix(style::INK, 0.12), AMBER.mix(style::INK, 0.2));
    canvas.sprite(Sprite::new(TILE_BACK, 0.0, 0.0, width, face_height(width)).tint(BACK_TINT));
    canvas.node()
}

/// A place for a tile.
pub(super) fn slot(width: f32) -> Node {
    row([]).size(width, height(width)).radius(width * 0.12).fill(style::SLOT)
}

/// Tiles in lines of `across`, with `gap` between them both ways.
pub(super) fn lines(tiles: impl IntoIterator<Item = Node>, across: usize, gap: f32) -> Node {
    let mut tiles = tiles.into_iter().peekable();
    let lines = std::iter::from_fn(|| tiles.peek().is_some().then(|| row(tiles.by_ref().take(across)).gap(gap)));
    column(lines).gap(gap)
}

/// With the side that shows below the face.
pub(super) fn height(width: f32) -> f32 {
    face_height(width) + width * 0.2
}

fn face_height(width: f32) -> f32 {
    width * 4.0 / 3.0
}

fn whole(width: f32) -> Rectangle {
    Rectangle::new(0.0, 0.0, width, height(width)).radius(width * 0.12)
}

/// The two layers of a tile, seen from the side.
fn body(width: f32, lower: Color, upper: Color) -> Canvas {
    let mut canvas = Canvas::new(width, height(width));
    canvas.rectangle(whole(width).fill(lower));
    let upper_height = face_height(width) + width * 0.09;
    canvas.rectangle(Rectangle::new(0.0, 0.0, width, upper_height).radius(width * 0.12).fill(upper));
    canvas
}
