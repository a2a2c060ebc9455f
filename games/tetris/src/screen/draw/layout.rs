//! Where things go, for the shape and size of the window.

use super::well::Well;
use crate::manifest::Layout;
use crate::rules::{HEIGHT, WIDTH};
use crate::screen::Context;

/// A window that is narrower than this gets the compact layout.
const COMPACT_ASPECT: f32 = 1.25;
/// So does one of these heights in pixels, as a phone on its side has.
const COMPACT_HEIGHTS: std::ops::Range<f32> = 1.0..400.0;
/// In a narrower window the neighbours shrink, so that the own board does not have to.
const WIDE_ASPECT: f32 = 1.45;
/// Every view that is not compact is this high, and as wide as it needs.
pub(super) const FULL_HEIGHT: f32 = 780.0;
/// The width of a full-size board with its panels.
pub(super) const FULL_WIDTH: f32 = 660.0;
/// A lone rival is drawn at full size.
const DUEL_WIDTH: f32 = 370.0;
/// The least width of a column beside a compact well.
const NARROWEST_COLUMN: f32 = 62.0;
/// What a compact neighbour's words take above and below their board.
const NEIGHBOUR_HEADER: f32 = 24.0;
const NEIGHBOUR_FOOTER: f32 = 36.0;

/// The size of a view.
#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) width: f32,
    pub(super) height: f32,
    /// A unit is then about a pixel of a small phone.
    pub(super) is_compact: bool,
}

impl Page {
    /// `full_width` is what the picture needs when it is not compact.
    pub(super) fn new(context: &Context, full_width: f32) -> Self {
        let is_full = match context.settings().layout {
            Layout::Automatic => context.aspect() >= COMPACT_ASPECT && !COMPACT_HEIGHTS.contains(&context.area().1),
            Layout::Full => true,
            Layout::Compact => false,
        };
        if is_full {
            return Self { width: full_width, height: FULL_HEIGHT, is_compact: false };
        }
        let aspect = context.aspect().min(COMPACT_ASPECT);
        let width = (310.0 * aspect).max(360.0);
        Self { width, height: (width / aspect).min(720.0), is_compact: true }
    }

    /// The first value on a full page, and the second on a compact one.
    pub(super) fn pick<T>(self, full: T, compact: T) -> T {
        if self.is_compact { compact } else { full }
    }
}

/// A well with a column of panels on each side.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub(super) page: Page,
    pub(super) well: Well,
    /// The x of each column's middle.
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) column_width: f32,
    /// The y at which the panels begin, and that at which the figures must end.
    pub(super) top: f32,
    pub(super) bottom: f32,
    pub(super) preview_cell: f32,
}

impl Station {
    /// It takes [`FULL_WIDTH`] from `x` on.
    pub(super) fn full(page: Page, x: f32) -> Self {
        let well = Well { x: x + 186.0, y: 96.0, cell: 30.0 };
        let (left, right) = (well.x - 102.0, well.x + well.width() + 84.0);
        Self {
            page,
            well,
            left,
            right,
            column_width: 128.0,
            top: well.y - 5.0,
            bottom: well.bottom(),
            preview_cell: 24.0,
        }
    }

    /// The largest well that leaves room for the columns, and for the row above it in which a piece appears.
    fn compact(page: Page) -> Self {
        // The bar on the left is most of a cell wide. The frame and the gaps are the rest.
        let width_for = |cell: f32| (WIDTH as f32 + 0.7) * cell + 20.0;
        let by_width = (page.width - 2.0 * NARROWEST_COLUMN - width_for(0.0)) / (WIDTH as f32 + 0.7);
        let cell = by_width.min((page.height - 6.0) / (HEIGHT + 1) as f32).floor();
        let page = Page { height: page.height.min((HEIGHT + 2) as f32 * cell + 6.0), ..page };
        let column_width = (page.width - width_for(cell)) / 2.0;
        let (x, y) = (column_width + 0.7 * cell + 9.0, page.height - 6.0 - HEIGHT as f32 * cell);
        let left = 2.0 + column_width / 2.0;
        Self {
            page,
            well: Well { x: x.round(), y: y.floor(), cell },
            left,
            right: page.width - left,
            column_width,
            top: 4.0,
            // The neighbours, or the cat, stand below.
            bottom: page.height - NEIGHBOUR_FOOTER - HEIGHT as f32 * small_cell(page, column_width) - NEIGHBOUR_HEADER,
            preview_cell: (page.height / 31.0).floor().min(14.0),
        }
    }
}

/// The cell of a neighbour's board at the foot of a compact column.
fn small_cell(page: Page, column_width: f32) -> f32 {
    ((column_width - 7.0) / (WIDTH as f32 + 0.7)).min(page.height / 60.0).floor()
}

/// A player's own station between their neighbours' boards.
pub(super) struct Arena {
    pub(super) own: Station,
    pub(super) larboard: Well,
    pub(super) starboard: Well,
}

impl Arena {
    /// It goes by how many started, so that the own board never moves. In a duel one side is enough.
    pub(super) fn new(context: &Context, cats: usize) -> Self {
        let cell = if context.aspect() < WIDE_ASPECT { 15.0 } else { 20.0 };
        let side_width = cell * WIDTH as f32 + 46.0;
        let (left_width, right_width) = match cats {
            1 => (0.0, 0.0),
            2 => (0.0, DUEL_WIDTH),
            _ => (side_width, side_width),
        };
        let page = Page::new(context, left_width + FULL_WIDTH + right_width);
        if page.is_compact {
            let own = Station::compact(page);
            let cell = small_cell(own.page, own.column_width);
            let below = |middle: f32| Well { x: (middle - 4.6 * cell).round(), y: own.bottom + NEIGHBOUR_HEADER, cell };
            return Self { own, larboard: below(own.left), starboard: below(own.right) };
        }
        let own = Station::full(page, left_width);
        let side = |x| Well { x, y: 216.0, cell };
        let starboard =
            if cats == 2 { Well { x: page.width - 330.0, ..own.well } } else { side(page.width - side_width + 24.0) };
        Self { own, larboard: side(32.0), starboard }
    }
}
