//! The part of a game that holds its rules.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::contract::bindings::exports::parlor::game1_0_0::referee as wit;
use crate::{Game, MatchTime, Outcome, Random, Seat};

/// The only authority over a match: a deterministic state machine that runs on the host.
///
/// The implementing type is the whole state, and its JSON is the snapshot. A secret stays secret by not being sent.
/// The [crate's example](crate) has one.
pub trait Referee<G: Game>: Serialize + DeserializeOwned {
    /// Raise this when the state changes its shape, and convert the old one in [`migrate`](Self::migrate).
    const STATE_VERSION: u32 = 1;

    /// Says what is wrong with a room's options, beyond what the manifest lets the platform check.
    fn check_options(_options: &G::Options) -> Result<(), Refusal> {
        Ok(())
    }

    /// Begins a match at time 0.
    fn start(setup: Setup<G>, step: &mut Step<G>) -> Self;

    /// Handles an action that `seat` made at the time `at`: within the rewind window before [`Step::now`], and not
    /// before the seat's last one. Judge it by `at`, since that is what the player saw.
    ///
    /// A refusal undoes nothing, so check before you change.
    fn act(&mut self, seat: Seat, action: G::Action, at: MatchTime, step: &mut Step<G>) -> Result<(), Refusal>;

    /// Handles an action of the turn layer's own. There is no answer for any other.
    #[doc(hidden)]
    fn act_aside(&mut self, _seat: Seat, _json: &str, _step: &mut Step<G>) -> Option<Result<(), Refusal>> {
        None
    }

    /// The refusal for JSON that is no [`Game::Action`], given what serde says about it.
    fn unreadable(problem: &str) -> Refusal {
        format!("That is not an action of this game: {problem}").into()
    }

    /// When to call [`wake`](Self::wake). It is asked after every event. For a deadline, add the rewind window, so
    /// that a move made in time still counts.
    fn wake_at(&self) -> Option<MatchTime> {
        None
    }

    /// The time from [`wake_at`](Self::wake_at) has come, or passed.
    fn wake(&mut self, _step: &mut Step<G>) {}

    /// A new seat was taken in a game with [`late_join`](crate::Manifest::late_join). Its player gets the catch-up.
    fn joined(&mut self, _seat: Seat, _step: &mut Step<G>) {}

    /// The player lost their connection. The seat is held.
    fn away(&mut self, _seat: Seat, _step: &mut Step<G>) {}

    /// The player who was away has returned.
    fn back(&mut self, _seat: Seat, _step: &mut Step<G>) {}

    /// The player is gone for good.
    fn left(&mut self, seat: Seat, step: &mut Step<G>);

    /// Whose move it is, for clients and bots on the wire to show. It is asked after every event. A game in which
    /// nobody waits says `None`.
    fn awaiting(&self) -> Option<Vec<Seat>> {
        None
    }

    /// The seats that the game's strongest bot plays once their player has [`left`](Self::left). Keep sending them
    /// their messages. Whoever left is ranked last, whatever the outcome says.
    fn bot_seats(&self) -> Vec<Seat> {
        Vec::new()
    }

    /// The messages that give a fresh screen or bot the same knowledge as having been there. `viewer` is `None` for a
    /// spectator. It may be called after the end.
    fn catch_up(&self, viewer: Option<Seat>, now: MatchTime) -> Vec<G::Message>;

    /// Converts a state of the given version to the next version's. It is called once for each step up to
    /// [`STATE_VERSION`](Self::STATE_VERSION). A match that cannot be converted finishes on the old module.
    ///
    /// ```
    /// use parlor_sdk::Refusal;
    /// use parlor_sdk::serde_json::{Value, json};
    ///
    /// // Version 1 kept one score, and version 2 keeps one for each round.
    /// fn migrate(version: u32, state: Value) -> Result<Value, Refusal> {
    ///     match version {
    ///         1 => Ok(json!({ "rounds": [state["score"]] })),
    ///         _ => Err(format!("unknown state version {version}").into()),
    ///     }
    /// }
    /// assert_eq!(migrate(1, json!({ "score": 7 })), Ok(json!({ "rounds": [7] })));
    /// ```
    fn migrate(version: u32, _state: serde_json::Value) -> Result<serde_json::Value, Refusal> {
        Err(no_migration(version))
    }
}

pub(crate) fn no_migration(version: u32) -> Refusal {
    format!("there is no migration from state version {version}").into()
}

/// How a match begins.
#[non_exhaustive]
pub struct Setup<G: Game> {
    /// How many seats are taken.
    pub seats: usize,
    /// The room's options, secret ones included.
    pub options: G::Options,
    /// Seeded with 256 bits from the host's operating system.
    pub random: Random,
    /// How far before the present a stamp can be, in milliseconds.
    pub rewind: u64,
    /// The days for a move in a [`correspondence`](crate::Manifest::correspondence) room. The platform keeps that
    /// time, so leave the game's own clocks off.
    pub days_per_move: Option<u32>,
}

/// Collects what one event causes.
pub struct Step<G: Game> {
    now: MatchTime,
    messages: Vec<wit::AddressedMessage>,
    pub(crate) outcome: Option<Outcome>,
    game: std::marker::PhantomData<G>,
}

impl<G: Game> Step<G> {
    pub(crate) fn new(now: MatchTime) -> Self {
        Self { now, messages: Vec::new(), outcome: None, game: std::marker::PhantomData }
    }

    /// The present. It never decreases.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// Sends a message to a [`Seat`] or any other [`Audience`].
    pub fn send(&mut self, to: impl Into<Audience>, message: &G::Message) {
        self.send_json(to.into(), crate::contract::to_json(message));
    }

    pub(crate) fn send_json(&mut self, Audience { seats, spectators }: Audience, body: String) {
        self.messages.push(wit::AddressedMessage { to: wit::Audience { seats, spectators }, body });
    }

    /// Sends a message to every seat and the spectators.
    pub fn broadcast(&mut self, message: &G::Message) {
        self.send(Audience::EVERYONE, message);
    }

    /// Ends the match after this event.
    pub fn finish(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
    }

    pub(crate) fn into_wit(self, refusal: Option<Refusal>, wake_at: Option<MatchTime>) -> wit::Step {
        let outcome = self.outcome.as_ref().map(Outcome::to_wit);
        let refusal = refusal.map(|refusal| refusal.0);
        let wake_at = wake_at.map(|time| time.0);
        wit::Step { messages: self.messages, refusal, wake_at, outcome }
    }
}

/// Who gets a message.
///
/// ```
/// # use parlor_sdk::{Audience, Seat};
/// let onlookers = Audience::EVERYONE.without(Seat(0));
/// let neighbours = Audience::SPECTATORS.with(Seat(1)).with(Seat(3));
/// assert!(onlookers.includes(None) && !neighbours.includes(Some(Seat(2))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Audience {
    seats: u64,
    spectators: bool,
}

impl Audience {
    /// Every seat and the spectators.
    pub const EVERYONE: Self = Self { seats: u64::MAX, spectators: true };
    /// Every seat.
    pub const SEATS: Self = Self { seats: u64::MAX, spectators: false };
    /// The spectators alone.
    pub const SPECTATORS: Self = Self { seats: 0, spectators: true };

    /// This audience and one more seat.
    pub fn with(self, seat: Seat) -> Self {
        Self { seats: self.seats | bit(seat), ..self }
    }

    /// This audience but for one seat.
    pub fn without(self, seat: Seat) -> Self {
        Self { seats: self.seats & !bit(seat), ..self }
    }

    /// Whether a seat, or for `None` a spectator, is in it.
    pub fn includes(self, viewer: Option<Seat>) -> bool {
        viewer.map_or(self.spectators, |seat| self.seats & bit(seat) != 0)
    }
}

pub(crate) fn bit(seat: Seat) -> u64 {
    1u64.checked_shl(seat.0.into()).unwrap_or(0)
}

impl From<Seat> for Audience {
    fn from(seat: Seat) -> Self {
        Self { seats: bit(seat), spectators: false }
    }
}

/// Why something is not allowed, in words for the player. Make one from a string with `.into()`.
///
/// ```
/// # use parlor_sdk::Refusal;
/// fn draw(deck: &mut Vec<u8>) -> Result<u8, Refusal> {
///     Ok(deck.pop().ok_or("The deck is empty.")?)
/// }
/// assert_eq!(draw(&mut vec![]), Err("The deck is empty.".into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub(crate) String);

impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self(reason.into())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
