//! Inside the rewind window, what the player saw is what is judged.

use parlor_sdk::view::Input;
use parlor_sdk::{MatchTime, Random};
use stacker::Action;
use stacker::rules::{START, Tower};

use crate::player::{Game, HARD, ME, RIVAL, announced, bar, columns, press_at, start, tower, when_keeping};

const JITTER: u64 = 40;
const PRESSES: usize = 1_000;

/// How many presses there were, and how many were judged as the screen had shown them.
#[derive(Debug, Default)]
struct Tally {
    stacks: usize,
    fair_stacks: usize,
    overlaps: usize,
    fair_overlaps: usize,
    /// Overlaps against a bar that the referee already knew to have stopped.
    outdated_overlaps: usize,
}

/// Plays one match against the bot, as a player who tries an overlap on each row, and mostly stacks well. They never
/// wait for the referee, so several presses can be on their way at once.
fn play(mut game: Game, random: &mut Random, tally: &mut Tally) {
    // The player's own sense of the rhythm, used only to choose when to press.
    let mut rhythm = tower(&game, ME);
    let (mut stacks, mut overlaps) = (Vec::new(), Vec::new());
    game.advance_to(START);
    while let Some(own) = rhythm.bar {
        let time = game.now() + random.range(1..300);
        let seen = press_at(&mut game, time, random.range(1..17), "overlap");
        let (mine, theirs) = (columns(&seen, "Moving bar"), columns(&seen, "Rival's bar"));
        if !theirs.is_empty() {
            overlaps.push((own.row, mine.iter().any(|column| theirs.contains(column))));
            let actual = tower(&game, RIVAL).bar.map(|bar| bar.span_at(time).columns().collect());
            tally.outdated_overlaps += usize::from(actual != Some(theirs));
        }

        let from = game.now() + random.range(1..200);
        let aimed = when_keeping(&rhythm, own.width, from).expect("the bar passes the tower");
        let time = if random.chance(0.05) { from } else { aimed + random.range(0..30) };
        let seen = press_at(&mut game, time, random.range(1..17), "stack");
        stacks.push(columns(&seen, "Moving bar"));
        rhythm.stack(time, None).expect("the bar is moving");
    }
    game.advance(1_000);

    let judged = tower(&game, ME).rows.into_iter().map(|row| row.stopped.columns().collect::<Vec<_>>());
    tally.stacks += stacks.len();
    tally.fair_stacks += judged.zip(&stacks).filter(|(judged, seen)| judged == *seen).count();
    let judged: Vec<_> =
        announced(&game, ME).filter_map(|tower| tower.attempt).map(|it| (it.row, it.success)).collect();
    tally.overlaps += overlaps.len();
    tally.fair_overlaps += overlaps.iter().filter(|seen| judged.contains(seen)).count();
}

fn tally(round_trip: u64, rewind: u32, presses: usize) -> Tally {
    let mut tally = Tally::default();
    let mut random = Random::from_number(round_trip);
    while tally.stacks.min(tally.overlaps) < presses {
        let seed = random.range(0..u64::MAX);
        let game = start(|game| game.seed(seed).lag(round_trip, JITTER).rewind(rewind).bot(RIVAL, HARD));
        play(game, &mut random, &mut tally);
    }
    println!("round trip {round_trip} ms, rewind {rewind} ms: {tally:?}");
    tally
}

#[track_caller]
fn assert_all_fair(round_trip: u64) {
    let tally = tally(round_trip, 400, PRESSES);
    assert_eq!((tally.fair_stacks, tally.fair_overlaps), (tally.stacks, tally.overlaps));
    assert!(tally.outdated_overlaps > 0, "the hardest case never came up");
}

#[test]
fn every_press_is_judged_as_shown_at_a_round_trip_of_0_ms() {
    assert_all_fair(0);
}

#[test]
fn every_press_is_judged_as_shown_at_a_round_trip_of_100_ms() {
    assert_all_fair(100);
}

#[test]
fn every_press_is_judged_as_shown_at_a_round_trip_of_300_ms() {
    assert_all_fair(300);
}

/// Plays by eye alone: presses whenever the picture shows the whole bar over the tower. Returns the height reached.
fn height_by_eye(rewind: u32) -> usize {
    let mut game = start(|game| game.seed(1).lag(300, JITTER).rewind(rewind));
    game.advance_to(START + 500);
    while !tower(&game, ME).is_finished() {
        game.advance(16);
        let view = game.view(ME);
        let (bar, top) = (columns(&view, "Moving bar"), columns(&view, "Tower"));
        if top.is_empty() || bar == top {
            game.tap(ME, "stack");
            game.advance(500);
        }
    }
    tower(&game, ME).height()
}

#[test]
fn a_player_who_reaches_the_top_at_300_ms_misses_without_the_rewind_window() {
    assert_eq!(height_by_eye(400), 20);
    assert!(height_by_eye(0) < 8);
}

#[test]
fn ones_own_stack_is_in_the_very_next_view() {
    let mut game = start(|game| game.lag(300, JITTER));
    let seen = press_at(&mut game, START + 700, 5, "stack");
    let next = game.view(ME);
    assert_eq!(tower(&game, ME).height(), 0, "the referee has not even heard of it");
    assert_eq!(columns(&next, "Tower"), columns(&seen, "Moving bar"));
    assert!(next.texts().contains(&"30"));

    let shown_at = game.now();
    game.advance(1_000);
    assert_eq!(columns(&next, "Moving bar"), bar(&game, ME).span_at(shown_at).columns().collect::<Vec<_>>());
    assert_eq!(game.transcript(ME).sounds.iter().filter(|sound| *sound == "perfect").count(), 1);
}

#[test]
fn ones_own_overlap_is_in_the_very_next_view() {
    for (success, verdict) in [(true, "Success"), (false, "Fail")] {
        let mut game = start(|game| game.lag(300, JITTER));
        let (mine, theirs) = (bar(&game, ME), bar(&game, RIVAL));
        let time = (0..3_000).map(|wait| START + wait).find(|&time| mine.overlaps(&theirs, time) == success).unwrap();
        assert!(!press_at(&mut game, time, 5, "overlap").shows(verdict));
        assert!(game.view(ME).shows(verdict));
    }
}

#[test]
fn a_second_press_in_one_frame_does_not_stop_a_bar_that_was_never_shown() {
    let mut game = start(|game| game);
    game.advance_to(START + 500);
    game.input(ME, [Input::Pressed("stack"), Input::Released("stack"), Input::Pressed("stack")]);
    assert_eq!(tower(&game, ME).rows.len(), 1);
}

/// The tower after a stack that is sent at `sent` with the stamp `stamp`.
fn stacked(sent: MatchTime, stamp: MatchTime) -> Tower {
    let mut game = start(|game| game);
    game.advance_to(sent);
    game.send_at(ME, stamp, Action::Stack { row: None });
    game.advance(1_000);
    tower(&game, ME)
}

#[test]
fn a_stamp_forged_outside_the_window_gains_nothing() {
    let sent = START + 5_000;
    assert_eq!(stacked(sent, sent - 1_000), stacked(sent, sent - 400));
    assert_eq!(stacked(sent, sent + 1_000), stacked(sent, sent));
    assert_ne!(stacked(sent, sent - 400).top(), stacked(sent, sent).top());
}

#[test]
fn a_claim_to_have_seen_a_bar_long_gone_gains_nothing() {
    let score_after = |wait: u64| {
        let mut game = start(|game| game);
        let (mine, old) = (bar(&game, ME), bar(&game, RIVAL));
        // A moment at which only the rival's old bar would give an overlap.
        let tempting = |&at: &MatchTime| {
            let mut rival = tower(&game, RIVAL);
            rival.stack(at - wait, None).unwrap();
            mine.overlaps(&old, at) && !mine.overlaps(&rival.bar.unwrap(), at)
        };
        let at = (500..9_000).map(|offset| START + offset).find(tempting).unwrap();
        game.advance_to(at - wait);
        game.send(RIVAL, Action::Stack { row: None });
        game.advance_to(at);
        game.send(ME, Action::Overlap { rival_row: Some(1) });
        tower(&game, ME).score
    };
    assert_eq!((score_after(399), score_after(401)), (100, 0));
}

#[test]
fn a_press_just_before_the_deadline_counts() {
    let mut game = start(|game| game.lag(300, JITTER));
    let first = bar(&game, ME);
    let seen = press_at(&mut game, first.deadline() - 1, 10, "stack");
    game.advance(1_000);
    let rows = tower(&game, ME).rows;
    assert_eq!(rows.iter().map(|row| row.at).collect::<Vec<_>>(), [first.deadline() - 1]);
    assert_eq!(rows[0].stopped.columns().collect::<Vec<_>>(), columns(&seen, "Moving bar"));
    assert_ne!(rows[0].stopped, first.span_at(first.deadline()));
}

#[test]
fn a_press_that_arrives_after_its_bar_stopped_leaves_the_next_one_alone() {
    let mut game = start(|game| game.lag(1_200, 0));
    let deadline = bar(&game, ME).deadline();
    let _seen = press_at(&mut game, deadline - 1, 10, "stack");
    game.advance(2_000);
    assert_eq!(tower(&game, ME).rows.len(), 1);
    assert_eq!(game.transcript(ME).refusals, ["The bar is on row 2, not on row 1."]);
}
