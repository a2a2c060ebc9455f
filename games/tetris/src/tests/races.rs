//! The sprint and the score attack, alone and against others.

use parlor_sdk::testing::MatchBuilder;
use parlor_sdk::{BestScore, Outcome, Seat};

use super::stage::{A, B, C, Game, attacks, has_heard, quad, room, shown, started, top_out};
use crate::Tetris;
use crate::rules::{GO_AT, Move};

fn race(mode: &str, seats: usize) -> MatchBuilder<Tetris> {
    room(seats).options(format!(r#"{{"seed":1,"mode":"{mode}"}}"#))
}

fn quads(game: &mut Game, seat: Seat, count: usize) {
    (0..count).for_each(|_| quad(game, seat));
}

/// Lets time pass until this long after the countdown, with a clear now and then so that the stack stays low.
fn survive(game: &mut Game, millis: u64) {
    for second in (0..millis / 1_000).step_by(25) {
        game.advance_to(GO_AT + second * 1_000);
        quad(game, A);
    }
    game.advance_to(GO_AT + millis);
}

#[test]
fn a_sprint_ends_with_the_fortieth_line_and_is_timed_to_the_millisecond() {
    let mut game = started(race("sprint", 1).restore_at_every_event());
    quads(&mut game, A, 9);
    assert!(game.outcome().is_none() && game.view(A).shows("4 LEFT") && game.view(A).shows("36/40"));
    game.advance_to(GO_AT + 1_234);
    quad(&mut game, A);
    let timed = Outcome::tie(1).with_scores([1_234]).high_scores("Sprint, classic, practice", BestScore::ShortestTime);
    assert_eq!(game.outcome(), Some(&timed));
    assert!(game.view(A).shows("0:01.234") && has_heard(&game, A, "victory") && !has_heard(&game, A, "defeat"));
    assert!(game.transcript(A).json.iter().any(|it| it == r#"{"type":"OH NOES","cat":0,"at":4234,"finished":true}"#));
}

#[test]
fn lag_does_not_add_to_a_sprints_time() {
    let mut game = started(race("sprint", 1));
    quads(&mut game, A, 9);
    game.set_lag(A, 400, 0);
    game.advance_to(GO_AT + 2_000);
    quad(&mut game, A);
    assert!(game.outcome().is_none() && game.view(A).shows("0:02.000"));
    game.run_to_end();
    assert_eq!(game.referee().results().cats[0].millis, 2_000);
}

#[test]
fn a_sprint_that_tops_out_has_no_time() {
    let mut game = started(race("sprint", 1));
    quad(&mut game, A);
    top_out(&mut game, A);
    let view = game.view(A);
    assert!(view.shows("GAME OVR") && view.shows("4 OF 40 LINEZ") && !view.shows("0:0"), "{:?}", view.texts());
    assert_eq!(game.outcome().unwrap().results().unwrap().scores, [None]);
}

#[test]
fn scores_share_a_table_only_with_those_made_in_the_same_way() {
    for (seats, options, table) in [
        (1, "{}", Some("Survival, classic")),
        (2, "{}", None),
        (2, r#"{"mode":"score_attack"}"#, Some("Score attack, classic")),
        (1, r#"{"mode":"score_attack","rules":"modern"}"#, Some("Score attack, modern")),
        (1, r#"{"mode":"score_attack","steady":true}"#, Some("Score attack, classic, practice")),
        (1, r#"{"mode":"score_attack","seed":7}"#, Some("Score attack, classic, practice")),
    ] {
        let mut game = started(room(seats).options(options).restore_at_every_event());
        top_out(&mut game, A);
        let results = game.run_to_end().results().unwrap().clone();
        assert_eq!(results.table, table.map(|name| (name.into(), BestScore::MostPoints)));
        let score = game.referee().board(A).tally().score;
        assert!(score > 0 && results.scores[0] == Some(score as i64));
    }
}

#[test]
fn sprinters_rank_by_time_and_then_by_lines_and_nobody_attacks() {
    let mut game = started(race("sprint", 4));
    quads(&mut game, C, 10);
    quads(&mut game, A, 9);
    top_out(&mut game, A);
    top_out(&mut game, Seat(3));
    game.advance(3_000);
    assert!(game.outcome().is_none() && game.view(C).shows("U IZ DUN") && game.view(A).shows("U IZ OUT"));
    quads(&mut game, B, 10);
    assert_eq!(game.outcome().unwrap().places(), [[C], [B], [A], [Seat(3)]]);
    assert_eq!(attacks(&game, A), []);
    assert!(game.view(B).shows("U LOSED") && !has_heard(&game, B, "victory"));
}

#[test]
fn a_score_attack_stops_at_two_minutes_whether_or_not_the_player_is_heard_from() {
    for is_silent in [false, true] {
        let mut game = started(race("score_attack", 1).restore_at_every_event());
        survive(&mut game, 115_500);
        assert!(game.view(A).shows("0:05"));
        if is_silent {
            game.stall(A, 10_000);
        }
        game.run_to_end();
        game.advance(10_000);
        let record = game.referee().results().cats[0];
        assert_eq!((record.millis, record.finished), (120_000, true));
        assert!(game.view(A).shows(&format!("SCORE {}", record.tally.score)) && game.view(A).shows("TIEM IZ UP"));
    }
}

#[test]
fn a_drop_counts_if_it_was_made_before_the_end_however_late_it_arrives() {
    for (made_at, counts) in [(119_999, true), (120_000, false)] {
        let mut game = started(race("score_attack", 1));
        survive(&mut game, 119_000);
        let pieces = shown(&game, A).tally().pieces;
        game.stall(A, 10_000);
        game.advance_to(GO_AT + 120_300);
        game.send_at(A, GO_AT + made_at, Move::Drop.into());
        game.run_to_end();
        assert_eq!(game.referee().board(A).tally().pieces, pieces + u32::from(counts));
    }
}

#[test]
fn the_higher_score_wins_though_it_topped_out_but_not_if_it_left() {
    let mut game = started(race("score_attack", 3));
    quads(&mut game, A, 3);
    quads(&mut game, C, 2);
    game.leave(A);
    top_out(&mut game, C);
    // The score of a player who is out stands, so they need not stay.
    game.leave(C);
    assert_eq!(game.run_to_end().places(), [[C], [B], [A]]);
}

#[test]
fn bots_finish_both_races() {
    for mode in ["sprint", "score_attack"] {
        let mut game = started(race(mode, 2).bot(A, 1).bot(B, 2));
        assert_eq!(game.run_to_end().places(), [[B], [A]]);
        assert!(game.referee().results().cats.iter().all(|record| record.finished));
    }
}

#[test]
fn a_reopened_screen_knows_who_has_finished() {
    let mut game = started(race("sprint", 2));
    let spectator = game.watch();
    quads(&mut game, A, 10);
    game.advance(3_000);
    for viewer in [A.into(), B.into(), spectator] {
        game.input(viewer, []);
        let watched = game.view(viewer);
        game.reopen(viewer);
        assert!(watched.shows("DUN") && game.view(viewer) == watched, "for {viewer:?}");
    }
}
