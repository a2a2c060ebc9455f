//! How the built-in widgets look where a view does not say. Lengths are in the view's units.

use emath::{Vec2, vec2};
use parlor_model::views::{Align, Color, Font, Node, Text, ThemeColor, Widget};

pub const TEXT_SIZE: f32 = 16.0;
pub const TOGGLE_SWITCH: Vec2 = vec2(38.0, 22.0);
pub const TOGGLE_GAP: f32 = 8.0;
pub const SLIDER: Vec2 = vec2(160.0, 28.0);
pub const TEXT_INPUT: Vec2 = vec2(180.0, 36.0);
/// Between a text field's edge and its text.
pub const TEXT_INPUT_MARGIN: f32 = 10.0;
pub const METER: Vec2 = vec2(120.0, 10.0);
/// Of the muted colour in a meter's empty part.
pub const METER_TRACK_OPACITY: f32 = 0.25;
pub const COUNTDOWN: Vec2 = vec2(140.0, 24.0);
/// A word that is longer than this many times the text's size may be broken.
pub const LONGEST_WORD: f32 = 12.0;
/// The ring inside a control that is selected.
pub const SELECTED_RING: f32 = 3.0;
/// How far one notch of a wheel, or an arrow key, moves content.
pub const LINE: f32 = 40.0;
/// Of a button or a text field that gives none.
const RADIUS: f32 = 8.0;
const DISABLED_OPACITY: f32 = 0.45;

/// The label of a button or a toggle, as it is shown.
pub fn label(node: &Node) -> Text {
    let is_button = matches!(node.widget, Widget::Button);
    Text {
        content: node.label.clone().unwrap_or_default(),
        size: TEXT_SIZE,
        font: if is_button { Font::Bold } else { Font::Regular },
        color: Color::Theme(ThemeColor::Text),
        align: if is_button { Align::Center } else { Align::Start },
    }
}

pub fn radius(node: &Node) -> f32 {
    let takes_default = node.style.radius == 0.0 && matches!(node.widget, Widget::Button | Widget::TextInput(_));
    if takes_default { RADIUS } else { node.style.radius }
}

pub fn fill(node: &Node) -> Option<Color> {
    node.style.fill.or(match node.widget {
        Widget::Button => Some(Color::Theme(ThemeColor::Raised)),
        Widget::TextInput(_) => Some(Color::Theme(ThemeColor::Surface)),
        _ => None,
    })
}

/// The client dims a disabled control only where it decides how that looks.
pub fn opacity(node: &Node) -> f32 {
    let is_built_in =
        matches!(node.widget, Widget::Button | Widget::Toggle(_) | Widget::Slider(_) | Widget::TextInput(_));
    let is_dimmed = is_built_in && node.control.as_ref().is_some_and(|control| !control.enabled);
    node.style.opacity.clamp(0.0, 1.0) * if is_dimmed { DISABLED_OPACITY } else { 1.0 }
}

/// The room that an image of `own` pixels asks for. A node that gives one side keeps the image's shape.
pub fn image_size(node: &Node, own: Vec2) -> Vec2 {
    let factor = node.style.width.map(|width| width / own.x).or(node.style.height.map(|height| height / own.y));
    own * factor.unwrap_or(1.0).max(0.0)
}
