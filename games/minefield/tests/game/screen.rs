use minefield::protocol::{Action, Message};
use minefield::rules::Tiles;
use parlor_sdk::view::{Input, View};
use parlor_sdk::{MatchTime, Seat};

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
    assert_shows(&view, &["Mangan: 8,000", "5 fan 30 fu: Riichi, Pinfu, Tanyao, Sanshoku doujun", "Below mangan"]);
    assert_shows(&view, &["2 fan 30 fu", "These put you in furiten", "Mind the cheap wait"]);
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
    let (mut person, mut bot) = (phase_one(), usual().bot(EAST, 0).start().unwrap());
    person.tap(EAST, "suggest");
    person.run_until(|game| game.view(EAST).shows("13 of 13"));
    person.tap(EAST, "confirm");
    bot.run_until(|game| declared(game).is_some());
    assert_eq!(declared(&person), declared(&bot));
}

#[test]
fn a_hand_that_was_never_declared_is_sent_before_time_runs_out() {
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
    for viewer in [EAST.into(), WEST.into(), spectator] {
        let view = game.view(viewer);
        assert_shows(&view, &["Ron!", "Haneman", "12,000 points", "Sanshoku doujun", "Uradora", "7 fan 30 fu"]);
        for name in ["8 of characters", "6 of circles", "4 of bamboo, ron", "8 of bamboo, dora"] {
            assert!(view.find(name).is_some(), "{name}");
        }
    }
}

#[test]
fn a_reopened_screen_shows_the_same_at_every_stage() {
    let mut game = phase_one();
    let spectator = game.watch();
    let stages: [fn(&mut Game); 5] = [
        |game| game.send(WEST, Action::Hand { hand: tiles(WEST_HAND) }),
        |game| game.send(EAST, Action::Hand { hand: tiles(EAST_HAND) }),
        |game| play(game, "M55 X1"),
        |game| game.advance(52_000),
        |game| game.send(WEST, Action::Discard { tile: tile("S4") }),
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
