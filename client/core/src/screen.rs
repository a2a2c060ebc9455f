//! The loop that drives a game's screen: what it is told, and when it is updated and drawn.

use std::mem;

use parlor_model::views::{Gesture, Input, View};
use parlor_model::{
    Conditions, Fault, Frame, MatchTime, News, PhysicalKey, Player, ScreenEvent, ScreenReaction, Sound, StampedAction,
    Surroundings,
};

use crate::conditions::Settling;
use crate::views::Clocks;
use crate::{Bindings, GamepadButton, pad};

/// An instance of a game's screen, in whatever runs WebAssembly for a face. It has checked all that it returns.
pub trait ScreenRuntime {
    /// Begins a call. There is no other until this one's answer has been taken.
    fn call(&mut self, call: ScreenCall);

    /// The answer, if it has come. A runtime that answers later tells its face when, so that the loop is run again.
    fn answer(&mut self) -> Option<Result<ScreenAnswer, Fault>>;
}

/// An update of a screen, and perhaps a draw after it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScreenCall {
    /// It never decreases.
    pub now: MatchTime,
    /// The time of the view that the player was looking at.
    pub shown_at: MatchTime,
    pub events: Vec<ScreenEvent>,
    /// The width over the height of the area to draw for.
    pub aspect: Option<f32>,
}

pub struct ScreenAnswer {
    pub reaction: ScreenReaction,
    /// None if no draw was asked for. The reaction counts even if the draw has failed.
    pub frame: Option<Result<Frame, Fault>>,
}

/// One screen for one viewer. After a reset or a swap, open a new one.
///
/// Call [`run`](Self::run) again by [`next_frame`](Self::next_frame), or, while the screen is not in view, by
/// [`next_wake`](Self::next_wake).
///
/// With a runtime that answers later, also run it when an answer has come and as soon as there is input. One call is in
/// flight at most. What happens meanwhile goes out with the run that takes the answer, and input keeps the time and the
/// view at which it was made. That run starts no call for a time that is due, so a screen that always wants a frame gets
/// one for each of the face's, and does not spin.
pub struct ScreenLoop {
    /// The face keeps these true, and may write them in every frame. The screen hears of a change at the next run, but
    /// of a small change of the area only once that has settled.
    pub conditions: Conditions,
    settling: Settling,
    runtime: Result<Box<dyn ScreenRuntime>, Fault>,
    is_fault_reported: bool,
    surroundings: Surroundings,
    bindings: Bindings,
    /// The controls that the screen has been told are down, each with what holds it.
    held: Vec<(Holder, String)>,
    /// What the screen has yet to hear.
    events: Vec<ScreenEvent>,
    /// Of the input among the events.
    input_times: Option<InputTimes>,
    /// The time of the call that is in flight.
    called_at: Option<MatchTime>,
    /// A view that the face has yet to get, and its time.
    drawn: Option<(View, MatchTime)>,
    clocks: Option<Clocks>,
    idle_controls: Vec<String>,
    now: MatchTime,
    wake_at: Option<MatchTime>,
    redraw_at: Option<MatchTime>,
    /// Of the last `draw`; none when the screen has been updated since.
    aspect: Option<f32>,
    shown_at: Option<MatchTime>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Key(PhysicalKey),
    Pad,
    Gamepad(GamepadButton),
}

struct InputTimes {
    /// The view that was on show at the first input.
    shown_at: Option<MatchTime>,
    /// The first run after the last input.
    made_by: Option<MatchTime>,
}

/// What a face is to do for a screen.
#[derive(Debug, Default)]
#[must_use]
pub struct ScreenOutput {
    /// To send, in this order.
    pub actions: Vec<StampedAction>,
    pub sounds: Vec<Sound>,
    /// It has just become this player's move.
    pub attention: bool,
    /// To show in place of the last one. Its texts that count down have the time in them.
    pub view: Option<View>,
}

impl ScreenLoop {
    /// The loop fills in the `bindings` of any surroundings from its own, and the `conditions` of all but these first.
    pub fn open(
        mut surroundings: Surroundings,
        bindings: Bindings,
        start: impl FnOnce(&Surroundings) -> Result<Box<dyn ScreenRuntime>, Fault>,
    ) -> Self {
        surroundings.bindings = bindings.names();
        Self {
            conditions: surroundings.conditions.clone(),
            settling: Settling::default(),
            runtime: start(&surroundings),
            is_fault_reported: false,
            surroundings,
            bindings,
            held: Vec::new(),
            events: Vec::new(),
            input_times: None,
            called_at: None,
            drawn: None,
            clocks: None,
            idle_controls: Vec::new(),
            now: MatchTime(0),
            wake_at: Some(MatchTime(0)),
            redraw_at: None,
            aspect: None,
            shown_at: None,
        }
    }

    pub fn now(&self) -> MatchTime {
        self.now
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn players(&self) -> &[Player] {
        &self.surroundings.players
    }

    /// The manifest's controls that do nothing now, as of the last view that was drawn.
    pub fn idle_controls(&self) -> &[String] {
        &self.idle_controls
    }

    /// Keeps news for the next run.
    pub fn tell(&mut self, news: impl IntoIterator<Item = News>) {
        self.events.extend(news.into_iter().map(ScreenEvent::News));
    }

    /// Keeps the player's gestures for the next run.
    pub fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.events.push(ScreenEvent::Input(input));
            let shown_at = self.input_times.take().map_or(self.shown_at, |earlier| earlier.shown_at);
            self.input_times = Some(InputTimes { shown_at, made_by: None });
        }
    }

    pub fn press_key(&mut self, key: PhysicalKey) {
        let bound = self.bindings.all().iter().filter(|binding| binding.keys.contains(&key));
        for control in bound.map(|binding| binding.control.clone()).collect::<Vec<_>>() {
            self.press(Holder::Key(key), control);
        }
    }

    pub fn release_keys(&mut self, is_up: impl Fn(PhysicalKey) -> bool) {
        self.release(&|holder, _| matches!(holder, Holder::Key(key) if is_up(key)));
    }

    /// Presses a control by its id, as the on-screen pad does.
    pub fn press_control(&mut self, control: &str) {
        self.press(Holder::Pad, control.to_owned());
    }

    pub fn release_control(&mut self, control: &str) {
        self.release(&|holder, held| holder == Holder::Pad && held == control);
    }

    /// Presses or releases the control that a gamepad's button works.
    pub fn set_gamepad_button(&mut self, button: GamepadButton, is_down: bool) {
        self.release(&|holder, _| holder == Holder::Gamepad(button));
        if let Some(binding) = is_down.then(|| button.control(&self.bindings)).flatten() {
            self.press(Holder::Gamepad(button), binding.control.clone());
        }
    }

    /// Lets go of all that keys, the pad and gamepads hold.
    pub fn release_all(&mut self) {
        self.release(&|_, _| true);
    }

    fn press(&mut self, holder: Holder, control: String) {
        self.held.push((holder, control.clone()));
        self.input([Input { id: control, gesture: Gesture::Pressed }]);
    }

    /// A control is released with the last of its holders.
    fn release(&mut self, lets_go: &dyn Fn(Holder, &str) -> bool) {
        while let Some(position) = self.held.iter().position(|(holder, control)| lets_go(*holder, control)) {
            let (_, control) = self.held.remove(position);
            if self.held.iter().all(|(_, other)| *other != control) {
                self.input([Input { id: control, gesture: Gesture::Released }]);
            }
        }
    }

    /// The screen hears only of a change, so this may be called in every frame.
    pub fn set_surroundings(&mut self, mut surroundings: Surroundings) {
        surroundings.bindings = self.bindings.names();
        surroundings.conditions = self.surroundings.conditions.clone();
        if surroundings != self.surroundings {
            self.events.push(ScreenEvent::Surroundings(surroundings.clone()));
            self.surroundings = surroundings;
        }
    }

    pub fn set_players(&mut self, players: Vec<Player>) {
        self.set_surroundings(Surroundings { players, ..self.surroundings.clone() });
    }

    /// Like [`set_surroundings`](Self::set_surroundings), this may be called in every frame.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        if bindings.all() != self.bindings.all() {
            let are_shortcuts = self.bindings.are_shortcuts;
            self.bindings = bindings.clone();
            self.bindings.are_shortcuts = are_shortcuts;
            self.set_surroundings(self.surroundings.clone());
        }
    }

    /// Takes an answer that has come, and updates the screen if it has a reason. With an `aspect` it is in view, and is
    /// drawn too.
    pub fn run(&mut self, now: MatchTime, aspect: Option<f32>) -> ScreenOutput {
        self.now = self.now.max(now);
        if let Some(times) = &mut self.input_times {
            times.made_by.get_or_insert(self.now);
        }
        if self.settling.is_due(&self.surroundings.conditions, &self.conditions) {
            self.surroundings.conditions = self.conditions.clone();
            self.events.push(ScreenEvent::Surroundings(self.surroundings.clone()));
        }
        let mut output = self.exchange(aspect);
        if output.view.is_none() {
            let is_due = |clocks: &mut Clocks| aspect.is_some() && clocks.changes_at <= self.now;
            output.view = self.clocks.take_if(is_due).map(Clocks::into_view);
        }
        if let Some(view) = &mut output.view {
            self.clocks = Clocks::set(view, self.now);
        }
        output
    }

    fn exchange(&mut self, aspect: Option<f32>) -> ScreenOutput {
        let mut output = ScreenOutput::default();
        let follows_answer = self.is_waiting() || aspect.is_some() && self.drawn.is_some();
        self.take_answer(aspect.is_some(), &mut output);
        if self.is_waiting() {
            return output;
        }

        let is_due = |time: Option<MatchTime>| time.is_some_and(|time| time <= self.now);
        let has_changed = !self.events.is_empty() || aspect.is_some() && aspect != self.aspect;
        let is_time = is_due(self.wake_at) || aspect.is_some() && is_due(self.redraw_at);
        if has_changed || is_time && !follows_answer {
            self.call(aspect);
            self.take_answer(aspect.is_some(), &mut output);
        } else if aspect.is_some() && !is_time {
            // A still view is as true now as when it was drawn.
            self.shown_at = Some(self.now);
        }
        output
    }

    /// Whether a call is in flight.
    pub fn is_waiting(&self) -> bool {
        self.called_at.is_some() && self.runtime.is_ok()
    }

    /// Stops the screen, as for a view that the face cannot show. The first cause is the one that is kept.
    pub fn fail(&mut self, fault: Fault) {
        if self.runtime.is_ok() {
            self.runtime = Err(fault);
        }
    }

    /// Why the screen has stopped.
    pub fn fault(&self) -> Option<&Fault> {
        self.runtime.as_ref().err()
    }

    /// The same, but only once.
    pub fn take_new_fault(&mut self) -> Option<Fault> {
        let fault = self.fault()?.clone();
        (!mem::replace(&mut self.is_fault_reported, true)).then_some(fault)
    }

    /// When the screen next needs a run of either kind. Any time up to the present means at once.
    pub fn next_wake(&self) -> Option<MatchTime> {
        match self.runtime {
            Ok(_) if self.is_waiting() => None,
            Ok(_) if self.events.is_empty() => self.wake_at,
            Ok(_) => Some(self.now),
            Err(_) => (!self.is_fault_reported).then_some(self.now),
        }
    }

    /// When a screen that is in view next needs a run. A still view needs none.
    pub fn next_frame(&self) -> Option<MatchTime> {
        let is_view_old =
            self.aspect.is_none() || self.drawn.is_some() || self.conditions != self.surroundings.conditions;
        let clocks = self.clocks.as_ref().map(|clocks| clocks.changes_at);
        let changes = [self.redraw_at, clocks, is_view_old.then_some(self.now)].into_iter().flatten();
        changes.filter(|_| self.runtime.is_ok() && !self.is_waiting()).chain(self.next_wake()).min()
    }

    fn call(&mut self, aspect: Option<f32>) {
        let events = mem::take(&mut self.events);
        let input = self.input_times.take().unwrap_or(InputTimes { shown_at: self.shown_at, made_by: None });
        let Ok(runtime) = &mut self.runtime else { return };
        let now = input.made_by.unwrap_or(self.now);
        runtime.call(ScreenCall { now, shown_at: input.shown_at.unwrap_or(now), events, aspect });
        self.called_at = Some(now);
        self.aspect = aspect;
    }

    fn take_answer(&mut self, is_in_view: bool, output: &mut ScreenOutput) {
        if let (Some(called_at), Ok(runtime)) = (self.called_at, &mut self.runtime)
            && let Some(answer) = runtime.answer()
        {
            self.called_at = None;
            if let Err(fault) = answer.and_then(|answer| self.accept(answer, called_at, output)) {
                self.fail(fault);
            }
        }
        if let Some((view, time)) = self.drawn.take_if(|_| is_in_view) {
            self.bindings.are_shortcuts |= pad::are_shortcuts(&self.bindings, &view);
            output.view = Some(view);
            self.shown_at = Some(time);
        }
    }

    fn accept(&mut self, answer: ScreenAnswer, called_at: MatchTime, output: &mut ScreenOutput) -> Result<(), Fault> {
        let ScreenReaction { actions, sounds, wake_at, attention } = answer.reaction;
        self.wake_at = wake_at;
        output.actions.extend(actions);
        output.sounds.extend(sounds);
        output.attention |= attention;
        if let Some(frame) = answer.frame.transpose()? {
            self.redraw_at = frame.redraw_at;
            self.idle_controls = frame.idle_controls;
            self.drawn = Some((frame.view, called_at));
        }
        Ok(())
    }
}
