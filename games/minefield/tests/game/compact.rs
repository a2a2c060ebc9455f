//! The table for phones, on which the sidebar is a page of its own.

use parlor_sdk::view::Input;

use crate::position::*;

fn compact() -> Game {
    usual().settings(EAST, r#"{"table":"compact"}"#).start().expect("the deal is valid")
}

#[test]
fn the_guide_and_the_yaku_open_over_the_table_and_the_clock_stays_in_view() {
    let mut game = compact();
    assert!(!game.view(EAST).shows("How it works") && game.view(WEST).shows("How it works"));
    game.click(EAST, "sidebar");
    let view = game.view(EAST);
    assert!(view.shows("How it works") && view.find("Time").is_some() && view.find("rack:0").is_none());
    game.click(EAST, "yaku");
    assert!(game.view(EAST).shows("Sanshoku doujun"));
    game.click(EAST, "sidebar");
    game.click(EAST, "rack:0");
    assert!(game.view(EAST).shows("Your hand: 1 of 13"));
    game.input(EAST, [Input::Pressed("yaku"), Input::Clicked("sidebar"), Input::Clicked("rack:0")]);
    assert!(game.view(EAST).shows("Your hand: 0 of 13"));
}

#[test]
fn the_strip_tells_of_the_waits_and_of_furiten() {
    let mut game = compact();
    send_hands(&mut game);
    let view = game.view(EAST);
    assert!(view.shows("Mangan: 8,000") && view.shows("2 waits, some cheap"), "{:?}", view.texts());
    assert!(view.find("4 of bamboo, 4 left").is_some() && view.find("1 of bamboo, cheap").is_some());
    play(&mut game, "M111 S1");
    assert!(game.view(EAST).shows("You are in furiten"));
}

#[test]
fn a_win_closes_the_sidebar() {
    let mut game = compact();
    send_hands(&mut game);
    game.click(EAST, "sidebar");
    assert!(game.view(EAST).shows("Sanshoku doujun"));
    play(&mut game, "M111 S4");
    game.advance(3_000);
    assert!(game.view(EAST).shows("12,000 points"));
    game.click(EAST, "review");
    assert!(game.view(EAST).find("Discards of Player 2").is_some());
}

#[test]
fn a_long_list_of_yaku_goes_two_abreast_without_their_meanings() {
    let hands = ["P666 S777 X555 X66 X77", "M7777 M8888 M9999 P1"];
    let deal = [hands[0], "M1111 M2222 M3333 M4444 M5555 M6", hands[1], "X6 P2222 P3333 P4444 P5555 S1111", "S2 S3"];
    let mut game = with_deal(&deal).settings(EAST, r#"{"table":"compact"}"#).start().unwrap();
    for (seat, hand) in [EAST, WEST].into_iter().zip(hands) {
        game.send(seat, minefield::protocol::Action::Hand { hand: tiles(hand) });
    }
    play(&mut game, "M1 X6");
    game.advance(3_000);
    assert!(game.view(EAST).shows("Toitoi") && !game.view(EAST).shows("little three dragons"));
    assert!(game.view(WEST).shows("little three dragons"));
}

#[test]
fn an_early_forfeit_says_that_there_were_no_hands_and_not_that_anyone_has_left() {
    let mut game = compact();
    game.leave(WEST);
    game.run_to_end();
    let view = game.view(EAST);
    assert!(view.shows("gave the match up") && !view.shows(", left"), "{:?}", view.texts());
    game.click(EAST, "sidebar");
    let view = game.view(EAST);
    assert!(view.shows("Player 1 had not chosen a hand") && view.shows("Player 2 had not chosen a hand"));
}
