//! What screens and bots share: the options, the time and their own actions.

use std::collections::VecDeque;

use crate::contract::bindings::parlor::game1_0_0::types as wit;
use crate::contract::{read_options, to_json};
use crate::{Game, MatchTime, Refusal};

/// What a screen or a bot knows of its match, and its way to act.
pub struct Table<G: Game> {
    now: MatchTime,
    options: G::Options,
    days_per_move: Option<u32>,
    rewind: u64,
    /// What [`Game::read_message`] keeps from one message to the next.
    last_message: serde_json::Value,
    pub(crate) last_cost: Option<(u64, u64)>,
    catching_up: bool,
    last_seq: u64,
    pending: VecDeque<Pending<G::Action>>,
    outgoing: Vec<wit::StampedAction>,
}

/// One of the viewer's own actions that the referee's messages do not account for yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending<A> {
    /// Its stamp.
    pub at: MatchTime,
    /// The action.
    pub action: A,
    seq: u64,
}

/// News from the host in the game's own types.
pub(crate) enum Heard<G: Game> {
    Message(G::Message),
    Refused(Pending<G::Action>, String),
}

impl<G: Game> Table<G> {
    pub(crate) fn new(table: wit::Table) -> Self {
        let last_seq = table.seq + table.pending.len() as u64;
        // What an earlier version's screen sent may be unreadable now. It still has its number.
        let pending = table.pending.into_iter().zip(table.seq + 1..).filter_map(|(sent, seq)| {
            Some(Pending { at: MatchTime(sent.at), action: serde_json::from_str(&sent.body).ok()?, seq })
        });
        let (options, days_per_move) =
            read_options(&table.options).unwrap_or_else(|error| panic!("cannot read the room's options: {error}"));
        Self {
            now: MatchTime::ZERO,
            options,
            days_per_move,
            last_message: serde_json::Value::Null,
            last_cost: None,
            rewind: table.rewind.into(),
            catching_up: false,
            last_seq,
            pending: pending.collect(),
            outgoing: Vec::new(),
        }
    }

    /// The present, as well as this machine knows it. It never decreases.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// The room's options, without the secret ones.
    pub fn options(&self) -> &G::Options {
        &self.options
    }

    /// The days for a move, in a [`correspondence`](crate::Manifest::correspondence) room.
    pub fn days_per_move(&self) -> Option<u32> {
        self.days_per_move
    }

    /// For a bot that slices its work: the fuel that its last call used, and the fuel that one call may use. There is
    /// none in its first call, nor in a test, where no fuel is counted.
    pub fn last_cost(&self) -> Option<(u64, u64)> {
        self.last_cost
    }

    /// How far before the present the host accepts a stamp, in milliseconds.
    pub fn rewind(&self) -> u64 {
        self.rewind
    }

    /// Whether the message being handled is part of the catch-up, and so not worth a sound or an animation.
    pub fn catching_up(&self) -> bool {
        self.catching_up
    }

    /// The viewer's actions that the messages so far, the one being handled included, do not account for, oldest
    /// first. To predict, apply them on top of what the referee has said.
    pub fn pending(&self) -> impl DoubleEndedIterator<Item = &Pending<G::Action>> + ExactSizeIterator {
        self.pending.iter()
    }

    /// What the referee has `confirmed`, with the [`pending`](Self::pending) actions applied by the referee's own
    /// rule. An action that the rule refuses is passed over, as the referee will refuse it too.
    pub fn predict<S: Clone>(
        &self,
        confirmed: &S,
        mut rule: impl FnMut(&mut S, &G::Action, MatchTime) -> Result<(), Refusal>,
    ) -> S {
        self.pending().fold(confirmed.clone(), |state, pending| {
            let mut next = state.clone();
            if rule(&mut next, &pending.action, pending.at).is_ok() { next } else { state }
        })
    }

    /// Sends an action, stamped with the present.
    pub fn act(&mut self, action: G::Action) {
        self.act_at(self.now, action);
    }

    /// Sends an action with the time at which the player made it.
    pub fn act_at(&mut self, at: MatchTime, action: G::Action) {
        self.last_seq += 1;
        self.outgoing.push(wit::StampedAction { at: at.0, body: to_json(&action) });
        self.pending.push_back(Pending { at, action, seq: self.last_seq });
    }

    /// Sends an action of the turn layer's own. It has a number, but is not pending, since nothing predicts it.
    pub(crate) fn act_aside(&mut self, body: String) {
        self.last_seq += 1;
        self.outgoing.push(wit::StampedAction { at: self.now.0, body });
    }

    pub(crate) fn advance(&mut self, now: u64) {
        self.now = MatchTime(now);
    }

    pub(crate) fn hear(&mut self, news: wit::News) -> Option<Heard<G>> {
        match news {
            wit::News::Message(message) => {
                self.settle(message.seq);
                self.catching_up = message.catch_up;
                Some(Heard::Message(G::read_message(&mut self.last_message, &message.body)))
            }
            wit::News::Acknowledged(seq) => {
                self.settle(seq);
                None
            }
            wit::News::Refused(refusal) => {
                self.settle(refusal.seq.saturating_sub(1));
                let refused = self.pending.pop_front_if(|pending| pending.seq == refusal.seq)?;
                Some(Heard::Refused(refused, refusal.reason))
            }
        }
    }

    pub(crate) fn end_news(&mut self) {
        self.catching_up = false;
    }

    pub(crate) fn take_actions(&mut self) -> Vec<wit::StampedAction> {
        std::mem::take(&mut self.outgoing)
    }

    fn settle(&mut self, seq: u64) {
        self.pending.retain(|pending| pending.seq > seq);
    }
}
