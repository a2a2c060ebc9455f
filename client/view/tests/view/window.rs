//! A renderer in a window of 800 by 600, so that a view's unit is two points.

use std::mem;
use std::sync::Arc;

use egui::{Key, Pos2, Rect, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use parlor_model::MatchTime;
use parlor_model::views::{Gesture, Input};
use parlor_view::Renderer;

use crate::build::Tree;

pub(crate) struct State {
    renderer: Renderer,
    inputs: Vec<Input>,
    pub is_paused: bool,
    pub now: MatchTime,
    pub changes_at: Option<MatchTime>,
}

pub(crate) struct Window(pub Harness<'static, State>);

fn frame(ui: &mut Ui, state: &mut State) {
    if state.is_paused {
        ui.disable();
    }
    state.inputs.extend(state.renderer.read(ui));
    state.renderer.offer_focus(ui);
    let whole = ui.ctx().content_rect();
    ui.set_clip_rect(whole);
    state.changes_at = state.renderer.show(ui, whole, state.now);
}

impl Window {
    pub(crate) fn new(root: Tree) -> Self {
        let mut renderer = Renderer::new(Arc::default());
        renderer.set_view(root.view()).expect("the view names no image");
        let state = State { renderer, inputs: Vec::new(), is_paused: false, now: MatchTime(0), changes_at: None };
        let builder = Harness::builder().with_size([800.0, 600.0]).with_step_dt(0.02).with_max_steps(60);
        Self(builder.with_context_setup(parlor_view::install).build_ui_state(frame, state))
    }

    pub(crate) fn change(&mut self, root: Tree) {
        self.0.state_mut().renderer.set_view(root.view()).expect("the view names no image");
        self.0.run();
    }

    /// The gestures since the last call.
    pub(crate) fn heard(&mut self) -> Vec<(String, Gesture)> {
        self.0.run();
        mem::take(&mut self.0.state_mut().inputs).into_iter().map(|input| (input.id, input.gesture)).collect()
    }

    pub(crate) fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.key_press(key);
            self.0.run();
        }
    }

    pub(crate) fn click_at(&mut self, at: Pos2) {
        self.0.hover_at(at);
        self.0.drag_at(at);
        self.0.drop_at(at);
    }

    pub(crate) fn rect(&self, label: &str) -> Rect {
        self.0.get_by_label(label).rect()
    }

    pub(crate) fn is_focused(&self, label: &str) -> bool {
        self.0.get_by_label(label).is_focused()
    }
}

pub(crate) fn by(id: &str, gesture: Gesture) -> (String, Gesture) {
    (id.into(), gesture)
}
