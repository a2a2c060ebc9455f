//! What a drag carries, and what a screen is told of it.

use parlor_model::views::{Cell, Gesture, Gestures, Input, StagingGesture};

use super::Target;

/// A control, or one cell of it, that has been picked up. A face ends each in a drop or in [`cancelled`](Self::cancelled).
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub control: String,
    /// Of a grid that goes by cell.
    pub cell: Option<Cell>,
}

impl Load {
    /// What a drag takes from a control, if anything. `cell` is the one under the pointer or the cursor.
    pub fn of(target: &Target, cell: Option<Cell>) -> Option<Self> {
        let cell = target.place(cell).filter(|&cell| target.can_lift(cell))?;
        Some(Self { control: target.control.id.clone(), cell })
    }

    /// Whether its control, as a later view has it, still lets it be dragged.
    pub fn is_still_in(&self, target: &Target) -> bool {
        Self::of(target, self.cell).as_ref() == Some(self)
    }

    /// Whether it can be dropped on a control. A cell can be dropped on its own grid.
    pub fn fits(&self, target: &Target) -> bool {
        target.takes(Gestures::DROP) && (target.control.id != self.control || self.cell.is_some())
    }

    pub fn picked_up(&self) -> Input {
        self.input(Gesture::Staging(StagingGesture::PickedUp(self.cell)))
    }

    pub fn cancelled(&self) -> Input {
        self.input(Gesture::Staging(StagingGesture::DragCancelled))
    }

    /// The drop on a control that it fits, at `cell`. Beside the cells of a grid that goes by cell, it is cancelled.
    pub fn dropped(&self, target: &Target, cell: Option<Cell>) -> Input {
        let id = target.control.id.clone();
        match (self.cell, target.place(cell)) {
            (_, None) => self.cancelled(),
            (None, Some(None)) => self.input(Gesture::DroppedOn(id)),
            (from, Some(to)) => self.input(Gesture::Staging(StagingGesture::CellDropped { from, target: id, to })),
        }
    }

    fn input(&self, gesture: Gesture) -> Input {
        Input { id: self.control.clone(), gesture }
    }
}
