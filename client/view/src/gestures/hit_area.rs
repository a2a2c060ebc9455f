//! Where a control was painted.

use std::ops::Deref;

use egui::{Id, Rect};
use parlor_client_core::views::{CellGrid, Target};
use parlor_model::views::Cell;

/// A control as it was painted.
pub(crate) struct HitArea {
    pub id: Id,
    pub target: Target,
    pub rect: Rect,
    /// The part of it that is in view.
    pub reach: Rect,
    /// Of its knob, if it is a slider.
    pub track: Rect,
    pub cell_grid: Option<CellGrid>,
}

impl Deref for HitArea {
    type Target = Target;

    fn deref(&self) -> &Target {
        &self.target
    }
}

pub(crate) fn cell_id(grid: Id, cell: Cell) -> Id {
    grid.with((cell.column, cell.row))
}
