//! What a node can be.

use serde::{Deserialize, Serialize};

use super::{Align, Color, Shape, Stroke};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Widget {
    Row,
    Column,
    Wrap,
    Overlay,
    Scroll,
    Text(Text),
    Button,
    Toggle(bool),
    Slider(Slider),
    TextInput(TextInput),
    Grid(Grid),
    Image(Image),
    Meter(Meter),
    Countdown(Countdown),
    Canvas(Vec<Shape>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Font {
    Regular,
    Bold,
    Monospace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub content: String,
    pub size: f32,
    pub font: Font,
    pub color: Color,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slider {
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextInput {
    pub value: String,
    pub placeholder: String,
    pub max_chars: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub columns: u32,
    pub pitch: f32,
    pub gap: f32,
    pub looks: Vec<CellLook>,
    pub cells: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellLook {
    pub fill: Option<Color>,
    pub border: Option<Stroke>,
    pub radius: f32,
    pub bevel: f32,
    pub text: Option<Text>,
    pub image: Option<Image>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub asset: String,
    pub tint: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub fraction: f32,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Countdown {
    pub from: u64,
    pub until: u64,
    pub color: Color,
}
