//! Finds the views that a client would not draw whole.

use std::sync::Arc;

use parlor_model::views::{Shape, View, Widget};
use parlor_view::{Assets, PaintCheck};

use crate::failure::{Failure, Kind};

/// Painting costs more than all other checks of a view, so of views that do not grow only one in this many is painted.
const SAMPLE: usize = 16;

pub(super) struct Painting {
    check: PaintCheck,
    views: usize,
    largest: usize,
}

impl Painting {
    pub(super) fn new(assets: Arc<Assets>) -> Self {
        Self { check: PaintCheck::new(assets), views: 0, largest: 0 }
    }

    pub(super) fn sample(&mut self, view: View, aspect: f32, millis: u64) -> Result<(), Failure> {
        let size = size(&view);
        self.views += 1;
        if size <= self.largest && !self.views.is_multiple_of(SAMPLE) {
            return Ok(());
        }
        self.largest = self.largest.max(size);
        let during = format!("painting a view at {millis} ms, with the aspect {aspect}");
        self.check.view(view, aspect).map_err(|fault| Failure::of(fault, Kind::View, during))
    }
}

/// A rough count of the things in a view.
fn size(view: &View) -> usize {
    let of_shape = |shape: &Shape| match shape {
        Shape::Path(path) => path.points.len(),
        Shape::Text(placed) => placed.text.content.len(),
        Shape::Grid(placed) => placed.grid.cells.len(),
        _ => 1,
    };
    let sizes = view.nodes.iter().map(|node| match &node.widget {
        Widget::Canvas(shapes) => shapes.iter().map(of_shape).sum(),
        Widget::Text(text) => text.content.len(),
        Widget::Grid(grid) => grid.cells.len(),
        _ => 1,
    });
    sizes.sum()
}
