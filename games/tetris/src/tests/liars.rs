//! What a client gains by forged stamps or by silence.

use parlor_sdk::{MatchTime, Seat};

use super::stage::{A, B, C, GAPPY, Game, LONG_BOI, READY, arrange_seat, moves, room, shown, stack, started};
use crate::protocol::Message;
use crate::rules::{GO_AT, Move, Piece, Shape};

/// B's screen never runs again, so only what a test sends for it arrives.
fn with_liar(seats: usize) -> Game {
    let mut game = started(room(seats));
    game.stall(B, u64::MAX / 2);
    game
}

fn attack_the_liar(game: &mut Game) {
    arrange_seat(game, A, &[GAPPY, READY, READY, READY, READY], LONG_BOI);
    game.tap(A, "drop");
}

fn pieces(game: &Game, seat: Seat) -> u32 {
    game.referee().board(seat).tally().pieces
}

#[test]
fn impossible_moves_get_a_cats_refusal_and_change_nothing() {
    let mut game = with_liar(2);
    game.send(B, Move::ZoomLeft.into());
    let before = game.snapshot();
    let heard = game.transcript(A).json.len();
    let table = [
        (r#"{"type":"PLZ","do":"left"}"#, "I NO FITS"),
        (r#"{"type":"PLZ","do":"hold"}"#, "NO CAN HAS HOLD"),
        (r#"{"type":"PLZ","do":"up"}"#, "WUT?"),
        (r#"{"type":"PLZ"}"#, "missing field `do`"),
        (r#"{"type":"NAO","do":"drop"}"#, "WUT?"),
        (r#"{"type":"TAEK DAT","cat":1,"to":0,"at":0,"rows":20,"hole":0,"ripe_at":0}"#, "WUT?"),
        (r#"{"type":"PLZ","do":"left","cat":0}"#, "I NO FITS"),
    ];
    for (count, (action, refusal)) in table.into_iter().enumerate() {
        game.send_json(B, None, action);
        assert!(game.transcript(B).refusals[count].contains(refusal), "{action}");
    }
    assert_eq!((game.snapshot(), game.transcript(A).json.len()), (before, heard));
}

#[test]
fn nobody_moves_before_the_start_or_after_going_out() {
    let mut game = room(3).start().unwrap();
    game.send_at(B, GO_AT + 1, Move::Drop.into());
    game.advance_to(GO_AT + 100);
    game.send_at(B, GO_AT - 1, Move::Drop.into());
    assert_eq!(pieces(&game, B), 0);
    while !game.referee().board(B).is_out() {
        game.send(B, Move::Drop.into());
    }
    game.send_at(B, MatchTime::ZERO, Move::Left.into());
    let refusals: Vec<_> = game.transcript(B).refusals.iter().map(|reason| &reason[..7]).collect();
    assert_eq!(refusals, ["NOT YET", "NOT YET", "U IZ OU"]);
}

#[test]
fn a_forged_stamp_cannot_take_back_a_lock() {
    let mut game = with_liar(2);
    game.send(B, Move::ZoomDown.into());
    game.advance(500 + 600);
    game.send_at(B, GO_AT, Move::Left.into());
    let board = game.referee().board(B);
    assert_eq!(board.stack(), &stack(&[".....L....", "...LLL...."]));
    assert_eq!(board.piece(), Some(Piece::entering(Shape::J).shifted(-1, -1)));
}

#[test]
fn a_client_that_feigns_deafness_still_gets_its_penalties() {
    let mut silent = with_liar(2);
    attack_the_liar(&mut silent);
    silent.run_until(|game| pieces(game, B) == 1);
    assert_eq!(silent.referee().board(B).tally().landed, 3);

    // Dating every move before the attack puts it off by no more than a lag of the whole window would.
    let mut backdating = with_liar(2);
    attack_the_liar(&mut backdating);
    backdating.advance(600 + 600);
    backdating.send_at(B, MatchTime::ZERO, Move::Drop.into());
    assert_eq!(backdating.referee().board(B).tally().landed, 3);
}

#[test]
fn a_flood_of_turns_does_not_put_off_a_lock() {
    let mut game = with_liar(2);
    game.send(B, Move::ZoomDown.into());
    while pieces(&game, B) == 0 {
        game.send(B, Move::Spin.into());
        game.advance(5);
    }
    assert!(game.now() < GO_AT + 1_500);
}

#[test]
fn a_flood_of_drops_is_held_to_ten_a_second_whatever_its_stamps() {
    for forgery in [MatchTime::ZERO, MatchTime(u64::MAX)] {
        let mut game = with_liar(2);
        while game.now() < GO_AT + 5_000 {
            arrange_seat(&mut game, B, &[], LONG_BOI);
            game.send_at(B, forgery, Move::Drop.into());
            game.advance(20);
        }
        assert!((50..=20 + 50).contains(&pieces(&game, B)), "{} pieces", pieces(&game, B));
        assert!(game.transcript(B).refusals.last().unwrap().contains("2 FAST"));
    }
}

#[test]
fn a_flood_changes_no_other_board_and_sends_nobody_more_than_a_line_a_move() {
    let play = |flood: bool| {
        let mut game = with_liar(4);
        for key in ["left", "spin", "drop", "right", "drop"] {
            for step in [Move::Left, Move::Nap, Move::Hold, Move::Right].repeat(if flood { 100 } else { 0 }) {
                game.send_at(B, MatchTime::ZERO, step.into());
            }
            game.tap(C, key);
            game.advance(200);
        }
        game
    };
    let (calm, flooded) = (play(false), play(true));
    assert_eq!((shown(&calm, C), moves(&calm, C)), (shown(&flooded, C), moves(&flooded, C)));
    let extra = |seat| flooded.transcript(seat).json.len() - calm.transcript(seat).json.len();
    assert_eq!((extra(C), extra(Seat(3))), (moves(&flooded, B).len(), 0));
    let is_art = |message: &&Message| matches!(message, Message::Shown(_));
    let art = |game: &Game| game.transcript(C).messages.iter().filter(is_art).count();
    assert_eq!(art(&calm), art(&flooded));
}
