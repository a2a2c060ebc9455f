//! Reads back the little that CSS alone cannot settle. All is read before anything is written, so there is one layout.

use emath::{Pos2, Rect, Vec2, vec2};
use parlor_client_core::views::{extent, padding, widgets};
use parlor_model::limits;
use parlor_model::views::{Node, Widget};
use web_sys::HtmlElement;

use super::Tree;
use crate::dom;

/// A canvas that is larger than this many rooms has pixels only where the room shows it.
const LARGEST_WHOLE_CANVAS: f32 = 2.0;

impl Tree {
    pub(crate) fn measure(&mut self, room_element: &HtmlElement, room: Vec2) {
        let has_scroll = self.view.nodes.iter().any(|node| matches!(node.widget, Widget::Scroll));
        let mut flags = Vec::new();
        for (index, node) in self.view.nodes.iter().enumerate() {
            let part = &self.parts[index];
            match (&node.widget, part.text()) {
                // A single line stands in the middle of its box, and several start at the top.
                (Widget::Text(text), Some(lines))
                    if (node.style.height.is_some() || part.setting.is_some_and(|setting| setting.is_stretched))
                        && !text.content.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
                {
                    let line = self.look.line_height(text.font, text.size);
                    flags.push((index, "data-lines", (lines.offset_height() as f32 > 1.5 * line).then_some("")));
                }
                // Rounding to pixels can make children that just fill the area up to a pixel too tall.
                (Widget::Scroll, _) => {
                    let end = part.element.scroll_height() - part.element.client_height();
                    if node.control.is_none() {
                        let is_live = part.setting.is_some_and(|setting| !setting.is_inert);
                        flags.push((index, "tabindex", (end > 1 && is_live).then_some("0")));
                    }
                    if node.note().traits.follows_end {
                        self.parts[index].follow_end(end);
                    }
                }
                _ if part.surface.is_some() => {
                    let (size, mut window) = self.canvas_size(index, node);
                    if window.area() > LARGEST_WHOLE_CANVAS * room.x * room.y
                        && part.angle() == 0.0
                        && !(has_scroll && dom::is_within(&part.element, ".v-scroll"))
                    {
                        let corner = dom::rect(&part.element).center() - size / 2.0;
                        window = window.intersect(dom::rect(room_element).translate(-corner.to_vec2()));
                    }
                    if let Some(surface) = &mut self.parts[index].surface {
                        surface.fit(size, window, self.look.scale);
                    }
                }
                _ => {}
            }
        }
        let first_hidden = self.first_overdrawn(room_element, room);
        if first_hidden.is_some() || self.is_cut_short {
            let is_hidden = |index| first_hidden.is_some_and(|first| index >= first);
            flags.extend((0..self.parts.len()).map(|index| (index, "data-left-out", is_hidden(index).then_some(""))));
        }
        self.is_cut_short = first_hidden.is_some();
        for (index, name, value) in flags {
            let element = &self.parts[index].element;
            if element.has_attribute(name) != value.is_some() {
                dom::set_or_remove(element, name, value);
            }
        }
    }

    /// The size that a node's canvas covers, about the middle of the node, and all of that as a rectangle.
    fn canvas_size(&self, index: usize, node: &Node) -> (Vec2, Rect) {
        let scale = self.look.scale;
        let outer = || self.given_size(index).unwrap_or_else(|| dom::upright_rect(&self.parts[index].element).size());
        let size = match &node.widget {
            Widget::Grid(grid) => extent(grid) * scale.pitch(grid),
            Widget::Canvas(_) => outer(),
            _ => (outer() - 2.0 * padding(node, scale)).max(Vec2::ZERO),
        };
        (size, Rect::from_min_size(Pos2::ZERO, size))
    }

    /// A node's size, where that does not depend on layout.
    fn given_size(&self, index: usize) -> Option<Vec2> {
        let (node, scale) = (&self.view.nodes[index], self.look.scale);
        let units = match (node.style.width, node.style.height) {
            _ if index == 0 => vec2(self.view.width, self.view.height),
            (Some(width), Some(height)) if node.style.grow <= 0.0 => vec2(width, height),
            _ => return None,
        };
        Some(vec2(scale.length(units.x), scale.length(units.y)).max(2.0 * padding(node, scale)))
    }

    /// The node at which the view's boxes have covered the room more often than the limit allows.
    fn first_overdrawn(&self, room_element: &HtmlElement, room: Vec2) -> Option<usize> {
        let is_painted = |&index: &usize| {
            let node = &self.view.nodes[index];
            widgets::fill(node).is_some()
                || node.style.border.is_some()
                || node.style.opacity < 1.0
                || !matches!(
                    node.widget,
                    Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay | Widget::Scroll
                )
        };
        let first_over = |area_of: &dyn Fn(usize) -> f32| {
            let mut left = limits::VIEW_OVERDRAW as f32 * room.x * room.y;
            (0..self.parts.len()).filter(is_painted).find(|&index| {
                left -= area_of(index);
                left < 0.0
            })
        };
        // Few views have enough boxes to make measuring them worthwhile.
        let at_most = |index| self.given_size(index).map_or(room, |size| size.min(room));
        first_over(&|index| at_most(index).x * at_most(index).y)?;
        let room = dom::rect(room_element);
        first_over(&|index| dom::rect(&self.parts[index].element).intersect(room).area())
    }
}
