//! Paints grids and shapes on canvas elements. All lengths here are in the display's own pixels.

mod brush;
mod budget;
mod damage;
mod glow;
mod grid;
mod sprites;
mod surface;

use std::rc::Rc;

use parlor_client_core::views::widgets::METER_TRACK_OPACITY;

pub(crate) use self::budget::Budget;
use self::sprites::Sprites;
pub(crate) use self::surface::Surface;
use crate::assets::Assets;
use crate::look::Look;

/// What all the canvases of a renderer paint with.
#[derive(Default)]
pub(crate) struct Painter {
    pub assets: Rc<Assets>,
    sprites: Sprites,
}

/// The colour of a meter's empty part.
pub(crate) fn meter_track(look: Look) -> u32 {
    look.colors.muted & !0xFF | (255.0 * METER_TRACK_OPACITY) as u32
}
