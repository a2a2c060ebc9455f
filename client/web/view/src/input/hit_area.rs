//! Finds a view's controls as they are on display.

use emath::{Pos2, Rect, Rot2};
use parlor_client_core::views::{CellGrid, Target, padding};
use parlor_model::views::{Cell, Node};

use super::Controls;
use crate::dom;
use crate::tree::Part;

/// A control as it is on display. Its rectangles are in the window, as they would be if it were not turned.
pub(super) struct HitArea {
    pub index: usize,
    pub target: Target,
    pub rect: Rect,
    /// Inside its padding.
    pub content: Rect,
    pub cell_grid: Option<CellGrid>,
    pub angle: f32,
}

impl HitArea {
    /// Where a place in the window is among its rectangles.
    pub(super) fn upright(&self, at: Pos2) -> Pos2 {
        self.turn(at, -self.angle)
    }

    pub(super) fn in_window(&self, at: Pos2) -> Pos2 {
        self.turn(at, self.angle)
    }

    fn turn(&self, at: Pos2, angle: f32) -> Pos2 {
        if angle == 0.0 { at } else { self.rect.center() + Rot2::from_angle(angle) * (at - self.rect.center()) }
    }

    pub(super) fn cell_at(&self, at: Pos2) -> Option<Cell> {
        self.cell_grid?.cell_at(self.upright(at))
    }
}

impl Controls {
    pub(super) fn node(&self, index: usize) -> Option<(&Node, &Part)> {
        let tree = self.renderer.tree.as_ref()?;
        tree.view.nodes.get(index).zip(tree.parts.get(index))
    }

    pub(super) fn area(&self, index: usize) -> Option<HitArea> {
        let ((node, part), tree) = self.node(index).zip(self.renderer.tree.as_ref())?;
        let (rect, scale) = (dom::upright_rect(&part.element), tree.look.scale);
        let content = rect.shrink2(padding(node, scale).min(rect.size() / 2.0));
        let cell_grid = CellGrid::of_control(node, rect, content, scale);
        Some(HitArea { index, target: tree.target(index)?, rect, content, cell_grid, angle: part.angle() })
    }

    pub(super) fn area_of(&self, id: &str) -> Option<HitArea> {
        self.area(self.renderer.tree.as_ref()?.find(id)?)
    }

    pub(super) fn focused_area(&self) -> Option<HitArea> {
        self.area(self.renderer.tree.as_ref()?.focused()?)
    }

    /// All controls that pass the test, in the order of the view.
    pub(super) fn targets(&self, is_wanted: &dyn Fn(&Target) -> bool) -> Vec<usize> {
        let Some(tree) = &self.renderer.tree else { return Vec::new() };
        (0..tree.parts.len()).filter(|&index| tree.target(index).is_some_and(|it| is_wanted(&it))).collect()
    }

    /// The control in front at this place in the window, of those that pass the test.
    pub(super) fn area_at(&self, at: Pos2, is_wanted: &dyn Fn(&Target) -> bool) -> Option<HitArea> {
        let tree = self.renderer.tree.as_ref()?;
        let stack = dom::document().elements_from_point(at.x, at.y);
        let controls = stack.iter().filter_map(|element| tree.control_of(&element.into()));
        controls.filter_map(|index| self.area(index)).find(|area| is_wanted(&area.target))
    }
}
