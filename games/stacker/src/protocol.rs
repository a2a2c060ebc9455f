//! What goes over the wire.

use parlor_sdk::{MatchTime, Seat};
use serde::{Deserialize, Serialize};

use crate::rules::{Bar, Tower};

/// What a player does. The fields say what the player was looking at, and a simple client can leave them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// Stops the bar.
    Stack {
        /// The bar's row, so that a press that comes too late does not stop the next bar.
        row: Option<u8>,
    },
    /// Claims that the two moving bars share a column.
    Overlap {
        /// The row of the rival's bar, which may have stopped since.
        rival_row: Option<u8>,
    },
}

/// What the referee says. Nothing is secret, so everyone gets every message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// A tower is new or has changed.
    Tower { seat: Seat, tower: Tower },
    /// Once a second: a moving bar and the referee's time, from which a client with no clock can place it.
    Bar { seat: Seat, bar: Bar, now: MatchTime },
    /// The match is over.
    Over(Ending),
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` is a tie.
    pub winner: Option<Seat>,
    pub scores: [u32; 2],
    /// The loser left before finishing.
    pub forfeit: bool,
    pub at: MatchTime,
}

/// All that the referee has said, which is what a screen or a bot knows.
#[derive(Clone, Default)]
pub(crate) struct Standings {
    pub(crate) towers: [Tower; 2],
    pub(crate) ending: Option<Ending>,
}

impl Standings {
    pub(crate) fn apply(&mut self, message: Message) {
        match message {
            Message::Tower { seat, tower } => self.towers[seat.index()] = tower,
            Message::Bar { seat, bar, .. } => self.towers[seat.index()].bar = Some(bar),
            Message::Over(ending) => self.ending = Some(ending),
        }
    }

    pub(crate) fn tower(&self, seat: Seat) -> &Tower {
        &self.towers[seat.index()]
    }

    /// A seat's bar, unless it has finished or the match is over.
    pub(crate) fn bar(&self, seat: Seat) -> Option<Bar> {
        self.tower(seat).bar.filter(|_| self.ending.is_none())
    }
}
