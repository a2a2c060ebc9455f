//! The whole picture. A player has their own cabinet large, with the controls and the rival's beside it; a spectator
//! has two of one size.

use parlor_sdk::Seat;
use parlor_sdk::view::{Align, View, column, row};

use super::board::Lamps;
use super::cabinet::{self, Cabinet};
use super::panel::Panel;
use super::{Context, PICTURE, palette};
use crate::protocol::Standings;

/// A window that is narrower than this gets the compact view.
const WIDE_ASPECT: f32 = 1.25;
/// So does one of these heights in pixels, as a phone on its side has.
const COMPACT_HEIGHTS: std::ops::Range<f32> = 1.0..400.0;
/// The least width and height of the view. A unit of the compact one is about a pixel of a small phone.
const WIDE: (f32, f32) = (910.0, 720.0);
const COMPACT: (f32, f32) = (360.0, 310.0);
/// What the compact view keeps free beside the player's cabinet, and under the rival's.
const SIDE_WIDTH: f32 = 104.0;
const CONTROLS_HEIGHT: f32 = 110.0;

struct Layout {
    width: f32,
    height: f32,
    is_compact: bool,
    large_pitch: f32,
    small_pitch: f32,
}

impl Layout {
    /// The view has the window's own shape, so that no tap falls beside it.
    fn new(context: &Context) -> Self {
        let (aspect, is_player) = (context.aspect().clamp(0.3, 4.0), context.viewer().is_some());
        let is_compact = aspect < WIDE_ASPECT || COMPACT_HEIGHTS.contains(&context.area().1);
        let (least_width, least_height) = if is_compact { COMPACT } else { WIDE };
        let width = least_width.max(least_height * aspect);
        let height = width / aspect;
        let (large_pitch, small_pitch) = if is_compact {
            let large = cabinet::pitch_within(if is_player { width - SIDE_WIDTH } else { width / 2.0 }, height);
            (large, cabinet::pitch_within(width - cabinet::width(large), height - CONTROLS_HEIGHT))
        } else {
            (28.0, 18.0)
        };
        Self { width, height, is_compact, large_pitch, small_pitch }
    }
}

pub(super) fn view(standings: &Standings, context: &Context) -> View {
    let Layout { width, height, is_compact, large_pitch, small_pitch } = Layout::new(context);
    let cabinet = |seat, pitch, color, rival_color| {
        Cabinet { seat, lamps: Lamps { pitch, color }, rival_color, standings, context }.node()
    };
    let seat = context.viewer().unwrap_or(Seat(0));
    let near = cabinet(seat, large_pitch, palette::NEAR, Some(palette::FAR));
    let parts = if context.viewer().is_some() {
        let far = cabinet(seat.other(), small_pitch, palette::FAR, None);
        let panel = Panel { seat, standings, context };
        if is_compact {
            vec![near, column([far, panel.short()]).align(Align::Center).gap(6.0)]
        } else {
            // As wide as the small cabinet, which keeps the large one in the middle.
            vec![panel.explained().width(cabinet::width(small_pitch)), near, far]
        }
    } else {
        vec![near, cabinet(seat.other(), large_pitch, palette::FAR, Some(palette::NEAR))]
    };
    let picture = row(parts).gap(if is_compact { 0.0 } else { 12.0 }).centered();
    let is_playing = context.viewer().is_some() && standings.bar(seat).is_some();
    let picture = if is_playing { picture.pointer(PICTURE, "Press anywhere to stack") } else { picture };
    View::new(width, height, picture).background(palette::ROOM)
}
