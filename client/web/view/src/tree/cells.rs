//! Elements over a grid that takes input, one for each cell, and the keyboard's cursor in a grid or a pointer's node.

use emath::{Pos2, Rect, Vec2};
use parlor_client_core::views::{CellGrid, Scale, extent};
use parlor_model::views::{Cell, Gestures, Grid, Node, Widget};
use web_sys::{Element, HtmlElement};

use crate::dom;
use crate::look::Css;

/// Of all a view's grids together. Those that no longer fit are treated as large ones.
pub(super) const MOST_LISTED: usize = 2 * CellGrid::LISTED_CELLS;

thread_local! {
    /// How many cursors have been given an id.
    static NAMED: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

pub(crate) struct Cells {
    /// Where the keyboard last was.
    pub cursor: Option<Cell>,
    element: HtmlElement,
    /// The ring or the dot that shows the cursor, which is in `element` and has the id.
    mark: HtmlElement,
    id: String,
    /// Marks the cell that a drag is over, or that is in hand.
    spot: Option<HtmlElement>,
    /// Each cell with what it is said to hold. A large grid has none, and its mark stands for the cursor's cell.
    listed: Vec<(HtmlElement, Option<String>)>,
    /// The columns, the cells, and whether those are listed.
    made_for: Option<(u32, usize, bool)>,
    size: Vec2,
    label: String,
}

impl Cells {
    /// `left` is how many more cells the view may list.
    pub(super) fn update(cells: &mut Option<Self>, parent: &HtmlElement, node: &Node, scale: Scale, left: &mut usize) {
        let gestures = node.control.as_ref().map_or(Gestures::empty(), |control| control.gestures);
        let grid = if let Widget::Grid(grid) = &node.widget { Some(grid) } else { None };
        let has_cursor = gestures.contains(Gestures::POINTER)
            || grid.is_some() && gestures.contains(Gestures::CLICK)
            || node.control.is_some() && node.note().traits.cells;
        if !has_cursor {
            if let Some(cells) = cells.take() {
                cells.element.remove();
                dom::set_or_remove(parent, "aria-activedescendant", None);
            }
            return;
        }
        let cells = cells.get_or_insert_with(|| Self::new(parent));
        if let Some(grid) = grid {
            let is_listed = grid.cells.len() <= CellGrid::LISTED_CELLS.min(*left);
            *left -= if is_listed { grid.cells.len() } else { 0 };
            cells.list(node, grid, scale, is_listed);
        }
    }

    fn new(parent: &HtmlElement) -> Self {
        let element = dom::append(parent, "div", "v-cells");
        let mark = dom::append(&element, "div", "v-cursor");
        let id = format!("view-cursor-{}", NAMED.replace(NAMED.get() + 1));
        Self {
            cursor: None,
            element,
            mark,
            id,
            spot: None,
            listed: Vec::new(),
            made_for: None,
            size: Vec2::ZERO,
            label: String::new(),
        }
    }

    fn list(&mut self, node: &Node, grid: &Grid, scale: Scale, is_listed: bool) {
        let size = extent(grid) * scale.pitch(grid);
        let cell_grid = CellGrid::place(grid, Rect::from_min_size(Pos2::ZERO, size), scale);
        let label = node.label.as_deref().unwrap_or_default();
        if std::mem::replace(&mut self.size, size) != size {
            dom::set_style(&self.element, &Css::default().size(size).0);
        }
        let shape = (cell_grid.columns, grid.cells.len(), is_listed);
        let is_new = self.made_for.replace(shape) != Some(shape);
        if is_new {
            self.make(label, cell_grid, is_listed);
        }
        // A label may tell the state of the game. The cells stay as it changes, and a screen reader keeps its place.
        if is_new || self.label != label {
            label.clone_into(&mut self.label);
            for ((element, _), cell) in self.listed.iter().zip(cell_grid.cells()) {
                dom::set(element, "aria-label", &CellGrid::cell_name(label, cell));
            }
        }
        for ((element, said), &look) in self.listed.iter_mut().zip(&grid.cells) {
            let content = CellGrid::cell_content(&grid.looks[usize::from(look)]);
            if said.as_deref() != content {
                dom::set_or_remove(element, "aria-description", content);
                *said = content.map(str::to_owned);
            }
        }
    }

    fn make(&mut self, label: &str, cell_grid: CellGrid, is_listed: bool) {
        self.element.set_text_content(None);
        self.listed.clear();
        let add = |parent: &HtmlElement, role| {
            let element = dom::append(parent, "div", "");
            dom::set(&element, "role", role);
            element
        };
        let mut row = None;
        for cell in cell_grid.cells().take_while(|_| is_listed) {
            row.take_if(|_| cell.column == 0);
            let element = add(row.get_or_insert_with(|| add(&self.element, "row")), "gridcell");
            self.listed.push((element, None));
        }
        dom::set_or_remove(&self.mark, "role", (!is_listed).then_some("gridcell"));
        dom::set_or_remove(&self.mark, "aria-label", (!is_listed).then_some(label));
        let holder = if is_listed { self.element.clone() } else { add(&self.element, "row") };
        holder.append_child(&self.mark).ok();
    }

    /// The cell that this element stands for.
    pub(crate) fn cell_of(&self, element: &Element, cell_grid: CellGrid) -> Option<Cell> {
        cell_grid.cells().nth(self.listed.iter().position(|(listed, _)| **listed == *element)?)
    }

    /// Marks one cell as `view.css` names its part in a drag, or none. The rectangle is from the grid's corner.
    pub(crate) fn mark_cell(&mut self, mark: Option<(&str, Rect)>) {
        if let Some(spot) = self.spot.take() {
            spot.remove();
        }
        self.spot = mark.map(|(mark, place)| {
            let spot = dom::append(&self.element, "div", "v v-drop v-spot");
            dom::set(&spot, "data-drag", mark);
            dom::set_style(&spot, &Css::default().place(place).0);
            spot
        });
    }

    /// Shows and announces the cursor. `cell_grid` is in the window.
    pub(crate) fn show_cursor(&self, parent: &HtmlElement, node: &Node, cell_grid: CellGrid, cell: Cell) {
        let Widget::Grid(grid) = &node.widget else {
            let at = cell_grid.rect(cell).center() - dom::rect(&self.element).min;
            return dom::set_style(&self.mark, &Css::default().length("left", at.x).length("top", at.y).0);
        };
        let place = cell_grid.rect(cell).translate(-cell_grid.origin.to_vec2());
        dom::set_style(&self.mark, &Css::default().place(place).0);

        // A screen reader speaks when the id changes.
        let index = (cell.row * cell_grid.columns + cell.column) as usize;
        let id = format!("{}-{index}", self.id);
        if let Some((element, _)) = self.listed.get(index) {
            element.set_id(&id);
        } else {
            let content = CellGrid::cell_content(&grid.looks[usize::from(grid.cells[index])]);
            self.mark.set_id(&id);
            dom::set(&self.mark, "aria-label", &CellGrid::cell_name(node.label.as_deref().unwrap_or_default(), cell));
            dom::set_or_remove(&self.mark, "aria-description", content);
        }
        dom::set(parent, "aria-activedescendant", &id);
    }
}
