//! Where a node is shown when that is not where the layout has put it: turned, in motion, or under the pointer.

use egui::{Pos2, Rect, Vec2};
use parlor_client_core::views::CellGrid;
use parlor_client_core::views::widgets::opacity;
use parlor_model::views::Cell;

use super::Walk;
use super::walk::Parent;
use crate::affine::Affine;
use crate::motion::Pose;

/// What follows the pointer. It is painted last.
#[derive(Clone, Copy)]
pub(super) struct Dragged {
    pub index: usize,
    /// The corner of its parent.
    pub corner: Pos2,
    pub transform: Affine,
    pub cell: Option<(CellGrid, Cell)>,
}

impl Walk<'_> {
    /// Gives the brush the node's angle and motion. Returns what its children take from it.
    pub(super) fn pose<'p>(&mut self, index: usize, rect: Rect, parent: Parent<'p>) -> Parent<'p> {
        let node = &self.scene.view.nodes[index];
        let (keyed, since) = (parent.opacity.0, parent.opacity.1 * opacity(node));
        let Some(note) = &node.note else { return Parent { side: None, opacity: (keyed, since), ..parent } };
        let pose = Pose::at_rest(node, rect, since);
        let mut lag = note.motion.as_ref().map_or_else(Pose::default, |motion| self.motions.lag(&motion.key));
        let is_held = self.dragged.is_some_and(|dragged| dragged.index == index);
        // On whole pixels, text and edges stay crisp as they glide.
        lag.center = if is_held { Vec2::ZERO } else { self.brush.scale.snap(lag.center) };
        self.brush.transform = self.brush.transform * pose.transform(lag);
        Parent {
            turn: parent.turn * Affine::about(rect.center(), note.angle, Vec2::ONE),
            side: note.side.map(|_| (pose + lag).side()),
            opacity: match note.motion {
                Some(_) => (keyed * (since + lag.opacity).clamp(0.0, 1.0), 1.0),
                None => (keyed, since),
            },
            ..parent
        }
    }

    /// Notes what the pointer drags from this node. Returns whether that is all of it. `turn` has the node's own angle.
    pub(super) fn lift(
        &mut self,
        index: usize,
        rect: Rect,
        cell_grid: Option<CellGrid>,
        parent: Parent,
        turn: Affine,
    ) -> bool {
        let control = self.scene.view.nodes[index].control.as_ref();
        let Some(drag) = control.and_then(|control| self.controls.drag_of(&control.id)) else { return false };
        let Some(center) = drag.center() else { return false };
        let cell = cell_grid.zip(drag.load.cell);
        let home = turn * cell.map_or(rect, |(cell_grid, cell)| cell_grid.rect(cell)).center();
        let shift = Affine::shifting(self.brush.scale.snap(center - home));
        let transform = shift * if cell.is_some() { turn } else { parent.turn };
        self.dragged = Some(Dragged { index, corner: parent.corner, transform, cell });
        cell.is_none()
    }
}
