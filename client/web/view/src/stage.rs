//! A game's screen in a page: the core's loop, with the sandbox behind it and a renderer in front.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::time::Duration;

use js_sys::Date;
use parlor_client_core::views::fault_message;
use parlor_client_core::{Bindings, ScreenLoop, ScreenOutput, StageOutput};
use parlor_model::views::View;
use parlor_model::{Fault, FaultKind, MatchTime, Seat, Surroundings, Table};
use parlor_web_sandbox::{Lag, Wake};
use web_sys::HtmlElement;

use crate::input::Listener;
use crate::speaker::Clip;
use crate::{Game, Sound, dom};

/// Drawing may take this many times as long as a module's call before it is slow, since a phone paints slowly.
const DRAWING_LEEWAY: u64 = 2;

/// One module's screen for one viewer: all that an app needs to show a match.
///
/// It keeps no clock and asks for no frames, because only its owner knows whether match time is running, and how fast.
/// Call [`show`](Self::show) on every wake and by [`next_frame`](Self::next_frame), or, while it is not in view,
/// [`tick`](Self::tick) on every wake and by [`next_wake`](ScreenLoop::next_wake). It dereferences to its loop, which
/// takes the news.
pub struct Stage {
    screen: ScreenLoop,
    game: Game,
    element: HtmlElement,
    listener: Listener,
    /// The newest view, if it waits for its images.
    waiting: Option<View>,
    has_room: bool,
    /// Of drawing, which holds up the whole page.
    lag: Lag,
}

pub type Output = StageOutput<Rc<Clip>>;

/// Whether the player's main pointer is a finger.
pub fn uses_touch() -> bool {
    dom::media_matches("(pointer: coarse)")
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

impl Drop for Stage {
    fn drop(&mut self) {
        self.listener.with(|_| self.element.remove());
    }
}

impl Stage {
    /// `viewer` is none for a spectator. `wake` is never called from inside a method of the stage's.
    pub fn open(
        game: &Game,
        viewer: Option<Seat>,
        table: &Table,
        mut surroundings: Surroundings,
        bindings: Bindings,
        wake: Wake,
    ) -> Self {
        surroundings.conditions.touch = uses_touch();
        surroundings.conditions.language = parlor_words::language().into();
        let element = dom::create("div", "stage");
        game.wake_for_assets(&wake);
        let listener = Listener::new(&element, &bindings, wake.clone());
        let start = |surroundings: &Surroundings| Ok(game.module.screen(viewer, table, surroundings, wake));
        let screen = ScreenLoop::open(surroundings, bindings, start);
        Self { screen, game: game.clone(), element, listener, waiting: None, has_room: true, lag: Lag::default() }
    }

    /// Takes the element of a stage that this one replaces. Its last view stays until this screen has drawn, so a replay,
    /// which opens a new screen for each move, does not flicker.
    pub fn take_over(&mut self, mut former: Self) {
        if former.game.hash() == self.game.hash() && former.fault().is_none() {
            std::mem::swap(&mut self.element, &mut former.element);
            std::mem::swap(&mut self.listener, &mut former.listener);
            self.listener.with(|controls| controls.renderer.start_afresh());
        }
    }

    /// It fills whatever it is put in, and holds the view, the on-screen pad and a fault's message.
    pub fn element(&self) -> &HtmlElement {
        &self.element
    }

    /// Whether there is something to see: a view, or a fault's message.
    pub fn has_picture(&self) -> bool {
        self.screen.fault().is_some() || self.listener.with(|controls| controls.renderer.tree.is_some())
    }

    /// Whether keys, gestures and gamepads go to this screen, as they do at first. Keys never do while a text field or
    /// a dialog has the focus.
    pub fn set_takes_input(&mut self, takes: bool) {
        self.listener.with(|controls| controls.set_takes_input(takes));
    }

    /// Whether a game with controls shows the on-screen pad. At first it does not.
    pub fn set_has_pad(&mut self, has: bool) {
        self.listener.with(|controls| controls.set_has_pad(has));
    }

    /// Gives the screen its input, runs it, and draws its view.
    pub fn show(&mut self, now: MatchTime) -> Output {
        let room = self.listener.with(|controls| controls.renderer.room());
        self.has_room = room.is_some();
        let conditions = &mut self.screen.conditions;
        if let Some(room) = room.filter(|room| (room.x, room.y) != (conditions.width, conditions.height)) {
            // A tablet that gets or loses its keyboard changes its size too.
            (conditions.width, conditions.height, conditions.touch) = (room.x, room.y, uses_touch());
        }
        let mut output = self.run_screen(now, room.map(|room| room.x / room.y));
        if self.screen.fault().is_none()
            && let Err(fault) = self.draw()
        {
            self.screen.fail(fault);
            output.fault = self.show_new_fault();
        }
        output
    }

    fn draw(&mut self) -> Result<(), Fault> {
        let start = Date::now();
        let lacks_canvas = self.listener.with(|controls| {
            controls.show(self.screen.now());
            // A new view may have ended a drag or a hover.
            controls.tell(&mut self.screen);
            controls.renderer.tree.iter().flat_map(|tree| &tree.parts).any(|part| part.lacks_surface)
        });
        if lacks_canvas {
            return Err(Fault::new(FaultKind::Shortage, "the browser has no canvas left to paint on"));
        }
        let counted = Duration::from_millis((Date::now() - start) as u64 / DRAWING_LEEWAY);
        self.lag.add(counted).map_err(|_| Fault::new(FaultKind::Fuel, "its views keep taking too long to draw"))
    }

    /// Gives the screen its news and wake-ups without drawing, as when the page is hidden. It also lets go of the keys.
    pub fn tick(&mut self, now: MatchTime) -> Output {
        self.listener.with(|controls| controls.hide());
        self.run_screen(now, None)
    }

    /// When a stage that is in view next needs showing. A still view needs none.
    pub fn next_frame(&self) -> Option<MatchTime> {
        if !self.has_room || self.screen.fault().is_some() {
            return self.screen.next_wake();
        }
        self.screen.next_frame().into_iter().chain(self.listener.with(|controls| controls.renderer.changes_at())).min()
    }

    /// The clips of sounds that the screen has asked for, once the game's assets have come. One that the game does not
    /// have stops the screen.
    pub fn clips(&mut self, sounds: Vec<parlor_model::Sound>) -> Vec<Sound> {
        let Some(Ok(assets)) = self.game.assets() else { return Vec::new() };
        self.screen.find_clips(sounds, |name| assets.clip(name).cloned())
    }

    fn run_screen(&mut self, now: MatchTime, aspect: Option<f32>) -> Output {
        self.listener.with(|controls| controls.tell(&mut self.screen));
        let ScreenOutput { actions, sounds, attention, view } = self.screen.run(now, aspect);
        self.listener.with(|controls| controls.set_bindings(self.screen.bindings(), self.screen.idle_controls()));
        let sounds = self.clips(sounds);
        if let Err(fault) = self.pass_on(view) {
            self.screen.fail(fault);
        }
        Output { actions, sounds, attention, fault: self.show_new_fault() }
    }

    /// Hands the newest view to the renderer, as soon as that has the images for it.
    fn pass_on(&mut self, view: Option<View>) -> Result<(), Fault> {
        self.waiting = view.or(self.waiting.take());
        let assets = self.game.assets().transpose()?;
        let Some(view) = self.waiting.take_if(|view| assets.is_some() || view.images().next().is_none()) else {
            return Ok(());
        };
        self.listener.with(|controls| {
            if let Some(assets) = assets {
                controls.renderer.set_assets(assets);
            }
            controls.renderer.set_view(view)
        })
    }

    fn show_new_fault(&mut self) -> Option<Fault> {
        let fault = self.screen.take_new_fault()?;
        self.listener.with(|controls| controls.stop());
        let message = dom::append(&self.element, "div", "stage-fault");
        dom::set(&message, "role", "alert");
        for (tag, text) in ["strong", "p", "p"].into_iter().zip(fault_message(&fault)) {
            dom::append(&message, tag, "").set_text_content(Some(&text));
        }
        Some(fault)
    }
}
