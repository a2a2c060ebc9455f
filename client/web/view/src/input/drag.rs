//! Drag and drop. A pointer drags a node or a cell; a tap or a key takes it in hand, and another puts it on a target.

use emath::Pos2;
use parlor_client_core::views::Load;
use parlor_model::views::{Cell, Input};

use super::choice::Choice;
use super::ghost::Ghost;
use super::{Controls, HitArea};
use crate::dom;

/// A keyed node that is dropped waits this many milliseconds for a view with its new place, and then goes home.
const DROP_WAIT: u32 = 200;

pub(super) struct Drag {
    pub load: Load,
    /// None when it is in hand.
    ghost: Option<Ghost>,
    /// The target beneath the pointer, and the cell if it goes by cell.
    over: Option<(String, Option<Cell>)>,
}

impl Drag {
    fn follows(&self, pointer: i32) -> bool {
        self.ghost.as_ref().is_some_and(|ghost| ghost.pointer == pointer)
    }
}

impl Controls {
    /// Starts a drag by the pointer that was pressed at `grip`, if there is something to drag.
    pub(super) fn lift(&mut self, area: &HitArea, pointer: i32, grip: Pos2) -> Option<()> {
        let load = Load::of(&area.target, area.cell_at(grip))?;
        self.end_drag(None);
        let ghost = Ghost::new(&mut self.renderer, area, &load, pointer, grip)?;
        self.begin_drag(load, Some(ghost));
        Some(())
    }

    /// Moves what this pointer drags, if anything.
    pub(super) fn carry(&mut self, pointer: i32, at: Pos2) -> Option<()> {
        let area = self.drop_area(pointer, at);
        let over = area.map(|it| (it.target.control.id.clone(), it.cell_at(at).filter(|_| it.target.traits.cells)));
        let drag = self.drag.as_mut().filter(|drag| drag.follows(pointer))?;
        drag.ghost.as_mut()?.move_to(at);
        if drag.over != over {
            drag.over = over;
            self.mark_drag();
        }
        Some(())
    }

    /// Ends this pointer's drag, if it has one. It is dropped only if the pointer was lifted somewhere.
    pub(super) fn put_down(&mut self, pointer: i32, at: Option<Pos2>) {
        if let Some(drag) = self.drag.as_ref().filter(|drag| drag.follows(pointer)) {
            let on = at.and_then(|at| Some((self.drop_area(pointer, at)?, at)));
            self.end_drag(on.map(|(area, at)| drag.load.dropped(&area.target, area.cell_at(at))));
        }
    }

    fn drop_area(&self, pointer: i32, at: Pos2) -> Option<HitArea> {
        let drag = self.drag.as_ref().filter(|drag| drag.follows(pointer))?;
        self.area_at(at, &|target| drag.load.fits(target))
    }

    /// Whether choosing the control picked it up, or put down what was in hand.
    pub(super) fn drag_by_hand(&mut self, area: &HitArea, choice: Choice, cell: Option<Cell>) -> bool {
        let taken = Load::of(&area.target, cell);
        if let Some(held) = self.drag.as_ref().map(|drag| drag.load.clone()) {
            let fits = held.fits(&area.target);
            self.end_drag(fits.then(|| held.dropped(&area.target, cell)));
            if let Some(home) = self.area_of(&held.control).filter(|_| fits && choice != Choice::Pointer) {
                self.give_focus(home.index);
            }
            if fits || taken == Some(held) {
                return true;
            }
        }
        let Some(load) = taken.filter(|_| area.target.is_picked_up(choice == Choice::Space)) else { return false };
        let first = self.targets(&|target| load.fits(target)).first().and_then(|&index| self.area(index));
        if let Some(first) = first.filter(|_| choice != Choice::Pointer && !load.fits(&area.target)) {
            // A piece on a board sets out from the cell that it stands on.
            if let Some(cell) = first.cell_at(area.rect.center()) {
                self.set_cursor(first.index, cell);
            }
            self.give_focus(first.index);
        }
        self.begin_drag(load, None);
        true
    }

    /// Ends any drag without a drop. Returns whether there was one.
    pub(super) fn put_back(&mut self) -> bool {
        let Some(drag) = &self.drag else { return false };
        if let Some(area) = self.area_of(&drag.load.control).filter(|_| drag.ghost.is_none()) {
            self.give_focus(area.index);
        }
        self.end_drag(None);
        true
    }

    /// Cancels a drag that a new view no longer allows.
    pub(super) fn check_drag(&mut self) {
        if let Some((Drag { load, .. }, tree)) = self.drag.as_ref().zip(self.renderer.tree.as_ref())
            && !tree.find(&load.control).and_then(|index| tree.target(index)).is_some_and(|it| load.is_still_in(&it))
        {
            self.end_drag(None);
        }
    }

    fn begin_drag(&mut self, load: Load, ghost: Option<Ghost>) {
        self.report(Some(load.picked_up()));
        self.drag = Some(Drag { load, ghost, over: None });
        self.mark_drag();
    }

    /// Ends any drag, with this drop or else as cancelled.
    pub(super) fn end_drag(&mut self, drop: Option<Input>) -> Option<()> {
        let Drag { load, ghost, .. } = self.drag.take()?;
        let wait = if drop.is_some() { DROP_WAIT } else { 0 };
        self.report(drop.or_else(|| Some(load.cancelled())));
        self.mark_drag();
        let (tree, ghost) = self.renderer.tree.as_ref().zip(ghost).filter(|_| load.cell.is_none())?;
        self.renderer.motions.let_go(tree.find(&load.control)?, ghost.center, wait, tree)
    }

    /// Shows what is being dragged, and where it can go.
    pub(super) fn mark_drag(&mut self) -> Option<()> {
        let count = self.renderer.tree.as_ref()?.parts.len();
        for index in 0..count {
            let (mark, cell) = self.drag_mark(index).unzip();
            let place = cell.flatten().and_then(|cell| {
                let cell_grid = self.area(index)?.cell_grid?;
                Some(cell_grid.rect(cell).translate(-cell_grid.origin.to_vec2()))
            });
            let part = &mut self.renderer.tree.as_mut()?.parts[index];
            part.cells.iter_mut().for_each(|cells| cells.mark_cell(mark.zip(place)));
            let mark = mark.filter(|_| place.is_none());
            if std::mem::replace(&mut part.drag_mark, mark) != mark {
                dom::set_or_remove(&part.element, "data-drag", mark);
            }
        }
        let dragged = self.drag.as_ref().filter(|drag| drag.ghost.is_some());
        self.renderer.tree.as_mut()?.lifted = dragged.map(|drag| drag.load.clone());
        Some(())
    }

    /// What a node is in the drag, as `view.css` names that. Of a grid that goes by cell, only one cell is anything.
    fn drag_mark(&self, index: usize) -> Option<(&'static str, Option<Cell>)> {
        let (Drag { load, ghost, over }, tree) = self.drag.as_ref().zip(self.renderer.tree.as_ref())?;
        let target = tree.target(index)?;
        let (is_source, by_cell) = (target.control.id == load.control, target.traits.cells);
        match over {
            _ if is_source && ghost.is_none() => Some(("in-hand", load.cell)),
            Some((id, cell)) if *id == target.control.id && cell.is_some() == by_cell => Some(("over", *cell)),
            _ if by_cell => None,
            _ if is_source && tree.view.nodes[index].note().motion.is_some() => Some(("away", None)),
            _ if is_source => Some(("lifted", None)),
            _ => load.fits(&target).then_some(("target", None)),
        }
    }
}
