//! A game's screen in an egui window: the core's loop, with the sandbox behind it and a renderer in front.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use egui::{Context, Layout, Rect, RichText, Sense, Ui, UiBuilder};
use parlor_client_core::views::fault_message;
use parlor_client_core::{
    Bindings, ScreenAnswer, ScreenCall, ScreenLoop, ScreenOutput, ScreenRuntime, StageOutput, StageSound,
};
use parlor_model::{Fault, MatchTime, Seat, Surroundings, Table};
use parlor_sandbox::{Module, Screen};

use crate::gamepads::forward_gamepads;
use crate::keyboard::forward_keys;
use crate::paint::show_overrun;
use crate::touch::uses_touch;
use crate::{Assets, Clip, Palette, Renderer};

/// One module's screen for one viewer: all that an app needs to show a match.
///
/// It keeps no clock and asks egui for no repaint by time, because only its owner knows whether match time is running,
/// and how fast. Call [`show`](Self::show) again by [`next_frame`](Self::next_frame), or, while it is not in view,
/// [`tick`](Self::tick) by [`next_wake`](ScreenLoop::next_wake). It dereferences to its loop, which takes the news.
pub struct Stage {
    screen: ScreenLoop,
    assets: Arc<Assets>,
    renderer: Renderer,
    has_keyboard: bool,
    /// When a countdown in the view next changes.
    repaint_at: Option<MatchTime>,
    /// The context of the last showing, and the number of that pass.
    shown: Option<(Context, u64)>,
}

/// It answers at once.
struct Sandboxed {
    screen: Screen,
    answer: Option<Result<ScreenAnswer, Fault>>,
}

pub type Output = StageOutput<Arc<Clip>>;
pub type Sound = StageSound<Arc<Clip>>;

impl ScreenRuntime for Sandboxed {
    fn call(&mut self, ScreenCall { now, shown_at, events, aspect }: ScreenCall) {
        let reaction = self.screen.update(now, shown_at, &events);
        let draw = |reaction| ScreenAnswer { reaction, frame: aspect.map(|aspect| self.screen.draw(aspect)) };
        self.answer = Some(reaction.map(draw));
    }

    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>> {
        self.answer.take()
    }
}

impl Deref for Stage {
    type Target = ScreenLoop;

    fn deref(&self) -> &ScreenLoop {
        &self.screen
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut ScreenLoop {
        &mut self.screen
    }
}

impl Stage {
    /// `viewer` is none for a spectator. Of the conditions, the stage knows all but `rated`.
    pub fn open(
        module: &Module,
        assets: Arc<Assets>,
        viewer: Option<Seat>,
        table: &Table,
        mut surroundings: Surroundings,
        bindings: Bindings,
    ) -> Self {
        assets.prepare_for_play();
        surroundings.conditions.language = parlor_words::language().to_owned();
        let screen = ScreenLoop::open(surroundings, bindings, |surroundings| match assets.fault() {
            Some(fault) => Err(fault.clone()),
            None => Ok(Box::new(Sandboxed { screen: module.screen(viewer, table, surroundings)?, answer: None })),
        });
        let renderer = Renderer::new(assets.clone());
        Self { screen, assets, renderer, has_keyboard: true, repaint_at: None, shown: None }
    }

    /// Whether the bound keys and gamepads go to this screen, as they do at first. They never do while a text field has the focus, a
    /// menu or a modal is open, or the stage's `Ui` is disabled.
    pub fn set_keyboard(&mut self, has_keyboard: bool) {
        self.has_keyboard = has_keyboard;
    }

    /// Reads the input, runs the screen, and draws its view in all the room that `ui` has left.
    pub fn show(&mut self, ui: &mut Ui, now: MatchTime) -> Output {
        let rect = ui.available_rect_before_wrap();
        ui.allocate_rect(rect, Sense::hover());
        if self.screen.fault().is_none() {
            self.read(ui);
        }
        let conditions = &mut self.screen.conditions;
        (conditions.width, conditions.height) = (rect.width().max(1.0), rect.height().max(1.0));
        conditions.touch = uses_touch(ui.ctx());
        let output = self.run_screen(now, Some(rect.width().max(1.0) / rect.height().max(1.0)));
        match self.screen.fault() {
            None => {
                self.repaint_at = self.renderer.show(ui, rect, self.screen.now());
                if let Some(overrun) = self.renderer.overrun() {
                    show_overrun(overrun, ui, rect);
                }
            }
            Some(fault) => show_fault(ui, rect, fault),
        }
        self.shown = Some((ui.ctx().clone(), ui.ctx().cumulative_pass_nr()));
        output
    }

    /// Gives the screen its news and wake-ups without drawing, as when the window is hidden. It also releases the keys
    /// once the window has lost the focus, or has been drawn without this stage.
    pub fn tick(&mut self, now: MatchTime) -> Output {
        if let Some((context, pass)) = &self.shown
            && (!context.input(|input| input.raw.focused) || context.cumulative_pass_nr() > pass + 1)
        {
            self.screen.release_all();
            if context.cumulative_pass_nr() > pass + 1 {
                self.screen.input(self.renderer.leave());
            }
        }
        self.run_screen(now, None)
    }

    /// When a stage that is in view next needs showing. A still view needs none.
    pub fn next_frame(&self) -> Option<MatchTime> {
        let countdown = self.repaint_at.filter(|_| self.screen.fault().is_none());
        self.screen.next_frame().into_iter().chain(countdown).min()
    }

    /// The clips of sounds that the screen has asked for. One that the game does not have stops the screen.
    pub fn clips(&mut self, sounds: Vec<parlor_model::Sound>) -> Vec<Sound> {
        self.screen.find_clips(sounds, |name| self.assets.clip(name).cloned())
    }

    fn read(&mut self, ui: &Ui) {
        let context = ui.ctx();
        let is_listening = self.has_keyboard
            && ui.is_enabled()
            && !context.text_edit_focused()
            && !egui::Popup::is_any_open(context)
            && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        if is_listening {
            let app_has_focus = ui.memory(|memory| memory.focused()).is_some_and(|id| !self.renderer.has_control(id));
            forward_keys(context, &mut self.screen, app_has_focus);
            forward_gamepads(context, &mut self.screen);
        } else {
            self.screen.release_all();
        }
        self.screen.input(self.renderer.read(ui));
        if is_listening {
            self.renderer.offer_focus(ui);
        }
    }

    fn run_screen(&mut self, now: MatchTime, aspect: Option<f32>) -> Output {
        let ScreenOutput { actions, sounds, attention, view } = self.screen.run(now, aspect);
        let sounds = self.clips(sounds);
        if let Some(Err(fault)) = view.map(|view| self.renderer.set_view(view)) {
            self.screen.fail(fault);
        }
        Output { actions, sounds, attention, fault: self.screen.take_new_fault() }
    }
}

fn show_fault(ui: &mut Ui, rect: Rect, fault: &Fault) {
    let room = Rect::from_center_size(rect.center(), rect.size().min(egui::vec2(520.0, 160.0)));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(egui::Align::Center)));
    ui.shrink_clip_rect(rect);
    let [title, blame, cause] = fault_message(fault);
    ui.label(RichText::new(title).font(crate::bold(20.0)).color(Palette::of(&ui).bad));
    ui.add_space(6.0);
    ui.label(blame);
    ui.label(RichText::new(cause).weak());
}
