//! Finds what a view shows beyond its own edges.

use egui::emath::Rot2;
use egui::{Pos2, Rect};
use parlor_client_core::views::children_on;
use parlor_model::printable;
use parlor_model::views::{Node, View, Widget};

/// The share of the view's shorter side that is let pass, since lines of text have room around their letters.
const TOLERANCE: f32 = 0.01;

/// Says which node is farthest out. `boxes` are those of the view's layout, each from its parent's corner.
pub(super) fn describe(view: &View, boxes: &[Rect]) -> Option<String> {
    let frame = Rect::from_min_size(Pos2::ZERO, boxes.first()?.size());
    let mut worst = (TOLERANCE * frame.size().min_elem(), None);
    let mut ahead = vec![(0, Pos2::ZERO, Rot2::IDENTITY)];
    while let Some((index, corner, turn)) = ahead.pop() {
        let (node, rect) = (&view.nodes[index], boxes[index]);
        if node.style.opacity <= 0.0 {
            continue;
        }
        let center = corner + turn * rect.center().to_vec2();
        let turn = turn * Rot2::from_angle(node.note().angle);
        let bounds = Rect::from_center_size(Pos2::ZERO, rect.size()).rotate_bb(turn).translate(center.to_vec2());
        let (before, after) = (frame.min - bounds.min, bounds.max - frame.max);
        for (beyond, edge) in [(before.x, "left"), (before.y, "top"), (after.x, "right"), (after.y, "bottom")] {
            if beyond > worst.0 && is_painted(node) {
                worst = (beyond, Some((index, edge)));
            }
        }
        if node.widget != Widget::Scroll {
            let corner = center - turn * (rect.size() / 2.0);
            ahead.extend(children_on(node, node.note().side).iter().map(|&child| (child as usize, corner, turn)));
        }
    }
    let (beyond, (index, edge)) = (worst.0 * view.width / frame.width(), worst.1?);
    let View { width, height, .. } = view;
    Some(format!("{} runs {beyond:.0} units past the {edge} edge of a view of {width} by {height}", name(view, index)))
}

fn is_painted(node: &Node) -> bool {
    let has_content = match &node.widget {
        Widget::Row | Widget::Column | Widget::Wrap | Widget::Overlay => false,
        Widget::Scroll => !node.children.is_empty(),
        Widget::Text(text) => !text.content.trim().is_empty(),
        Widget::Canvas(shapes) => !shapes.is_empty(),
        _ => true,
    };
    has_content || node.style.fill.is_some() || node.style.border.is_some()
}

/// By its own words, or else by the first within it.
fn name(view: &View, index: usize) -> String {
    let mut ahead = vec![index];
    while let Some(at) = ahead.pop() {
        let node = &view.nodes[at];
        let words = match &node.widget {
            Widget::Text(text) => Some(&text.content),
            Widget::Image(image) => node.label.as_ref().or(Some(&image.asset)),
            _ => node.label.as_ref(),
        };
        if let Some(words) = words {
            let around = if at == index { "" } else { "the node around " };
            return format!("{around}\"{}\"", printable(&format!("{words:.60}")));
        }
        ahead.extend(node.children.iter().rev().map(|&child| child as usize));
    }
    format!("node {index}")
}
