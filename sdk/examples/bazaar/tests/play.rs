use bazaar::{Bazaar, Move, Sale};
use parlor_sdk::testing::Match;
use parlor_sdk::view::Input;
use parlor_sdk::{Outcome, Seat};

/// Long enough for a move to reach the referee and its news to reach everyone.
const SETTLE: u64 = 400;

/// Seat 0 has put its second crate on the stall.
fn on_offer(seats: usize, seed: u64) -> Match<Bazaar> {
    let mut game = Match::builder().seats(seats).seed(seed).lag(200, 30).start().expect("the match starts");
    game.advance(SETTLE);
    game.input(Seat(0), [Input::Edited("pitch", "Solid gold, größer als 10")]);
    game.drag(Seat(0), "crate-1", "stall");
    game.advance(SETTLE);
    game
}

fn bid(game: &mut Match<Bazaar>, seat: u8, coins: f64) {
    game.input(Seat(seat), [Input::Slid("coins", coins)]);
    game.click(Seat(seat), "bid");
    game.advance(SETTLE);
}

fn state(game: &Match<Bazaar>) -> &Bazaar {
    game.referee().state()
}

#[test]
fn the_earliest_of_the_highest_bids_buys_the_crate() {
    let mut game = on_offer(4, 1);
    assert!(game.view(Seat(2)).shows("Solid gold, größer als 10"));
    let worth = *state(&game).lot.as_ref().unwrap().worth.get().unwrap();
    for (seat, coins) in [(1, 4.0), (3, 9.0), (2, 9.0)] {
        bid(&mut game, seat, coins);
    }
    assert_eq!(state(&game).last_sale, Some(Sale { seller: Seat(0), buyer: Seat(3), price: 9, worth }));
    assert_eq!(state(&game).traders.iter().map(|trader| trader.coins).collect::<Vec<_>>(), [39, 30, 30, 21 + worth]);
    assert!(game.view(Seat(1)).shows("Your move"));
    assert_eq!(game.transcript(Seat(2)).sounds, ["coins"]);
}

#[test]
fn a_spectator_is_sent_the_same_whatever_the_crates_and_the_bids() {
    let [one, other] = [(1, 3.0), (2, 17.0)].map(|(seed, coins)| {
        let mut game = on_offer(3, seed);
        let spectator = game.watch();
        bid(&mut game, 1, coins);
        // Jitter moves the deadline, which is no secret.
        let sent = game.transcript(spectator).json.iter();
        sent.map(|json| json.split("\"deadline\"").next().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!((one.len(), one), (2, other));
}

#[test]
fn a_player_is_sent_their_own_secrets_and_no_others() {
    let mut game = on_offer(4, 1);
    bid(&mut game, 1, 5.0);
    bid(&mut game, 2, 6.0);
    let seen = &game.transcript(Seat(1)).messages.last().unwrap().state;
    let lot = seen.lot.as_ref().unwrap();
    assert!(seen.traders.iter().map(|trader| trader.stock.get().is_ok()).eq([false, true, false, false]));
    assert!(lot.bids.iter().map(|(_, coins)| coins.get().ok()).eq([Some(&5), None]));
    assert!(lot.worth.get().is_err());
}

#[test]
fn the_last_bid_waits_for_the_referee_and_cannot_be_made_twice() {
    let mut game = on_offer(2, 1);
    game.input(Seat(1), [Input::Slid("coins", 7.0), Input::Clicked("bid")]);
    assert!(game.view(Seat(1)).find("bid").is_none() && !game.view(Seat(1)).shows("paid"));
    game.advance(SETTLE);
    assert!(game.view(Seat(1)).shows("Player 2 paid 7 coins for Player 1's crate"));
}

#[test]
fn a_late_joiner_bids_on_the_crate_that_is_on_the_stall() {
    let mut game = on_offer(2, 1);
    let newcomer = game.join();
    bid(&mut game, 1, 2.0);
    bid(&mut game, newcomer.0, 3.0);
    assert_eq!(state(&game).last_sale.unwrap().buyer, newcomer);
}

#[test]
fn the_sale_goes_on_without_a_bidder_who_leaves_or_sleeps() {
    let mut game = on_offer(4, 1);
    bid(&mut game, 1, 2.0);
    bid(&mut game, 2, 9.0);
    game.leave(Seat(2));
    game.advance(60_000);
    assert_eq!(state(&game).last_sale.unwrap().buyer, Seat(1));
}

#[test]
fn the_last_trader_left_wins() {
    let mut game = on_offer(2, 1);
    game.leave(Seat(0));
    assert_eq!(game.run_to_end(), Outcome::winner(Seat(1), 2));
}

#[test]
fn bad_moves_are_refused_with_a_reason() {
    let mut game = Match::<Bazaar>::builder().start().unwrap();
    let offer = |index, pitch: &str| Move::Offer { index, pitch: pitch.into() };
    for chosen in [Move::Bid { coins: 1 }, offer(3, ""), offer(0, &"é".repeat(81)), offer(0, &"é".repeat(80))] {
        game.send(Seat(0), chosen);
    }
    game.send(Seat(1), Move::Bid { coins: 21 });
    let expected = [
        "There is nothing to bid on. Offer a crate.",
        "Your crates are numbered from 0 to 2.",
        "A sales pitch has at most 80 characters.",
    ];
    assert_eq!(game.transcript(Seat(0)).refusals, expected);
    assert_eq!(game.transcript(Seat(1)).refusals, ["You can bid up to 20 coins."]);
}

#[test]
fn bots_finish_a_match_of_any_size() {
    for seats in 2..=6 {
        let table = Match::<Bazaar>::builder().seats(seats).restore_at_every_event();
        let mut game = Seat::all(seats).fold(table, |table, seat| table.bot(seat, 0)).start().unwrap();
        game.run_to_end();
        assert!(game.now().0 < 60_000 && Seat::all(seats).all(|seat| game.transcript(seat).refusals.is_empty()));
    }
}
