//! Views that pass the sandbox's limits, and would still cost a client too much if it did all that they ask.

use parlor_sdk::MatchTime;
use parlor_sdk::view::*;

use crate::alike::Case;

pub(crate) const CASES: [Case; 6] = [
    ("Too many layers on a canvas", canvas_layers),
    ("Too many layers of boxes", box_layers),
    ("Too large a canvas", large_canvas),
    ("Too many canvases", many_canvases),
    ("Too many cells", many_cells),
    ("Too deep", deep),
];

const HAZE: Color = Color::rgba(0x3E63DD10);

fn canvas_layers(_: MatchTime) -> Node {
    let mut canvas = Canvas::new(400.0, 300.0);
    (0..19_000).for_each(|_| canvas.rectangle(Rectangle::new(0.0, 0.0, 400.0, 300.0).fill(HAZE).blur(100.0)));
    row([canvas.node()])
}

fn box_layers(_: MatchTime) -> Node {
    overlay((0..4000).map(|_| row([]).fill(HAZE)))
}

fn filled(side: f32) -> Node {
    let mut canvas = Canvas::new(side, side);
    canvas.rectangle(Rectangle::new(0.0, 0.0, side, side).fill(Color::GOOD));
    canvas.node()
}

fn large_canvas(_: MatchTime) -> Node {
    overlay([filled(900_000.0)]).centered()
}

fn many_canvases(_: MatchTime) -> Node {
    column([scroll((0..150).map(|_| filled(3000.0)))])
}

fn many_cells(_: MatchTime) -> Node {
    let grid =
        |number| Grid::new(1, 1024, 1.0, Look::filled(Color::GOOD)).node().clickable(format!("{number}"), "Strip");
    row((0..60).map(grid))
}

/// Flexbox can take exponential time on this.
fn deep(_: MatchTime) -> Node {
    (0..29).fold(text("At the bottom of it all").node(), |inner, level| {
        let children = [inner, text("a b").size(4.0).node()];
        [row, column, wrap, overlay][level % 4](children).grow(1.0)
    })
}
