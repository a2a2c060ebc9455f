//! Makes every press and click count, in order, at any frame rate.
//!
//! egui takes a pass's input as one state: it moves the focus once, finds one click, and looks for that where the
//! pointer ended up. So what piles up during a slow frame is handed to it a step at a time. A game's own keys and typed
//! text are read as a sequence, and need not wait for each other.

use std::collections::VecDeque;

use egui::{Context, Event, Key, RawInput, Ui};

use crate::keyboard::Keyboard;

/// The most passes that input waits for a dialog or a list to be laid out.
const LONGEST_PAUSE: u8 = 3;

#[derive(Default)]
pub(crate) struct InputQueue {
    waiting: VecDeque<Event>,
    /// After a step that may have opened something, the passes that what follows has waited since.
    paused_for: Option<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It can share a pass with anything.
    Passive,
    Motion,
    /// A game's key or typing, of which a pass takes any number.
    Sequence,
    /// It needs a pass to itself.
    Step,
}

fn kind(context: &Context, event: &Event) -> Kind {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    match *event {
        Event::PointerMoved(_) | Event::PointerGone => Kind::Motion,
        Event::PointerButton { .. } | Event::AccessKitActionRequest(_) => Kind::Step,
        Event::Text(_) | Event::Ime(_) | Event::Cut | Event::Copy | Event::Paste(_) => Kind::Sequence,
        Event::Key { key, pressed: true, .. } => match key {
            Key::Tab | Key::Enter | Key::Escape if context.text_edit_focused() => Kind::Step,
            ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight => {
                Kind::Passive
            }
            _ if context.text_edit_focused() || Keyboard::with(context, |it| it.is_reserved(event)) => Kind::Sequence,
            _ => Kind::Step,
        },
        _ => Kind::Passive,
    }
}

/// Whether the step does more than move the focus or take hold of something.
fn may_open(step: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Tab};
    !matches!(
        step,
        Event::PointerButton { pressed: true, .. }
            | Event::Key { key: Tab | ArrowDown | ArrowLeft | ArrowRight | ArrowUp, .. }
    )
}

/// Whether this lets go of a drag that egui has yet to see, because it needs a pass between the motion and the release.
fn ends_unseen_drag(context: &Context, event: &Event) -> bool {
    let Event::PointerButton { pos, pressed: false, .. } = *event else { return false };
    let reach = context.options(|options| options.input_options.max_click_dist);
    context.dragged_id().is_none()
        && context.input(|input| input.pointer.press_origin()).is_some_and(|origin| origin.distance(pos) > reach)
}

/// Whether the last pass only measured something, which cannot be hit or focused until it has been shown.
fn is_being_laid_out(context: &Context) -> bool {
    context.viewport(|it| it.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets).any(|widget| !widget.visible))
}

impl InputQueue {
    /// The events of one pass.
    fn take(&mut self, context: &Context) -> Vec<Event> {
        let goes_on = |&passes: &u8| passes == 0 || passes < LONGEST_PAUSE && is_being_laid_out(context);
        self.paused_for = self.paused_for.filter(goes_on).map(|passes| passes + 1);
        let is_paused = self.paused_for.is_some();

        let mut taken = Vec::new();
        let mut step: Option<Event> = None;
        let mut has_sequence = false;
        let mut has_motion = false;
        while let Some(event) = self.waiting.front() {
            let kind = kind(context, event);
            let fits = match kind {
                Kind::Passive => true,
                Kind::Motion => !matches!(step, Some(Event::PointerButton { .. })),
                Kind::Sequence => !is_paused && step.is_none(),
                Kind::Step => {
                    !(is_paused || step.is_some() || has_sequence || has_motion && ends_unseen_drag(context, event))
                }
            };
            if !fits {
                break;
            }
            has_sequence |= kind == Kind::Sequence;
            has_motion |= kind == Kind::Motion;
            taken.extend(self.waiting.pop_front());
            if kind == Kind::Step {
                step = taken.last().cloned();
                if let Some(Event::Key { key, .. }) = step {
                    taken.extend(self.finish_press(key));
                }
            }
        }
        let has_backlog = || self.waiting.iter().any(|it| matches!(kind(context, it), Kind::Sequence | Kind::Step));
        if step.is_some_and(|step| may_open(&step)) && has_backlog() {
            self.paused_for = Some(0);
        }
        taken
    }

    /// Returns the text that the key typed. Its waiting repeats are dropped, or it would go on acting after its release.
    fn finish_press(&mut self, pressed: Key) -> Option<Event> {
        let is_text = |event: &mut Event| matches!(event, Event::Text(_));
        let is_repeat = |event: &mut Event| matches!(*event, Event::Key { key, pressed: true, .. } if key == pressed);
        let text = self.waiting.pop_front_if(is_text);
        while self.waiting.pop_front_if(is_repeat).is_some() {
            self.waiting.pop_front_if(is_text);
        }
        text
    }
}

impl egui::Plugin for InputQueue {
    fn debug_name(&self) -> &'static str {
        "input queue"
    }

    fn setup(&mut self, context: &Context) {
        // A press and its release are a frame apart, however long that takes.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    }

    fn input_hook(&mut self, context: &Context, input: &mut RawInput) {
        self.waiting.extend(input.events.drain(..));
        // A frame's second pass only draws again what its first could not.
        if context.current_pass_index() == 0 {
            input.events = self.take(context);
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if !self.waiting.is_empty() {
            ui.request_repaint();
        }
    }
}
