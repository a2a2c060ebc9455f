//! The picture of a die. [`Turn::roll`](crate::turns::Turn::roll) rolls one.

use crate::view::{Canvas, Color, Ellipse, Node, Rectangle, text};

/// The places of each face's pips among three rows of three.
const PIPS: [&[u8]; 6] = [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
const INK: Color = Color::rgb(0x1C1B22);

/// A die of this size that shows `value`: pips from 1 to 6, and otherwise the number.
///
/// ```
/// let die = parlor_sdk::dice::face(5, 48.0);
/// assert_eq!((die.ellipses().len(), die.accessible_label()), (5, Some("A die that shows 5")));
/// ```
pub fn face(value: u8, size: f32) -> Node {
    let mut die = Canvas::new(size, size);
    let body = Rectangle::new(0.0, 0.0, size, size).radius(size * 0.18);
    die.rectangle(body.gradient(Color::WHITE, Color::rgb(0xE4E1DA)).stroke(size * 0.025, Color::rgb(0x9A968C)));
    let place = |step: u8| size * (0.27 + 0.23 * f32::from(step));
    match usize::from(value).checked_sub(1).and_then(|face| PIPS.get(face)) {
        Some(pips) => pips.iter().for_each(|pip| {
            die.ellipse(Ellipse::circle(place(pip % 3), place(pip / 3), size * 0.09).fill(INK));
        }),
        None => die.text(size / 2.0, size / 2.0, text(value.to_string()).size(size / 2.0).bold().center().color(INK)),
    }
    die.node().label(format!("A die that shows {value}"))
}
