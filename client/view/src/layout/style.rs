//! Turns a node's style into taffy's.

use egui::Vec2;
use parlor_client_core::views::{Scale, alignment, can_shrink, holds_scroll, is_column, padding};
use parlor_model::views::{Align, Justify, Node, Widget};
use taffy::prelude::{auto, length};
use taffy::{AlignContent, AlignItems, FlexDirection, FlexWrap, Overflow, Rect, Size, Style};

pub(super) fn of_nodes(nodes: &[Node], scale: Scale) -> Vec<Style> {
    let mut styles: Vec<_> = nodes.iter().map(|node| of_node(node, scale)).collect();
    for (index, (node, holds_scroll)) in nodes.iter().zip(holds_scroll(nodes)).enumerate() {
        if holds_scroll {
            styles[index].min_size.height = length(0.0_f32);
        }
        for child in node.children.iter().map(|&child| child as usize) {
            if !can_shrink(&nodes[child], node) {
                styles[child].flex_shrink = 0.0;
            }
        }
    }
    styles
}

fn of_node(node: &Node, scale: Scale) -> Style {
    let own = &node.style;
    let side = |units: Option<f32>| units.map_or(auto(), |units| length(scale.length(units)));
    let (Vec2 { x, y }, gap) = (padding(node, scale), length(scale.length(own.gap)));
    let (align, justify) = alignment(node);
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
