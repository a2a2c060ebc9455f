//! The size of the view, and where its parts go, for the shape of the window.

use parlor_sdk::view::{Justify, Node, column, row};

use super::Context;
use crate::protocol::TableSize;

/// A window of another shape gets a compact table.
const FULL_ASPECTS: std::ops::Range<f32> = 1.1..2.0;
/// So does one of these heights in pixels, as a phone on its side has.
const COMPACT_HEIGHTS: std::ops::Range<f32> = 1.0..400.0;
pub(super) const SIDEBAR: f32 = 310.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The table beside a sidebar.
    Full,
    /// One column. This shape and the next are compact: a unit is about a pixel of a small phone, and the sidebar is a
    /// page of its own.
    Upright,
    /// The tiles on the left, and the rest on the right.
    Sideways,
}

/// A part of the table, by where it goes on a phone that lies on its side.
pub(super) enum Part {
    Left(Node),
    Right(Node),
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) shape: Shape,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Layout {
    /// A match that is over needs less height, and a client may take some for its result.
    pub(super) fn new(context: &Context, is_over: bool) -> Self {
        let (aspect, size) = (context.aspect(), context.settings().table);
        let has_room = FULL_ASPECTS.contains(&aspect) && !COMPACT_HEIGHTS.contains(&context.area().1);
        if size == TableSize::Full || size == TableSize::Automatic && has_room {
            Self { shape: Shape::Full, width: 1_200.0, height: 760.0 }
        } else if aspect < FULL_ASPECTS.start {
            let lowest = if is_over { 444.0 } else { 590.0 };
            Self { shape: Shape::Upright, width: 360.0, height: (360.0 / aspect).clamp(lowest, 700.0) }
        } else {
            Self { shape: Shape::Sideways, width: (310.0 * aspect).clamp(640.0, 760.0), height: 310.0 }
        }
    }

    pub(super) fn is_compact(self) -> bool {
        self.shape != Shape::Full
    }

    /// The first value in the full shape, and the second in a compact one.
    pub(super) fn pick<T>(self, full: T, compact: T) -> T {
        if self.is_compact() { compact } else { full }
    }

    /// A value for each shape.
    pub(super) fn by_shape<T>(self, full: T, upright: T, sideways: T) -> T {
        self.pick(full, if self.shape == Shape::Upright { upright } else { sideways })
    }

    pub(super) fn margin(self) -> f32 {
        self.pick(28.0, 4.0)
    }

    /// Between the two sides.
    pub(super) fn gap(self) -> f32 {
        self.pick(16.0, 6.0)
    }

    /// The width that the tiles have.
    pub(super) fn table_width(self) -> f32 {
        let inside = self.width - 2.0 * self.margin();
        self.by_shape(inside - SIDEBAR - self.gap(), inside, 386.0)
    }

    /// Spreads the parts from top to bottom.
    pub(super) fn arrange(self, parts: impl IntoIterator<Item = Part>) -> Node {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Right(node) if self.shape == Shape::Sideways => right.push(node),
                Part::Left(node) | Part::Right(node) => left.push(node),
            }
        }
        let side = |nodes: Vec<Node>, width| column(nodes).gap(3.0).justify(Justify::SpaceBetween).width(width);
        let rest = self.width - 2.0 * self.margin() - self.gap() - self.table_width();
        let right = (!right.is_empty()).then(|| side(right, rest));
        row([side(left, self.table_width())]).children(right).gap(self.gap())
    }
}
