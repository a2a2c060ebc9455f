//! Walks a view that has been laid out, and paints each node.

use egui::epaint::RectShape;
use egui::{CornerRadius, CursorIcon, Pos2, Rect, Response, Sense, StrokeKind, Ui};
use parlor_client_core::views::widgets::{SELECTED_RING, fill, opacity, radius};
use parlor_client_core::views::{CellGrid, Target, padding, slider};
use parlor_model::MatchTime;
use parlor_model::views::{Node, View, Widget};

use super::marks::FocusRing;
use super::{Brush, canvas, describe, grid, widgets};
use crate::Overrun;
use crate::gestures::{Controls, HitArea};

/// Of a node in its old place while it is dragged.
const LIFTED_OPACITY: f32 = 0.3;

/// One pass over a view, from back to front. It paints each node and tells egui where the controls are.
pub(crate) struct Walk<'a> {
    view: &'a View,
    pub(super) boxes: &'a [Rect],
    pub(super) brush: Brush<'a>,
    pub(super) controls: &'a mut Controls,
    /// How many scrolling areas it has met.
    pub(super) scrolls: usize,
    pub(super) focus_ring: Option<FocusRing>,
    now: MatchTime,
    changes_at: Option<MatchTime>,
    is_described: bool,
    /// The node under the pointer's drag, and where its parent's corner would be if it moved too.
    dragged: Option<(usize, Pos2)>,
}

/// What a node takes from those around it.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub corner: Pos2,
    /// False for a mere picture: a cover, or what follows the pointer in a drag.
    pub is_live: bool,
    /// The nearest label. Text that repeats it is not announced again.
    pub label: Option<&'a str>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        view: &'a View,
        boxes: &'a [Rect],
        brush: Brush<'a>,
        controls: &'a mut Controls,
        now: MatchTime,
    ) -> Self {
        Self {
            view,
            boxes,
            brush,
            controls,
            scrolls: 0,
            focus_ring: None,
            now,
            changes_at: None,
            is_described: false,
            dragged: None,
        }
    }

    /// Returns when the picture next changes by itself, and the limit at which any of it was left out.
    pub(crate) fn run(mut self, ui: &mut Ui, corner: Pos2, is_live: bool) -> (Option<MatchTime>, Option<Overrun>) {
        self.is_described = is_live && describe::is_listening(ui);
        self.node(ui, 0, Parent { corner, is_live, label: None });
        if let Some((index, corner)) = self.dragged {
            self.node(ui, index, Parent { corner, is_live: false, label: None });
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(ring) = self.focus_ring {
            ring.paint(&mut self.brush);
        }
        (self.changes_at, self.brush.overrun())
    }

    pub(super) fn children(&mut self, ui: &mut Ui, node: &Node, parent: Parent) {
        for &child in &node.children {
            self.node(ui, child as usize, parent);
        }
    }

    fn node(&mut self, ui: &mut Ui, index: usize, parent: Parent) {
        let node = &self.view.nodes[index];
        let scale = self.brush.scale;
        let exact = self.boxes[index].translate(parent.corner.to_vec2() + scale.vector(node.style.offset));
        let content = exact.shrink2(padding(node, scale).min(exact.size() / 2.0));
        let rect = scale.snap(exact);

        let outer_opacity = self.brush.opacity;
        self.brush.opacity *= opacity(node);
        let grip = node.control.as_ref().and_then(|control| self.controls.pointer_grip(&control.id));
        if let Some(grip) = grip.filter(|_| parent.is_live) {
            self.brush.opacity *= LIFTED_OPACITY;
            self.dragged = ui.ctx().pointer_latest_pos().map(|at| (index, parent.corner + (at - grip - rect.min)));
        }

        let radius = self.radius(node);
        if let Some(fill) = fill(node) {
            self.brush.slab(rect, radius, self.brush.solid(fill));
        }
        let response = parent.is_live.then(|| self.register(ui, index, rect, content, parent)).flatten();
        let inside = Parent { corner: exact.min, label: node.label.as_deref().or(parent.label), ..parent };
        self.content(ui, index, rect, content, inside);
        if node.style.border.is_some() {
            self.brush.rect(RectShape::stroke(rect, radius, self.brush.border(node.style.border), StrokeKind::Inside));
        } else if matches!(node.widget, Widget::TextInput(_)) {
            self.brush.ring(rect, radius, 1.0, self.brush.palette.outline);
        }
        if node.control.as_ref().is_some_and(|control| control.selected) {
            self.brush.ring(rect, radius, SELECTED_RING, self.brush.palette.accent);
        }
        self.brush.opacity = outer_opacity;
        if let Some(response) = response {
            self.mark(node, &response, rect, CellGrid::of_control(node, rect, content, scale));
        }
    }

    pub(super) fn radius(&self, node: &Node) -> CornerRadius {
        self.brush.radius(radius(node))
    }

    fn content(&mut self, ui: &mut Ui, index: usize, rect: Rect, content: Rect, inside: Parent) {
        let node = &self.view.nodes[index];
        let radius = self.radius(node);
        let brush = &mut self.brush;
        match &node.widget {
            Widget::Button if node.children.is_empty() => widgets::button_label(brush, node, content),
            Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay | Widget::Button => {
                self.children(ui, node, inside);
            }
            Widget::Scroll => self.scroll(ui, node, rect, inside),
            Widget::Text(text) => widgets::text(brush, text, content),
            Widget::Toggle(is_on) => widgets::toggle(brush, node, content, *is_on),
            Widget::Slider(slider) => widgets::slider(brush, slider, content),
            Widget::TextInput(_) if inside.is_live && node.control.is_some() => {}
            Widget::TextInput(input) => self.text_input_picture(input, content),
            Widget::Grid(cells) => grid::paint(brush, cells, CellGrid::place(cells, content, brush.scale)),
            Widget::Image(image) => brush.image(image, content, radius, 0.0),
            Widget::Meter(meter) => widgets::meter(brush, node, meter, content),
            Widget::Countdown(countdown) => {
                let changes_at = widgets::countdown(brush, node, countdown, content, self.now);
                self.changes_at = self.changes_at.into_iter().chain(changes_at).min();
            }
            Widget::Canvas(shapes) => {
                let mut ids = 0_u32..;
                let is_described = self.is_described && inside.is_live;
                canvas::paint(brush, shapes, rect, |text, place| {
                    if is_described && inside.label != Some(text) && place.intersects(rect) {
                        describe::text(ui, self.controls.id.with((index, ids.next())), place, text);
                    }
                });
            }
        }
    }

    /// Makes the node a widget of egui's, if it takes input or has something to say.
    fn register(&mut self, ui: &mut Ui, index: usize, rect: Rect, content: Rect, parent: Parent) -> Option<Response> {
        let node = &self.view.nodes[index];
        let response = if let Some(target) = Target::of(node) {
            let scale = self.brush.scale;
            let area = HitArea {
                id: self.controls.id_of(&target.control.id),
                target,
                rect,
                reach: rect.intersect(ui.clip_rect()),
                track: slider::track(content, scale),
                cell_grid: CellGrid::of_control(node, rect, content, scale),
            };
            let response = match &node.widget {
                Widget::TextInput(input) => self.text_input(ui, &area.control, input, content),
                _ => ui.interact(rect, area.id, self.controls.sense(ui, &area)),
            };
            if let (Widget::Grid(grid), Some(cell_grid), true) = (&node.widget, area.cell_grid, self.is_described) {
                let cursor = response.has_focus().then(|| self.controls.cursor(area.id, cell_grid));
                describe::cells(ui, area.id, node, grid, cell_grid, cursor);
            }
            self.controls.add(area, &response);
            response
        } else {
            let has_words = match &node.widget {
                Widget::Text(text) => parent.label != Some(&text.content),
                widget => matches!(widget, Widget::Countdown(_)),
            };
            let is_named = self.is_described && (has_words || node.label.is_some());
            (is_named || node.tooltip.is_some())
                .then(|| ui.interact(rect, self.controls.id.with(index), Sense::hover()))?
        };
        describe::node(&response, node, self.now);
        Some(response)
    }
}
