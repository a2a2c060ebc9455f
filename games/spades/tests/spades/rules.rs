//! Tricks and the score.

use parlor_sdk::Outcome;

use crate::*;

/// Seat 0 takes every trick.
const ONE_SUIT_EACH: [&str; 4] = [
    "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS",
    "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
    "2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD AD",
    "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC",
];

fn scored(bids: [u8; 4], scores: [i64; 2], bags: [u8; 2]) -> Match<Spades> {
    let mut game = dealt(ONE_SUIT_EACH);
    edit(&mut game, |state| (state["scores"], state["bags"]) = (json!(scores), json!(bags)));
    bid(&mut game, bids);
    play_out(&mut game);
    game
}

#[test]
fn contracts_nils_and_bags_are_scored() {
    for (bids, bags, expected) in [
        ([9, 1, 2, 3], [0, 0], ([112, -40], [2, 0])),
        ([13, 0, 0, 0], [0, 0], ([230, 200], [0, 0])),
        ([10, 0, 1, 2], [8, 9], ([12, 80], [0, 9])),
        // The tricks of a failed nil are bags, and do not save the partner.
        ([0, 1, 1, 1], [0, 0], ([-197, -20], [3, 0])),
        ([0, 1, 0, 1], [7, 0], ([-187, -20], [0, 0])),
    ] {
        let game = scored(bids, [0, 0], bags);
        let state = game.referee().state();
        assert_eq!((state.scores, state.bags), expected, "{bids:?}");
    }
}

#[test]
fn the_match_ends_at_500_or_at_minus_200_unless_the_sides_are_level() {
    let result = |scores: [i64; 2]| Some(Outcome::by_team_score(&scores, [0, 1, 0, 1]));
    assert_eq!(scored([12, 1, 1, 1], [370, 0], [0, 0]).outcome().cloned(), result([500, -20]));
    assert_eq!(scored([12, 1, 1, 1], [0, -180], [0, 0]).outcome().cloned(), result([130, -200]));
    assert_eq!(scored([12, 1, 1, 1], [369, 0], [0, 0]).outcome(), None);
    assert_eq!(scored([12, 1, 1, 1], [370, 520], [0, 0]).outcome(), None);
}

#[test]
fn the_score_shows_for_a_while_and_then_the_next_seat_deals() {
    let mut game = scored([9, 1, 2, 3], [0, 0], [0, 0]);
    game.advance(1_000);
    assert!(game.view(Seat(2)).shows("We  +112") && game.view(Seat(1)).shows("We  -40"));
    game.advance(5_000);
    assert_eq!(game.awaiting(), Some(vec![Seat(1)]));
    assert!(game.referee().state().hands.iter().all(|hand| hand.len() == 13));
}

#[test]
fn a_player_follows_suit_and_leads_no_spade_until_one_is_played() {
    let mut game = dealt(["2H 3C AS", "KH 4C 3S", "2S 5C 4S", "AH 6C 5S"]);
    play(&mut game, "2H");
    act(&mut game, Move::Bid { tricks: 14 });
    bid(&mut game, [1; 4]);
    play(&mut game, "AS KH 2H 4C KH 2S AH");
    let refusals = [
        "Bid first.",
        "Bid from 1 to 13 tricks, or 0 for nil.",
        "No spade may be led until one has been played.",
        "You do not have that card.",
    ];
    assert_eq!(game.transcript(Seat(0)).refusals, refusals);
    assert_eq!(game.transcript(Seat(1)).refusals, ["You must follow hearts."]);
    play(&mut game, "4S 5S AS 3S");
    assert_eq!(game.referee().state().tricks, [1, 0, 1, 0]);
}

#[test]
fn only_legal_cards_can_be_chosen_and_a_card_keeps_its_key_until_its_trick_is_taken() {
    let mut game = dealt(["2H 3C AS", "KH 4C 3S", "3H 5C 4S", "AH 6C 5S"]);
    (0..4).for_each(|seat| {
        game.choose(Seat(seat), "Bid 1");
        game.advance(20);
    });
    let enabled = |game: &Match<Spades>, name| game.view(Seat(0)).find(name).unwrap().is_enabled();
    assert!(enabled(&game, "2 of hearts") && !enabled(&game, "Ace of spades"));
    let id = game.view(Seat(0)).find("2 of hearts").unwrap().id().unwrap().to_owned();
    assert!(game.view(Seat(0)).keys().contains(&"1 2H"));
    game.drag(Seat(0), &id, "table");
    play(&mut game, "KH 3H AH");
    assert!(game.view(Seat(0)).keys().contains(&"1 2H"));
    let taken_at = game.frame(Seat(0)).redraw_at().expect("the trick lies for a moment");
    game.advance_to(taken_at + 20);
    assert_eq!(game.frame(Seat(0)).redraw_at(), None);
    assert!(game.view(Seat(0)).shows("Player 4 takes the trick with A♥"));
}

#[test]
fn a_move_is_made_for_whoever_takes_too_long() {
    let mut game = Match::<Spades>::builder().options(r#"{"hands":1}"#).frame_interval(5_000).start().unwrap();
    game.run_to_end();
    assert_eq!(game.referee().state().plays.len(), 52);
    assert!((56 * 45_000..56 * 46_000).contains(&game.now().0));
}

#[test]
fn a_side_that_forfeits_loses_together_and_keeps_its_score() {
    let outcome = scored([9, 1, 2, 3], [0, 0], [0, 0]).referee().state().forfeited(&[Seat(2)]).unwrap();
    assert_eq!(outcome.places(), [[Seat(1), Seat(3)], [Seat(0), Seat(2)]]);
    let results = outcome.results().unwrap();
    assert_eq!((&results.scores[..2], &results.teams[..]), (&[Some(112), Some(-40)][..], &[0, 1, 0, 1][..]));
}
