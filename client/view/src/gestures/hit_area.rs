//! Where a control was painted.

use std::ops::Deref;

use egui::{Id, Pos2, Rect, Ui};
use parlor_client_core::views::{CellGrid, Target};
use parlor_model::views::Cell;

use crate::affine::Affine;

/// A control as it was painted, or as it will be once it has come to rest.
pub(crate) struct HitArea {
    pub id: Id,
    pub target: Target,
    /// Like the track and the cells, this is where it would be without any angle.
    pub rect: Rect,
    /// From there to the display.
    pub turn: Affine,
    /// On the display, the part of its upright bounds that is in view.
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

impl HitArea {
    pub(crate) fn is_turned(&self) -> bool {
        self.turn != Affine::IDENTITY
    }

    /// Where a place on the display would be if the control had no angle.
    pub(crate) fn unturned(&self, at: Pos2) -> Pos2 {
        self.turn.inverse().map_or(at, |inverse| inverse * at)
    }

    pub(crate) fn contains(&self, at: Pos2) -> bool {
        self.reach.contains(at) && (!self.is_turned() || self.rect.contains(self.unturned(at)))
    }

    pub(crate) fn cell_at(&self, at: Pos2) -> Option<Cell> {
        self.cell_grid?.cell_at(self.unturned(at))
    }

    /// On the display: its middle, or that of one of its cells.
    pub(crate) fn center(&self, cell: Option<Cell>) -> Pos2 {
        self.turn * self.cell_grid.zip(cell).map_or(self.rect, |(cell_grid, cell)| cell_grid.rect(cell)).center()
    }
}

/// Whether a press stops at it.
pub(super) fn is_solid(target: &Target) -> bool {
    target.is_active() || target.is_shield
}

/// The control in front at this place, of those that are wanted, unless a window of the app's covers it.
pub(super) fn front<'a>(
    ui: &Ui,
    areas: &'a [HitArea],
    at: Pos2,
    is_wanted: impl Fn(&Target) -> bool,
) -> Option<&'a HitArea> {
    let is_covered = ui.ctx().layer_id_at(at).is_some_and(|layer| layer != ui.layer_id());
    areas.iter().rfind(|area| is_wanted(area) && area.contains(at)).filter(|_| ui.is_enabled() && !is_covered)
}

pub(crate) fn cell_id(grid: Id, cell: Cell) -> Id {
    grid.with((cell.column, cell.row))
}
