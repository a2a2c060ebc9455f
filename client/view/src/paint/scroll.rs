//! Paints and scrolls a node whose children do not fit.

use egui::accesskit::Role;
use egui::scroll_area::ScrollSource;
use egui::{FocusDirection, Key, Rect, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use parlor_client_core::views::widgets::LINE;
use parlor_client_core::views::{Reach, padding};
use parlor_words::say;

use super::Walk;
use super::walk::Parent;
use crate::gestures::Scrolled;

impl Walk<'_> {
    pub(super) fn scroll(&mut self, ui: &mut Ui, index: usize, rect: Rect, parent: Parent) {
        let node = &self.scene.view.nodes[index];
        let scale = self.brush.scale;
        let bottoms = node.children.iter().map(|&child| self.boxes[child as usize].bottom());
        let height = bottoms.fold(0.0, f32::max) + padding(node, scale).y;
        let outer_clip = self.brush.painter.clip_rect();
        let id = self.scene.scrolls[&index];
        let is_live = self.scene.reaches.nodes[index] == Reach::Live;
        let bounds = parent.turn.bounds(rect);

        let mut inner = ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect));
        inner.shrink_clip_rect(bounds);
        // Rounding to pixels can make children that just fill the area up to a pixel too tall.
        if height <= rect.height() + scale.pixel() || !parent.is_live {
            if parent.is_live {
                self.controls.scrolled.remove(&id);
            }
            let offset = self.controls.scrolled.get(&id).map_or(0.0, |scrolled| scrolled.offset);
            self.brush.shrink_clip(rect);
            self.children(&mut inner, node, Parent { corner: parent.corner - vec2(0.0, offset), ..parent });
        } else {
            let sense = if is_live { Sense::focusable_noninteractive() } else { Sense::hover() };
            let response = inner.interact(bounds, id.with("keys"), sense);
            let label = if node.control.is_none() { node.label.as_deref() } else { None };
            let label =
                label.map_or_else(|| say!("view-scrolling").to_owned(), |label| say!("view-scrolling-named", label));
            response.widget_info(|| WidgetInfo::labeled(Role::ScrollView, true, &label));
            let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
            if !is_live {
                area = area.scroll_source(ScrollSource::NONE);
            }
            // egui's own way of sticking to the end is a frame late.
            let end = height - rect.height();
            let is_left_behind = |was: &Scrolled| was.end != end && was.offset >= was.end - 1.0;
            if node.note().traits.follows_end && self.controls.scrolled.get(&id).is_none_or(is_left_behind) {
                area = area.vertical_scroll_offset(end);
            }
            let shown = area.show(&mut inner, |ui| {
                if response.has_focus() {
                    scroll_by_keys(ui, scale.length(LINE), rect.height());
                }
                let (_, content) = ui.allocate_space(vec2(ui.available_width(), height));
                self.brush.shrink_clip(rect);
                self.children(ui, node, Parent { corner: content.min, ..parent });
            });
            self.controls.scrolled.insert(id, Scrolled { offset: shown.state.unclamped_offset().y, end });
            if response.has_focus() {
                self.brush.ring(rect, scale.radius(node.style.radius), 2.0, self.brush.palette.accent);
            }
        }
        self.brush.painter.set_clip_rect(outer_clip);
    }
}

fn scroll_by_keys(ui: &Ui, line: f32, page: f32) {
    for (key, down) in [(Key::ArrowUp, line), (Key::ArrowDown, -line), (Key::PageUp, page), (Key::PageDown, -page)] {
        if ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta(vec2(0.0, down));
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }
}
