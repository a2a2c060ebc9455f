//! Parts a grid from what one of its cells holds, while that is dragged.

use parlor_client_core::views::Load;
use parlor_model::views::{CellLook, Grid, Node, Widget};

/// The grid without the cell's image and text, and those as a grid of one cell. None if the load is not of this node.
pub(crate) fn part_cell(node: &Node, load: &Load) -> Option<[Node; 2]> {
    let Widget::Grid(grid) = &node.widget else { return None };
    let cell = load.cell.filter(|_| node.control.as_ref().is_some_and(|control| control.id == load.control))?;
    let place = (cell.row * grid.columns + cell.column) as usize;
    let look = &grid.looks[usize::from(*grid.cells.get(place)?)];
    let mut left = grid.clone();
    // A grid that has all the looks that it can keeps the cell as it is.
    if let Ok(bare) = u8::try_from(grid.looks.len()) {
        left.cells[place] = bare;
        left.looks.push(CellLook { image: None, text: None, ..*look });
    }
    let looks = vec![CellLook { fill: None, border: None, ..look.clone() }];
    Some([left, Grid { columns: 1, looks, cells: vec![0], ..*grid }].map(|grid| Node::new(Widget::Grid(grid))))
}
