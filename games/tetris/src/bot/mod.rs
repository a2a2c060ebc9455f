//! A computer cat. It presses one key at a time, and looks no further ahead than a player is shown.

mod judge;
mod plan;

use parlor_sdk::{Bot, BotSetup, MatchTime, Pending, Random, Seat, Table};

pub(crate) use self::judge::Style;
pub(crate) use self::plan::plan;
use crate::Tetris;
use crate::prediction::Prediction;
use crate::protocol::{Action, Message};
use crate::rules::{GO_AT, Move};

pub(crate) struct Level {
    pub(crate) name: &'static str,
    /// The milliseconds before a piece's first move.
    thinking: u64,
    /// The milliseconds between its moves.
    tapping: u64,
    style: Style,
}

pub(crate) const LEVELS: [Level; 3] = [
    Level { name: "Kitten", thinking: 800, tapping: 220, style: Style { sloppiness: 35.0, ambitious: false } },
    Level { name: "House cat", thinking: 400, tapping: 130, style: Style { sloppiness: 4.0, ambitious: true } },
    Level { name: "Ceiling Cat", thinking: 160, tapping: 70, style: Style { sloppiness: 0.0, ambitious: true } },
];

pub struct TetrisBot {
    seat: Seat,
    level: &'static Level,
    random: Random,
    own: Option<Prediction>,
    /// What is left to do with the piece in play, last move first.
    moves: Vec<Move>,
    move_at: MatchTime,
}

impl Bot<Tetris> for TetrisBot {
    fn open(BotSetup { seat, level, random, .. }: BotSetup, _: &Table<Tetris>) -> Self {
        let level = &LEVELS[level];
        Self { seat, level, random, own: None, moves: Vec::new(), move_at: GO_AT + level.thinking }
    }

    fn message(&mut self, message: Message, table: &mut Table<Tetris>) {
        match (message, &mut self.own) {
            (Message::Yours { state }, own) => *own = Some(Prediction::new(self.seat, *state, table)),
            (Message::Goodbye(_), own) => *own = None,
            (message, Some(own)) => own.apply(&message, table),
            (_, None) => {}
        }
    }

    fn refused(&mut self, _: Pending<Action>, _: &str, table: &mut Table<Tetris>) {
        self.moves.clear();
        if let Some(own) = &mut self.own {
            own.predict_afresh(table);
        }
    }

    fn advance(&mut self, table: &mut Table<Tetris>) {
        let now = table.now();
        let Some(own) = self.own.as_mut().filter(|_| now >= self.move_at) else { return };
        own.advance(now);
        if !own.take_locks().is_empty() || self.moves.is_empty() {
            self.moves = plan(own.board(), self.level.style, &mut self.random);
            self.moves.reverse();
        }
        let Some(step) = self.moves.pop() else { return };
        if !own.play(step, now, table) {
            // Gravity has taken the piece below something that the plan went over.
            self.moves.clear();
        }
        let pause = if step == Move::Drop { self.level.thinking } else { self.level.tapping };
        self.move_at = now + self.random.range(pause * 3 / 4..pause * 5 / 4);
    }

    fn wake_at(&self, _: &Table<Tetris>) -> Option<MatchTime> {
        self.own.as_ref().filter(|own| !own.board().is_out()).map(|_| self.move_at)
    }
}
