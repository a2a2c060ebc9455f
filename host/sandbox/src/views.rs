//! The types of `wit/views.wit`, which documents them.

pub use crate::bindings::generated::parlor::game::views::*;

impl View {
    /// Every image that it names.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.nodes.iter().flat_map(|node| {
            let (own, shapes): (_, &[Shape]) = match &node.widget {
                Widget::Image(image) => (Some(image), &[]),
                Widget::Canvas(shapes) => (None, shapes),
                _ => (None, &[]),
            };
            let placed = shapes.iter().filter_map(|it| if let Shape::Image(it) = it { Some(&it.image) } else { None });
            own.into_iter().chain(placed).chain(node.grids().flat_map(|grid| &grid.looks).flat_map(|look| &look.image))
        })
    }
}

impl Node {
    /// A node as the SDK begins one: with no children, no words and a style that changes nothing.
    pub fn new(widget: Widget) -> Self {
        let style = Style {
            width: None,
            height: None,
            grow: 0.0,
            padding_x: 0.0,
            padding_y: 0.0,
            gap: 0.0,
            align: Align::Stretch,
            justify: Justify::Start,
            offset: Point { x: 0.0, y: 0.0 },
            fill: None,
            border: None,
            radius: 0.0,
            opacity: 1.0,
        };
        Self { widget, style, children: Vec::new(), label: None, tooltip: None, control: None }
    }

    /// The grid that it is, or those on its canvas.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        let (own, shapes): (_, &[Shape]) = match &self.widget {
            Widget::Grid(grid) => (Some(grid), &[]),
            Widget::Canvas(shapes) => (None, shapes),
            _ => (None, &[]),
        };
        let placed = shapes.iter().filter_map(|it| if let Shape::Grid(it) = it { Some(&it.grid) } else { None });
        own.into_iter().chain(placed)
    }
}
