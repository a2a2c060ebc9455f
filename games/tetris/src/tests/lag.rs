//! Whole matches between simulated people at a 300 ms round trip with jitter.

use std::collections::BTreeMap;

use parlor_sdk::view::Input::{Pressed, Released};
use parlor_sdk::{MatchTime, Random, Seat};

use super::stage::{A, B, Game, assert_penalties_add_up, attacks, cells_of, drawn_cells, room, shown, started};
use crate::bot::{Style, plan};
use crate::controls::CONTROLS;
use crate::rules::{Board, GO_AT, Move, Stack};

const FRAME: u64 = 16;

/// Plays by the keys, and keeps what their screen showed.
struct Person {
    seat: Seat,
    random: Random,
    moves: Vec<Move>,
    held: Option<&'static str>,
    acts_at: MatchTime,
    last_seen: Board,
    /// By the number of pieces locked.
    stacks: BTreeMap<u32, Stack>,
}

impl Person {
    fn new(seat: Seat, seed: u64, game: &Game) -> Self {
        let random = Random::from_number(seed * 100 + u64::from(seat.0));
        let last_seen = shown(game, seat).clone();
        Self { seat, random, moves: Vec::new(), held: None, acts_at: GO_AT, last_seen, stacks: BTreeMap::new() }
    }

    /// Fails if the board has changed by anything but time and the person's own keys.
    fn check_board(&mut self, game: &Game) {
        let Some(board) = game.screen(self.seat).board() else { return };
        if self.held.is_none() {
            self.last_seen.advance(board.time(), &mut Vec::new());
            assert_eq!(board.piece(), self.last_seen.piece(), "the piece jumped");
        }
        assert_eq!(self.stacks.entry(board.tally().pieces).or_insert_with(|| board.stack().clone()), board.stack());
        self.last_seen = board.clone();
        let judged = game.referee().board(self.seat);
        if let Some(seen) = self.stacks.get(&judged.tally().pieces) {
            assert_eq!(judged.stack(), seen, "the referee has another stack than the player saw");
        }
    }

    fn act(&mut self, game: &mut Game) {
        if game.now() < self.acts_at {
            return;
        }
        game.input(self.seat, []);
        self.check_board(game);
        if game.screen(self.seat).board().is_none_or(Board::is_out) {
            self.acts_at = game.now() + 60_000;
            return;
        }
        self.acts_at = game.now() + self.random.range(20..110);
        if let Some(key) = self.held {
            game.input(self.seat, [Released(key)]);
            self.last_seen = shown(game, self.seat).clone();
            self.held = None;
        } else if self.moves == [Move::Drop] && self.random.chance(0.1) {
            // Soft drop, and perhaps leave the piece to lock by itself.
            self.hold(game, "down", 1_200);
        } else if self.random.chance(0.01) {
            self.hold(game, "left", 300);
        } else if self.random.chance(0.02) {
            game.stall(self.seat, 200);
            self.acts_at = game.now() + 200;
        } else {
            self.tap(game);
        }
    }

    fn hold(&mut self, game: &mut Game, key: &'static str, longest: u64) {
        game.input(self.seat, [Pressed(key)]);
        (self.held, self.acts_at) = (Some(key), game.now() + self.random.range(50..longest));
        self.moves.clear();
    }

    fn tap(&mut self, game: &mut Game) {
        if self.moves.is_empty() {
            let sloppiness = [8.0, 60.0, 20.0][self.seat.index() % 3];
            self.moves = plan(&self.last_seen, Style { sloppiness, ambitious: true }, &mut self.random);
        }
        let step = self.moves.remove(0);
        self.last_seen.play(step, game.now(), &mut Vec::new()).ok();
        game.tap(self.seat, CONTROLS.iter().find(|control| control.step == step).expect("a key makes the move").id);
        assert_eq!(drawn_cells(&game.view(self.seat)), cells_of(&self.last_seen), "the next view lacks {step:?}");
    }
}

fn play_for(game: &mut Game, people: &mut [Person], millis: u64) {
    let end = game.now() + millis;
    while game.now() < end && game.outcome().is_none() {
        game.advance(FRAME);
        for person in &mut *people {
            person.check_board(game);
            person.act(game);
        }
        assert_penalties_add_up(game);
    }
}

#[test]
fn classic_boards_answer_at_once_and_are_never_corrected() {
    play_matches("classic", [2, 3, 6, 16]);
}

#[test]
fn modern_boards_answer_at_once_and_are_never_corrected() {
    play_matches("modern", [2, 4, 9, 12]);
}

fn play_matches(rules: &str, sizes: [usize; 4]) {
    let (mut landed, mut cancelled, mut outs) = (0, 0, 0);
    for seats in sizes {
        let seed = seats as u64;
        let mut game = started(room(seats).seed(seed).options(format!(r#"{{"rules":"{rules}"}}"#)).lag(300, 100));
        let mut people: Vec<_> = Seat::all(seats).map(|seat| Person::new(seat, seed, &game)).collect();
        play_for(&mut game, &mut people, if seats <= 6 { 120_000 } else { 50_000 });

        let results = game.referee().results();
        for (seat, record) in Seat::all(seats).zip(&results.cats) {
            assert_eq!(game.transcript(seat).refusals, [""; 0]);
            let made_and_sent = attacks(&game, A).iter().filter(|it| it.0 == seat).map(|it| it.2).sum::<u32>();
            assert!(made_and_sent + record.tally.cancelled <= record.tally.attack);
            let board = game.referee().board(seat);
            let received = attacks(&game, A).iter().filter(|it| it.1 == seat).map(|it| it.2).sum::<u32>();
            assert_eq!(received, record.tally.cancelled + record.tally.landed + board.penalties().rows());
            landed += record.tally.landed;
            cancelled += record.tally.cancelled;
            outs += u32::from(board.is_out());
        }
    }
    assert!(landed > 150 && cancelled > 15 && outs > 4, "too tame: {landed} landed, {cancelled} cancelled, {outs} out");
}

#[test]
fn a_board_that_was_cut_off_for_seconds_comes_back_to_the_referees() {
    let mut game = started(room(2).bot(B, 2).lag(300, 100));
    game.away(A);
    for key in ["left", "spin", "drop", "right", "down", "drop", "flip"] {
        game.tap(A, key);
        game.advance(2_500);
    }
    game.back(A);
    game.advance(1_500);
    let mut judged = game.referee().board(A).clone();
    judged.advance(shown(&game, A).time(), &mut Vec::new());
    assert_eq!(*shown(&game, A), judged);
    assert!(judged.tally().landed > 0);
}

#[test]
fn a_reopened_screen_keeps_the_moves_that_are_on_their_way() {
    let mut game = started(room(2).lag(300, 0));
    for key in ["left", "drop", "spin"] {
        game.tap(A, key);
    }
    let before = shown(&game, A).clone();
    game.reopen(A);
    assert_eq!(*shown(&game, A), before);
}
