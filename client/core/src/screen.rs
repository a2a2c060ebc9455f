//! The loop that drives a game's screen: what it is told, and when it is updated and drawn.

use std::mem;

use parlor_model::views::{Gesture, Input, View};
use parlor_model::{
    Fault, Frame, MatchTime, News, PhysicalKey, Player, ScreenEvent, ScreenReaction, Sound, StampedAction, Surroundings,
};

use crate::Bindings;

/// An instance of a game's screen, in whatever runs WebAssembly for a face. It has checked all that it returns.
pub trait ScreenRuntime: Send {
    /// `now` never decreases. `shown_at` is the time of the view that the player was looking at.
    fn update(&mut self, now: MatchTime, shown_at: MatchTime, events: &[ScreenEvent]) -> Result<ScreenReaction, Fault>;

    /// The view at the time of the last update, for an area of this width over height.
    fn draw(&mut self, aspect: f32) -> Result<Frame, Fault>;
}

/// One screen for one viewer. After a reset or a swap, open a new one.
///
/// Call [`run`](Self::run) again by [`next_frame`](Self::next_frame), or, while the screen is not in view, by
/// [`next_wake`](Self::next_wake).
pub struct ScreenLoop {
    runtime: Result<Box<dyn ScreenRuntime>, Fault>,
    is_fault_reported: bool,
    surroundings: Surroundings,
    bindings: Bindings,
    /// The keys that the screen has been told are down, each with its control.
    held: Vec<(PhysicalKey, String)>,
    /// What the screen has yet to hear.
    events: Vec<ScreenEvent>,
    now: MatchTime,
    wake_at: Option<MatchTime>,
    redraw_at: Option<MatchTime>,
    /// Of the last `draw`; none when the screen has been updated since.
    aspect: Option<f32>,
    shown_at: Option<MatchTime>,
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
    /// To show in place of the last one.
    pub view: Option<View>,
}

impl ScreenLoop {
    /// The loop fills in the `bindings` of any surroundings from its own.
    pub fn open(
        mut surroundings: Surroundings,
        bindings: Bindings,
        start: impl FnOnce(&Surroundings) -> Result<Box<dyn ScreenRuntime>, Fault>,
    ) -> Self {
        surroundings.bindings = bindings.names();
        Self {
            runtime: start(&surroundings),
            is_fault_reported: false,
            surroundings,
            bindings,
            held: Vec::new(),
            events: Vec::new(),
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

    /// Keeps news for the next run.
    pub fn tell(&mut self, news: impl IntoIterator<Item = News>) {
        self.events.extend(news.into_iter().map(ScreenEvent::News));
    }

    /// Keeps the player's gestures for the next run.
    pub fn input(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.events.extend(inputs.into_iter().map(ScreenEvent::Input));
    }

    pub fn press_key(&mut self, key: PhysicalKey) {
        for binding in self.bindings.all().iter().filter(|binding| binding.keys.contains(&key)) {
            self.held.push((key, binding.control.clone()));
            self.events.push(ScreenEvent::Input(Input { id: binding.control.clone(), gesture: Gesture::Pressed }));
        }
    }

    /// A control is released with the last of its keys.
    pub fn release_keys(&mut self, is_up: impl Fn(PhysicalKey) -> bool) {
        while let Some(position) = self.held.iter().position(|(key, _)| is_up(*key)) {
            let (_, control) = self.held.remove(position);
            if self.held.iter().all(|(_, other)| *other != control) {
                self.input([Input { id: control, gesture: Gesture::Released }]);
            }
        }
    }

    /// The screen hears only of a change, so this may be called in every frame.
    pub fn set_surroundings(&mut self, mut surroundings: Surroundings) {
        surroundings.bindings = self.bindings.names();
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
        if *bindings != self.bindings {
            self.bindings = bindings.clone();
            self.set_surroundings(self.surroundings.clone());
        }
    }

    /// Updates the screen if it has a reason. With an `aspect` it is in view, and is drawn too.
    pub fn run(&mut self, now: MatchTime, aspect: Option<f32>) -> ScreenOutput {
        self.now = self.now.max(now);
        let mut output = ScreenOutput::default();
        if let Err(fault) = self.call(aspect, &mut output) {
            self.fail(fault);
        }
        if aspect.is_some() {
            self.shown_at = Some(self.now);
        }
        output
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
            Ok(_) if self.events.is_empty() => self.wake_at,
            Ok(_) => Some(self.now),
            Err(_) => (!self.is_fault_reported).then_some(self.now),
        }
    }

    /// When a screen that is in view next needs a run. A still view needs none.
    pub fn next_frame(&self) -> Option<MatchTime> {
        let changes = [self.redraw_at, self.aspect.is_none().then_some(self.now)];
        changes.into_iter().flatten().filter(|_| self.runtime.is_ok()).chain(self.next_wake()).min()
    }

    fn call(&mut self, aspect: Option<f32>, output: &mut ScreenOutput) -> Result<(), Fault> {
        let events = mem::take(&mut self.events);
        let Ok(runtime) = &mut self.runtime else { return Ok(()) };
        let is_due = |time: Option<MatchTime>| time.is_some_and(|time| time <= self.now);
        let is_view_stale = aspect.is_some() && (aspect != self.aspect || is_due(self.redraw_at));
        if events.is_empty() && !is_due(self.wake_at) && !is_view_stale {
            return Ok(());
        }

        let ScreenReaction { actions, sounds, wake_at, attention } =
            runtime.update(self.now, self.shown_at.unwrap_or(self.now), &events)?;
        self.wake_at = wake_at;
        self.aspect = aspect;
        *output = ScreenOutput { actions, sounds, attention, view: None };
        if let Some(aspect) = aspect {
            let frame = runtime.draw(aspect)?;
            self.redraw_at = frame.redraw_at;
            output.view = Some(frame.view);
        }
        Ok(())
    }
}
