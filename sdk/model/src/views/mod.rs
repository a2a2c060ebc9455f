//! What a screen shows, and the input that comes back. `wit/views.wit` documents the types.
//!
//! A browser's sandbox writes views by position, so fields and cases keep the order that they have there.

mod input;
mod notes;
mod shapes;
mod widgets;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::input::*;
pub use self::notes::*;
pub use self::shapes::*;
pub use self::widgets::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub width: f32,
    pub height: f32,
    pub background: Option<Color>,
    pub nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Color {
    Rgba(u32),
    Theme(ThemeColor),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeColor {
    Text,
    Muted,
    Surface,
    Raised,
    Accent,
    Good,
    Bad,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub width: f32,
    pub color: Color,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub widget: Widget,
    pub style: Style,
    pub children: Vec<u32>,
    pub label: Option<String>,
    pub tooltip: Option<String>,
    pub control: Option<Control>,
    /// It comes apart from the view, and the checks put it here.
    #[serde(skip)]
    pub note: Option<Box<Note>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub id: String,
    pub enabled: bool,
    pub selected: bool,
    pub gestures: Gestures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    Start,
    Center,
    End,
    Stretch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Justify {
    Start,
    Center,
    End,
    SpaceBetween,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub grow: f32,
    pub padding_x: f32,
    pub padding_y: f32,
    pub gap: f32,
    pub align: Align,
    pub justify: Justify,
    pub offset: Point,
    pub fill: Option<Color>,
    pub border: Option<Stroke>,
    pub radius: f32,
    pub opacity: f32,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Gestures: u8 {
        const CLICK = 1;
        const DRAG = 1 << 1;
        const DROP = 1 << 2;
        const POINTER = 1 << 3;
    }
}

impl Serialize for Gestures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Gestures {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u8::deserialize(deserializer).map(Self::from_bits_truncate)
    }
}

impl View {
    /// Every image that it names.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.nodes.iter().flat_map(|node| {
            let (own, shapes): (_, &[Shape]) = match &node.widget {
                Widget::Image(image) => (Some(image), &[]),
                Widget::Canvas(shapes) => (None, shapes),
                _ => (None, &[]),
            };
            let placed = shapes.iter().filter_map(|it| if let Shape::Image(it) = it { Some(&it.image) } else { None });
            own.into_iter().chain(placed).chain(node.grids().flat_map(|grid| &grid.looks).flat_map(|look| &look.image))
        })
    }
}

impl Node {
    /// A node as the SDK begins one: with no children, no words and a style that changes nothing.
    pub fn new(widget: Widget) -> Self {
        let style = Style {
            width: None,
            height: None,
            grow: 0.0,
            padding_x: 0.0,
            padding_y: 0.0,
            gap: 0.0,
            align: Align::Stretch,
            justify: Justify::Start,
            offset: Point { x: 0.0, y: 0.0 },
            fill: None,
            border: None,
            radius: 0.0,
            opacity: 1.0,
        };
        Self { widget, style, children: Vec::new(), label: None, tooltip: None, control: None, note: None }
    }

    /// Its note, or one that changes nothing.
    pub fn note(&self) -> &Note {
        static BLANK: Note = Note {
            traits: Traits { modal: false, follows_end: false, hover: false, cells: false },
            motion: None,
            angle: 0.0,
            side: None,
            counts_down_to: None,
            copies: None,
        };
        self.note.as_deref().unwrap_or(&BLANK)
    }

    /// The grid that it is, or those on its canvas.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        let (own, shapes): (_, &[Shape]) = match &self.widget {
            Widget::Grid(grid) => (Some(grid), &[]),
            Widget::Canvas(shapes) => (None, shapes),
            _ => (None, &[]),
        };
        let placed = shapes.iter().filter_map(|it| if let Shape::Grid(it) = it { Some(&it.grid) } else { None });
        own.into_iter().chain(placed)
    }
}
