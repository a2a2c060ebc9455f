//! Turns a node's style into taffy's.

use egui::{Vec2, vec2};
use parlor_model::views::{Align, Justify, Node, Widget};
use taffy::prelude::{auto, length};
use taffy::{AlignContent, AlignItems, FlexDirection, FlexWrap, Overflow, Rect, Size, Style};

use crate::scale::Scale;

const BUTTON_PADDING: Vec2 = vec2(16.0, 9.0);

/// The room inside a node's edges, in points.
pub(crate) fn padding(node: &Node, scale: Scale) -> Vec2 {
    let style = &node.style;
    let mut units = vec2(style.padding_x, style.padding_y);
    if matches!(node.widget, Widget::Button) && units == Vec2::ZERO {
        let unless_fixed = |side: Option<f32>, padding| if side.is_some() { 0.0 } else { padding };
        units = vec2(unless_fixed(style.width, BUTTON_PADDING.x), unless_fixed(style.height, BUTTON_PADDING.y));
    }
    vec2(scale.length(units.x), scale.length(units.y))
}

pub(super) fn of_nodes(nodes: &[Node], scale: Scale) -> Vec<Style> {
    let mut styles: Vec<_> = nodes.iter().map(|node| of_node(node, scale)).collect();
    let mut holds_scroll = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        let is_scroll = matches!(node.widget, Widget::Scroll);
        holds_scroll[index] = is_scroll || node.children.iter().any(|&child| holds_scroll[child as usize]);
        if holds_scroll[index] {
            // In CSS, the containers around a scrolling area would grow to its content, and it would never scroll.
            styles[index].min_size.height = length(0.0_f32);
        }
        for child in node.children.iter().map(|&child| child as usize) {
            let along = if is_column(node) { nodes[child].style.height } else { nodes[child].style.width };
            if is_scroll || along.is_some() {
                styles[child].flex_shrink = 0.0;
            }
        }
    }
    styles
}

fn is_column(node: &Node) -> bool {
    matches!(node.widget, Widget::Column | Widget::Scroll)
}

fn of_node(node: &Node, scale: Scale) -> Style {
    let own = &node.style;
    let side = |units: Option<f32>| units.map_or(auto(), |units| length(scale.length(units)));
    let (Vec2 { x, y }, gap) = (padding(node, scale), length(scale.length(own.gap)));
    let is_plain_button =
        matches!((&node.widget, own.align, own.justify), (Widget::Button, Align::Stretch, Justify::Start));
    let (align, justify) = if is_plain_button { (Align::Center, Justify::Center) } else { (own.align, own.justify) };
    let (align_items, align_content) = match align {
        Align::Start => (AlignItems::START, AlignContent::START),
        Align::Center => (AlignItems::CENTER, AlignContent::CENTER),
        Align::End => (AlignItems::END, AlignContent::END),
        Align::Stretch => (AlignItems::STRETCH, AlignContent::START),
    };
    let is_scroll = matches!(node.widget, Widget::Scroll);
    let mut style = Style {
        size: Size { width: side(own.width), height: side(own.height) },
        padding: Rect { left: length(x), right: length(x), top: length(y), bottom: length(y) },
        gap: Size { width: gap, height: gap },
        flex_grow: own.grow.max(0.0),
        flex_direction: if is_column(node) { FlexDirection::Column } else { FlexDirection::Row },
        flex_wrap: if matches!(node.widget, Widget::Wrap) { FlexWrap::Wrap } else { FlexWrap::NoWrap },
        align_items,
        align_content,
        justify_content: match justify {
            Justify::Start => AlignContent::START,
            // What overflowed upwards could not be scrolled to.
            Justify::Center if is_scroll => AlignContent::SAFE_CENTER,
            Justify::End if is_scroll => AlignContent::SAFE_END,
            Justify::Center => AlignContent::CENTER,
            Justify::End => AlignContent::END,
            Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        },
        ..Style::default()
    };
    if is_scroll {
        style.overflow.y = Overflow::Scroll;
    }
    style
}
