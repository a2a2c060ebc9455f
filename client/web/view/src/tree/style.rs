//! Turns a node's style into CSS that lays it out as the desktop's taffy does.

use emath::Vec2;
use parlor_client_core::views::{
    Reach, Reaches, Target, alignment, can_shrink, children_on, holds_scroll, is_column, padding, widgets,
};
use parlor_model::views::{Align, Justify, Node, Side, Stroke, Widget};

use crate::look::{Css, Look, hex};

/// All that a node's elements depend on beyond the node itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Setting {
    pub is_root: bool,
    can_shrink: bool,
    holds_scroll: bool,
    /// Whether a control is among its children, or theirs.
    pub holds_control: bool,
    /// How its parent places it, if that is an overlay.
    overlay: Option<(Align, Justify)>,
    /// Whether its parent can make it taller than its content.
    pub is_stretched: bool,
    /// Whether it is text that only repeats the nearest label, and so is not announced again.
    pub repeats_label: bool,
    /// Whether it takes no input, and whether it is not read aloud either.
    pub is_inert: bool,
    pub is_hidden: bool,
    /// Whether its parent has the other side up.
    is_turned_away: bool,
    /// Its own angle and those of the nodes around it.
    pub angle: f32,
}

impl Setting {
    pub(super) fn of_nodes(nodes: &[Node], reaches: &Reaches) -> Vec<Self> {
        let holds_scroll = holds_scroll(nodes);
        let mut settings = vec![Self { is_root: true, is_stretched: true, ..Self::default() }; nodes.len()];
        let mut labels = vec![None; nodes.len()];
        for (index, parent) in nodes.iter().enumerate() {
            let label = parent.label.as_ref().or(labels[index]);
            let setting = &mut settings[index];
            setting.is_inert = reaches.nodes[index] != Reach::Live;
            setting.is_hidden = reaches.nodes[index] == Reach::Hidden;
            setting.angle += parent.note().angle;
            let (angle, side) = (setting.angle, parent.note().side);
            let back = children_on(parent, Some(Side::Back));
            for child in parent.children.iter().map(|&child| child as usize) {
                let node = &nodes[child];
                labels[child] = label;
                settings[child] = Self {
                    can_shrink: can_shrink(node, parent),
                    holds_scroll: holds_scroll[child],
                    overlay: matches!(parent.widget, Widget::Overlay).then(|| alignment(parent)),
                    is_stretched: if is_column(parent) {
                        node.style.grow > 0.0
                    } else {
                        alignment(parent).0 == Align::Stretch
                    },
                    repeats_label: matches!(&node.widget, Widget::Text(text) if Some(&text.content) == label),
                    is_turned_away: side.is_some_and(|side| (side == Side::Back) != (back == [child as u32])),
                    angle,
                    ..Self::default()
                };
            }
        }
        for (index, node) in nodes.iter().enumerate().rev() {
            let has_one =
                |&child: &u32| nodes[child as usize].control.is_some() || settings[child as usize].holds_control;
            settings[index].holds_control = node.children.iter().any(has_one);
        }
        settings
    }

    /// A control that is out of reach counts as disabled, though it does not look so.
    pub(super) fn target(self, node: &Node) -> Option<Target> {
        let mut target = Target::of(node)?;
        target.control.enabled &= !self.is_inert;
        Some(target)
    }
}

/// The node's size, and its place in its parent.
pub(super) fn place(css: &mut Css, node: &Node, setting: Setting, Look { scale, .. }: Look) {
    let style = &node.style;
    let padding = padding(node, scale);
    if padding != Vec2::ZERO {
        css.lengths("padding", padding.y, padding.x);
    }
    let offset = scale.snap(scale.vector(style.offset));
    if offset != Vec2::ZERO {
        css.lengths("translate", offset.x, offset.y);
    }
    if node.note().angle != 0.0 {
        css.set("rotate", &format!("{}rad", node.note().angle));
    }
    if setting.is_turned_away {
        css.set("visibility", "hidden");
    }
    if setting.is_inert {
        css.set("pointer-events", "none");
    }
    if setting.is_root {
        css.set("width", "100%").set("height", "100%");
        return;
    }
    for (side, most, units) in [("width", "max-width", style.width), ("height", "max-height", style.height)] {
        if let Some(units) = units {
            css.length(side, scale.length(units));
        } else if setting.overlay.is_some() {
            css.set(most, "100%");
        }
    }
    if let Some((align, justify)) = setting.overlay {
        let across = match justify {
            _ if align == Align::Stretch && style.width.is_none() => "stretch",
            Justify::Start | Justify::SpaceBetween => "start",
            Justify::Center => "center",
            Justify::End => "end",
        };
        css.set("justify-self", across);
    }
    if style.grow > 0.0 {
        css.number("flex-grow", style.grow);
    }
    if !setting.can_shrink {
        css.set("flex-shrink", "0");
    }
    if setting.holds_scroll {
        css.set("min-height", "0");
    }
}

/// How a container places its children.
pub(super) fn arrange(css: &mut Css, node: &Node, look: Look) {
    let (align, justify) = alignment(node);
    let across = match align {
        Align::Start => Some("start"),
        Align::Center => Some("center"),
        Align::End => Some("end"),
        Align::Stretch => None,
    };
    if let Some(across) = across {
        css.set("align-items", across).set("align-content", across);
    }
    if matches!(node.widget, Widget::Overlay) {
        return;
    }
    // What overflowed upwards could not be scrolled to.
    let is_scroll = matches!(node.widget, Widget::Scroll);
    let along = match justify {
        Justify::Start => None,
        Justify::Center => Some(if is_scroll { "safe center" } else { "center" }),
        Justify::End => Some(if is_scroll { "safe flex-end" } else { "flex-end" }),
        Justify::SpaceBetween => Some("space-between"),
    };
    if let Some(along) = along {
        css.set("justify-content", along);
    }
    if node.style.gap > 0.0 {
        css.length("gap", look.scale.length(node.style.gap));
    }
}

/// The node's fill, corners and edge. Returns whether it has an edge, which `view.css` draws over its children.
pub(super) fn decorate(css: &mut Css, node: &Node, look: Look) -> bool {
    let Look { scale, colors } = look;
    if let Some(fill) = widgets::fill(node) {
        css.set("background-color", &look.color(fill));
    }
    let radius = scale.radius(widgets::radius(node));
    if radius > 0 {
        css.length("border-radius", radius.into());
    }
    let opacity = widgets::opacity(node);
    if opacity < 1.0 {
        css.number("opacity", opacity);
    }

    let is_selected = node.control.as_ref().is_some_and(|control| control.selected);
    let selection = is_selected.then_some((widgets::SELECTED_RING, colors.accent));
    let border = node.style.border.map(|Stroke { width, color }| (width, colors.resolve(color)));
    let border = border.or(matches!(node.widget, Widget::TextInput(_)).then_some((1.0, colors.outline)));
    let Some((width, color)) = selection.or(border) else { return false };
    if matches!(node.widget, Widget::Scroll) {
        // Only an outline lies over what scrolls, and stays in its place.
        css.length("--edge-width", scale.thickness(width)).set("--edge", &hex(color));
    } else {
        let ring = |(width, color)| format!("inset 0 0 0 {}px {}", scale.thickness(width), hex(color));
        css.set("--edge", &selection.into_iter().chain(border).map(ring).collect::<Vec<_>>().join(","));
    }
    true
}
