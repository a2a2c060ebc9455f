//! What players and spectators see, and what their presses do.

use minefield::Minefield;
use minefield::protocol::{Action, Message};
use minefield::rules::Tiles;
use parlor_sdk::view::{Input, View};
use parlor_sdk::{Game as _, MatchTime, Seat};

use crate::position::*;

/// The labels of the clickable tiles whose ids start with `kind`.
fn labels(view: &View, kind: &str) -> Vec<String> {
    let nodes = view.controls().into_iter().filter(|node| node.id().is_some_and(|id| id.starts_with(kind)));
    nodes.filter_map(|node| node.accessible_label()).map(str::to_owned).collect()
}

fn marked(game: &Game, seat: Seat, kind: &str, badge: &str) -> Vec<String> {
    labels(&game.view(seat), kind).iter().filter_map(|label| Some(label.strip_suffix(badge)?.to_owned())).collect()
}

fn click(game: &mut Game, seat: Seat, name: &str) {
    let view = game.view(seat);
    let id = view.find(name).and_then(|node| node.id()).unwrap_or_else(|| panic!("nothing to click is called {name}"));
    game.input(seat, [Input::Clicked(id)]);
}

/// Clicks these of East's tiles in the rack.
fn pick(game: &mut Game, text: &str) {
    let mut rack = tiles(&format!("{EAST_HAND} {EAST_SPARE}"));
    rack.sort();
    let mut rack: Vec<_> = rack.into_iter().map(Some).collect();
    for tile in tiles(text) {
        let place = rack.iter().position(|&other| other == Some(tile)).expect("East has the tile");
        rack[place] = None;
        click(game, EAST, &format!("rack:{place}"));
    }
}

fn declared(game: &Game) -> Option<Tiles> {
    game.transcript(EAST).messages.iter().find_map(|message| match message {
        Message::YourHand { hand } => Some(*hand),
        _ => None,
    })
}

#[track_caller]
fn assert_shows(view: &View, parts: &[&str]) {
    for part in parts {
        assert!(view.shows(part), "no \"{part}\" in {:?}", view.texts());
    }
}

#[test]
fn the_first_screen_teaches_the_variant_and_sorts_the_tiles() {
    let view = phase_one().view(EAST);
    assert_shows(&view, &["Choose 13", "17 steps", "Mangan or nothing", "Furiten is for good", "You are East"]);
    let rack = labels(&view, "rack");
    assert_eq!((rack.len(), &*rack[0], &*rack[9], &*rack[33]), (34, "1 of characters", "1 of circles", "Red dragon"));
}

#[test]
fn a_practice_room_says_so_to_everyone() {
    let mut game = phase_one();
    let spectator = game.watch();
    for viewer in [EAST.into(), WEST.into(), spectator] {
        assert_shows(&game.view(viewer), &["Practice position"]);
    }
    assert!(!Game::builder().start().unwrap().view(EAST).shows("Practice"));
}

#[test]
fn a_full_hand_shows_its_waits_their_worth_and_the_furiten_tiles() {
    let mut game = phase_one();
    pick(&mut game, EAST_HAND);
    let view = game.view(EAST);
    assert_shows(&view, &["Mangan: 8,000", "5 han 30 fu: Riichi, Pinfu, Tanyao, Sanshoku doujun", "Below mangan"]);
    assert_shows(&view, &["2 han 30 fu", "These put you in furiten", "Mind the cheap wait"]);
    assert!(view.find("4 of bamboo, 4 left").is_some() && view.find("1 of bamboo, 3 left").is_some());
    assert_eq!(marked(&game, EAST, "rack", ", furiten"), ["1 of bamboo"]);
}

#[test]
fn with_one_tile_to_go_the_rack_shows_which_make_a_wait() {
    let mut game = phase_one();
    pick(&mut game, "M234 P234 P678 S2 S88");
    assert_eq!(marked(&game, EAST, "rack", ", mangan"), ["3 of bamboo"]);
    assert_eq!(marked(&game, EAST, "rack", ", cheap"), ["1 of bamboo"]);
}

#[test]
fn picks_can_be_put_back_cleared_and_undone() {
    let mut game = phase_one();
    let hand = |game: &Game| labels(&game.view(EAST), "hand");
    pick(&mut game, "P2 M2");
    assert_eq!(hand(&game), ["2 of characters", "2 of circles"]);
    click(&mut game, EAST, "hand:2");
    assert_eq!(hand(&game), ["2 of circles"]);
    click(&mut game, EAST, "Clear");
    assert!(hand(&game).is_empty());
    game.tap(EAST, "undo");
    game.tap(EAST, "undo");
    assert_eq!(hand(&game), ["2 of characters", "2 of circles"]);
}

#[test]
fn a_hand_takes_neither_more_nor_fewer_than_thirteen() {
    let mut game = phase_one();
    game.tap(EAST, "confirm");
    assert_shows(&game.view(EAST), &["Choose 13 tiles first"]);
    pick(&mut game, &format!("{EAST_HAND} X1"));
    assert_shows(&game.view(EAST), &["Put one back"]);
    game.tap(EAST, "confirm");
    assert_eq!(declared(&game), Some(tiles(EAST_HAND).into_iter().collect()));
}

#[test]
fn a_suggestion_arrives_over_several_frames_and_can_be_undone() {
    let mut game = phase_one();
    pick(&mut game, "X1");
    click(&mut game, EAST, "Suggest a hand");
    assert_shows(&game.view(EAST), &["Searching"]);
    game.run_until(|game| game.view(EAST).shows("13 of 13"));
    assert_shows(&game.view(EAST), &["Mangan"]);
    game.tap(EAST, "undo");
    assert_eq!(labels(&game.view(EAST), "hand"), ["East"]);
}

#[test]
fn the_suggestion_is_the_bots_choice() {
    let mut person = phase_one();
    let mut bot = usual().bot(EAST, 0).start().unwrap();
    person.tap(EAST, "suggest");
    person.run_until(|game| game.view(EAST).shows("13 of 13"));
    person.tap(EAST, "confirm");
    bot.run_until(|game| declared(game).is_some());
    assert_eq!(declared(&person), declared(&bot));
}

#[test]
fn the_tiles_that_were_chosen_become_the_hand_when_time_runs_out() {
    let mut game = usual().lag(300, 50).start().unwrap();
    game.advance(1_000);
    pick(&mut game, EAST_HAND);
    game.advance_to(MatchTime(185_000));
    assert_shows(&game.view(EAST), &["Extra time"]);
    game.advance_to(MatchTime(191_000));
    assert_eq!(declared(&game), Some(tiles(EAST_HAND).into_iter().collect()));
    assert_shows(&game.view(WEST), &["Time ran out"]);
}

#[test]
fn phase_two_shows_the_discards_the_dora_the_clock_and_the_safe_tiles() {
    let mut game = phase_two();
    play(&mut game, "M1 P9");
    let view = game.view(EAST);
    assert_shows(&view, &["Your turn", "Step 2 of 17", "Dora"]);
    for name in ["Time", "White dragon, dora", "Discards of Player 1", "Discards of Player 2", "9 of circles"] {
        assert!(view.find(name).is_some(), "{name}");
    }
    assert_eq!(marked(&game, EAST, "spare", ", safe"), ["1 of characters", "9 of circles", "9 of circles"]);
    assert_eq!(marked(&game, EAST, "spare", ", furiten"), ["1 of bamboo"]);
}

#[test]
fn a_player_in_furiten_is_warned() {
    let mut game = phase_two();
    play(&mut game, "M111 S1");
    assert_shows(&game.view(EAST), &["You are in furiten", "1 of bamboo"]);
    assert!(!game.view(WEST).shows("You are in furiten"));
}

#[test]
fn a_discard_shows_at_once_and_a_double_click_is_one_discard() {
    let mut game = usual().lag(300, 0).start().unwrap();
    send_hands(&mut game);
    click(&mut game, EAST, "spare:0");
    assert_eq!(labels(&game.view(EAST), "spare").len(), 20);
    click(&mut game, EAST, "spare:0");
    assert_shows(&game.view(EAST), &["Player 2 is choosing", "Wait for your turn"]);
    game.advance(1_000);
    assert_eq!((labels(&game.view(EAST), "spare").len(), game.transcript(EAST).refusals.len()), (20, 0));
    assert_eq!(game.frame(EAST).redraw_at(), Some(MatchTime(15_650)));
}

#[test]
fn the_end_reveals_both_hands_the_uradora_the_yaku_and_the_points() {
    let mut game = phase_two();
    let spectator = game.watch();
    assert!(game.view(spectator).find("8 of characters").is_none());
    play(&mut game, "M111 S4");
    game.advance(3_000);
    for viewer in [EAST.into(), WEST.into(), spectator] {
        let view = game.view(viewer);
        assert_shows(&view, &["Ron!", "Haneman", "12,000 points", "Sanshoku doujun", "Uradora", "7 han 30 fu"]);
        for name in ["8 of characters", "6 of circles", "4 of bamboo, ron", "8 of bamboo, dora"] {
            assert!(view.find(name).is_some(), "{name}");
        }
    }
}

#[test]
fn a_reopened_screen_shows_the_same_at_every_stage() {
    let mut game = phase_one();
    let spectator = game.watch();
    let stages: [fn(&mut Game); 6] = [
        |game| pick(game, "M234 X1"),
        |game| game.send(WEST, Action::Hand { hand: tiles(WEST_HAND) }),
        |game| game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) }),
        |game| play(game, "M55 X1"),
        |game| game.advance(52_000),
        |game| {
            game.send(WEST, Action::Discard { tile: tile("S4") });
            game.advance(3_000);
        },
    ];
    for stage in stages {
        stage(&mut game);
        game.advance(500);
        for viewer in [EAST.into(), WEST.into(), spectator] {
            let before = game.view(viewer);
            game.reopen(viewer);
            assert!(game.view(viewer) == before, "{viewer:?} at {:?}", game.now());
        }
    }
    assert!(game.outcome().is_some());
}

#[test]
fn ron_is_called_across_the_table_before_the_score_is_counted() {
    let mut game = phase_two();
    play(&mut game, "M111 S4");
    let last_sounds = |game: &Game| [EAST, WEST].map(|seat| game.transcript(seat).sounds.last().unwrap().clone());
    assert_shows(&game.view(WEST), &["RON!", "You dealt in with the 4 of bamboo"]);
    assert!(!game.view(WEST).shows("Haneman") && game.frame(WEST).redraw_at().is_some());
    assert_eq!(last_sounds(&game), ["ron", "ron"]);

    game.advance(3_000);
    assert_shows(&game.view(EAST), &["You win", "Haneman", "three-suit runs"]);
    assert_eq!((last_sounds(&game), game.frame(WEST).redraw_at()), (["win", "loss"].map(String::from), None));
    click(&mut game, EAST, "Show the discards");
    assert!(game.view(EAST).find("Discards of Player 2").is_some());
    click(&mut game, EAST, "Show the score");
    assert_shows(&game.view(EAST), &["Haneman"]);
}

#[test]
fn suggestions_work_exactly_where_the_match_is_not_rated() {
    for (room, is_allowed) in [(Game::builder().rated(), false), (Game::builder(), true)] {
        let mut game = room.start().unwrap();
        assert_eq!(game.view(EAST).find("suggest").is_some(), is_allowed);
        game.tap(EAST, "suggest");
        game.advance(3_000);
        let expected = if is_allowed { "13 of 13" } else { "Suggestions are for" };
        assert_shows(&game.view(EAST), &[expected]);
        assert_eq!(labels(&game.view(EAST), "hand").len(), if is_allowed { 13 } else { 0 });
    }
}

#[test]
fn a_restart_keeps_the_chosen_tiles_and_nobody_else_hears_of_them() {
    // With lag, the restart comes while the last picks are still on their way.
    for lag in [0, 600] {
        let mut game = usual().lag(lag, 0).start().unwrap();
        let spectator = game.watch();
        game.advance(1_000);
        let heard = |game: &Game| [WEST.into(), spectator].map(|viewer| game.transcript(viewer).json.clone());
        let before = heard(&game);
        pick(&mut game, "P2 M2");
        game.advance(1_000);
        pick(&mut game, "X7");
        for wait in [0, 1_000] {
            game.advance(wait);
            game.reopen(EAST);
            assert_eq!(labels(&game.view(EAST), "hand"), ["2 of characters", "2 of circles", "Red dragon"]);
        }
        assert_eq!(heard(&game), before);
        game.reopen(WEST);
        game.reopen(spectator);
        assert_eq!(heard(&game), before.map(|once| [once.clone(), once].concat()));
    }
}

#[test]
fn the_referees_word_on_earlier_picks_does_not_undo_later_ones() {
    let mut game = usual().lag(500, 100).start().unwrap();
    game.advance(1_000);
    for place in 0..13 {
        click(&mut game, EAST, &format!("rack:{place}"));
        game.advance(120);
        assert_eq!(labels(&game.view(EAST), "hand").len(), place + 1);
    }
    game.advance(1_000);
    game.tap(EAST, "undo");
    assert_eq!(labels(&game.view(EAST), "hand").len(), 12);
}

#[test]
fn presses_between_two_views_all_count_in_order() {
    use Input::{Clicked, Pressed};
    let mut game = phase_one();
    game.input(EAST, [Clicked("rack:0"), Clicked("rack:2"), Pressed("undo"), Clicked("rack:9"), Clicked("rack:33")]);
    game.input(EAST, [Clicked("hand:9"), Clicked("hand:9")]);
    assert_eq!(labels(&game.view(EAST), "hand"), ["1 of characters", "Red dragon"]);

    let mut game = phase_two();
    game.input(EAST, [Clicked("spare:3"), Clicked("spare:4")]);
    assert!(game.transcript(WEST).messages.contains(&Message::Discarded { player: EAST, tile: tile("M5") }));
    assert_eq!((labels(&game.view(EAST), "spare").len(), game.transcript(EAST).refusals.len()), (20, 0));
}

#[test]
fn a_press_during_the_search_acts_on_the_suggested_hand() {
    let mut hasty = phase_one();
    let mut bot = usual().bot(EAST, 0).start().unwrap();
    pick(&mut hasty, "M115599 P1199 S167");
    hasty.input(EAST, [Input::Pressed("suggest"), Input::Pressed("confirm")]);
    hasty.advance(3_000);
    bot.advance(3_000);
    assert!(declared(&bot).is_some());
    assert_eq!(declared(&hasty), declared(&bot));
}

#[test]
fn only_a_player_who_has_not_moved_is_warned_of_the_time() {
    let mut game = phase_two();
    let warnings = |game: &Game, seat| game.transcript(seat).sounds.iter().filter(|sound| *sound == "hurry").count();
    game.advance_to(MatchTime(11_900));
    assert_eq!(warnings(&game, EAST), 0);
    game.advance(200);
    play(&mut game, "M111");
    game.advance(14_000);
    assert_eq!([warnings(&game, EAST), warnings(&game, WEST)], [1, 1]);
}

#[test]
fn how_to_play_and_the_screen_list_every_yaku_that_can_be_scored() {
    let mut game = phase_one();
    game.tap(EAST, "yaku");
    let plain = |text: String| text.to_lowercase().replace('_', " ");
    let (manual, list) = (plain(format!("{:?}", Minefield::manifest())), plain(game.view(EAST).texts().join("\n")));
    let mut scored = std::collections::BTreeSet::new();
    for line in include_str!("../cases/hands.jsonl").lines() {
        let mut case: serde_json::Value = serde_json::from_str(line).unwrap();
        scored.extend(serde_json::from_value::<Vec<String>>(case["with_uradora"]["yaku"].take()).unwrap());
    }
    assert_eq!(scored.len(), 32);
    for name in scored.into_iter().map(plain) {
        assert!(manual.contains(&format!("{name}: ")) && list.lines().any(|line| line == name), "{name}");
    }
    assert!(["four sets and a pair", "is a wait", "mangan: 5 han"].iter().all(|part| manual.contains(part)));
    assert!(!manual.contains(" fan") && !list.contains(" fan"));
}

#[test]
fn a_discard_has_the_key_that_it_had_in_the_tray() {
    let mut game = phase_two();
    play(&mut game, "M11");
    let key = |game: &Game, name| game.view(EAST).find(name).unwrap().motion_key().unwrap().to_owned();
    let (second_copy, next) = (key(&game, "spare:0"), key(&game, "spare:1"));
    game.click(EAST, "spare:0");
    assert_eq!(key(&game, "spare:0"), next);
    assert!(game.view(EAST).keys().into_iter().any(|it| it == second_copy));
}
