//! What the client draws over a node to show where the player is.

use egui::{CornerRadius, CursorIcon, Rect, Response, Vec2};
use parlor_client_core::views::{CellGrid, Load};
use parlor_model::views::{Cell, Node, Widget};

use super::{Brush, Walk};
use crate::affine::Affine;

/// Of the dot with which the keyboard points, in the view's units.
const CURSOR: f32 = 10.0;

impl Walk<'_> {
    pub(super) fn mark(&mut self, node: &Node, response: &Response, rect: Rect, cell_grid: Option<CellGrid>) {
        if let Some(tooltip) = &node.tooltip {
            let tooltip = || format!("{tooltip:.1000}");
            if response.has_focus() && !matches!(node.widget, Widget::TextInput(_)) {
                response.show_tooltip_text(tooltip());
            } else {
                response.clone().on_hover_ui(|ui| drop(ui.label(tooltip())));
            }
        }
        let Some(area) = node.control.as_ref().and_then(|_| self.controls.area(response.id)) else { return };
        let (palette, radius) = (self.brush.palette, self.radius(node));
        let cell_rect = |cell: Option<Cell>| cell_grid.zip(cell).map(|(cell_grid, cell)| cell_grid.rect(cell));
        let cursor = cell_rect(cell_grid.map(|cell_grid| self.controls.cursor(area.id, cell_grid)));
        let drag = self.controls.drag_of(&area.control.id);
        let in_hand = drag.filter(|drag| drag.center().is_none()).map(|drag| cell_rect(drag.load.cell).unwrap_or(rect));
        let is_free = response.ctx.dragged_id().is_none();
        let pointed = self.controls.pointed_at(area.id).filter(|_| is_free);

        if self.controls.would_drop_on(area) {
            let under = || response.hover_pos().filter(|&at| is_free && area.contains(at));
            let at = self.controls.drop_point(area).or_else(under);
            let is_over = at.is_some() || response.has_focus();
            if !area.traits.cells {
                self.mark_target(rect, radius, is_over);
            } else if let Some(cell) = at.map_or(cursor.filter(|_| is_over), |at| cell_rect(area.cell_at(at))) {
                self.mark_target(cell, CornerRadius::ZERO, true);
            }
        } else if let Some(at) = pointed.filter(|_| drag.is_none()) {
            let cell = area.cell_at(at);
            let can_lift = Load::of(area, cell).is_some();
            if area.is_clickable() || can_lift {
                response.ctx.set_cursor_icon(if area.is_clickable() {
                    CursorIcon::PointingHand
                } else {
                    CursorIcon::Grab
                });
                self.mark_hover(node, response, rect, cell_grid.map(|_| cell_rect(cell)));
            }
        }
        if let Some(held) = in_hand {
            self.brush.ring(held, radius, 3.0, palette.good);
        }
        if response.has_focus() {
            self.mark_focus(node, rect, cursor);
        }
    }

    fn mark_target(&mut self, rect: Rect, radius: CornerRadius, is_over: bool) {
        let accent = self.brush.palette.accent;
        self.brush.slab(rect, radius, accent.gamma_multiply(if is_over { 0.25 } else { 0.06 }));
        self.brush.ring(rect, radius, if is_over { 3.0 } else { 1.5 }, accent);
    }

    /// `cell` is given for a node with cells, and has the one under the pointer.
    fn mark_hover(&mut self, node: &Node, response: &Response, rect: Rect, cell: Option<Option<Rect>>) {
        let lit = match (&node.widget, cell) {
            (Widget::Grid(_), Some(cell)) => cell,
            // Their boxes are not what the player sees.
            (Widget::Canvas(_) | Widget::Toggle(_), _) => None,
            _ => Some(rect),
        };
        if let Some(lit) = lit {
            let glow = if response.is_pointer_button_down_on() { 0.16 } else { 0.09 };
            self.brush.slab(lit, self.radius(node), self.brush.palette.text.gamma_multiply(glow));
        }
    }

    fn mark_focus(&mut self, node: &Node, rect: Rect, cursor: Option<Rect>) {
        let accent = self.brush.palette.accent;
        let radius = self.radius(node);
        match (&node.widget, cursor) {
            (Widget::TextInput(_), _) => self.brush.ring(rect, radius, 2.0, accent),
            (Widget::Grid(_), Some(cell)) => self.focus_ring(cell, CornerRadius::ZERO),
            (_, Some(place)) => {
                self.brush.ring(rect, radius, 1.5, accent);
                let size = Vec2::splat(self.brush.scale.length(CURSOR));
                self.focus_ring(Rect::from_center_size(place.center(), size), CornerRadius::same(u8::MAX));
            }
            (_, None) => self.focus_ring(rect, radius),
        }
    }

    fn focus_ring(&mut self, rect: Rect, radius: CornerRadius) {
        let (clip, transform) = (self.brush.painter.clip_rect(), self.brush.transform);
        self.focus_ring = Some(FocusRing { rect, radius, clip, transform });
    }
}

/// It is painted last, since it lies outside its node, where a neighbour would cover it.
pub(super) struct FocusRing {
    rect: Rect,
    radius: CornerRadius,
    clip: Rect,
    transform: Affine,
}

impl FocusRing {
    /// With an edge on both sides, so that it shows on any colour.
    pub(super) fn paint(self, brush: &mut Brush) {
        brush.painter.set_clip_rect(self.clip);
        (brush.transform, brush.opacity) = (self.transform, 1.0);
        for (width, color) in [(7.0, brush.palette.background), (3.5, brush.palette.accent)] {
            let out = brush.scale.thickness(1.5 + width / 2.0);
            brush.ring(self.rect.expand(out), self.radius + out.round() as u8, width, color);
        }
    }
}
