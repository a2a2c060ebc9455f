//! From a view and its layout to egui's shapes and widgets.

mod brush;
mod budget;
mod canvas;
mod describe;
mod grid;
mod marks;
mod overrun;
mod placing;
mod polygon;
mod register;
mod scroll;
mod text_input;
mod transform;
mod walk;
mod widgets;

pub(crate) use self::brush::{Brush, palette_for};
pub(crate) use self::budget::Budget;
pub(crate) use self::overrun::show_overrun;
pub(crate) use self::walk::Walk;
