//! The limits that show only when a view is laid out and painted.

use std::fmt;
use std::sync::Arc;

use egui::{Color32, Context, FontId, Pos2, RawInput, Rect, Ui, vec2};
use parlor_model::views::View;
use parlor_model::{Fault, FaultKind, MatchTime, limits};

use crate::{Assets, Palette, Renderer};

/// The limit at which the rest of a view was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Overdraw,
    /// With the number that was allowed.
    Vertices(usize),
    Glyphs,
    Layout,
}

impl fmt::Display for Overrun {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, most, what, name) = match *self {
            Self::Overdraw => ("paints its area", limits::VIEW_OVERDRAW as usize, "times over", "VIEW_OVERDRAW"),
            Self::Vertices(most) => ("needs", most, "vertices", "VIEW_VERTICES"),
            Self::Glyphs => ("has", limits::VIEW_GLYPHS, "different glyphs", "VIEW_GLYPHS"),
            Self::Layout => ("takes", limits::VIEW_LAYOUT_STEPS, "steps to lay out", "VIEW_LAYOUT_STEPS"),
        };
        write!(formatter, "the view {verb} more than {most} {what} ({name})")
    }
}

impl Overrun {
    /// Names the limit along the top of `rect`. It takes no room and no input from the view beneath.
    pub(crate) fn show(self, ui: &Ui, rect: Rect) {
        let (palette, painter) = (Palette::of(ui), ui.painter_at(rect));
        let text = format!("Not all is drawn: {self}.");
        let margin = vec2(8.0, 4.0);
        let width = rect.width() - 2.0 * margin.x;
        let galley = painter.layout(text.clone(), FontId::proportional(13.0), Color32::PLACEHOLDER, width);
        let strip = rect.with_max_y(rect.top() + galley.size().y + 2.0 * margin.y);
        painter.rect_filled(strip, 0, palette.warning);
        painter.galley(strip.min + margin, galley, palette.on_accent);
        crate::paint::describe_text(ui, ui.scope_id().with("overrun"), strip, &text);
    }
}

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

    pub fn cover(&mut self, view: View) -> Result<(), Fault> {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(crate::Cover::ASPECT, 1.0) * Self::COVER_HEIGHT);
        self.paint(view, rect, |renderer, ui| renderer.show_picture(ui, rect))
    }

    fn paint(&mut self, view: View, rect: Rect, show: impl Fn(&mut Renderer, &mut Ui)) -> Result<(), Fault> {
        self.renderer.set_view(view)?;
        let input = RawInput { screen_rect: Some(rect), max_texture_side: Some(4096), ..RawInput::default() };
        self.context.run_ui(input, |ui| show(&mut self.renderer, ui)).textures_delta.clear();
        self.renderer.overrun().map_or(Ok(()), |overrun| Err(Fault::new(FaultKind::TooLarge, overrun.to_string())))
    }
}
