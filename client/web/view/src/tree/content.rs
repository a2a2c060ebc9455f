//! Styles what each kind of widget holds.

use emath::Vec2;
use parlor_client_core::views::{extent, padding, slider, widgets};
use parlor_model::views::{Align, Color, Node, Text, Widget};

use super::style;
use crate::assets::Assets;
use crate::look::{Css, Look, hex, without_emoji_suits};
use crate::paint::meter_track;

/// About how wide a letter is, as a share of the text's size.
const LETTER_WIDTH: f32 = 0.55;
/// A phone zooms in on a field with smaller text, in points. So such a field is made this large and scaled down.
const SMALLEST_FIELD_TEXT: f32 = 16.0;

/// Adds to the CSS of the node's box and of its face. Returns the box's classes, and the face's text or image.
pub(super) fn content(
    node: &Node,
    look: Look,
    assets: &Assets,
    css: &mut Css,
    face: &mut Css,
) -> (&'static str, String) {
    let scale = look.scale;
    let unit = scale.length(1.0);
    let mut content = String::new();
    let mut container = |class| {
        style::arrange(css, node, look);
        (class, None)
    };
    // With the room that a widget without text asks for.
    let (class, size) = match &node.widget {
        Widget::Row => container("v-row"),
        Widget::Column => container("v-column"),
        Widget::Wrap => container("v-wrap"),
        Widget::Overlay => container("v-overlay"),
        Widget::Scroll if node.note().traits.follows_end => container("v-scroll v-following"),
        Widget::Scroll => container("v-scroll"),
        Widget::Button if !node.children.is_empty() => container("v-row"),
        Widget::Canvas(_) => ("v-canvas", None),
        Widget::Text(text) => {
            content = letter(css, text.clone(), look);
            ("v-text", None)
        }
        Widget::Button => {
            let color = Color::Rgba(widgets::fill(node).map_or(look.colors.text, |fill| look.colors.ink_on(fill)));
            content = letter(css, Text { color, ..widgets::label(node) }, look);
            ("v-text", None)
        }
        Widget::Toggle(_) => {
            content = letter(css, widgets::label(node), look);
            let switch = widgets::TOGGLE_SWITCH * unit;
            css.length("--width", switch.x).length("--height", switch.y).length("gap", widgets::TOGGLE_GAP * unit);
            ("v-toggle", None)
        }
        Widget::Slider(range) => {
            face.number("--share", slider::share(*range)).length("--most", slider::KNOB * unit);
            ("v-sized v-slider", Some(widgets::SLIDER * unit))
        }
        Widget::TextInput(_) => {
            let size = look.text_size(widgets::TEXT_SIZE);
            let shrink = (size / SMALLEST_FIELD_TEXT).clamp(0.01, 1.0);
            face.length("font-size", size / shrink).number("--shrink", shrink);
            face.length("--margin", widgets::TEXT_INPUT_MARGIN * unit / shrink);
            ("v-sized v-field", Some(widgets::TEXT_INPUT * unit))
        }
        Widget::Meter(meter) => {
            face.number("--share", meter.fraction.clamp(0.0, 1.0)).set("color", &look.color(meter.color));
            if node.style.fill.is_none() {
                face.set("background-color", &hex(meter_track(look)));
            }
            if node.style.radius > 0.0 {
                face.set("border-radius", "inherit");
            }
            ("v-sized v-meter", Some(widgets::METER * unit))
        }
        Widget::Countdown(_) => ("v-sized", Some(widgets::COUNTDOWN * unit)),
        Widget::Grid(grid) => ("v-sized v-grid", Some(extent(grid) * scale.pitch(grid))),
        Widget::Image(image) => {
            let picture = assets.image(&image.asset).ok();
            content = picture.map(|picture| picture.address.clone()).unwrap_or_default();
            let size = picture.map_or(Vec2::ZERO, |picture| widgets::image_size(node, picture.size));
            ("v-sized v-image", Some(Vec2::new(scale.length(size.x), scale.length(size.y))))
        }
    };
    if let Some(size) = size {
        css.length("--width", size.x).length("--height", size.y);
        let padding = padding(node, scale);
        if padding != Vec2::ZERO {
            face.length("--x", padding.x).length("--y", padding.y);
        }
    }
    (class, content)
}

/// Styles an element for the text, and returns its content.
fn letter(css: &mut Css, text: Text, look: Look) -> String {
    css.set("font", &look.font(text.font, text.size)).set("color", &look.color(text.color));
    match text.align {
        Align::Start | Align::Stretch => {}
        Align::Center => _ = css.set("text-align", "center"),
        Align::End => _ = css.set("text-align", "right"),
    }
    // Only this lets a node be narrower than its longest word.
    if text.content.split(' ').any(|word| word.len() as f32 * LETTER_WIDTH > widgets::LONGEST_WORD) {
        css.set("overflow-wrap", "anywhere");
    }
    without_emoji_suits(&text.content)
}
