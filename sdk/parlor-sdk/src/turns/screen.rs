//! The screen of a turn-based game.

use super::{Scene, Turn, TurnBased, Update};
use crate::view::{Align, Color, Input, Justify, Node, View, column, text};
use crate::{Frame, MatchTime, Pending, Random, Screen, ScreenContext};

/// How many milliseconds the reason for a refusal stays on display.
const NOTICE_TIME: u64 = 3_000;

/// The screen of a [`TurnBased`] game.
pub struct TurnScreen<T: TurnBased> {
    confirmed: Option<Update<T>>,
    /// The state on display, for comparing the next one with. After a catch-up there is none.
    shown: Option<T>,
    was_my_turn: bool,
    draft: T::Draft,
    /// Why the last move was refused, and until when to say so.
    notice: Option<(String, MatchTime)>,
}

/// The referee's state with as many of the viewer's pending moves as can be foreseen.
struct Prediction<'a, T> {
    confirmed: &'a Update<T>,
    state: T,
    in_doubt: bool,
}

impl<'a, T: TurnBased> Prediction<'a, T> {
    fn new(confirmed: &'a Update<T>, context: &ScreenContext<T>) -> Self {
        let mut prediction = Self { confirmed, state: confirmed.state.clone(), in_doubt: false };
        let Some(seat) = context.viewer().filter(|_| confirmed.outcome.is_none()) else { return prediction };
        for pending in context.pending() {
            let mut turn = Turn::new(pending.at, Random::from_number(0));
            match turn.after(&prediction.state, seat, pending.action.clone()) {
                Ok(next) if !turn.used_chance => prediction.state = next,
                _ => return Self { in_doubt: true, ..prediction },
            }
            prediction.state.conceal(Some(seat));
        }
        prediction
    }

    fn scene(&'a self, context: &'a ScreenContext<T>) -> Scene<'a, T> {
        Scene { context, state: &self.state, outcome: self.confirmed.outcome.as_ref(), in_doubt: self.in_doubt }
    }
}

impl<T: TurnBased> Screen<T> for TurnScreen<T> {
    fn open(_context: &ScreenContext<T>) -> Self {
        Self { confirmed: None, shown: None, was_my_turn: false, draft: T::Draft::default(), notice: None }
    }

    fn message(&mut self, update: Update<T>, context: &mut ScreenContext<T>) {
        self.confirmed = Some(update);
        if context.catching_up() {
            self.shown = None;
        }
    }

    fn input(&mut self, input: Input<'_>, context: &mut ScreenContext<T>) {
        let Some(confirmed) = &self.confirmed else { return };
        let prediction = Prediction::new(confirmed, context);
        let chosen = prediction.state.input(input, &mut self.draft, &prediction.scene(context));
        if let Some(chosen) = chosen.filter(|_| context.viewer().is_some() && confirmed.outcome.is_none()) {
            self.notice = None;
            context.act(chosen);
        }
    }

    fn refused(&mut self, _action: Pending<T::Move>, reason: &str, context: &mut ScreenContext<T>) {
        self.notice = Some((reason.into(), context.now() + NOTICE_TIME));
        // Taking a move back is no news to sound or to ask attention for.
        (self.shown, self.was_my_turn) = (None, true);
    }

    fn advance(&mut self, context: &mut ScreenContext<T>) {
        self.notice.take_if(|(_, until)| *until <= context.now());
        let Some(confirmed) = &self.confirmed else { return };
        let prediction = Prediction::new(confirmed, context);
        let my_turn = prediction.scene(context).my_turn();
        if my_turn && !self.was_my_turn {
            context.request_attention();
        }
        self.was_my_turn = my_turn;
        if let Some(sound) = self.shown.as_ref().and_then(|before| prediction.state.sound(before)) {
            context.play(sound);
        }
        self.shown = Some(prediction.state);
    }

    fn view(&self, context: &ScreenContext<T>) -> Frame {
        let Some(confirmed) = &self.confirmed else { return View::new(800.0, 600.0, column([])).into() };
        let prediction = Prediction::new(confirmed, context);
        let view = prediction.state.view(&self.draft, &prediction.scene(context));
        match &self.notice {
            Some((reason, until)) => Frame::until(view.covered(|height| notice(reason, height)), Some(*until)),
            None => view.into(),
        }
    }
}

/// A plate at the foot of a view of this height.
fn notice(reason: &str, height: f32) -> Node {
    let size = height / 32.0;
    let plate = column([text(reason).size(size).node()]).padding_xy(size, size / 2.0).radius(size / 2.0);
    let plate = plate.fill(Color::RAISED).border(size / 10.0, Color::BAD);
    column([plate]).padding(size / 2.0).align(Align::Center).justify(Justify::End)
}
