//! Draws a game's cover.

use std::sync::Arc;

use egui::{Align2, Rect, Ui};
use parlor_sandbox::Module;

use crate::paint::show_overrun;
use crate::{Assets, Palette, Renderer};

/// The picture on a game's card. It takes no input, so the card around it can.
pub struct Cover {
    /// None for a game without a cover, or with a faulty one.
    picture: Option<Renderer>,
    title: String,
}

impl Cover {
    /// The width over the height that covers are made for.
    pub const ASPECT: f32 = 16.0 / 9.0;

    pub fn new(module: &Module, assets: &Assets) -> Self {
        let draw = |view| {
            let mut renderer = Renderer::new(Arc::new(assets.for_cover(&view)));
            renderer.set_view(view).map(|()| renderer)
        };
        let drawn = module.cover().and_then(|view| view.map(draw).transpose());
        let drawn = drawn.inspect_err(|fault| tracing::warn!("the cover of {module:?} cannot be shown: {fault}"));
        let manifest = module.manifest();
        Self {
            picture: drawn.ok().flatten(),
            title: manifest.translate(parlor_words::language(), &manifest.title).into(),
        }
    }

    /// Draws the cover as large as fits in `rect`, or the first letter of the game's title in place of one.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let palette = Palette::of(ui);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, palette.raised);
        match &mut self.picture {
            Some(picture) => {
                picture.show_picture(ui, rect);
                if let Some(overrun) = picture.overrun() {
                    show_overrun(overrun, ui, rect);
                }
            }
            None => {
                let initial = format!("{:.1}", self.title);
                let font = crate::bold(56.0);
                painter.text(rect.center(), Align2::CENTER_CENTER, initial, font, palette.muted);
            }
        }
    }
}
