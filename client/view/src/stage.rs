use std::mem;
use std::sync::Arc;

use egui::{Context, Layout, Rect, RichText, Sense, Ui, UiBuilder};
use parlor_model::views::Input;
use parlor_model::{Fault, MatchTime, News, Seat, StampedAction, Table};
use parlor_sandbox::{Module, Screen, ScreenEvent, Surroundings};

use crate::keyboard::HeldKeys;
use crate::{Assets, Bindings, Clip, Palette, Renderer};

/// One module's screen for one viewer: all that an app needs to show a match.
///
/// It keeps no clock and asks egui for no repaint by time, because only its owner knows whether match time is running,
/// and how fast. Call [`show`](Self::show) again by [`next_frame`](Self::next_frame), or, while it is not in view,
/// [`tick`](Self::tick) by [`next_wake`](Self::next_wake). After a reset or a swap, open a new stage.
pub struct Stage {
    screen: Result<Screen, Fault>,
    is_fault_reported: bool,
    assets: Arc<Assets>,
    renderer: Renderer,
    surroundings: Surroundings,
    bindings: Bindings,
    keys: HeldKeys,
    has_keyboard: bool,
    /// What the screen has yet to hear.
    events: Vec<ScreenEvent>,
    now: MatchTime,
    wake_at: Option<MatchTime>,
    /// When the view next changes: by the screen's word, and by a countdown in it.
    redraw_at: Option<MatchTime>,
    repaint_at: Option<MatchTime>,
    /// Of the last `draw`; none when the screen has been updated since.
    aspect: Option<f32>,
    shown: Option<Shown>,
}

/// The last showing.
struct Shown {
    at: MatchTime,
    context: Context,
    pass: u64,
}

/// What the app is to do for a screen.
#[derive(Debug, Default)]
#[must_use]
pub struct Output {
    /// To send, in this order.
    pub actions: Vec<StampedAction>,
    pub sounds: Vec<Sound>,
    /// It has just become this player's move.
    pub attention: bool,
    /// Why the screen has stopped. It is given once, and from then on the stage shows a message.
    pub fault: Option<Fault>,
}

#[derive(Clone, Debug)]
pub struct Sound {
    pub clip: Arc<Clip>,
    /// From 0 to 1.
    pub volume: f32,
}

impl Stage {
    /// `viewer` is none for a spectator. The stage fills in the `bindings` of any surroundings from its own.
    pub fn open(
        module: &Module,
        assets: Arc<Assets>,
        viewer: Option<Seat>,
        table: &Table,
        mut surroundings: Surroundings,
        bindings: Bindings,
    ) -> Self {
        surroundings.bindings = bindings.names();
        assets.prepare_for_play();
        Self {
            screen: assets.fault().map_or_else(|| module.screen(viewer, table, &surroundings), |it| Err(it.clone())),
            is_fault_reported: false,
            renderer: Renderer::new(assets.clone()),
            assets,
            surroundings,
            bindings,
            keys: HeldKeys::default(),
            has_keyboard: true,
            events: Vec::new(),
            now: MatchTime(0),
            wake_at: Some(MatchTime(0)),
            redraw_at: None,
            repaint_at: None,
            aspect: None,
            shown: None,
        }
    }

    /// Keeps news for the next [`show`](Self::show) or [`tick`](Self::tick).
    pub fn tell(&mut self, news: impl IntoIterator<Item = News>) {
        self.events.extend(news.into_iter().map(ScreenEvent::News));
    }

    /// The screen hears only of a change, so this may be called in every frame.
    pub fn set_surroundings(&mut self, mut surroundings: Surroundings) {
        surroundings.bindings = self.bindings.names();
        if surroundings != self.surroundings {
            self.events.push(ScreenEvent::Surroundings(surroundings.clone()));
            self.surroundings = surroundings;
        }
    }

    /// Like [`set_surroundings`](Self::set_surroundings), this may be called in every frame.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        if *bindings != self.bindings {
            self.bindings = bindings.clone();
            self.set_surroundings(self.surroundings.clone());
        }
    }

    /// Whether the bound keys go to this screen, as they do at first. They never do while a text field has the focus, a
    /// menu or a modal is open, or the stage's `Ui` is disabled.
    pub fn set_keyboard(&mut self, has_keyboard: bool) {
        self.has_keyboard = has_keyboard;
    }

    /// Reads the input, runs the screen, and draws its view in all the room that `ui` has left.
    pub fn show(&mut self, ui: &mut Ui, now: MatchTime) -> Output {
        let rect = ui.available_rect_before_wrap();
        ui.allocate_rect(rect, Sense::hover());
        if self.screen.is_ok() {
            self.read(ui);
        }
        let mut output = Output::default();
        let aspect = rect.width().max(1.0) / rect.height().max(1.0);
        let result = self.run(now, Some(aspect), &mut output);
        self.settle(result, &mut output);
        match &self.screen {
            Ok(_) => {
                self.repaint_at = self.renderer.show(ui, rect, self.now);
                if let Some(overrun) = self.renderer.overrun() {
                    overrun.show(ui, rect);
                }
            }
            Err(fault) => show_fault(ui, rect, fault),
        }
        self.shown = Some(Shown { at: self.now, context: ui.ctx().clone(), pass: ui.ctx().cumulative_pass_nr() });
        output
    }

    /// Gives the screen its news and wake-ups without drawing, as when the window is hidden. It also releases the keys
    /// once the window has lost the focus, or has been drawn without this stage.
    pub fn tick(&mut self, now: MatchTime) -> Output {
        if let Some(Shown { context, pass, .. }) = &self.shown
            && (!context.input(|input| input.raw.focused) || context.cumulative_pass_nr() > pass + 1)
        {
            let releases = self.keys.release_all();
            self.hear(releases);
        }
        let mut output = Output::default();
        let result = self.run(now, None, &mut output);
        self.settle(result, &mut output);
        output
    }

    /// When the screen next needs a call of either kind. Any time up to the present means at once.
    pub fn next_wake(&self) -> Option<MatchTime> {
        match self.screen {
            Ok(_) if self.events.is_empty() => self.wake_at,
            Ok(_) => Some(self.now),
            Err(_) => (!self.is_fault_reported).then_some(self.now),
        }
    }

    /// When a stage that is in view next needs showing. A still view needs none.
    pub fn next_frame(&self) -> Option<MatchTime> {
        let changes = [self.redraw_at, self.repaint_at, self.aspect.is_none().then_some(self.now)];
        changes.into_iter().flatten().filter(|_| self.screen.is_ok()).chain(self.next_wake()).min()
    }

    fn read(&mut self, ui: &Ui) {
        let context = ui.ctx();
        let is_listening = self.has_keyboard
            && ui.is_enabled()
            && !context.text_edit_focused()
            && !context.any_popup_open()
            && ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
        let app_has_focus = ui.memory(|memory| memory.focused()).is_some_and(|id| !self.renderer.has_control(id));
        let keys =
            if is_listening { self.keys.read(ui, &self.bindings, app_has_focus) } else { self.keys.release_all() };
        let gestures = self.renderer.read(ui);
        self.hear(keys.into_iter().chain(gestures));
        if is_listening {
            self.renderer.offer_focus(ui);
        }
    }

    fn hear(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.events.extend(inputs.into_iter().map(ScreenEvent::Input));
    }

    /// Updates the screen if it has a reason, and draws it too if there is an `aspect` to draw for.
    fn run(&mut self, now: MatchTime, aspect: Option<f32>, output: &mut Output) -> Result<(), Fault> {
        let events = mem::take(&mut self.events);
        let screen = self.screen.as_mut().map_err(|fault| fault.clone())?;
        self.now = self.now.max(now);
        let is_due = |time: Option<MatchTime>| time.is_some_and(|time| time <= self.now);
        let is_view_stale = aspect.is_some() && (aspect != self.aspect || is_due(self.redraw_at));
        if events.is_empty() && !is_due(self.wake_at) && !is_view_stale {
            return Ok(());
        }

        let shown_at = self.shown.as_ref().map_or(self.now, |shown| shown.at);
        let reaction = screen.update(self.now, shown_at, &events)?;
        (self.wake_at, self.aspect) = (reaction.wake_at, aspect);
        (output.actions, output.attention) = (reaction.actions, reaction.attention);
        for sound in reaction.sounds {
            output.sounds.push(Sound { clip: self.assets.clip(&sound.asset)?.clone(), volume: sound.volume });
        }
        if let Some(aspect) = aspect {
            let frame = screen.draw(aspect)?;
            self.redraw_at = frame.redraw_at;
            self.renderer.set_view(frame.view)?;
        }
        Ok(())
    }

    fn settle(&mut self, result: Result<(), Fault>, output: &mut Output) {
        if let Err(fault) = result
            && !mem::replace(&mut self.is_fault_reported, true)
        {
            output.fault = Some(fault.clone());
            self.screen = Err(fault);
        }
    }
}

/// A screen knows only what its viewer may, so the cause gives nothing away.
fn show_fault(ui: &mut Ui, rect: Rect, fault: &Fault) {
    let room = Rect::from_center_size(rect.center(), rect.size().min(egui::vec2(520.0, 160.0)));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(egui::Align::Center)));
    ui.shrink_clip_rect(rect);
    ui.label(RichText::new("This game's screen has stopped").font(crate::bold(20.0)).color(Palette::of(&ui).bad));
    ui.add_space(6.0);
    ui.label(format!("The fault is in the game, not in your connection: {}.", fault.kind));
    ui.label(RichText::new(format!("{:.400}", fault.cause)).weak());
}
