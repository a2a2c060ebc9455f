//! What the client draws over a node to show where the player is.

use egui::{CornerRadius, CursorIcon, Rect, Response, Vec2};
use parlor_client_core::views::CellGrid;
use parlor_model::views::{Gestures, Node, Widget};

use super::{Brush, Walk};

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
        let Some(control) = &node.control else { return };
        let palette = self.brush.palette;
        let radius = self.radius(node);
        if control.enabled && control.gestures.contains(Gestures::DROP) && self.controls.would_drop_on(&control.id) {
            let is_over = response.contains_pointer() || response.has_focus();
            self.brush.slab(rect, radius, palette.accent.gamma_multiply(if is_over { 0.25 } else { 0.06 }));
            self.brush.ring(rect, radius, if is_over { 3.0 } else { 1.5 }, palette.accent);
        } else if self.controls.is_in_hand(&control.id) {
            self.brush.ring(rect, radius, 3.0, palette.good);
        } else if control.enabled {
            self.mark_hover(node, control.gestures, response, cell_grid);
        }
        if response.has_focus() {
            self.mark_focus(
                node,
                rect,
                cell_grid.map(|cell_grid| cell_grid.rect(self.controls.cursor(response.id, cell_grid))),
            );
        }
    }

    fn mark_hover(&mut self, node: &Node, gestures: Gestures, response: &Response, cell_grid: Option<CellGrid>) {
        let is_clickable =
            gestures.contains(Gestures::CLICK) || matches!(node.widget, Widget::Button | Widget::Toggle(_));
        let Some(at) = response.hover_pos().filter(|_| is_clickable || gestures.contains(Gestures::DRAG)) else {
            return;
        };
        response.ctx.set_cursor_icon(if is_clickable { CursorIcon::PointingHand } else { CursorIcon::Grab });
        let lit = match (&node.widget, cell_grid) {
            (Widget::Grid(_), Some(cell_grid)) => cell_grid.cell_at(at).map(|cell| cell_grid.rect(cell)),
            // Their boxes are not what the player sees.
            (Widget::Canvas(_) | Widget::Toggle(_), _) => None,
            _ => Some(response.rect),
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
        self.focus_ring = Some(FocusRing { rect, radius, clip: self.brush.painter.clip_rect() });
    }
}

/// It is painted last, since it lies outside its node, where a neighbour would cover it.
pub(super) struct FocusRing {
    rect: Rect,
    radius: CornerRadius,
    clip: Rect,
}

impl FocusRing {
    /// With an edge on both sides, so that it shows on any colour.
    pub(super) fn paint(self, brush: &mut Brush) {
        brush.painter.set_clip_rect(self.clip);
        for (width, color) in [(7.0, brush.palette.background), (3.5, brush.palette.accent)] {
            let out = brush.scale.thickness(1.5 + width / 2.0);
            brush.ring(self.rect.expand(out), self.radius + out.round() as u8, width, color);
        }
    }
}
