//! Finding out, with no window, whether a view is within the limits of painting.

use std::sync::Arc;

use egui::{Context, Pos2, RawInput, Rect, Ui, vec2};
use parlor_model::views::View;
use parlor_model::{Fault, FaultKind, MatchTime};

use crate::{Assets, Renderer};

/// Paints views as a client does, with no window, to learn whether they are drawn whole.
pub struct PaintCheck {
    context: Context,
    renderer: Renderer,
}

impl PaintCheck {
    const HEIGHT: f32 = 1080.0;
    const COVER_HEIGHT: f32 = 180.0;

    pub fn new(assets: Arc<Assets>) -> Self {
        let context = Context::default();
        crate::install(&context);
        Self { context, renderer: Renderer::new(assets) }
    }

    /// `aspect` is the one that the view was drawn for.
    pub fn view(&mut self, view: View, aspect: f32) -> Result<(), Fault> {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(aspect, 1.0) * Self::HEIGHT);
        self.paint(view, rect, |renderer, ui| _ = renderer.show(ui, rect, MatchTime(0)))
    }

    /// The [boxes](Renderer::boxes) of the last view.
    pub fn boxes(&self) -> Vec<Rect> {
        self.renderer.boxes()
    }

    pub fn cover(&mut self, view: View) -> Result<(), Fault> {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(crate::Cover::ASPECT, 1.0) * Self::COVER_HEIGHT);
        self.paint(view, rect, |renderer, ui| renderer.show_picture(ui, rect))
    }

    fn paint(&mut self, view: View, rect: Rect, show: impl Fn(&mut Renderer, &mut Ui)) -> Result<(), Fault> {
        self.renderer.set_view(view)?;
        self.renderer.skip_motion();
        let input = RawInput { screen_rect: Some(rect), max_texture_side: Some(4096), ..RawInput::default() };
        self.context.run_ui(input, |ui| show(&mut self.renderer, ui)).textures_delta.clear();
        self.renderer.overrun().map_or(Ok(()), |overrun| Err(Fault::new(FaultKind::TooLarge, overrun.to_string())))
    }
}
