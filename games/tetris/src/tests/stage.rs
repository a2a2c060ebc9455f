//! Sets up positions, and reads boards back.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use parlor_sdk::testing::{Match, MatchBuilder, Viewer};
use parlor_sdk::view::{Grid, Look, View};
use parlor_sdk::{MatchTime, Seat};
use serde_json::{Value, json};

use crate::Tetris;
use crate::protocol::Message;
use crate::rules::{Board, CEILING, GO_AT, Lock, Mode, Move, Piece, Rules, Shape, Stack, WIDTH};

pub(super) type Game = Match<Tetris>;

pub(super) const A: Seat = Seat(0);
pub(super) const B: Seat = Seat(1);
pub(super) const C: Seat = Seat(2);
pub(super) const D: Seat = Seat(3);

/// An upright I that will fall down the right-hand column.
pub(super) const LONG_BOI: Piece = Piece { shape: Shape::I, turn: 1, x: 7, y: 16 };
/// A row that [`LONG_BOI`] fills.
pub(super) const READY: &str = "#########.";
/// A row that it does not.
pub(super) const GAPPY: &str = ".########.";

/// Art is written from the top down.
pub(super) fn stack(art: &[impl AsRef<str>]) -> Stack {
    serde_json::from_value(art.iter().rev().map(AsRef::as_ref).collect()).expect("the art is rows")
}

/// Replaces a board's stack and piece, and keeps the rest.
pub(super) fn arrange(board: &mut Board, art: &[&str], piece: Piece) {
    let mut state = json!(board);
    state["stack"] = json!(stack(art));
    state["falling"]["piece"] = json!(piece);
    state["falling"]["lowest"] = json!(piece.y);
    *board = serde_json::from_value(state).expect("the state is a board");
}

/// A board at the end of the countdown.
pub(super) fn board(rules: Rules, art: &[&str], piece: Piece) -> Board {
    let mut board = Board::new(rules, Mode::Survival, false, 1);
    board.advance(GO_AT, &mut Vec::new());
    arrange(&mut board, art, piece);
    board
}

/// Makes moves without letting time pass, and returns the last lock.
pub(super) fn play(board: &mut Board, moves: &[Move]) -> Option<Lock> {
    let mut locks = Vec::new();
    for &step in moves {
        board.play(step, board.time(), &mut locks).expect("the move is allowed");
    }
    locks.pop()
}

pub(super) fn wait(board: &mut Board, millis: u64) -> Option<Lock> {
    let mut locks = Vec::new();
    board.advance(board.time() + millis, &mut locks);
    locks.pop()
}

/// Seed 1 deals L, J, S first.
pub(super) fn room(seats: usize) -> MatchBuilder<Tetris> {
    Match::builder().seats(seats).options(r#"{"seed":1}"#)
}

/// The match at the end of its countdown.
pub(super) fn started(room: MatchBuilder<Tetris>) -> Game {
    let mut game = room.start().expect("the room is valid");
    game.advance_to(GO_AT);
    game
}

/// Like [`arrange`], for a seat in a match.
pub(super) fn arrange_seat(game: &mut Game, seat: Seat, art: &[&str], piece: Piece) {
    let mut board = game.referee().board(seat).clone();
    arrange(&mut board, art, piece);
    let mut snapshot: Value = serde_json::from_slice(&game.snapshot()).expect("a snapshot is JSON");
    snapshot["state"]["boards"][seat.index()] = json!(board);
    game.restore(snapshot.to_string().as_bytes()).expect("the snapshot is valid");
    game.reopen(seat);
}

/// Clears four lines, and leaves one row standing.
pub(super) fn quad(game: &mut Game, seat: Seat) {
    arrange_seat(game, seat, &[GAPPY, READY, READY, READY, READY], LONG_BOI);
    game.tap(seat, "drop");
    game.advance(20);
}

pub(super) fn top_out(game: &mut Game, seat: Seat) {
    while !game.referee().board(seat).is_out() {
        game.tap(seat, "drop");
        game.advance(100);
    }
}

pub(super) fn has_heard(game: &Game, seat: Seat, sound: &str) -> bool {
    game.transcript(seat).sounds.iter().any(|name| name == sound)
}

/// The board on a player's screen.
pub(super) fn shown(game: &Game, seat: Seat) -> &Board {
    game.screen(seat).board().expect("the match is running")
}

pub(super) fn shown_piece(game: &Game, seat: Seat) -> Piece {
    shown(game, seat).piece().expect("the player is in")
}

/// Who sent how many rows to whom.
pub(super) fn attacks(game: &Game, viewer: impl Into<Viewer>) -> Vec<(Seat, Seat, u32)> {
    let attack = |message: &Message| match *message {
        Message::Attacked { cat, to, attack, .. } => Some((cat, to, attack.rows)),
        _ => None,
    };
    game.transcript(viewer).messages.iter().filter_map(attack).collect()
}

/// The moves that the referee made on a seat's board.
pub(super) fn moves(game: &Game, seat: Seat) -> Vec<(Move, MatchTime)> {
    let made = |message: &Message| match *message {
        Message::Moved { cat, step, at, .. } if cat == seat && step != Move::Nap => Some((step, at)),
        _ => None,
    };
    game.transcript(seat).messages.iter().filter_map(made).collect()
}

/// Made = cancelled + landed + waiting + dropped. A cancellation uses up one new penalty and one waiting one.
pub(super) fn assert_penalties_add_up(game: &Game) {
    let results = game.referee().results();
    let boards = Seat::all(results.cats.len()).map(|seat| game.referee().board(seat));
    let waiting: u32 = boards.filter(|board| !board.is_out()).map(|board| board.penalties().rows()).sum();
    let tallies = results.cats.iter().map(|record| record.tally);
    let settled: u32 = tallies.clone().map(|tally| 2 * tally.cancelled + tally.landed).sum();
    assert_eq!(tallies.map(|tally| tally.attack).sum::<u32>(), settled + waiting + results.dropped);
}

/// The boards of a view in the order drawn. A player's own comes last.
pub(super) fn wells(view: &View) -> Vec<Grid> {
    view.grids().into_iter().filter(|grid| grid.get(WIDTH - 1, CEILING - 1).is_some()).collect()
}

/// How an empty cell looks, above the board and inside it.
static BLANK: LazyLock<[Option<Look>; 2]> = LazyLock::new(|| {
    let untouched = wells(&room(1).start().expect("the room is valid").view(A)).remove(0);
    [untouched.get(0, 0), untouched.get(0, CEILING - 1)]
});

/// The cells in which a player's own board shows a block or a ghost.
pub(super) fn drawn_cells(view: &View) -> BTreeSet<(i8, i8)> {
    let well = wells(view).pop().expect("the view has a board");
    let cells = (0..WIDTH).flat_map(|x| (0..CEILING).map(move |y| (x, y)));
    cells.filter(|&(x, y)| !BLANK.contains(&well.get(x, CEILING - 1 - y))).map(|(x, y)| (x as i8, y as i8)).collect()
}

/// What [`drawn_cells`] should be for a board.
pub(super) fn cells_of(board: &Board) -> BTreeSet<(i8, i8)> {
    let cells = (0..WIDTH as i8).flat_map(|x| (0..CEILING as i8).map(move |y| (x, y)));
    let pieces = board.piece().into_iter().flat_map(|piece| [piece, board.stack().landing(piece)]);
    let in_play = pieces.flat_map(Piece::blocks).filter(|&(_, y)| y < CEILING as i8);
    cells.filter(|&(x, y)| !board.stack().is_free(x, y)).chain(in_play).collect()
}
