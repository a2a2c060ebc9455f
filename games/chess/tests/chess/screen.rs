//! What a player sees and does.

use parlor_sdk::view::Input;

use crate::*;

fn cell(seat: Seat, square: &str) -> (usize, usize) {
    let [file, rank] = [square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1'].map(usize::from);
    if seat == WHITE { (file, 7 - rank) } else { (7 - file, rank) }
}

/// The id of the player's own piece on a square.
fn piece(game: &Match<Chess>, seat: Seat, square: &str) -> Option<String> {
    let view = game.view(seat);
    let controls = view.controls();
    let piece = controls.iter().find(|it| it.accessible_label().is_some_and(|label| label.ends_with(square)))?;
    piece.id().map(String::from)
}

/// Taps squares as a finger would: on the player's own piece if there is one, and otherwise on the board.
pub(crate) fn tap(game: &mut Match<Chess>, seat: Seat, squares: &str) {
    for square in squares.split_whitespace() {
        let (column, row) = cell(seat, square);
        let piece = piece(game, seat, square);
        game.input(seat, [piece.as_deref().map_or(Input::CellClicked("board", column, row), Input::Clicked)]);
    }
}

fn drag(game: &mut Match<Chess>, seat: Seat, from: &str, to: &str) {
    let from = &piece(game, seat, from).expect("a piece to drag");
    game.input(seat, [Input::PickedUp(from, None), Input::CellDropped(from, None, "board", Some(cell(seat, to)))]);
}

fn hints(game: &Match<Chess>, seat: Seat) -> usize {
    game.view(seat).find("The position").expect("the board").ellipses().len()
}

#[test]
fn a_piece_moves_by_taps_or_by_a_drag_from_either_side() {
    let mut game = after("");
    tap(&mut game, WHITE, "g1 e2 e4");
    game.advance(20);
    drag(&mut game, BLACK, "g8", "f6");
    game.advance(20);
    drag(&mut game, WHITE, "d1", "d4");
    assert_eq!(played(&game), "e2e4 g8f6");
    assert_eq!(game.transcript(WHITE).sounds, ["move", "move"]);
}

#[test]
fn a_chosen_piece_shows_its_legal_moves_until_it_is_let_go() {
    let mut game = after("e2e4 e7e5");
    tap(&mut game, WHITE, "f1");
    assert_eq!(hints(&game, WHITE), 5);
    tap(&mut game, WHITE, "f1");
    assert_eq!(hints(&game, WHITE), 0);
    drag(&mut game, WHITE, "g1", "g1");
    assert_eq!(hints(&game, WHITE), 3);
}

#[test]
fn a_move_shows_at_once_and_its_piece_keeps_its_key() {
    let mut game = after("e2e4 e7e5 g1f3 b8c6 f1c4 g8f6");
    game.set_lag(WHITE, 300, 0);
    tap(&mut game, WHITE, "e1 g1");
    let view = game.view(WHITE);
    assert_eq!(view.find("White king on g1").unwrap().motion_key(), Some("e1"));
    assert_eq!(view.find("White rook on f1").unwrap().motion_key(), Some("h1"));
    assert!(view.shows("4. O-O") && !game.view(BLACK).shows("O-O"));
}

#[test]
fn a_premove_is_played_at_no_cost_if_it_is_legal() {
    let mut game = after("e2e4 d7d5");
    drag(&mut game, BLACK, "d8", "d5");
    let before = game.referee().time_left(BLACK, game.now()).unwrap();
    send(&mut game, "e4d5");
    assert_eq!(played(&game), "e2e4 d7d5 e4d5 d8d5");
    assert_eq!(game.referee().time_left(BLACK, game.now()), Some(before + 5_000));

    tap(&mut game, BLACK, "f8 c5");
    send(&mut game, "b1c3");
    assert_eq!(game.awaiting(), Some(vec![BLACK]));
    assert!(game.transcript(BLACK).refusals.is_empty());
}

#[test]
fn a_match_over_days_takes_no_premove() {
    let mut game = builder().days_per_move(1).start().unwrap();
    send(&mut game, "e2e4");
    tap(&mut game, WHITE, "g1 f3");
    send(&mut game, "e7e5");
    assert_eq!(played(&game), "e2e4 e7e5");
    tap(&mut game, WHITE, "g1 f3");
    assert_eq!(played(&game), "e2e4 e7e5 g1f3");
}

#[test]
fn a_tap_elsewhere_or_a_takeback_cancels_a_premove() {
    let mut game = after("e2e4");
    tap(&mut game, WHITE, "g1 f3 a5");
    send(&mut game, "e7e5");
    send(&mut game, "d2d4");
    tap(&mut game, WHITE, "g1 f3");
    game.choose(WHITE, "Takeback");
    game.advance(20);
    game.choose(BLACK, "Accept");
    game.advance(100);
    assert_eq!(played(&game), "e2e4 e7e5");
}

#[test]
fn a_promotion_asks_for_its_piece_and_a_premoved_one_is_a_queen() {
    let moves = "a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7";
    let mut game = after(&format!("{moves} h7h6"));
    tap(&mut game, WHITE, "b7 a8");
    game.choose(WHITE, "Cancel");
    drag(&mut game, WHITE, "b7", "a8");
    game.choose(WHITE, "White knight");
    assert!(played(&game).ends_with("b7a8n"));

    let mut game = after(moves);
    tap(&mut game, WHITE, "b7 a8");
    send(&mut game, "h7h6");
    assert!(played(&game).ends_with("b7a8q"));
}

#[test]
fn anyone_can_copy_the_game_as_pgn() {
    let mut game = after("f2f3 e7e5 g2g4 d8h4");
    let spectator = game.watch();
    let pgn = "[Event \"Parlor\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"-\"]\n[White \"Player 1\"]\n\
        [Black \"Player 2\"]\n[Result \"0-1\"]\n\n1. f3 e5\n2. g4 Qh4#\n0-1\n";
    assert_eq!(game.view(spectator).find("pgn").unwrap().copied_text(), Some(pgn));
    game.click(spectator, "pgn");
    assert!(game.view(spectator).shows("Copied"));
}

#[test]
fn a_fresh_screen_shows_what_one_that_was_there_does() {
    let mut game = after("e2e4 d7d5 e4d5 d8d5");
    game.input(BLACK, []);
    let view = game.view(BLACK);
    game.reopen(BLACK);
    assert_eq!(game.view(BLACK), view);
}
