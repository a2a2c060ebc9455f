//! Whole matches, from the countdown to the result.

use parlor_sdk::view::{Input, Node, PointerButton, PointerChange};
use parlor_sdk::{BestScore, MatchTime, Outcome, Seat};
use stacker::rules::START;
use stacker::{Action, Message};

use crate::player::{Game, HARD, ME, RIVAL, bar, start, tower, when_keeping};

/// Stacks so that this many blocks stay.
fn keep(game: &mut Game, seat: Seat, blocks: u8) {
    game.advance_to(when_keeping(&tower(game, seat), blocks, game.now()).expect("the bar gets there"));
    game.send(seat, Action::Stack { row: None });
}

fn build(game: &mut Game, seat: Seat, kept: &[u8]) {
    kept.iter().for_each(|&blocks| keep(game, seat, blocks));
}

#[test]
fn a_plain_client_needs_no_stamp_and_no_fields() {
    let mut game = start(|game| game);
    game.advance_to(START + 450);
    game.send_json(ME, None, r#"{"type":"overlap"}"#);
    game.send_json(ME, None, r#"{"type":"stack"}"#);
    let tower = tower(&game, ME);
    assert_eq!((tower.rows[0].at, tower.attempt.unwrap().at), (START + 450, START + 450));
}

#[test]
fn nothing_counts_during_the_countdown() {
    let mut game = start(|game| game);
    game.advance(1_500);
    assert!(game.view(ME).texts().contains(&"2"));
    game.tap(ME, "stack");
    game.send_json(ME, None, r#"{"type":"stack"}"#);
    assert_eq!(game.transcript(ME).refusals, ["The bar is not moving yet."]);
    assert_eq!(tower(&game, ME).height(), 0);
}

#[test]
fn the_seats_get_different_bars() {
    let differing = (0..20).map(|seed| start(|game| game.seed(seed))).filter(|game| bar(game, ME) != bar(game, RIVAL));
    assert!(differing.count() > 15);
}

#[test]
fn each_moving_bar_is_announced_once_a_second() {
    let mut game = start(|game| game);
    game.advance(5_000);
    let times = game.transcript(ME).messages.iter().filter_map(|message| match message {
        Message::Bar { seat: RIVAL, now, .. } => Some(now.0),
        _ => None,
    });
    assert_eq!(times.collect::<Vec<_>>(), [1_000, 2_000, 3_000, 4_000, 5_000]);
}

#[test]
fn the_higher_score_wins_once_both_have_finished() {
    let mut game = start(|game| game);
    build(&mut game, ME, &[3, 0]);
    game.advance(20);
    assert!(game.outcome().is_none() && game.view(ME).shows("FINISHED"));
    game.send(RIVAL, Action::Overlap { rival_row: None });
    assert_eq!(game.transcript(RIVAL).refusals, ["Your rival has finished, so there is no bar to overlap."]);

    build(&mut game, RIVAL, &[3, 3, 0]);
    let scored = Outcome::winner(RIVAL, 2).with_scores([30, 90]).high_scores("Best towers", BestScore::MostPoints);
    assert_eq!(game.run_to_end(), scored);
    assert!(game.view(ME).shows("YOU LOSE") && game.view(RIVAL).shows("YOU WIN"));
    assert!(["30", "90"].iter().all(|score| game.view(ME).texts().contains(score)));
    assert_eq!(game.transcript(ME).sounds.last().unwrap(), "lose");

    game.advance(2_000);
    assert_eq!(game.frame(ME).redraw_at(), None, "the end screen is still");
}

#[test]
fn the_score_wins_over_the_taller_tower_as_the_card_says() {
    let mut game = start(|game| game);
    build(&mut game, ME, &[3, 3, 0]);
    build(&mut game, RIVAL, &[3, 1, 1, 0]);
    assert_eq!(game.run_to_end().places(), [[ME], [RIVAL]]);
    assert!(game.view(ME).shows("90 points to 80"));
    assert!(format!("{:?}", <stacker::Stacker as parlor_sdk::Game>::manifest()).contains("The higher score wins."));
}

#[test]
fn equal_scores_tie() {
    let mut game = start(|game| game);
    build(&mut game, ME, &[3, 0]);
    build(&mut game, RIVAL, &[3, 0]);
    assert_eq!(game.run_to_end().places(), [[ME, RIVAL]]);
    assert!(game.view(ME).shows("TIE"));
    assert_eq!(game.transcript(ME).sounds.last().unwrap(), "tie");
}

#[test]
fn a_match_that_nobody_plays_ends_by_itself() {
    let mut game = start(|game| game);
    game.run_to_end();
    assert!(game.now() < MatchTime(60_000));
}

#[test]
fn leaving_forfeits_unless_ones_tower_is_finished() {
    let mut game = start(|game| game);
    build(&mut game, ME, &[3, 3]);
    game.leave(ME);
    assert_eq!(game.run_to_end().places(), [[RIVAL], [ME]]);
    assert_eq!(game.outcome().unwrap().results().unwrap().reason.as_deref(), Some("Forfeit"));
    assert!(game.view(RIVAL).shows("by forfeit"));
    assert!(!game.view(RIVAL).shows("(left)"), "a player who resigns is still in the room");

    let mut game = start(|game| game);
    build(&mut game, ME, &[3, 3, 0]);
    game.leave(ME);
    build(&mut game, RIVAL, &[3, 0]);
    assert_eq!(game.run_to_end().places(), [[ME], [RIVAL]]);
}

#[test]
fn the_buttons_and_the_picture_act_at_the_press_and_the_board_tells_its_state() {
    let pointer = |id, change| Input::Pointer(id, 5.0, 5.0, change);
    let (press, release) =
        (PointerChange::Press(PointerButton::Primary), PointerChange::Release(PointerButton::Primary));
    for id in ["stack", "picture"] {
        let mut game = start(|game| game);
        game.advance_to(START + 100);
        assert!(game.view(ME).find(id).is_some_and(Node::is_enabled));
        game.input(ME, [pointer(id, PointerChange::Move), pointer(id, press)]);
        game.advance(100);
        game.input(ME, [pointer(id, release)]);
        let state = "Board of Player 1: 1 of 20 rows, 30 points. A bar of 3 slides on row 2.";
        assert!(game.view(ME).find(state).is_some());
        game.input(ME, [pointer("overlap", press)]);
        assert!(game.view(ME).shows("Stack to get another try"));
    }
}

#[test]
fn each_bot_level_outscores_the_one_below_and_is_never_refused() {
    let mean_score = |level| {
        let scores = (0..30).map(|seed| {
            let mut game = start(|game| game.seed(seed).bot(ME, level).bot(RIVAL, HARD));
            game.run_to_end();
            assert_eq!(game.transcript(ME).refusals, [""; 0]);
            tower(&game, ME).score
        });
        scores.sum::<u32>() / 30
    };
    let scores = [0, 1, 2].map(mean_score);
    println!("mean scores: {scores:?}");
    assert!(scores[0] * 3 < scores[1] * 2 && scores[1] * 3 < scores[2] * 2, "{scores:?}");
}
