//! What the referee accepts, refuses and decides.

use minefield::protocol::{Action, ForfeitReason, Message};
use minefield::rules::{Limit, Tiles, Yaku};
use parlor_sdk::{MatchTime, Outcome, Seat};
use serde_json::json;

use crate::position::*;

/// The first 32 discards of a match in which nobody's wait comes up.
const QUIET: &str = "M111155559999 P11119999 X11222233334 S7";

fn count(game: &Game, wanted: impl Fn(&Message) -> bool) -> usize {
    game.transcript(EAST).messages.iter().filter(|message| wanted(message)).count()
}

#[track_caller]
fn assert_refused(game: &mut Game, seat: Seat, action: serde_json::Value, reason: &str) {
    let everything = |game: &Game| (game.snapshot(), [EAST, WEST].map(|seat| game.transcript(seat).json.len()));
    let before = everything(game);
    let refusals = game.transcript(seat).refusals.len();
    game.send_json(seat, None, &action.to_string());
    let given = &game.transcript(seat).refusals[refusals..];
    assert!(given.len() == 1 && given[0].contains(reason), "{given:?}");
    assert_eq!(everything(game), before);
}

fn hand(text: &str) -> serde_json::Value {
    json!({ "type": "hand", "hand": tiles(text) })
}

fn discard(tile: &str) -> serde_json::Value {
    json!({ "type": "discard", "tile": tile })
}

#[test]
fn a_bad_hand_is_refused_with_the_reason_and_changes_nothing() {
    let game = &mut phase_one();
    assert_refused(game, EAST, hand("M234 P234 P678 S23 S8"), "13 tiles, not 12");
    assert_refused(game, EAST, hand("M234 P234 P678 S23 S889"), "13 tiles, not 14");
    assert_refused(game, EAST, hand("M234 P234 P678 S23 S8 X6"), "not dealt X6");
    assert_refused(game, EAST, hand("M234 P234 P678 S2 S888"), "only 2 of S8");
    assert_refused(game, EAST, json!({ "type": "hand", "hand": vec!["M1"; 13] }), "only 2 of M1");
    assert_refused(game, EAST, json!({ "type": "hand", "hand": ["M0"] }), "\"M0\" is no tile");
    game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) });
    assert_refused(game, EAST, hand(EAST_HAND), "already have a hand");
}

#[test]
fn a_bad_draft_is_refused_with_the_reason_and_changes_nothing() {
    let game = &mut phase_one();
    let draft = |text| json!({ "type": "draft", "tiles": tiles(text) });
    assert_refused(game, EAST, draft("M234 P234 P678 S23 S889"), "13 tiles, not 14");
    assert_refused(game, EAST, draft("X6"), "not dealt X6");
    assert_refused(game, EAST, draft("S888"), "only 2 of S8");
    game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) });
    assert_refused(game, EAST, draft("M2"), "already have a hand");
}

#[test]
fn a_player_out_of_time_gets_their_draft_filled_up_with_the_first_tiles() {
    let mut game = phase_one();
    game.send(EAST, Action::Draft { tiles: tiles("M1 X1223347") });
    game.advance_to(MatchTime(191_000));
    let hand = tiles("M112345 X1223347").into_iter().collect();
    assert_eq!(count(&game, |message| *message == Message::YourHand { hand }), 1);
}

#[test]
fn a_match_of_the_first_version_goes_on() {
    let mut game = phase_two();
    let mut snapshot: serde_json::Value = serde_json::from_slice(&game.snapshot()).unwrap();
    for newer in ["drafts", "is_correspondence"] {
        assert!(snapshot["state"].as_object_mut().unwrap().remove(newer).is_some());
    }
    game.restore(snapshot.to_string().as_bytes()).unwrap();
    play(&mut game, "M111 S4");
    assert_eq!(game.outcome().unwrap().places(), [[EAST], [WEST]]);
}

#[test]
fn a_bad_discard_is_refused_with_the_reason_and_changes_nothing() {
    assert_refused(&mut phase_one(), EAST, discard("M1"), "both players have chosen");
    let game = &mut phase_two();
    assert_refused(game, WEST, discard("M1"), "not your turn");
    assert_refused(game, EAST, discard("X6"), "not dealt X6");
    assert_refused(game, EAST, discard("M2"), "no M2 left outside your hand");
    assert_refused(game, EAST, hand(EAST_HAND), "already have a hand");
    play(game, "X11");
    assert_refused(game, EAST, discard("X1"), "no X1 left");
}

#[test]
fn a_bad_deal_is_refused_with_the_reason() {
    let problem =
        |indicators| with_deal(&[EAST_HAND, EAST_SPARE, WEST_HAND, WEST_SPARE, indicators]).start().err().unwrap();
    assert!(problem("M1 S7").contains("five or more of M1"));
    assert!(problem("S7").contains("not 69"));
    assert!(
        Game::builder().options(r#"{"deal":["M1","dragon"]}"#).start().err().unwrap().contains("\"dragon\" is no tile")
    );
}

#[test]
fn a_deal_can_be_pasted_as_a_list_in_lower_case() {
    let deal = tiles(&[EAST_HAND, EAST_SPARE, WEST_HAND, WEST_SPARE, INDICATORS].join(" "));
    let pasted = json!(deal).to_string().to_lowercase();
    let words: Vec<&str> = pasted.split(',').collect();
    let game = Game::builder().options(json!({ "deal": words }).to_string()).start().unwrap();
    assert!(matches!(last_message(&game), Message::PhaseOne { tiles, .. } if tiles[..] == deal[..34]));
}

#[test]
fn a_shuffled_deal_is_no_practice_and_either_seat_can_be_east() {
    let easts = (0..8).map(|seed| {
        let game = Game::builder().seed(seed).start().unwrap();
        let dealt = [EAST, WEST].map(|seat| match &game.transcript(seat).messages[0] {
            Message::PhaseOne { tiles, you, opening } if *you == seat && !opening.practice => (tiles.clone(), *opening),
            other => panic!("{other:?}"),
        });
        let shown = [&dealt[0].0[..], &dealt[1].0, &[dealt[0].1.dora_ind]].concat();
        assert!(shown.len() == 69 && Tiles::of(shown).is_ok());
        dealt[0].1.east
    });
    assert_eq!(easts.collect::<std::collections::BTreeSet<_>>().len(), 2);
}

#[test]
fn hands_sent_in_the_same_instant_both_count() {
    let mut game = usual().lag(200, 0).start().unwrap();
    send_hands(&mut game);
    for (seat, hand) in [(EAST, EAST_HAND), (WEST, WEST_HAND)] {
        let messages = &game.transcript(seat).messages;
        assert!(messages.contains(&Message::YourHand { hand: tiles(hand).into_iter().collect() }));
        assert!(messages.contains(&Message::PhaseTwo));
    }
}

#[test]
fn uradora_add_to_a_win() {
    let mut game = phase_two();
    play(&mut game, "M111 S4");
    let Message::Ron(ron) = last_message(&game) else { panic!("no ron") };
    assert_eq!(ron.value.yaku, [Yaku::Pinfu, Yaku::Riichi, Yaku::SanshokuDoujun, Yaku::Tanyao]);
    assert_eq!((ron.value.han, ron.value.limit), (Some(7), Some(Limit::Haneman)));
    assert_eq!(game.outcome(), Some(&Outcome::winner(EAST, 2).with_scores([12_000, 0]).because("Ron")));
}

#[test]
fn a_wait_that_needs_uradora_goes_by_and_leaves_furiten() {
    let mut game = phase_two();
    play(&mut game, "M111 S1 M5 S4");
    assert_eq!(game.outcome(), None);
}

#[test]
fn discarding_ones_own_wait_is_furiten_for_good() {
    let mut game = phase_two();
    play(&mut game, "S1 M1115 S4");
    assert_eq!(game.outcome(), None);
}

#[test]
fn ippatsu_and_houtei_help_to_reach_mangan() {
    // West's hand is 4 han 25 fu, and East is given its wait.
    let spare = EAST_SPARE.replace("X1223347", "X122334 M6");
    let start = || {
        let mut game = with_deal(&[EAST_HAND, &spare, WEST_HAND, WEST_SPARE, INDICATORS]).start().unwrap();
        send_hands(&mut game);
        game
    };
    let (mut first, mut second) = (start(), start());
    play(&mut first, "M6");
    assert!(matches!(last_message(&first), Message::Ron(ron) if ron.value.yaku.contains(&Yaku::Ippatsu)));
    play(&mut second, "M116");
    assert_eq!(second.outcome(), None);

    let mut last = phase_two();
    play(&mut last, &format!("{QUIET} S9 S4"));
    assert!(matches!(last_message(&last), Message::Ron(ron) if ron.value.yaku.contains(&Yaku::Houtei)));
}

#[test]
fn seventeen_discards_each_are_a_draw() {
    let mut game = phase_two();
    play(&mut game, &format!("{QUIET} S9 S7"));
    assert!(matches!(last_message(&game), Message::Draw { hands: [Some(_), Some(_)] }));
    assert_eq!(game.outcome(), Some(&Outcome::tie(2).with_scores([0, 0]).because("Nobody dealt in")));
}

#[test]
fn the_referee_moves_only_after_the_limit_and_ten_seconds_of_grace() {
    let mut game = Game::builder().options(r#"{"hand_seconds":20,"turn_seconds":5}"#).rewind(0).start().unwrap();
    game.run_until(|game| count(game, |message| *message == Message::PhaseTwo) == 1);
    assert_eq!(game.now(), MatchTime(30_000));
    game.run_until(|game| count(game, |message| matches!(message, Message::Discarded { .. })) == 1);
    assert_eq!(game.now(), MatchTime(45_000));
}

#[test]
fn a_move_made_at_the_end_of_the_grace_counts_despite_lag() {
    let mut game = usual().lag(600, 0).start().unwrap();
    game.advance_to(MatchTime(189_990));
    send_hands(&mut game);
    assert_eq!(count(&game, |message| matches!(message, Message::TimedOut { .. })), 0);
    assert_eq!(count(&game, |message| *message == Message::PhaseTwo), 1);
}

#[test]
fn three_timeouts_in_a_row_forfeit() {
    let mut game = phase_one();
    assert_eq!(game.run_to_end(), Outcome::winner(WEST, 2).because("Out of time"));
    assert!(matches!(last_message(&game), Message::Forfeit { player: EAST, reason: ForfeitReason::Timeouts, .. }));
    assert_eq!(count(&game, |message| matches!(message, Message::TimedOut { player: EAST, .. })), 3);
}

#[test]
fn a_move_of_ones_own_ends_a_row_of_timeouts() {
    let mut game = phase_two();
    game.run_until(|game| count(game, |message| matches!(message, Message::Discarded { .. })) == 4);
    play(&mut game, "X1");
    assert_eq!(game.run_to_end().places(), [[EAST], [WEST]]);
}

#[test]
fn leaving_forfeits_in_either_phase() {
    for mut game in [phase_one(), phase_two()] {
        game.leave(WEST);
        assert_eq!(game.run_to_end(), Outcome::winner(EAST, 2).because("Forfeit"));
        assert!(game.view(EAST).shows("Player 2 gave the match up"));
    }
    let mut game = phase_one();
    game.leave(WEST);
    game.run_to_end();
    assert!(!game.view(EAST).shows("Left over"), "all 34 tiles would not fit the tray");
}

#[test]
fn the_referee_awaits_whoever_has_no_hand_and_then_whoever_is_to_discard() {
    let mut game = phase_one();
    assert_eq!(game.awaiting(), Some(vec![EAST, WEST]));
    game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) });
    assert_eq!(game.awaiting(), Some(vec![WEST]));
    game.send(WEST, Action::Hand { hand: tiles(WEST_HAND) });
    assert_eq!(game.awaiting(), Some(vec![EAST]));
    play(&mut game, "M1");
    assert_eq!(game.awaiting(), Some(vec![WEST]));
}

#[test]
fn a_match_over_days_has_no_clock_of_its_own() {
    const TWO_DAYS: u64 = 2 * 86_400_000;
    let mut game = usual().days_per_move(1).frame_interval(3_600_000).start().unwrap();
    game.advance(TWO_DAYS);
    assert!(game.view(EAST).shows("Choose 13 tiles") && game.view(EAST).find("Extra time").is_none());
    send_hands(&mut game);
    game.advance(TWO_DAYS);
    assert_eq!(count(&game, |message| matches!(message, Message::TimedOut { .. })), 0);
    assert!(!game.transcript(EAST).sounds.contains(&"hurry".into()));
    play(&mut game, "M111 S4");
    assert_eq!(game.outcome().unwrap().places(), [[EAST], [WEST]]);
}
