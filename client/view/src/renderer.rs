//! Lays a view out, paints it and reads its gestures, once for each frame.

use std::sync::Arc;

use egui::{Rect, Ui, UiBuilder};
use parlor_client_core::views::Scale;
use parlor_model::views::{Input, View};
use parlor_model::{Fault, MatchTime, limits};

use crate::gestures::Controls;
use crate::layout::Layout;
use crate::paint::{Brush, Budget, Walk, palette_for};
use crate::tab_order::TabOrder;
use crate::texture::Textures;
use crate::typesetter::Typesetter;
use crate::{Assets, Overrun, Palette};

/// A lobby shows many covers at once, so each gets only a part of a view's vertices.
const COVERS_PER_VIEW: usize = 8;

/// Draws one view after another, and reports what the player does with them.
///
/// In each pass, [`read`](Self::read) comes first, then any [`set_view`](Self::set_view), then [`show`](Self::show).
pub struct Renderer {
    view: Option<View>,
    layout: Option<Layout>,
    /// Of the view on display.
    scale: Option<Scale>,
    controls: Controls,
    textures: Textures,
    overrun: Option<Overrun>,
}

impl Renderer {
    pub fn new(assets: Arc<Assets>) -> Self {
        let textures = Textures::new(assets);
        Self { view: None, layout: None, scale: None, controls: Controls::new(), textures, overrun: None }
    }

    /// Takes a view that the sandbox has checked. It fails if the view names an image that the game does not have.
    pub fn set_view(&mut self, view: View) -> Result<(), Fault> {
        view.images().try_for_each(|image| self.textures.assets.image_size(&image.asset).map(drop))?;
        (self.view, self.layout) = (Some(view), None);
        Ok(())
    }

    /// The player's gestures on the view that was last shown.
    pub fn read(&mut self, ui: &Ui) -> Vec<Input> {
        self.scale.map_or_else(Vec::new, |scale| self.controls.read(ui, scale))
    }

    /// Lets Tab or an arrow bring the focus into the view when nothing has it. Call it after [`read`](Self::read).
    pub fn offer_focus(&self, ui: &Ui) {
        self.controls.offer_focus(ui);
    }

    /// Draws the view as large as fits in `rect`. Returns when the picture next changes by itself, as a countdown does.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, now: MatchTime) -> Option<MatchTime> {
        self.controls.begin_painting();
        let changes_at = self.paint(ui, rect, now, true);
        self.controls.end_painting();
        if self.controls.has_typing() {
            ui.ctx().request_discard("the screen has yet to hear of typed text");
            ui.ctx().request_repaint();
        }
        changes_at
    }

    /// The limit at which the last showing left the rest of the view out.
    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun
    }

    /// By node, where the last showing put it: in points from its parent's corner, with its offset.
    pub fn boxes(&self) -> Vec<Rect> {
        let (Some(view), Some(layout)) = (&self.view, &self.layout) else { return Vec::new() };
        let boxes = view.nodes.iter().zip(&layout.boxes);
        boxes.map(|(node, rect)| rect.translate(layout.scale.vector(node.style.offset))).collect()
    }

    pub(crate) fn has_control(&self, id: egui::Id) -> bool {
        self.controls.contains(id)
    }

    /// Draws the view as a mere picture, which takes no input.
    pub(crate) fn show_picture(&mut self, ui: &mut Ui, rect: Rect) {
        self.paint(ui, rect, MatchTime(0), false);
    }

    fn paint(&mut self, ui: &mut Ui, rect: Rect, now: MatchTime, is_live: bool) -> Option<MatchTime> {
        let view = self.view.as_ref().filter(|_| rect.is_positive() && rect.is_finite())?;
        let scale = *self.scale.insert(Scale::fit(view, rect.size(), ui.pixels_per_point()));
        let mut typesetter = Typesetter::new(ui.ctx(), scale);
        self.layout.take_if(|layout| layout.scale != scale);
        let layout =
            self.layout.get_or_insert_with(|| Layout::new(view, scale, &mut typesetter, &self.textures.assets));

        let mut ui = ui.new_child(UiBuilder::new().scope_id(self.controls.id).max_rect(rect));
        ui.shrink_clip_rect(rect);
        TabOrder::keep(&ui);
        ui.ctx().allow_widget_id_changes_in(rect);
        let palette = palette_for(view, Palette::of(&ui));
        if palette != Palette::of(&ui) {
            *ui.visuals_mut() = palette.visuals();
        }
        let vertices = if is_live { limits::VIEW_VERTICES } else { limits::VIEW_VERTICES / COVERS_PER_VIEW };
        let budget = Budget::new(rect, vertices, scale.pixels_per_point);
        let mut brush = Brush::new(ui.painter().clone(), scale, palette, typesetter, &mut self.textures, budget);
        if let Some(background) = view.background {
            brush.slab(rect, 0, brush.solid(background));
        }
        let corner = scale.snap(rect.center() - layout.boxes[0].size() / 2.0);
        let walk = Walk::new(view, &layout.boxes, brush, &mut self.controls, now);
        let (changes_at, overrun) = walk.run(&mut ui, corner, is_live);
        self.overrun = if layout.is_whole { overrun } else { Some(Overrun::Layout) };
        changes_at
    }
}
