//! What the parts say to each other. Outside programs rely on these names.

use parlor_sdk::{MatchTime, Seat};
use serde::{Deserialize, Serialize};

use crate::rules::{Tile, Tiles, Value};

/// How long after a deadline the referee moves for the player, in milliseconds.
pub(crate) const GRACE: u64 = 10_000;
/// This many moves by the referee in a row forfeit the match.
pub(crate) const TIMEOUTS_TO_FORFEIT: u8 = 3;

#[derive(Clone, Debug, Deserialize)]
pub struct Options {
    pub hand_seconds: u64,
    pub turn_seconds: u64,
    /// Secret, so only the referee has it.
    pub deal: Option<Vec<String>>,
    pub east: Option<Seat>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Settings {
    pub tile_labels: bool,
    #[serde(default)]
    pub table: TableSize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableSize {
    #[default]
    Automatic,
    Full,
    Compact,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// The tiles chosen so far, for the referee to keep. It binds the player to nothing.
    Draft {
        tiles: Vec<Tile>,
    },
    Hand {
        hand: Vec<Tile>,
    },
    Discard {
        tile: Tile,
    },
}

/// Each seat's hand, once the match is over. A player who gave up early may have none.
pub type Hands = [Option<Tiles>; 2];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// To each seat.
    PhaseOne {
        tiles: Vec<Tile>,
        you: Seat,
        #[serde(flatten)]
        opening: Opening,
    },
    /// To the spectators, in place of `PhaseOne`.
    Dealt(Opening),
    /// To a seat alone: the tiles that it has chosen so far.
    YourDraft {
        tiles: Tiles,
    },
    /// To a seat whose hand is settled, by the player or by the referee.
    YourHand {
        hand: Tiles,
    },
    Ready {
        player: Seat,
    },
    PhaseTwo,
    YourMove {
        deadline: MatchTime,
    },
    /// To everyone else, in place of `YourMove`.
    Turn {
        player: Seat,
        deadline: MatchTime,
    },
    /// The referee moves for this player, for the `strikes`th time in a row.
    TimedOut {
        player: Seat,
        strikes: u8,
    },
    Discarded {
        player: Seat,
        tile: Tile,
    },
    Ron(Ron),
    Draw {
        hands: Hands,
    },
    Forfeit {
        player: Seat,
        reason: ForfeitReason,
        hands: Hands,
    },
}

/// What everyone knows at the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub dora_ind: Tile,
    pub east: Seat,
    /// The room's options set up the position.
    pub practice: bool,
    pub deadline: MatchTime,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ron {
    pub player: Seat,
    pub tile: Tile,
    #[serde(flatten)]
    pub value: Value,
    pub uradora_ind: Tile,
    pub hands: Hands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForfeitReason {
    Timeouts,
    Left,
}
