//! Free drawing with shapes.

use super::{Color, Grid, Node, Text, wit};

/// Shapes from back to front, placed from the canvas's top left corner and clipped to its size.
///
/// ```
/// # use parlor_sdk::view::{Canvas, Color, Ellipse, Rectangle, text};
/// let mut field = Canvas::new(400.0, 300.0);
/// field.rectangle(Rectangle::new(0.0, 0.0, 400.0, 300.0).fill(Color::rgb(0x1E6B3A)));
/// field.ellipse(Ellipse::circle(200.0, 150.0, 8.0).fill(Color::WHITE));
/// field.text(200.0, 20.0, text("0 : 0").center());
/// let node = field.node().pointer("field", "The field");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Canvas {
    width: f32,
    height: f32,
    shapes: Vec<wit::Shape>,
}

impl Canvas {
    /// An empty canvas.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    /// Draws a rectangle.
    pub fn rectangle(&mut self, rectangle: Rectangle) {
        self.shapes.push(wit::Shape::Rectangle(rectangle.0));
    }

    /// Draws an ellipse.
    pub fn ellipse(&mut self, ellipse: Ellipse) {
        self.shapes.push(wit::Shape::Ellipse(ellipse.0));
    }

    /// Draws a line or a polygon.
    pub fn path(&mut self, path: Path) {
        self.shapes.push(wit::Shape::Path(path.0));
    }

    /// Draws an image.
    pub fn sprite(&mut self, sprite: Sprite) {
        self.shapes.push(wit::Shape::Image(sprite.0));
    }

    /// Draws text, centred on `y`. It starts at `x`, unless it is centred or aligned on the right.
    pub fn text(&mut self, x: f32, y: f32, text: Text) {
        self.rotated_text(x, y, 0.0, text);
    }

    /// Like [`text`](Self::text), turned clockwise about its position by `angle` radians.
    pub fn rotated_text(&mut self, x: f32, y: f32, angle: f32, text: Text) {
        self.shapes.push(wit::Shape::Text(wit::PlacedText { at: wit::Point { x, y }, text: text.0, angle }));
    }

    /// Draws a grid with its top left corner at the given place.
    pub fn grid(&mut self, x: f32, y: f32, grid: Grid) {
        self.shapes.push(wit::Shape::Grid(wit::PlacedGrid { at: wit::Point { x, y }, grid: grid.0 }));
    }

    /// The canvas as a node.
    pub fn node(self) -> Node {
        Node::new(wit::Widget::Canvas(self.shapes)).size(self.width, self.height)
    }
}

impl From<Canvas> for Node {
    fn from(canvas: Canvas) -> Self {
        canvas.node()
    }
}

/// A rectangle for a [`Canvas`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Rectangle(pub(super) wit::Rectangle);

impl Rectangle {
    /// One with its top left corner at the given place, and nothing to show yet.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        let area = wit::Area { x, y, width, height };
        Self(wit::Rectangle { area, radius: 0.0, fill: None, fade_to: None, blur: 0.0, stroke: None })
    }

    /// The colour inside.
    pub fn fill(self, color: Color) -> Self {
        Self(wit::Rectangle { fill: Some(color.0), ..self.0 })
    }

    /// Fills with a blend from the top to the bottom.
    pub fn gradient(self, top: Color, bottom: Color) -> Self {
        Self(wit::Rectangle { fill: Some(top.0), fade_to: Some(bottom.0), ..self.0 })
    }

    /// A line inside the edge.
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self(wit::Rectangle { stroke: color.stroke(width), ..self.0 })
    }

    /// Rounds the corners.
    pub fn radius(self, radius: f32) -> Self {
        Self(wit::Rectangle { radius, ..self.0 })
    }

    /// Softens the fill's edge over this width, for glows and shadows.
    pub fn blur(self, blur: f32) -> Self {
        Self(wit::Rectangle { blur, ..self.0 })
    }
}

/// An ellipse for a [`Canvas`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Ellipse(pub(super) wit::Ellipse);

impl Ellipse {
    /// One around the given centre, with nothing to show yet.
    pub fn new(x: f32, y: f32, radius_x: f32, radius_y: f32) -> Self {
        let area = wit::Area { x: x - radius_x, y: y - radius_y, width: 2.0 * radius_x, height: 2.0 * radius_y };
        Self(wit::Ellipse { area, fill: None, stroke: None })
    }

    /// A round one.
    pub fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self::new(x, y, radius, radius)
    }

    /// The colour inside.
    pub fn fill(self, color: Color) -> Self {
        Self(wit::Ellipse { fill: Some(color.0), ..self.0 })
    }

    /// A line along the edge.
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self(wit::Ellipse { stroke: color.stroke(width), ..self.0 })
    }
}

/// Straight lines from point to point, for a [`Canvas`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Path(wit::Path);

impl Path {
    /// An open line.
    pub fn line(points: impl IntoIterator<Item = (f32, f32)>, width: f32, color: Color) -> Self {
        Self(wit::Path { closed: false, ..Self::polygon(points).stroke(width, color).0 })
    }

    /// A closed figure, with nothing to show yet.
    pub fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let points = points.into_iter().map(|(x, y)| wit::Point { x, y }).collect();
        Self(wit::Path { points, closed: true, fill: None, stroke: None })
    }

    /// The colour inside a polygon of any shape.
    pub fn fill(self, color: Color) -> Self {
        Self(wit::Path { fill: Some(color.0), ..self.0 })
    }

    /// A line along the edge.
    pub fn stroke(self, width: f32, color: Color) -> Self {
        Self(wit::Path { stroke: color.stroke(width), ..self.0 })
    }
}

/// An image asset for a [`Canvas`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sprite(wit::PlacedImage);

impl Sprite {
    /// One with its top left corner at the given place.
    pub fn new(asset: impl Into<String>, x: f32, y: f32, width: f32, height: f32) -> Self {
        let image = wit::Image { asset: asset.into(), tint: None };
        Self(wit::PlacedImage { area: wit::Area { x, y, width, height }, image, angle: 0.0 })
    }

    /// Multiplies the image's colours.
    pub fn tint(mut self, color: Color) -> Self {
        self.0.image.tint = Some(color.0);
        self
    }

    /// Turns it clockwise about its centre, in radians.
    pub fn rotate(mut self, angle: f32) -> Self {
        self.0.angle = angle;
        self
    }
}
