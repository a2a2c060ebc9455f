//! Walks a view that has been laid out, and paints each node.

use egui::epaint::RectShape;
use egui::{CornerRadius, CursorIcon, Pos2, Rect, StrokeKind, Ui};
use parlor_client_core::views::widgets::{SELECTED_RING, fill, radius};
use parlor_client_core::views::{CellGrid, Reach, children_on, padding};
use parlor_model::MatchTime;
use parlor_model::views::{Node, Side, Widget};

use super::marks::FocusRing;
use super::placing::Dragged;
use super::{Brush, canvas, describe, grid, widgets};
use crate::Overrun;
use crate::affine::Affine;
use crate::gestures::Controls;
use crate::motion::Motions;
use crate::scene::Scene;

/// Of a node in its old place while it is dragged. One with a key leaves nothing there, since it can glide back.
const LIFTED_OPACITY: f32 = 0.3;

/// One pass over a view, from back to front. It paints each node and tells egui where the controls are.
pub(crate) struct Walk<'a> {
    pub(super) scene: &'a Scene,
    pub(super) boxes: &'a [Rect],
    pub(super) motions: &'a Motions,
    pub(super) brush: Brush<'a>,
    pub(super) controls: &'a mut Controls,
    pub(super) focus_ring: Option<FocusRing>,
    pub(super) now: MatchTime,
    changes_at: Option<MatchTime>,
    pub(super) is_described: bool,
    pub(super) dragged: Option<Dragged>,
}

/// What a node takes from those around it.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub corner: Pos2,
    /// False for a mere picture: a cover, what follows the pointer in a drag, or what is hidden once it is at rest.
    pub is_live: bool,
    /// The nearest label. Text that repeats it is not announced again.
    pub label: Option<&'a str>,
    /// The angles so far, without any motion.
    pub turn: Affine,
    /// The side that is up at this moment, if it has two.
    pub side: Option<Side>,
    /// The opacity at which the nearest keyed node is shown, and that of the nodes since, which a key animates.
    pub opacity: (f32, f32),
}

impl Parent<'_> {
    fn root(corner: Pos2, is_live: bool) -> Self {
        Self { corner, is_live, label: None, turn: Affine::IDENTITY, side: None, opacity: (1.0, 1.0) }
    }
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        scene: &'a Scene,
        boxes: &'a [Rect],
        motions: &'a Motions,
        brush: Brush<'a>,
        controls: &'a mut Controls,
        now: MatchTime,
    ) -> Self {
        let (focus_ring, changes_at, dragged) = (None, None, None);
        Self { scene, boxes, motions, brush, controls, focus_ring, now, changes_at, is_described: false, dragged }
    }

    /// Returns when the picture next changes by itself, and the limit at which any of it was left out.
    pub(crate) fn run(mut self, ui: &mut Ui, corner: Pos2, is_live: bool) -> (Option<MatchTime>, Option<Overrun>) {
        self.is_described = is_live && describe::is_listening(ui);
        self.node(ui, 0, Parent::root(corner, is_live));
        if let Some(Dragged { index, corner, transform, cell }) = self.dragged {
            self.brush.transform = transform;
            match (&self.scene.view.nodes[index].widget, cell) {
                (Widget::Grid(cells), Some((cell_grid, cell))) => {
                    grid::paint_lifted(&mut self.brush, cells, cell_grid, cell)
                }
                _ => self.node(ui, index, Parent::root(corner, false)),
            }
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if let Some(ring) = self.focus_ring {
            ring.paint(&mut self.brush);
        }
        (self.changes_at, self.brush.overrun())
    }

    pub(super) fn children(&mut self, ui: &mut Ui, node: &Node, parent: Parent) {
        let shown = children_on(node, parent.side);
        let first_shown = if parent.side == Some(Side::Back) { node.children.len() - 1 } else { 0 };
        for (place, &child) in node.children.iter().enumerate() {
            if (first_shown..first_shown + shown.len()).contains(&place) {
                self.node(ui, child as usize, parent);
            } else if self.scene.reaches.nodes[child as usize] != Reach::Hidden {
                // It is about to be turned up, and takes input already.
                self.node(ui, child as usize, Parent { opacity: (0.0, 1.0), ..parent });
            }
        }
    }

    fn node(&mut self, ui: &mut Ui, index: usize, parent: Parent) {
        let node = &self.scene.view.nodes[index];
        let scale = self.brush.scale;
        let exact = self.boxes[index].translate(parent.corner.to_vec2() + scale.vector(node.style.offset));
        let content = exact.shrink2(padding(node, scale).min(exact.size() / 2.0));
        let rect = scale.snap(exact);
        let is_live = parent.is_live && self.scene.reaches.nodes[index] != Reach::Hidden;
        let cell_grid = CellGrid::of_control(node, rect, content, scale);

        let outer = (self.brush.transform, self.brush.opacity);
        let mut inside = self.pose(index, exact, Parent { is_live, ..parent });
        if is_live && self.lift(index, rect, cell_grid, parent, inside.turn) {
            inside.opacity.0 *= if node.note().motion.is_some() { 0.0 } else { LIFTED_OPACITY };
        }
        self.brush.opacity = inside.opacity.0 * inside.opacity.1;

        let radius = self.radius(node);
        if let Some(fill) = fill(node) {
            self.brush.slab(rect, radius, self.brush.solid(fill));
        }
        let response = is_live.then(|| self.register(ui, index, rect, content, inside)).flatten();
        if is_live || inside.opacity.0 > 0.0 {
            let label = node.label.as_deref().or(parent.label);
            self.content(ui, index, rect, content, Parent { corner: exact.min, label, ..inside });
        }
        if node.style.border.is_some() {
            self.brush.rect(RectShape::stroke(rect, radius, self.brush.border(node.style.border), StrokeKind::Inside));
        } else if matches!(node.widget, Widget::TextInput(_)) {
            self.brush.ring(rect, radius, 1.0, self.brush.palette.outline);
        }
        if node.control.as_ref().is_some_and(|control| control.selected) {
            self.brush.ring(rect, radius, SELECTED_RING, self.brush.palette.accent);
        }
        if let Some(response) = response {
            self.brush.opacity = outer.1.min(parent.opacity.0);
            self.mark(node, &response, rect, cell_grid);
        }
        (self.brush.transform, self.brush.opacity) = outer;
    }

    pub(super) fn radius(&self, node: &Node) -> CornerRadius {
        self.brush.radius(radius(node))
    }

    fn content(&mut self, ui: &mut Ui, index: usize, rect: Rect, content: Rect, inside: Parent) {
        let node = &self.scene.view.nodes[index];
        let radius = self.radius(node);
        let brush = &mut self.brush;
        match &node.widget {
            Widget::Button if node.children.is_empty() => widgets::button_label(brush, node, content),
            Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay | Widget::Button => {
                self.children(ui, node, inside);
            }
            Widget::Scroll => self.scroll(ui, index, rect, inside),
            Widget::Text(text) => widgets::text(brush, text, content),
            Widget::Toggle(is_on) => widgets::toggle(brush, node, content, *is_on),
            Widget::Slider(slider) => widgets::slider(brush, slider, content),
            Widget::TextInput(_) if inside.is_live && node.control.is_some() => {}
            Widget::TextInput(input) => self.text_input_picture(input, content),
            Widget::Grid(cells) => {
                let lifted = self.dragged.filter(|dragged| dragged.index == index).and_then(|dragged| dragged.cell);
                grid::paint(brush, cells, CellGrid::place(cells, content, brush.scale), lifted.map(|(_, cell)| cell));
            }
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
                        describe::text(ui, self.controls.id.with((index, ids.next())), inside.turn.bounds(place), text);
                    }
                });
            }
        }
    }
}
