//! Where a view's layout adds to flexbox.

use emath::{Vec2, vec2};
use parlor_model::views::{Align, Justify, Node, Widget};

use super::Scale;

/// In the view's units.
const BUTTON_PADDING: Vec2 = vec2(16.0, 9.0);

/// The room inside a node's edges, in points.
pub fn padding(node: &Node, scale: Scale) -> Vec2 {
    let style = &node.style;
    let mut units = vec2(style.padding_x, style.padding_y);
    if matches!(node.widget, Widget::Button) && units == Vec2::ZERO {
        let unless_fixed = |side: Option<f32>, padding| if side.is_some() { 0.0 } else { padding };
        units = vec2(unless_fixed(style.width, BUTTON_PADDING.x), unless_fixed(style.height, BUTTON_PADDING.y));
    }
    vec2(scale.length(units.x), scale.length(units.y))
}

pub fn is_column(node: &Node) -> bool {
    matches!(node.widget, Widget::Column | Widget::Scroll)
}

/// Where a node puts its children. A button that does not say centres them.
pub fn alignment(node: &Node) -> (Align, Justify) {
    match (&node.widget, node.style.align, node.style.justify) {
        (Widget::Button, Align::Stretch, Justify::Start) => (Align::Center, Justify::Center),
        (_, align, justify) => (align, justify),
    }
}

/// A size that is given along the parent's axis stands, and so does all that scrolls.
pub fn can_shrink(node: &Node, parent: &Node) -> bool {
    let along = if is_column(parent) { node.style.height } else { node.style.width };
    along.is_none() && !matches!(parent.widget, Widget::Scroll)
}

/// By node, whether it is or holds a scrolling area. Such a node has no least height: in CSS it would grow to its
/// content, and nothing would ever scroll.
pub fn holds_scroll(nodes: &[Node]) -> Vec<bool> {
    let mut holds = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let is_scroll = matches!(node.widget, Widget::Scroll);
        holds[index] = is_scroll || node.children.iter().any(|&child| holds[child as usize]);
    }
    holds
}
