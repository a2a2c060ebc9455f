//! What a turn-based game's view is drawn from.

use std::cell::{Cell, OnceCell};
use std::ops::Deref;

use super::prediction::Prediction;
use super::requests::{Answer, Aside};
use super::{LogLine, Request, TurnBased, clocks};
use crate::contract::to_json;
use crate::view::{Align, Color, Justify, Node, Text, button, column, row, scroll, text, wrap};
use crate::{MatchTime, Outcome, ScreenContext, Seat};

/// These begin the ids of the nodes whose input the turn layer handles. An action's JSON follows.
pub(super) const MOVE_ID: &str = "parlor:move ";
pub(super) const ASIDE_ID: &str = "parlor:aside ";

/// What a turn-based game's view and input know besides the state. The viewer, the nicks, the options and the
/// player's [`Settings`](super::Settings) come from the [`ScreenContext`] that it dereferences to.
///
/// Its own words are English, and go through [`translate`](ScreenContext::translate) with `{}` for names.
pub struct Scene<'a, T: TurnBased> {
    pub(super) context: &'a ScreenContext<T>,
    pub(super) prediction: &'a Prediction<T>,
    /// The lines that the referee has sent.
    pub(super) log: &'a [LogLine],
    /// When the state on display took its present form. After a catch-up that is long ago.
    pub(super) changed_at: Option<MatchTime>,
    /// How late the viewer heard that their clock had started.
    pub(super) lag: u64,
    pub(super) redraw_at: Cell<Option<MatchTime>>,
    /// The viewer's legal moves as JSON, which any move can be compared as.
    pub(super) legal: OnceCell<Vec<String>>,
}

impl<T: TurnBased> Scene<'_, T> {
    /// Whether the viewer can move now. Enable the view's controls with it.
    pub fn my_turn(&self) -> bool {
        self.player().is_some_and(|seat| !self.prediction.in_doubt && self.prediction.update.state.awaits(seat))
    }

    /// The viewer's seat, while they are in the match.
    fn player(&self) -> Option<Seat> {
        let resigned = &self.prediction.update.requests.resigned;
        self.viewer().filter(|seat| self.outcome().is_none() && !resigned.contains(seat))
    }

    /// How the match ended, once the referee has said so.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.prediction.update.outcome.as_ref()
    }

    /// The viewer's legal [`moves`](TurnBased::moves). There are none unless it is their turn.
    pub fn moves(&self) -> Vec<T::Move> {
        self.viewer().filter(|_| self.my_turn()).map_or_else(Vec::new, |seat| self.prediction.update.state.moves(seat))
    }

    /// Makes a node stand for a move. While that is legal, the node has a highlighted edge, and a click on it makes the
    /// move with no [`input`](TurnBased::input) needed. So does dropping it on any target, if it is
    /// [`with_drag`](Node::with_drag).
    pub fn choice(&self, node: impl Into<Node>, label: impl Into<String>, chosen: &T::Move) -> Node {
        let json = to_json(chosen);
        let is_legal = self.legal.get_or_init(|| self.moves().iter().map(to_json).collect()).contains(&json);
        let node = node.into().clickable(format!("{MOVE_ID}{json}"), label).enabled(is_legal);
        if is_legal { node.border(2.0, Color::ACCENT).rounded_by_default(6.0) } else { node }
    }

    /// Whether this many milliseconds have passed since the state on display changed. The view is drawn again when
    /// they have, so with [`Node::key`] one change can be shown in several steps.
    pub fn after(&self, millis: u64) -> bool {
        let due = self.changed_at.map(|changed_at| changed_at + millis).filter(|&due| due > self.now());
        self.redraw_at.set(due.into_iter().chain(self.redraw_at.get()).min());
        due.is_none()
    }

    /// A seat's clock in the style of this text, which the client animates. There is none in a match without clocks.
    pub fn clock(&self, seat: Seat, style: Text) -> Option<Node> {
        let clocks = self.prediction.update.clocks.as_ref()?;
        let lag = if self.viewer() == Some(seat) { self.lag } else { 0 };
        let shown = style.content(clocks::format(clocks.left(seat, self.now() - lag)?));
        Some(match clocks.deadline(seat) {
            Some(deadline) => shown.counting_down(deadline + lag),
            None => shown.node(),
        })
    }

    /// A bar with a seat's emblem, its player's nick and its [`clock`](Self::clock), which stands out while it is
    /// awaited.
    pub fn player_bar(&self, seat: Seat, emblem: impl Into<Node>) -> Node {
        let is_awaited = self.outcome().is_none() && self.prediction.update.state.awaits(seat);
        let clock =
            self.clock(seat, text("").size(24.0).bold().color(if is_awaited { Color::ACCENT } else { Color::MUTED }));
        let bar = row([emblem.into(), text(self.nick(seat)).bold().node().width(0.0).grow(1.0)]).children(clock);
        let bar = bar.gap(6.0).padding_xy(8.0, 4.0).align(Align::Center).fill(Color::RAISED).radius(6.0);
        if is_awaited { bar.border(2.0, Color::ACCENT) } else { bar }
    }

    /// The game log in the style of this text, as a scroll that follows its end.
    pub fn log(&self, style: Text) -> Node {
        let lines = self.log.iter().chain(&self.prediction.update.log).map(|line| {
            let nick = line.seat.map_or_else(String::new, |seat| format!("{} ", self.nick(seat)));
            style.clone().content(nick + &self.translate_line(&line.text)).node()
        });
        scroll(lines).follow_end().label(self.translate("Game log"))
    }

    /// The buttons for the game's [`REQUESTS`](TurnBased::REQUESTS), and above them those that answer an offer. They
    /// work by themselves.
    pub fn requests(&self) -> Node {
        let bar = || wrap([]).gap(6.0).align(Align::Center).justify(Justify::Center);
        let Some(seat) = self.player() else { return bar() };
        let requests = &self.prediction.update.requests;
        let button = |aside: Aside, label| button(format!("{ASIDE_ID}{}", aside.to_json()), self.translate(label));
        let question = requests.offer_to(seat).map(|offer| {
            let words = if offer.request == Request::Draw { "{} offers a draw" } else { "{} asks for a takeback" };
            let words = text(self.translate(words).replace("{}", self.nick(offer.by))).bold().color(Color::ACCENT);
            let answers = [(Answer::Accept, "Accept"), (Answer::Decline, "Decline")];
            bar()
                .child(words)
                .children(answers.map(|(kind, it)| button(Aside::Answer { kind, offer: offer.request }, it)))
        });
        // They keep their words and their places, so that none moves under the pointer.
        let buttons = T::REQUESTS.iter().map(|&kind| {
            let label = match kind {
                Request::Resign => "Resign",
                Request::Draw => "Draw",
                Request::Takeback => "Takeback",
                Request::Undo => "Undo",
            };
            let is_open = requests.offer.as_ref().is_some_and(|offer| offer.request == kind && offer.by == seat);
            let may_ask = requests.have_moved.contains(&seat) && requests.check(seat, Aside::Request { kind }).is_ok();
            button(Aside::Request { kind }, label).enabled(may_ask).selected(is_open)
        });
        column(question).child(bar().children(buttons)).gap(6.0)
    }

    /// A line on where the match stands, such as `Your move`, `Waiting for Ada`, `Checkmate. Ada wins` or
    /// `It's a tie`.
    pub fn status(&self) -> String {
        let say = |words, seats: &[Seat]| self.translate(words).replace("{}", &self.names(seats));
        let Some(outcome) = self.outcome() else {
            let others = Seat::all(self.players().len()).filter(|&seat| Some(seat) != self.viewer());
            let awaited: Vec<Seat> = others.filter(|&seat| self.prediction.update.state.awaits(seat)).collect();
            let waiting = if awaited.is_empty() { "Waiting" } else { "Waiting for {}" };
            return say(if self.my_turn() { "Your move" } else { waiting }, &awaited);
        };
        let results = outcome.results();
        let verdict = match (outcome, results.and_then(|results| results.shared_win), outcome.places()) {
            (Outcome::Void(reason), ..) => self.translate("No result: {}").replace("{}", self.translate(reason)),
            (_, Some(won), _) => say(if won { "Victory" } else { "Defeat" }, &[]),
            (.., [winners, _, ..]) if winners.len() > 1 => say("{} win", winners),
            (.., [winners, _, ..]) if winners.first().copied() == self.viewer() => say("You win", &[]),
            (.., [winners, _, ..]) => say("{} wins", winners),
            (.., [seats]) if seats.len() > 1 => say("It's a tie", &[]),
            _ => say("Game over", &[]),
        };
        let reason = results.and_then(|results| results.reason.as_ref());
        reason.map_or_else(String::new, |reason| format!("{}. ", self.translate(reason))) + &verdict
    }

    fn names(&self, seats: &[Seat]) -> String {
        let nicks: Vec<&str> = seats.iter().map(|&seat| self.nick(seat)).collect();
        match nicks.as_slice() {
            [most @ .., last] if !most.is_empty() => format!("{} {} {last}", most.join(", "), self.translate("and")),
            _ => nicks.concat(),
        }
    }
}

impl<T: TurnBased> Deref for Scene<'_, T> {
    type Target = ScreenContext<T>;

    fn deref(&self) -> &ScreenContext<T> {
        self.context
    }
}
