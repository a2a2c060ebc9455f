//! Reading a view back, for tests.

use super::{Ellipse, Grid, Node, Rectangle, View, wit};

impl View {
    /// Every text that the view shows, in the order drawn.
    pub fn texts(&self) -> Vec<&str> {
        self.root.texts()
    }

    /// Whether some text of the view contains `part`.
    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// The first node with this id or label.
    pub fn find(&self, name: &str) -> Option<&Node> {
        let named = |node: &&Node| node.id() == Some(name) || node.own.label.as_deref() == Some(name);
        self.root.descendants().into_iter().find(named)
    }

    /// The [`key`](Node::key) of every node that has one, in the order drawn.
    pub fn keys(&self) -> Vec<&str> {
        self.root.descendants().into_iter().filter_map(Node::motion_key).collect()
    }

    /// Every node that takes input, enabled or not, in the order drawn.
    pub fn controls(&self) -> Vec<&Node> {
        self.root.descendants().into_iter().filter(|node| node.id().is_some()).collect()
    }

    /// Every grid of the view, in the order drawn.
    pub fn grids(&self) -> Vec<Grid> {
        self.root.grids()
    }
}

impl Node {
    /// The id of a node that takes input.
    pub fn id(&self) -> Option<&str> {
        self.own.control.as_ref().map(|control| control.id.as_str())
    }

    /// What assistive technology calls the node.
    pub fn accessible_label(&self) -> Option<&str> {
        self.own.label.as_deref()
    }

    /// Whether the node takes input now.
    pub fn is_enabled(&self) -> bool {
        self.own.control.as_ref().is_some_and(|control| control.enabled)
    }

    /// Every text that the node and its children show, in the order drawn.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::new();
        for node in self.descendants() {
            match &node.own.widget {
                wit::Widget::Text(text) => texts.push(text.content.as_str()),
                wit::Widget::Button | wit::Widget::Toggle(_) if node.children.is_empty() => {
                    texts.extend(node.accessible_label());
                }
                wit::Widget::Canvas(shapes) => texts.extend(shapes.iter().filter_map(|shape| match shape {
                    wit::Shape::Text(placed) => Some(placed.text.content.as_str()),
                    _ => None,
                })),
                _ => {}
            }
        }
        texts
    }

    /// Every grid of the node and its children, in the order drawn.
    pub fn grids(&self) -> Vec<Grid> {
        let mut grids = Vec::new();
        for node in self.descendants() {
            match &node.own.widget {
                wit::Widget::Grid(grid) => grids.push(Grid(grid.clone())),
                wit::Widget::Canvas(shapes) => grids.extend(shapes.iter().filter_map(|shape| match shape {
                    wit::Shape::Grid(placed) => Some(Grid(placed.grid.clone())),
                    _ => None,
                })),
                _ => {}
            }
        }
        grids
    }

    /// Every rectangle on the canvases of the node and its children, in the order drawn.
    pub fn rectangles(&self) -> Vec<Rectangle> {
        let rectangles = self.shapes().filter_map(|shape| match shape {
            wit::Shape::Rectangle(rectangle) => Some(Rectangle(*rectangle)),
            _ => None,
        });
        rectangles.collect()
    }

    /// Every ellipse on the canvases of the node and its children, in the order drawn.
    pub fn ellipses(&self) -> Vec<Ellipse> {
        let ellipses = self.shapes().filter_map(|shape| match shape {
            wit::Shape::Ellipse(ellipse) => Some(Ellipse(*ellipse)),
            _ => None,
        });
        ellipses.collect()
    }

    fn shapes(&self) -> impl Iterator<Item = &wit::Shape> {
        self.descendants().into_iter().flat_map(|node| match &node.own.widget {
            wit::Widget::Canvas(shapes) => shapes.as_slice(),
            _ => &[],
        })
    }

    /// This node and all below it.
    fn descendants(&self) -> Vec<&Node> {
        std::iter::once(self).chain(self.children.iter().flat_map(Node::descendants)).collect()
    }
}

impl Rectangle {
    /// The x and y of its centre.
    pub fn center(&self) -> (f32, f32) {
        center(self.0.area)
    }
}

impl Ellipse {
    /// The x and y of its centre.
    pub fn center(&self) -> (f32, f32) {
        center(self.0.area)
    }
}

fn center(area: wit::Area) -> (f32, f32) {
    (area.x + area.width / 2.0, area.y + area.height / 2.0)
}
