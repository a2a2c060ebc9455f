//! KITTEH ENGLISH: what the cats say to each other. A seat is a `cat`.

use parlor_sdk::{MatchTime, Seat};
use serde::{Deserialize, Serialize};

use crate::rules::{Attack, Board, Clear, GO_AT, HEIGHT, IllegalMove, Mode, Move, Piece, Row, Rules, Shape, Tally};

/// `{"type":"PLZ","do":"left"}`. Serde reads a struct without buffering it, unlike a tagged enum.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    #[serde(rename = "type")]
    magic_word: MagicWord,
    #[serde(rename = "do")]
    pub(crate) step: Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum MagicWord {
    #[serde(rename = "PLZ")]
    Please,
}

impl From<Move> for Action {
    fn from(step: Move) -> Self {
        Self { magic_word: MagicWord::Please, step }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Message {
    #[serde(rename = "HAI")]
    Hello { cats: usize, rules: Rules, mode: Mode, go_at: MatchTime },
    /// To one player: all that it takes to run their board. `Moved` and `Attacked` keep it up to date.
    #[serde(rename = "DIS UR BOX")]
    Yours { state: Box<Board> },
    /// The countdown is over, for clients that keep no clock.
    #[serde(rename = "GO GO GO")]
    Go,
    /// The referee played a move on a board, or let time pass there.
    #[serde(rename = "I DID")]
    Moved {
        cat: Seat,
        #[serde(rename = "do")]
        step: Move,
        at: MatchTime,
        piece: Option<Piece>,
        /// After a hold, which changes these two and no block.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        next: Option<Vec<Shape>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hold: Option<Shape>,
    },
    /// A board's blocks have changed, or the viewer has not seen it before.
    #[serde(rename = "I HAS")]
    Shown(Box<PublicBoard>),
    #[serde(rename = "NOM NOM")]
    Cleared {
        cat: Seat,
        #[serde(flatten)]
        clear: Clear,
    },
    /// Penalties joined the queue of `to`, whose board had been played until `at`.
    #[serde(rename = "TAEK DAT")]
    Attacked {
        cat: Seat,
        to: Seat,
        at: MatchTime,
        #[serde(flatten)]
        attack: Attack,
    },
    /// A player lost, left, or `finished` a race.
    #[serde(rename = "OH NOES")]
    Out {
        cat: Seat,
        at: MatchTime,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        finished: bool,
    },
    #[serde(rename = "KTHXBAI")]
    Goodbye(Results),
}

/// A board as others see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PublicBoard {
    pub(crate) cat: Seat,
    /// The locked blocks, from the top down.
    #[serde(rename = "board")]
    pub(crate) rows: [Row; HEIGHT],
    pub(crate) piece: Option<Piece>,
    pub(crate) next: Vec<Shape>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<Shape>,
    pub(crate) waiting: u32,
    pub(crate) lines: u32,
    pub(crate) score: u64,
    pub(crate) pieces: u32,
    pub(crate) attack: u32,
}

impl Message {
    pub(crate) fn moved(cat: Seat, step: Move, board: &Board) -> Self {
        let hold = board.held().filter(|_| step == Move::Hold);
        let next = hold.map(|_| board.previews().collect());
        Self::Moved { cat, step, at: board.time(), piece: board.piece(), next, hold }
    }

    pub(crate) fn out(cat: Seat, board: &Board) -> Self {
        Self::Out { cat, at: board.time(), finished: board.has_finished() }
    }

    pub(crate) fn shown(cat: Seat, board: &Board) -> Self {
        Self::Shown(Box::new(PublicBoard {
            cat,
            rows: board.stack().art(),
            piece: board.piece(),
            next: board.previews().collect(),
            hold: board.held(),
            waiting: board.penalties().rows(),
            lines: board.tally().lines,
            score: board.tally().score,
            pieces: board.tally().pieces,
            attack: board.tally().attack,
        }))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The places from first to last.
    pub(crate) ranking: Vec<Vec<Seat>>,
    /// By seat.
    pub(crate) cats: Vec<Record>,
    /// The penalties whose target was out.
    pub(crate) dropped: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    #[serde(flatten)]
    pub(crate) tally: Tally,
    /// How long the player lasted.
    pub(crate) millis: u64,
    /// Whether they reached the goal of a race.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) finished: bool,
}

impl From<&Board> for Record {
    fn from(board: &Board) -> Self {
        Self { tally: board.tally(), millis: board.time().since(GO_AT), finished: board.has_finished() }
    }
}

pub(crate) fn refusal(illegal: IllegalMove) -> &'static str {
    match illegal {
        IllegalMove::TooEarly => "NOT YET, HOOMAN. WAIT 4 TEH COUNTDOWN",
        IllegalMove::Out => "U IZ OUT. NO MOAR MOVEZ 4 U",
        IllegalMove::NoRoom => "I NO FITS DERE, SO I NO SITS",
        IllegalMove::HoldIsModern => "NO CAN HAS HOLD IN CLASSIC RULEZ",
        IllegalMove::HeldAlready => "ONE HOLD PER PEECE. DOAN B GREEDY",
        IllegalMove::TooFast => "2 MANY DROPZ 2 FAST. NO PAW IZ DAT QUICK",
    }
}
