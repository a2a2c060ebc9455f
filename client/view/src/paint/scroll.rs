//! Paints and scrolls a node whose children do not fit.

use egui::accesskit::Role;
use egui::{FocusDirection, Key, Rect, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use parlor_client_core::views::padding;
use parlor_client_core::views::widgets::LINE;
use parlor_model::views::Node;

use super::Walk;
use super::walk::Parent;

impl Walk<'_> {
    pub(super) fn scroll(&mut self, ui: &mut Ui, node: &Node, rect: Rect, parent: Parent) {
        let scale = self.brush.scale;
        let bottoms = node.children.iter().map(|&child| self.boxes[child as usize].bottom());
        let height = bottoms.fold(0.0, f32::max) + padding(node, scale).y;
        let outer_clip = self.brush.painter.clip_rect();
        self.scrolls += 1;
        let id = match &node.control {
            Some(control) => self.controls.id_of(&control.id).with("scroll"),
            None => self.controls.id.with(("scroll", self.scrolls)),
        };

        let mut inner = ui.new_child(UiBuilder::new().scope_id(id).max_rect(rect));
        inner.shrink_clip_rect(rect);
        // Rounding to pixels can make children that just fill the area up to a pixel too tall.
        if height <= rect.height() + scale.pixel() || !parent.is_live {
            self.brush.painter.shrink_clip_rect(rect);
            self.children(&mut inner, node, parent);
        } else {
            let response = inner.interact(rect, id.with("keys"), Sense::focusable_noninteractive());
            let label = if node.control.is_none() { node.label.as_deref() } else { None };
            let label = label.map_or_else(|| "Scrolling area".to_owned(), |label| format!("{label}, scrolling area"));
            response.widget_info(|| WidgetInfo::labeled(Role::ScrollView, true, &label));
            let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
            area.show(&mut inner, |ui| {
                if response.has_focus() {
                    scroll_by_keys(ui, scale.length(LINE), rect.height());
                }
                let (_, content) = ui.allocate_space(vec2(ui.available_width(), height));
                self.brush.painter.shrink_clip_rect(rect);
                self.children(ui, node, Parent { corner: content.min, ..parent });
            });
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
