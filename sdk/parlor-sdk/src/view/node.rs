//! A view's nodes and their layout.

use std::ops::RangeInclusive;

use super::{Color, staging, wit};
use crate::MatchTime;

/// One element of a view, with its children.
///
/// ```
/// # use parlor_sdk::view::{Color, column, row, slider, text};
/// let card = column([text("7").node()]).size(60.0, 90.0).centered().fill(Color::RAISED).radius(8.0);
/// let pile = column([]).size(60.0, 90.0).border(2.0, Color::MUTED);
/// let table = row([
///     card.draggable("seven", "Seven"),
///     pile.drop_target("pile", "The pile"),
///     slider("bet", "Your bet", 5.0, 0.0..=20.0, 1.0).grow(1.0).enabled(false),
/// ]);
/// assert_eq!(table.gap(12.0).texts(), ["7"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Node {
    pub(super) own: wit::Node,
    pub(super) note: Option<Box<staging::Note>>,
    pub(super) children: Vec<Node>,
}

/// Where children go across a container's main axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the top of a row, or the left of a column.
    Start,
    /// In the middle.
    Center,
    /// At the bottom of a row, or the right of a column.
    End,
    /// Across the whole of it, unless they have a size of their own. This is the default.
    Stretch,
}

/// Where children go along a container's main axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Justify {
    /// At the beginning. This is the default.
    Start,
    /// In the middle.
    Center,
    /// At the end.
    End,
    /// Spread from one end to the other.
    SpaceBetween,
}

/// Children from left to right.
pub fn row(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(wit::Widget::Row).children(children)
}

/// Children from top to bottom.
pub fn column(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(wit::Widget::Column).children(children)
}

/// A row that continues on further lines.
pub fn wrap(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(wit::Widget::Wrap).children(children)
}

/// Children on top of each other, the last in front. [`Node::align`] places them vertically and [`Node::justify`]
/// horizontally; with [`Align::Stretch`], those without a size of their own fill the overlay.
pub fn overlay(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(wit::Widget::Overlay).children(children)
}

/// A column that scrolls when its children are too tall.
pub fn scroll(children: impl IntoIterator<Item = Node>) -> Node {
    Node::new(wit::Widget::Scroll).children(children)
}

/// A [`modal`](Node::modal) panel in the middle of a veil. Put it last in an [`overlay`], over what it should cover.
pub fn dialog(children: impl IntoIterator<Item = Node>) -> Node {
    let panel = column(children).gap(12.0).padding(16.0).align(Align::Center).fill(Color::SURFACE).radius(12.0);
    column([panel]).centered().fill(Color::BLACK.alpha(0.5)).modal()
}

/// Nothing, which takes up the spare room of its row or column.
pub fn space() -> Node {
    row([]).grow(1.0)
}

/// A button, which gives [`Input::Clicked`](super::Input::Clicked). It shows its label unless it has children.
pub fn button(id: impl Into<String>, label: impl Into<String>) -> Node {
    Node::new(wit::Widget::Button).clickable(id, label)
}

/// A switch with its label, which gives [`Input::Toggled`](super::Input::Toggled).
pub fn toggle(id: impl Into<String>, label: impl Into<String>, on: bool) -> Node {
    Node::new(wit::Widget::Toggle(on)).control(id, label, wit::Gestures::empty())
}

/// A slider, which gives [`Input::Slid`](super::Input::Slid). A step of 0 is none.
pub fn slider(
    id: impl Into<String>,
    label: impl Into<String>,
    value: f64,
    range: RangeInclusive<f64>,
    step: f64,
) -> Node {
    let (min, max) = range.into_inner();
    Node::new(wit::Widget::Slider(wit::Slider { value, min, max, step })).control(id, label, wit::Gestures::empty())
}

/// A line to type in, with the label as its placeholder. It gives [`Input::Edited`](super::Input::Edited) and
/// [`Input::Submitted`](super::Input::Submitted). What is typed stays until a view has a different `value` than the
/// view before.
pub fn text_input(id: impl Into<String>, label: impl Into<String>, value: impl Into<String>, max_chars: u32) -> Node {
    let label = label.into();
    let input = wit::TextInput { value: value.into(), placeholder: label.clone(), max_chars };
    Node::new(wit::Widget::TextInput(input)).control(id, label, wit::Gestures::empty())
}

/// An image asset, scaled to the given size.
pub fn image(asset: impl Into<String>, width: f32, height: f32) -> Node {
    Node::new(wit::Widget::Image(wit::Image { asset: asset.into(), tint: None })).size(width, height)
}

/// A bar that is filled to `fraction`, from 0 to 1.
pub fn meter(fraction: f32, color: Color) -> Node {
    Node::new(wit::Widget::Meter(wit::Meter { fraction, color: color.0 }))
}

/// The time left as a number and a bar. The client animates it, so the screen need not redraw.
pub fn countdown(from: MatchTime, until: MatchTime, color: Color) -> Node {
    Node::new(wit::Widget::Countdown(wit::Countdown { from: from.0, until: until.0, color: color.0 }))
}

impl Node {
    pub(super) fn new(widget: wit::Widget) -> Self {
        let style = wit::Style {
            width: None,
            height: None,
            grow: 0.0,
            padding_x: 0.0,
            padding_y: 0.0,
            gap: 0.0,
            align: wit::Align::Stretch,
            justify: wit::Justify::Start,
            offset: wit::Point { x: 0.0, y: 0.0 },
            fill: None,
            border: None,
            radius: 0.0,
            opacity: 1.0,
        };
        let own = wit::Node { widget, style, children: Vec::new(), label: None, tooltip: None, control: None };
        Self { own, note: None, children: Vec::new() }
    }

    fn styled(mut self, change: impl FnOnce(&mut wit::Style)) -> Self {
        change(&mut self.own.style);
        self
    }

    /// Adds a child to a container or a button.
    pub fn child(self, child: impl Into<Node>) -> Self {
        self.children([child.into()])
    }

    /// Adds children to a container or a button. An `Option` adds one or none.
    pub fn children(mut self, children: impl IntoIterator<Item = Node>) -> Self {
        self.children.extend(children);
        self
    }

    /// A fixed width.
    pub fn width(self, width: f32) -> Self {
        self.styled(|style| style.width = Some(width))
    }

    /// A fixed height.
    pub fn height(self, height: f32) -> Self {
        self.styled(|style| style.height = Some(height))
    }

    /// A fixed width and height.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// The node's share of its parent's spare room.
    pub fn grow(self, share: f32) -> Self {
        self.styled(|style| style.grow = share)
    }

    /// Room inside every edge.
    pub fn padding(self, padding: f32) -> Self {
        self.padding_xy(padding, padding)
    }

    /// Room inside the left and right edges, and inside the top and bottom ones.
    pub fn padding_xy(self, x: f32, y: f32) -> Self {
        self.styled(|style| (style.padding_x, style.padding_y) = (x, y))
    }

    /// Room between children.
    pub fn gap(self, gap: f32) -> Self {
        self.styled(|style| style.gap = gap)
    }

    /// Places the children across the main axis.
    pub fn align(self, align: Align) -> Self {
        self.styled(|style| {
            style.align = match align {
                Align::Start => wit::Align::Start,
                Align::Center => wit::Align::Center,
                Align::End => wit::Align::End,
                Align::Stretch => wit::Align::Stretch,
            }
        })
    }

    /// Places the children along the main axis.
    pub fn justify(self, justify: Justify) -> Self {
        self.styled(|style| {
            style.justify = match justify {
                Justify::Start => wit::Justify::Start,
                Justify::Center => wit::Justify::Center,
                Justify::End => wit::Justify::End,
                Justify::SpaceBetween => wit::Justify::SpaceBetween,
            }
        })
    }

    /// Puts the children in the middle, both ways.
    pub fn centered(self) -> Self {
        self.align(Align::Center).justify(Justify::Center)
    }

    /// Moves the node and its children after layout, so that nothing else moves.
    pub fn offset(self, x: f32, y: f32) -> Self {
        self.styled(|style| style.offset = wit::Point { x, y })
    }

    pub(crate) fn rounded_by_default(self, radius: f32) -> Self {
        if self.own.style.radius == 0.0 && self.own.style.fill.is_none() { self.radius(radius) } else { self }
    }

    /// Adds to the offset that it has.
    pub(crate) fn moved_by(self, x: f32) -> Self {
        self.styled(|style| style.offset.x += x)
    }

    /// Multiplies the colours of an [`image`].
    pub fn tint(mut self, color: Color) -> Self {
        if let wit::Widget::Image(image) = &mut self.own.widget {
            image.tint = Some(color.0);
        }
        self
    }

    /// The colour behind the node.
    pub fn fill(self, color: Color) -> Self {
        self.styled(|style| style.fill = Some(color.0))
    }

    /// A line inside the node's edge.
    pub fn border(self, width: f32, color: Color) -> Self {
        self.styled(|style| style.border = color.stroke(width))
    }

    /// Rounds the corners.
    pub fn radius(self, radius: f32) -> Self {
        self.styled(|style| style.radius = radius)
    }

    /// From 0 to 1, for the node and its children.
    pub fn opacity(self, opacity: f32) -> Self {
        self.styled(|style| style.opacity = opacity)
    }

    /// What assistive technology calls the node.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.own.label = Some(label.into());
        self
    }

    /// Text that shows while the pointer rests on the node.
    pub fn tooltip(mut self, tooltip: impl Into<String>) -> Self {
        self.own.tooltip = Some(tooltip.into());
        self
    }

    /// Makes the node give [`Input::Clicked`](super::Input::Clicked), or a grid
    /// [`Input::CellClicked`](super::Input::CellClicked). An id is unique in its view, and a node has one.
    pub fn clickable(self, id: impl Into<String>, label: impl Into<String>) -> Self {
        self.control(id, label, wit::Gestures::CLICK)
    }

    /// Lets the player drag the node onto a [`drop_target`](Self::drop_target).
    pub fn draggable(self, id: impl Into<String>, label: impl Into<String>) -> Self {
        self.control(id, label, wit::Gestures::DRAG)
    }

    /// Makes a node that already takes input [`draggable`](Self::draggable) too, under the same id.
    pub fn with_drag(self) -> Self {
        match (self.id().map(String::from), self.own.label.clone()) {
            (Some(id), Some(label)) => self.draggable(id, label),
            _ => self,
        }
    }

    /// Makes the node take [`draggable`](Self::draggable) ones, which gives [`Input::Dropped`](super::Input::Dropped).
    pub fn drop_target(self, id: impl Into<String>, label: impl Into<String>) -> Self {
        self.control(id, label, wit::Gestures::DROP)
    }

    /// Makes the node give [`Input::Pointer`](super::Input::Pointer).
    pub fn pointer(self, id: impl Into<String>, label: impl Into<String>) -> Self {
        self.control(id, label, wit::Gestures::POINTER)
    }

    /// Whether a node that already takes input does so now.
    pub fn enabled(mut self, enabled: bool) -> Self {
        if let Some(control) = &mut self.own.control {
            control.enabled = enabled;
        }
        self
    }

    /// Whether a node that already takes input is shown and announced as chosen.
    pub fn selected(mut self, selected: bool) -> Self {
        if let Some(control) = &mut self.own.control {
            control.selected = selected;
        }
        self
    }

    pub(super) fn control(mut self, id: impl Into<String>, label: impl Into<String>, gestures: wit::Gestures) -> Self {
        let blank = || wit::Control { id: String::new(), enabled: true, selected: false, gestures };
        let control = self.own.control.get_or_insert_with(blank);
        control.id = id.into();
        control.gestures = wit::Gestures::from_bits_retain(control.gestures.bits() | gestures.bits());
        self.label(label)
    }

    pub(super) fn flatten_into(self, nodes: &mut Vec<wit::Node>, notes: &mut Vec<staging::Note>) -> u32 {
        let index = nodes.len();
        nodes.push(self.own);
        notes.extend(self.note.map(|note| staging::Note { node: index as u32, ..*note }));
        nodes[index].children = self.children.into_iter().map(|child| child.flatten_into(nodes, notes)).collect();
        index as u32
    }
}
