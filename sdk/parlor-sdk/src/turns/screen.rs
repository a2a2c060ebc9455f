//! The screen of a turn-based game.

use super::prediction::Prediction;
use super::requests::Aside;
use super::scene::{ASIDE_ID, MOVE_ID};
use super::{LogLine, Request, Scene, TurnBased, Update, log};
use crate::contract::to_json;
use crate::view::{Align, Color, Input, Justify, Node, View, button, column, dialog, row, text};
use crate::{Frame, MatchTime, Pending, Screen, ScreenContext};

/// How many milliseconds the reason for a refusal stays on display.
const NOTICE_TIME: u64 = 3_000;
const RESIGN_ID: &str = "parlor:resign";
const PLAY_ON_ID: &str = "parlor:play-on";

/// The screen of a [`TurnBased`] game.
pub struct TurnScreen<T: TurnBased> {
    /// Its lines have moved to `log`.
    confirmed: Option<Update<T>>,
    log: Vec<LogLine>,
    /// The state on display, for comparing the next one with. After a catch-up there is none.
    shown: Option<T>,
    /// That state as JSON, which tells whether it has changed.
    shown_json: String,
    /// Whether it may have.
    is_stale: bool,
    is_caught_up: bool,
    changed_at: Option<MatchTime>,
    /// How late the viewer heard that their clock had started. Their stamp is earlier by as much.
    lag: u64,
    was_my_turn: bool,
    draft: T::Draft,
    is_resigning: bool,
    /// Why the last move was refused, and until when to say so.
    notice: Option<(String, MatchTime)>,
}

impl<T: TurnBased> TurnScreen<T> {
    fn predict(&self, context: &ScreenContext<T>) -> Option<Prediction<T>> {
        Some(Prediction::new(self.confirmed.as_ref()?, context))
    }

    /// Calls the game with its state, its draft and the scene.
    fn ask<R>(
        &mut self,
        context: &ScreenContext<T>,
        prediction: &Prediction<T>,
        call: impl FnOnce(&T, &mut T::Draft, &Scene<T>) -> R,
    ) -> R {
        let mut draft = std::mem::take(&mut self.draft);
        let answer = call(&prediction.update.state, &mut draft, &self.scene(context, prediction));
        self.draft = draft;
        answer
    }

    fn scene<'a>(&'a self, context: &'a ScreenContext<T>, prediction: &'a Prediction<T>) -> Scene<'a, T> {
        let Self { log, changed_at, lag, .. } = self;
        let (redraw_at, legal) = Default::default();
        Scene { context, prediction, log, changed_at: *changed_at, lag: *lag, redraw_at, legal }
    }

    fn send(&mut self, chosen: T::Move, context: &mut ScreenContext<T>) {
        if context.viewer().is_some() && self.confirmed.as_ref().is_some_and(|update| update.outcome.is_none()) {
            self.notice = None;
            self.is_stale = true;
            context.act_at(context.now() - self.lag, chosen);
        }
    }

    /// Handles a click on one of the turn layer's own buttons, and says whether it was one.
    fn request(&mut self, id: &str, context: &mut ScreenContext<T>) -> bool {
        let resign = Aside::Request(Request::Resign).to_json();
        match id.strip_prefix(ASIDE_ID) {
            Some(json) if json == resign => self.is_resigning = true,
            Some(json) => context.act_aside(json.into()),
            None if id == RESIGN_ID && std::mem::take(&mut self.is_resigning) => context.act_aside(resign),
            None if id == PLAY_ON_ID => self.is_resigning = false,
            None => return false,
        }
        true
    }
}

impl<T: TurnBased> Screen<T> for TurnScreen<T> {
    fn open(_context: &ScreenContext<T>) -> Self {
        Self {
            confirmed: None,
            log: Vec::new(),
            shown: None,
            shown_json: String::new(),
            is_stale: false,
            is_caught_up: false,
            changed_at: None,
            lag: 0,
            was_my_turn: false,
            draft: T::Draft::default(),
            is_resigning: false,
            notice: None,
        }
    }

    fn message(&mut self, mut update: Update<T>, context: &mut ScreenContext<T>) {
        self.is_caught_up = context.catching_up();
        if self.is_caught_up {
            self.shown = None;
            self.log.clear();
        }
        let started_at = |update: &Update<T>| update.clocks.as_ref()?.started_at(context.viewer()?);
        if started_at(&update) != self.confirmed.as_ref().and_then(started_at) {
            // The way back to the host needs the other half of the rewind window.
            let late = started_at(&update).filter(|_| !self.is_caught_up).map_or(0, |at| context.now().since(at));
            self.lag = late.min(context.rewind() / 2);
        }
        let has_offer = |update: &Update<T>| context.viewer().is_some_and(|it| update.requests.offer_to(it).is_some());
        if has_offer(&update) && !self.confirmed.as_ref().is_some_and(has_offer) {
            context.request_attention();
        }
        self.log.append(&mut update.log);
        log::trim(&mut self.log);
        self.is_resigning &= update.outcome.is_none();
        self.is_stale = true;
        self.confirmed = Some(update);
    }

    fn input(&mut self, input: Input<'_>, context: &mut ScreenContext<T>) {
        let Some(prediction) = self.predict(context) else { return };
        let chosen = match input {
            Input::Clicked(id) if !T::REQUESTS.is_empty() && self.request(id, context) => None,
            Input::Clicked(id) | Input::Dropped(id, _) if id.starts_with(MOVE_ID) => {
                // The second of two quick clicks was aimed at a view that is out of date.
                let my_turn = self.scene(context, &prediction).my_turn();
                serde_json::from_str(&id[MOVE_ID.len()..]).ok().filter(|_| my_turn)
            }
            _ => self.ask(context, &prediction, |state, draft, scene| state.input(input, draft, scene)),
        };
        chosen.into_iter().for_each(|chosen| self.send(chosen, context));
    }

    fn refused(&mut self, _action: Pending<T::Move>, reason: &str, context: &mut ScreenContext<T>) {
        self.notice = Some((reason.into(), context.now() + NOTICE_TIME));
        // Taking a move back is no news to sound, to animate or to ask attention for.
        (self.shown, self.was_my_turn, self.is_stale, self.is_caught_up) = (None, true, true, true);
    }

    fn advance(&mut self, context: &mut ScreenContext<T>) {
        self.notice.take_if(|(_, until)| *until <= context.now());
        let Some(prediction) = self.predict(context) else { return };
        let my_turn = self.scene(context, &prediction).my_turn();
        let begins_turn = my_turn && !self.was_my_turn;
        self.was_my_turn = my_turn;
        let state = &prediction.update.state;
        if std::mem::take(&mut self.is_stale) {
            let json = to_json(state);
            if std::mem::take(&mut self.is_caught_up) {
                self.changed_at = None;
            } else if json != self.shown_json {
                self.changed_at = Some(context.now());
            }
            self.shown_json = json;
        }
        if let Some(sound) = self.shown.as_ref().and_then(|before| state.sound(before)) {
            context.play(sound);
        }
        let premove = begins_turn.then(|| self.ask(context, &prediction, T::premove));
        self.shown = Some(prediction.update.state);
        match premove {
            Some(Some(chosen)) => {
                self.send(chosen, context);
                self.advance(context);
            }
            Some(None) => context.request_attention(),
            None => {}
        }
    }

    fn view(&self, context: &ScreenContext<T>) -> Frame {
        let Some(prediction) = self.predict(context) else { return View::new(800.0, 600.0, column([])).into() };
        let scene = self.scene(context, &prediction);
        let mut view = prediction.update.state.view(&self.draft, &scene);
        if self.is_resigning {
            let answers =
                [(PLAY_ON_ID, "Play on"), (RESIGN_ID, "Resign")].map(|(id, it)| button(id, scene.translate(it)));
            let question = text(scene.translate("Resign this match?")).size(20.0).bold();
            view = view.covered(|_| dialog([question.node(), row(answers).gap(8.0)]));
        }
        let until = self.notice.as_ref().map(|(_, until)| *until);
        if let Some((reason, _)) = &self.notice {
            view = view.covered(|height| notice(scene.translate(reason), height));
        }
        Frame::until(view, until.into_iter().chain(scene.redraw_at.get()).min())
    }
}

/// A plate at the foot of a view of this height.
fn notice(reason: &str, height: f32) -> Node {
    let size = height / 32.0;
    let plate = column([text(reason).size(size).node()]).padding_xy(size, size / 2.0).radius(size / 2.0);
    let plate = plate.fill(Color::RAISED).border(size / 10.0, Color::BAD);
    column([plate]).padding(size / 2.0).align(Align::Center).justify(Justify::End)
}
