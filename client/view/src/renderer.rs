//! Lays a view out, paints it and reads its gestures, once for each frame.

use std::sync::Arc;
use std::time::Duration;

use egui::{IdSet, Rect, Ui, UiBuilder};
use parlor_client_core::views::Scale;
use parlor_model::views::{Input, View};
use parlor_model::{Fault, MatchTime, limits};

use crate::gestures::Controls;
use crate::motion::{Motions, Placed};
use crate::paint::{Brush, Budget, Walk, palette_for};
use crate::scene::Scene;
use crate::tab_order::TabOrder;
use crate::texture::Textures;
use crate::typesetter::Typesetter;
use crate::{Assets, Overrun, Palette};

/// A lobby shows many covers at once, so each gets only a part of a view's vertices.
const COVERS_PER_VIEW: usize = 8;
/// Keeps motion from taking a whole core where the display does not pace it.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// Draws one view after another, and reports what the player does with them.
///
/// In each pass, [`read`](Self::read) comes first, then any [`set_view`](Self::set_view), then [`show`](Self::show).
pub struct Renderer {
    scene: Option<Scene>,
    /// The one on display, while a newer one has yet to be shown.
    former: Option<Scene>,
    motions: Motions,
    /// Of the view on display.
    scale: Option<Scale>,
    controls: Controls,
    textures: Textures,
    overrun: Option<Overrun>,
}

impl Renderer {
    pub fn new(assets: Arc<Assets>) -> Self {
        let textures = Textures::new(assets);
        let (motions, controls) = (Motions::default(), Controls::new());
        Self { scene: None, former: None, motions, scale: None, controls, textures, overrun: None }
    }

    /// Takes a view that the sandbox has checked. It fails if the view names an image that the game does not have.
    pub fn set_view(&mut self, view: View) -> Result<(), Fault> {
        view.images().try_for_each(|image| self.textures.assets.image_size(&image.asset).map(drop))?;
        let scene = Scene::new(view, &self.controls);
        if let Some(shown) = self.scene.replace(scene).filter(|scene| scene.layout.is_some()) {
            self.former = Some(shown);
        }
        Ok(())
    }

    /// Has the next showing put every node in its final place, as a still picture wants.
    pub fn skip_motion(&mut self) {
        (self.former, self.controls.let_go) = (None, None);
        self.motions.stop();
    }

    /// Ends any drag and hover, for a view that is no longer on display.
    pub(crate) fn leave(&mut self) -> Vec<Input> {
        self.controls.leave()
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
    /// For motion, which does not go by match time, it asks egui for frames itself.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, now: MatchTime) -> Option<MatchTime> {
        self.controls.begin_painting();
        let changes_at = self.paint(ui, rect, now, true);
        self.controls.end_painting(ui, self.scene.as_ref().is_some_and(|scene| scene.reaches.modal.is_some()));
        if self.controls.has_late_input() {
            ui.ctx().request_discard("the screen has yet to hear of a gesture");
            ui.ctx().request_repaint();
        }
        if let Some(wait) = self.motions.wait() {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(wait).max(SHORTEST_FRAME));
        }
        changes_at
    }

    /// The limit at which the last showing left the rest of the view out.
    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun
    }

    /// By node, where the last showing put it: in points from its parent's corner, with its offset.
    pub fn boxes(&self) -> Vec<Rect> {
        let Some(Scene { view, layout: Some(layout), .. }) = &self.scene else { return Vec::new() };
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

    /// Starts the motion that a drop or a new view calls for.
    fn set_in_motion(&mut self, ui: &Ui, scale: Scale) -> Option<()> {
        self.motions.advance(ui.input(|input| input.time));
        self.motions.rescale(scale.points_per_unit / self.scale?.points_per_unit);
        let (mut former, let_go) = (self.former.take(), self.controls.let_go.take());
        let scene = self.scene.as_ref()?;
        let size = |scene: &Scene| (scene.view.width, scene.view.height);
        if former.as_ref().is_some_and(|former| size(former) != size(scene) || !scene.has_keys()) {
            self.motions.stop();
            return None;
        }
        // At one scale, a window that is resized moves nothing.
        if let Some(former) = &mut former {
            former.lay_out(scale, &mut Typesetter::new(ui.ctx(), scale), &self.textures.assets);
        }
        let scrolled = &self.controls.scrolled;
        let new = Placed::of(scene, scrolled)?;
        let old = former.as_ref().and_then(|former| Placed::of(former, scrolled));
        if let Some((control, way)) = let_go {
            self.motions.let_go(old.unwrap_or(new), &control, way);
        }
        self.motions.change(old?, new);
        Some(())
    }

    fn paint(&mut self, ui: &mut Ui, rect: Rect, now: MatchTime, is_live: bool) -> Option<MatchTime> {
        let Some(scene) = self.scene.as_ref().filter(|_| rect.is_positive() && rect.is_finite()) else {
            self.skip_motion();
            return None;
        };
        let scale = Scale::fit(&scene.view, rect.size(), ui.pixels_per_point());
        let mut typesetter = Typesetter::new(ui.ctx(), scale);
        self.scene.as_mut()?.lay_out(scale, &mut typesetter, &self.textures.assets);
        self.set_in_motion(ui, scale);
        self.scale = Some(scale);
        let scene = self.scene.as_ref()?;
        if !self.controls.scrolled.is_empty() {
            let scrolls: IdSet = scene.scrolls.values().copied().collect();
            self.controls.scrolled.retain(|id, _| scrolls.contains(id));
        }
        let (view, layout) = (&scene.view, scene.layout.as_ref()?);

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
        let walk = Walk::new(scene, &layout.boxes, &self.motions, brush, &mut self.controls, now);
        let (changes_at, overrun) = walk.run(&mut ui, corner, is_live);
        self.overrun = if layout.is_whole { overrun } else { Some(Overrun::Layout) };
        changes_at
    }
}
