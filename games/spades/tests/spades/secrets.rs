//! Nobody is sent a card that they cannot see.

use parlor_sdk::testing::Viewer;

use crate::*;

#[test]
fn two_deals_that_differ_only_in_secrets_give_a_seat_the_same_bytes() {
    let heard = |hands| {
        let mut game = dealt(hands);
        let spectator = game.watch();
        bid(&mut game, [3, 0, 4, 2]);
        play(&mut game, "2H KH 3H AH 6C");
        game.leave(Seat(2));
        game.reopen(Seat(0));
        [Viewer::Seat(Seat(0)), spectator, Seat(1).into()].map(|viewer| game.transcript(viewer).json.clone())
    };
    let [own, public, rival] = heard(["2H 3C AS", "KH 4C 3S", "3H 5C 4S", "AH 6C 5S"]);
    let [other_own, other_public, other_rival] = heard(["2H 3C AS", "KH 5S QD", "3H 3S 4C", "AH 6C 9D"]);
    assert_eq!((own, public), (other_own, other_public));
    assert_ne!(rival, other_rival);
}

#[test]
fn no_card_of_another_hand_is_in_any_message_until_it_is_played() {
    let mut game = Match::<Spades>::builder().options(r#"{"hands":1}"#).restore_at_every_event().start().unwrap();
    let spectator = game.watch();
    while let Some(&mover) = game.awaiting().unwrap().first() {
        for holder in Seat::all(4) {
            let others = Seat::all(4).filter(|&seat| seat != holder).map(Viewer::Seat).chain([spectator]);
            let heard: String = others.map(|viewer| game.transcript(viewer).json.concat()).collect();
            for card in game.referee().state().hands[holder.index()].cards().unwrap() {
                assert!(!heard.contains(&format!("\"{}\"", card.code())) && !heard.contains(&card.to_string()));
            }
        }
        let chosen = game.referee().state().moves(mover)[0];
        act(&mut game, chosen);
    }
    assert!(game.outcome().is_some());
}
