//! A seat's own board on its own side of the network, for the screen and the bot alike.

use parlor_sdk::{MatchTime, Seat, Table};

use crate::Tetris;
use crate::protocol::Message;
use crate::rules::{Board, Lock, Move};

pub(crate) struct Prediction {
    seat: Seat,
    /// The referee's board, kept by repeating what the referee says it did.
    confirmed: Board,
    /// That, with the moves that are still on their way.
    board: Board,
    /// Locks that the owner has not taken yet. Predicting afresh makes the same ones again, so they go by number.
    locks: Vec<Lock>,
    last_taken: u32,
    has_moved: bool,
}

impl Prediction {
    pub(crate) fn new(seat: Seat, board: Board, table: &Table<Tetris>) -> Self {
        let mut prediction =
            Self { seat, confirmed: board.clone(), board, locks: Vec::new(), last_taken: 0, has_moved: false };
        prediction.predict_afresh(table);
        prediction.last_taken = prediction.board.tally().pieces;
        prediction
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Whether this has sent a move.
    pub(crate) fn has_moved(&self) -> bool {
        self.has_moved
    }

    pub(crate) fn apply(&mut self, message: &Message, table: &Table<Tetris>) {
        match *message {
            Message::Moved { cat, step, at, .. } if cat == self.seat => {
                self.confirmed.play(step, at, &mut self.locks).expect("the referee made this move on the same board");
            }
            Message::Attacked { to, at, attack, .. } if to == self.seat => {
                self.confirmed.advance(at, &mut self.locks);
                self.confirmed.receive(attack);
            }
            Message::Out { cat, at, .. } if cat == self.seat => {
                self.confirmed.advance(at, &mut self.locks);
                self.confirmed.give_up();
            }
            _ => return,
        }
        self.predict_afresh(table);
    }

    /// Replays the pending moves on the confirmed board, up to where the prediction was.
    pub(crate) fn predict_afresh(&mut self, table: &Table<Tetris>) {
        let time = self.board.time();
        self.board.clone_from(&self.confirmed);
        for pending in table.pending() {
            // What has become illegal here will be so for the referee too.
            self.board.play(pending.action.step, pending.at, &mut self.locks).ok();
        }
        self.advance(time);
    }

    pub(crate) fn advance(&mut self, to: MatchTime) {
        self.board.advance(to, &mut self.locks);
    }

    /// Makes a move and sends it, unless it is illegal.
    pub(crate) fn play(&mut self, step: Move, at: MatchTime, table: &mut Table<Tetris>) -> bool {
        let allowed = self.board.play(step, at, &mut self.locks).is_ok();
        if allowed {
            self.has_moved = true;
            table.act_at(self.board.time(), step.into());
        }
        allowed
    }

    /// The pieces that have locked since the last call, each of them once.
    pub(crate) fn take_locks(&mut self) -> Vec<Lock> {
        let mut locks = std::mem::take(&mut self.locks);
        locks.retain(|lock| {
            let is_new = lock.number > self.last_taken;
            self.last_taken = self.last_taken.max(lock.number);
            is_new
        });
        locks
    }
}
