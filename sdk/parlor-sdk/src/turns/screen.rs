//! The screen of a turn-based game.

use std::cell::{Cell, OnceCell};

use super::prediction::Prediction;
use super::requests::Aside;
use super::scene::{ASIDE_ID, MOVE_ID};
use super::{LogLine, Request, Scene, TurnBased, Update, log};
use crate::contract::to_json;
use crate::view::{Align, Color, Input, Justify, Node, View, button, column, dialog, row, text};
use crate::{Frame, MatchTime, Pending, Screen, ScreenContext};

/// How many milliseconds the reason for a refusal stays on display.
const NOTICE_TIME: u64 = 3_000;
/// A screen that opens this early shows the start in motion, though it hears of it in a catch-up.
const OPENING_MILLIS: u64 = 10_000;
const RESIGN_ID: &str = "parlor:resign";
const PLAY_ON_ID: &str = "parlor:cancel";

/// The screen of a [`TurnBased`] game.
pub struct TurnScreen<T: TurnBased> {
    /// Its lines have moved to `log`.
    confirmed: Option<Update<T>>,
    log: Vec<LogLine>,
    /// What is on display.
    prediction: Option<Prediction<T>>,
    /// How many pending moves that was made with. There is none once a message has outdated it.
    predicted_moves: Option<usize>,
    /// Its state as JSON, which tells whether that has changed.
    shown_json: String,
    /// Whether the next change is no news to sound or to animate, as after a catch-up.
    is_quiet: bool,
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
    /// Brings the prediction up to date, and plays the sound of what has changed.
    fn predict(&mut self, context: &mut ScreenContext<T>) {
        let pending = context.pending().len();
        let Some(confirmed) = self.confirmed.as_ref().filter(|_| self.predicted_moves != Some(pending)) else { return };
        let prediction = Prediction::new(confirmed, context);
        let json = to_json(&prediction.update.state);
        if std::mem::take(&mut self.is_quiet) {
            self.changed_at = Some(context.now()).filter(|now| self.prediction.is_none() && now.0 < OPENING_MILLIS);
        } else {
            self.changed_at = if json == self.shown_json { self.changed_at } else { Some(context.now()) };
            let before = self.prediction.as_ref().map(|before| &before.update.state);
            before.and_then(|before| prediction.update.state.sound(before)).into_iter().for_each(|it| context.play(it));
        }
        self.shown_json = json;
        self.prediction = Some(prediction);
        self.predicted_moves = Some(pending);
    }

    /// Asks the game for a move, with its state, its draft and the scene.
    fn ask(
        &mut self,
        context: &ScreenContext<T>,
        call: impl FnOnce(&T, &mut T::Draft, &Scene<T>) -> Option<T::Move>,
    ) -> Option<T::Move> {
        let mut draft = std::mem::take(&mut self.draft);
        let chosen = self.scene(context).and_then(|scene| call(&scene.prediction.update.state, &mut draft, &scene));
        self.draft = draft;
        chosen
    }

    fn scene<'a>(&'a self, context: &'a ScreenContext<T>) -> Option<Scene<'a, T>> {
        Some(Scene {
            context,
            prediction: self.prediction.as_ref()?,
            log: &self.log,
            changed_at: self.changed_at,
            lag: self.lag,
            redraw_at: Cell::default(),
            legal: OnceCell::new(),
        })
    }

    fn my_turn(&self, context: &ScreenContext<T>) -> bool {
        self.scene(context).is_some_and(|scene| scene.my_turn())
    }

    fn send(&mut self, chosen: T::Move, context: &mut ScreenContext<T>) {
        if context.viewer().is_some() && self.confirmed.as_ref().is_some_and(|update| update.outcome.is_none()) {
            self.notice = None;
            self.predicted_moves = None;
            context.act_at(context.now() - self.lag, chosen);
        }
    }

    /// Handles a click on one of the turn layer's own buttons, and says whether it was one.
    fn request(&mut self, id: &str, context: &mut ScreenContext<T>) -> bool {
        let resign = Aside::Request { kind: Request::Resign }.to_json();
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
            prediction: None,
            predicted_moves: None,
            shown_json: String::new(),
            is_quiet: false,
            changed_at: None,
            lag: 0,
            was_my_turn: false,
            draft: T::Draft::default(),
            is_resigning: false,
            notice: None,
        }
    }

    fn message(&mut self, mut update: Update<T>, context: &mut ScreenContext<T>) {
        if context.catching_up() {
            self.is_quiet = true;
            self.log.clear();
        }
        let started_at = |update: &Update<T>| update.clocks.as_ref()?.started_at(context.viewer()?);
        if started_at(&update) != self.confirmed.as_ref().and_then(started_at) {
            // The way back to the host needs the other half of the rewind window.
            let late = started_at(&update).filter(|_| !context.catching_up()).map_or(0, |at| context.now().since(at));
            self.lag = late.min(context.rewind() / 2);
        }
        let has_offer = |update: &Update<T>| context.viewer().is_some_and(|it| update.requests.offer_to(it).is_some());
        if has_offer(&update) && !self.confirmed.as_ref().is_some_and(has_offer) {
            context.request_attention();
        }
        self.log.append(&mut update.log);
        log::trim(&mut self.log);
        self.is_resigning &= update.outcome.is_none();
        self.predicted_moves = None;
        self.confirmed = Some(update);
    }

    fn input(&mut self, input: Input<'_>, context: &mut ScreenContext<T>) {
        self.predict(context);
        let chosen = match input {
            Input::Clicked(id) if !T::REQUESTS.is_empty() && self.request(id, context) => None,
            Input::Clicked(id) | Input::Dropped(id, _) if id.starts_with(MOVE_ID) => {
                // The second of two quick clicks was aimed at a view that is out of date.
                serde_json::from_str(&id[MOVE_ID.len()..]).ok().filter(|_| self.my_turn(context))
            }
            _ => self.ask(context, |state, draft, scene| state.input(input, draft, scene)),
        };
        chosen.into_iter().for_each(|chosen| self.send(chosen, context));
    }

    fn refused(&mut self, _action: Pending<T::Move>, reason: &str, context: &mut ScreenContext<T>) {
        self.notice = Some((reason.into(), context.now() + NOTICE_TIME));
        // Taking a move back is no news to ask attention for either.
        self.is_quiet = true;
        self.was_my_turn = true;
        self.predicted_moves = None;
    }

    fn advance(&mut self, context: &mut ScreenContext<T>) {
        self.notice.take_if(|(_, until)| *until <= context.now());
        self.predict(context);
        if self.my_turn(context) && !self.was_my_turn {
            match self.ask(context, T::premove) {
                Some(chosen) => self.send(chosen, context),
                None => context.request_attention(),
            }
        }
        self.predict(context);
        self.was_my_turn = self.my_turn(context);
    }

    fn view(&self, context: &ScreenContext<T>) -> Frame {
        let Some(scene) = self.scene(context) else { return View::new(800.0, 600.0, column([])).into() };
        let mut view = scene.prediction.update.state.view(&self.draft, &scene);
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
