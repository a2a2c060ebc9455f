//! How the bot builds and discards.

use minefield::protocol::Message;
use minefield::rules::{Tiles, waiting_on};
use parlor_sdk::MatchTime;

use crate::position::*;

/// The hand that the bot makes of these tiles, and when it declares it.
fn choice(dealt: &str) -> (Tiles, MatchTime) {
    let dealt = tiles(dealt);
    let rest = Tiles::full_set().minus(dealt.iter().copied().collect()).iter().take(36);
    let options = serde_json::json!({ "deal": dealt.into_iter().chain(rest).collect::<Vec<_>>() });
    let mut game = Game::builder().options(options.to_string()).bot(EAST, 0).start().expect("the deal is valid");
    game.run_until(|game| game.transcript(EAST).messages.len() > 1);
    match game.transcript(EAST).messages[1] {
        Message::YourHand { hand } => (hand, game.now()),
        ref other => panic!("{other:?}"),
    }
}

#[test]
fn the_bot_finds_thirteen_orphans() {
    let (hand, _) = choice("M1245789 P1245789 S1245789 X1234567 M25 P25 S25");
    assert_eq!(waiting_on(hand).len(), 13);
}

#[test]
fn the_bot_takes_as_long_whatever_its_tiles() {
    let poor = choice("M124578 P124578 S124578 X1234567 M25 P25 S25 X234");
    let rich = choice("M112233456789 P1234567899 S123455678 X555");
    assert_eq!(poor.1, rich.1);
}

#[test]
fn bots_finish_their_matches_though_reopened_at_any_time() {
    for seed in 0..4 {
        let mut game = Game::builder().seed(seed).bot(EAST, 0).bot(WEST, 0).start().unwrap();
        while game.outcome().is_none() {
            game.advance(1_700);
            game.reopen([EAST, WEST][(game.now().0 / 1_700 % 2) as usize]);
        }
        assert!(matches!(last_message(&game), Message::Ron(_) | Message::Draw { .. }));
        for seat in [EAST, WEST] {
            assert_eq!(game.transcript(seat).refusals, [""; 0]);
            assert!(!game.transcript(seat).messages.iter().any(|message| matches!(message, Message::TimedOut { .. })));
        }
    }
}
