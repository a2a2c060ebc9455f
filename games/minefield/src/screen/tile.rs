//! Draws one tile.

use parlor_sdk::view::{Canvas, Color, Node, Rectangle, Sprite, row, text};

use super::command::Target;
use super::{names, style};
use crate::assets::TILE_BACK;
use crate::rules::Tile;

const AMBER: Color = Color::rgb(0xD99A2B);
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
    fn look(self) -> (String, Color) {
        match self {
            Self::Safe => ("safe".into(), Color::rgb(0x15803D)),
            Self::Furiten => ("furiten".into(), Color::rgb(0xC22B1F)),
            Self::Mangan => ("mangan".into(), Color::rgb(0x15803D)),
            Self::Cheap => ("cheap".into(), Color::rgb(0x5B6470)),
            Self::Unseen(copies) => (format!("{copies} left"), Color::rgb(0x2A3F55)),
            Self::Ron => ("ron".into(), Color::rgb(0xC22B1F)),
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
        let remarks = [self.dora.then(|| "dora".into()), self.badge.map(|badge| badge.look().0)];
        remarks.into_iter().flatten().fold(names::tile(self.tile), |name, remark| format!("{name}, {remark}"))
    }

    fn canvas(self) -> Canvas {
        let width = self.width;
        let mut canvas = body(width, AMBER, style::IVORY.mix(style::INK, 0.2));
        let picture = Sprite::new(self.tile.to_string(), 0.0, 0.0, width, face_height(width));
        canvas.sprite(if self.dora { picture.tint(DORA_TINT) } else { picture });
        if let Some(label) = names::corner(self.tile).filter(|_| self.corner_label) {
            let label = text(label).size(width * 0.24).bold().right().color(Color::rgb(0x24508F));
            canvas.text(width * 0.94, width * 0.16, label);
        }
        if let Some(color) = self.outline {
            canvas.rectangle(whole(width).stroke(3.0, color));
        }
        if let Some((word, color)) = self.badge.map(Badge::look) {
            let band = (width * 0.3).max(13.0);
            canvas.rectangle(Rectangle::new(0.0, height(width) - band, width, band).radius(band * 0.35).fill(color));
            let word = text(word).size(band * 0.78).bold().center().color(Color::WHITE);
            canvas.text(width / 2.0, height(width) - band / 2.0, word);
        }
        canvas
    }
}

/// A tile that lies face down.
pub(super) fn back(width: f32) -> Node {
    let mut canvas = body(width, style::IVORY.mix(style::INK, 0.12), AMBER.mix(style::INK, 0.2));
    canvas.sprite(Sprite::new(TILE_BACK, 0.0, 0.0, width, face_height(width)));
    canvas.node()
}

/// A place for a tile.
pub(super) fn slot(width: f32) -> Node {
    row([]).size(width, height(width)).radius(width * 0.12).fill(style::HOLLOW)
}

/// With the side that shows below the face.
pub(super) fn height(width: f32) -> f32 {
    face_height(width) + width * 0.14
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
    let upper_height = face_height(width) + width * 0.06;
    canvas.rectangle(Rectangle::new(0.0, 0.0, width, upper_height).radius(width * 0.12).fill(upper));
    canvas
}
