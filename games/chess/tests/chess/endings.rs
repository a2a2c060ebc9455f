//! The rules, and every way in which a game ends.

use parlor_sdk::{Outcome, Random};

use crate::*;

const STALEMATE: &str =
    "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6";

fn tie(reason: &str) -> Outcome {
    Outcome::tie(2).because(reason)
}

/// Seeded games that go on for as long as they can, or take all that they can, until one ends as wanted.
fn random_game(is_greedy: bool, is_wanted: impl Fn(&cozy_chess::Board) -> bool) -> String {
    let mut random = Random::from_number(1);
    loop {
        let mut boards = vec![cozy_chess::Board::default()];
        let mut moves = Vec::new();
        while let Some(board) = boards.last().cloned().filter(|board| board.status() == cozy_chess::GameStatus::Ongoing)
        {
            let mut legal = Vec::new();
            board.generate_moves(|more| {
                legal.extend(more);
                false
            });
            random.shuffle(&mut legal);
            let is_loud = |it: &&cozy_chess::Move| {
                board.occupied().has(it.to) || board.pieces(cozy_chess::Piece::Pawn).has(it.from)
            };
            let chosen = *legal.iter().find(|it| is_loud(it) == is_greedy).unwrap_or(&legal[0]);
            moves.push(cozy_chess::util::display_uci_move(&board, chosen).to_string());
            let mut next = board;
            next.play(chosen);
            if boards.iter().filter(|earlier| earlier.same_position(&next)).count() >= 2 {
                break;
            }
            if is_wanted(&next) {
                return moves.join(" ");
            }
            boards.push(next);
        }
    }
}

#[test]
fn checkmate_wins() {
    let game = after("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(game.outcome(), Some(&Outcome::winner(BLACK, 2).because("Checkmate")));
    assert!(game.view(BLACK).shows("Checkmate. You win"));
    assert_eq!(game.awaiting(), Some(vec![]));
}

#[test]
fn stalemate_and_a_third_repetition_are_draws() {
    assert_eq!(after(STALEMATE).outcome(), Some(&tie("Stalemate")));
    let mut game = after("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
    assert_eq!(game.outcome(), None);
    send(&mut game, "f6g8");
    assert_eq!(game.outcome(), Some(&tie("Repetition")));
}

#[test]
fn a_position_with_other_castling_rights_is_no_repetition() {
    assert_eq!(after("g1f3 g8f6 h1g1 f6g8 g1h1 g8f6 h1g1 f6g8 g1h1 g8f6").outcome(), None);
}

#[test]
fn fifty_quiet_moves_are_a_draw() {
    let moves = random_game(false, |board| board.halfmove_clock() == 100);
    assert_eq!(after(&moves).outcome(), Some(&tie("Fifty moves")));
}

#[test]
fn a_lone_minor_piece_is_a_draw() {
    let minors =
        |board: &cozy_chess::Board| board.pieces(cozy_chess::Piece::Knight) | board.pieces(cozy_chess::Piece::Bishop);
    let is_bare = |board: &cozy_chess::Board| board.occupied().len() == 3 && minors(board).len() == 1;
    let moves = random_game(true, is_bare);
    assert_eq!(after(&moves).outcome(), Some(&tie("Too few pieces to mate")));
}

#[test]
fn running_out_of_time_against_a_bare_king_is_a_draw() {
    let mut game = after(&random_game(true, |board| {
        let mover = board.side_to_move();
        board.colors(!mover).len() == 1 && !board.colored_pieces(mover, cozy_chess::Piece::Rook).is_empty()
    }));
    game.advance(60 * 60_000);
    assert_eq!(game.outcome(), Some(&tie("Out of time, with too few pieces to mate")));
}

#[test]
fn a_draw_needs_both_and_a_move_declines_it() {
    let mut game = after("e2e4");
    game.choose(WHITE, "Draw");
    game.advance(20);
    assert!(game.view(BLACK).shows("Player 1 offers a draw"));
    send(&mut game, "e7e5");
    game.send_json(BLACK, None, r#"{"type":"accept","offer":"draw"}"#);
    assert_eq!(game.transcript(BLACK).refusals, ["There is no such offer to answer."]);
    game.choose(BLACK, "Draw");
    game.advance(20);
    game.choose(WHITE, "Accept");
    assert_eq!(game.outcome(), Some(&tie("Agreement")));
}

#[test]
fn resigning_asks_first() {
    let mut game = after("e2e4");
    assert!(!game.view(BLACK).find("Resign").unwrap().is_enabled(), "Black can still abort");
    game.choose(WHITE, "Resign");
    game.choose(WHITE, "Play on");
    game.choose(WHITE, "Resign");
    assert_eq!(game.outcome(), None);
    game.choose(WHITE, "Resign");
    assert_eq!(game.outcome(), Some(&Outcome::winner(BLACK, 2).because("Resignation")));
}

#[test]
fn a_takeback_goes_back_to_before_the_askers_last_move() {
    let mut game = after("e2e4 e7e5 g1f3 b8c6");
    game.choose(WHITE, "Takeback");
    game.advance(20);
    game.choose(BLACK, "Accept");
    assert_eq!(played(&game), "e2e4 e7e5");
    let left = [WHITE, BLACK].map(|seat| game.referee().time_left(seat, game.now()));
    assert_eq!(left, [Some(604_960), Some(604_980)], "each keeps only their first increment");
    assert_eq!(game.awaiting(), Some(vec![WHITE]));
}

#[test]
fn castling_en_passant_and_promotion_are_written_as_uci_has_them() {
    after("e2e4 a7a6 e4e5 d7d5 e5d6 a6a5 d6c7 a5a4 c7b8n a4a3 g1f3 h7h6 f1e2 h6h5 e1g1");
}

#[test]
fn an_illegal_move_is_refused_and_a_loosely_typed_one_is_read() {
    let mut game = after("");
    for uci in ["e2e5", "e7e5", "e1g1", "e2e4q", "", "é2é4", "e2"] {
        send(&mut game, uci);
    }
    assert_eq!(game.transcript(WHITE).refusals, ["That is no legal move here."; 7]);
    send(&mut game, " E2E4 ");
    assert_eq!(played(&game), "e2e4");
}

#[test]
fn white_goes_by_lot_unless_the_room_says() {
    let white = |options: &str, seed| {
        Match::<Chess>::builder().options(options).seed(seed).start().unwrap().referee().state().white
    };
    assert!((0..16).any(|seed| white("{}", seed) == Seat(0)) && (0..16).any(|seed| white("{}", seed) == Seat(1)));
    assert!((0..16).all(|seed| white(r#"{"white":"first"}"#, seed) == Seat(0)));
    assert!((0..16).all(|seed| white(r#"{"white":"second"}"#, seed) == Seat(1)));
}

#[test]
fn thirty_three_plies_cost_a_player_a_few_kilobytes() {
    let game = after(
        "e2e4 e7e5 g1f3 d7d6 d2d4 c8g4 d4e5 g4f3 d1f3 d6e5 f1c4 g8f6 f3b3 d8e7 b1c3 c7c6 c1g5 b7b5 c3b5 c6b5 c4b5 b8d7 \
         e1c1 a8d8 d1d7 d8d7 h1d1 e7e6 b5d7 f6d7 b3b8 d7b8 d1d8",
    );
    assert_eq!(game.outcome(), Some(&Outcome::winner(WHITE, 2).because("Checkmate")));
    let bytes: usize = game.transcript(WHITE).json.iter().map(String::len).sum();
    assert!(bytes < 12_000, "{bytes}");
}
