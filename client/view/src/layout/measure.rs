//! Measures the nodes that have no children.

use egui::{Vec2, vec2};
use parlor_client_core::views::widgets::{
    self, COUNTDOWN, LONGEST_WORD, METER, SLIDER, TEXT_INPUT, TOGGLE_GAP, TOGGLE_SWITCH,
};
use parlor_client_core::views::{Scale, extent};
use parlor_model::views::{Node, Text, Widget};
use taffy::AvailableSpace;

use crate::Assets;
use crate::typesetter::Typesetter;

/// Says how much room the content of a node without children needs, in points.
pub(super) struct Ruler<'a> {
    nodes: &'a [Node],
    pub scale: Scale,
    typesetter: &'a mut Typesetter,
    assets: &'a Assets,
    /// By node, the size of its text without wrapping.
    unwrapped: Vec<Option<Vec2>>,
    /// How much text has been set.
    pub bytes: usize,
}

impl<'a> Ruler<'a> {
    pub(super) fn new(nodes: &'a [Node], scale: Scale, typesetter: &'a mut Typesetter, assets: &'a Assets) -> Self {
        Self { nodes, scale, typesetter, assets, unwrapped: vec![None; nodes.len()], bytes: 0 }
    }

    pub(super) fn measure(&mut self, index: usize, room: AvailableSpace) -> Vec2 {
        let node = &self.nodes[index];
        let unit = self.scale.length(1.0);
        match &node.widget {
            Widget::Text(text) => self.text(index, text, room),
            Widget::Button => self.text(index, &widgets::label(node), room),
            Widget::Toggle(_) => {
                let label = self.text(index, &widgets::label(node), AvailableSpace::MaxContent);
                vec2((TOGGLE_SWITCH.x + TOGGLE_GAP) * unit + label.x, label.y.max(TOGGLE_SWITCH.y * unit))
            }
            Widget::Slider(_) => SLIDER * unit,
            Widget::TextInput(_) => TEXT_INPUT * unit,
            Widget::Meter(_) => METER * unit,
            Widget::Countdown(_) => COUNTDOWN * unit,
            Widget::Grid(grid) => extent(grid) * self.scale.pitch(grid),
            Widget::Image(image) => self.assets.image_size(&image.asset).map_or(Vec2::ZERO, |[width, height]| {
                let size = widgets::image_size(node, vec2(width as f32, height as f32));
                vec2(self.scale.length(size.x), self.scale.length(size.y))
            }),
            Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay | Widget::Scroll | Widget::Canvas(_) => {
                Vec2::ZERO
            }
        }
    }

    fn text(&mut self, index: usize, text: &Text, room: AvailableSpace) -> Vec2 {
        let unwrapped = self.unwrapped[index].unwrap_or_else(|| self.set(text, f32::INFINITY));
        self.unwrapped[index] = Some(unwrapped);
        let width = match room {
            AvailableSpace::MaxContent => return unwrapped,
            AvailableSpace::Definite(width) => width,
            AvailableSpace::MinContent => self.longest_word(text, unwrapped.x),
        };
        if width >= unwrapped.x { unwrapped } else { self.set(text, width.max(0.0)) }
    }

    fn longest_word(&mut self, text: &Text, unwrapped: f32) -> f32 {
        self.bytes += text.content.len();
        let word = text.content.split_whitespace().max_by_key(|word| word.chars().count()).unwrap_or_default();
        let width = if word.len() == text.content.len() {
            unwrapped
        } else {
            self.set(&Text { content: word.to_owned(), ..*text }, f32::INFINITY).x
        };
        width.min(self.scale.length(text.size * LONGEST_WORD))
    }

    fn set(&mut self, text: &Text, wrap: f32) -> Vec2 {
        self.bytes += text.content.len();
        self.typesetter.set(text, wrap).size()
    }
}
