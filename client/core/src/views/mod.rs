//! What every renderer of a view decides alike: its scale, sizes and colours, and what a gesture on a control means.
//!
//! Lengths on the display are in points, which a browser calls CSS pixels.

mod cell_grid;
mod clocks;
mod colors;
mod countdown;
mod easing;
mod flex;
mod hover;
mod load;
mod reach;
mod scale;
pub mod slider;
mod target;
mod trouble;
pub mod widgets;

pub use self::cell_grid::{CellGrid, bevel};
pub use self::clocks::Clocks;
pub use self::colors::{Colors, contrast};
pub use self::countdown::{CountdownFace, time_left};
pub use self::easing::{EASING_CSS, ease};
pub use self::flex::{alignment, can_shrink, holds_scroll, is_column, padding};
pub use self::hover::Hover;
pub use self::load::Load;
pub use self::reach::{Reach, Reaches, children_on};
pub use self::scale::{Scale, extent};
pub use self::target::{Target, TargetKind};
pub use self::trouble::{Overrun, fault_message, missing_asset};
