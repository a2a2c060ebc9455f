use fireflies::rules::{END, Point, START};
use fireflies::{Action, Fireflies};
use parlor_sdk::testing::Match;
use parlor_sdk::view::{Input, PointerButton, PointerChange};
use parlor_sdk::{Outcome, Seat};

fn two_players() -> Match<Fireflies> {
    Match::builder().seats(2).start().expect("the match starts")
}

/// Clicks the oldest firefly in the seat's picture.
fn swing(game: &mut Match<Fireflies>, seat: Seat) {
    let (x, y) = game.view(seat).find("Fireflies").expect("the view has them").ellipses()[0].center();
    game.input(seat, [Input::Pointer("meadow", x, y, PointerChange::Press(PointerButton::Primary))]);
}

#[test]
fn a_catch_shows_at_once_and_stands_despite_lag() {
    let mut game = two_players();
    game.set_lag(Seat(0), 600, 40);
    game.advance_to(START + 200);
    swing(&mut game, Seat(0));
    assert!(game.view(Seat(0)).shows("Player 1: 1") && game.view(Seat(1)).shows("Player 1: 0"));
    assert_eq!(game.transcript(Seat(0)).sounds, ["catch"]);
    assert_eq!(game.run_to_end(), Outcome::winner(Seat(0), 2));
    assert!(game.view(Seat(0)).shows("You win") && game.view(Seat(1)).shows("Player 1 wins"));
}

#[test]
fn the_earlier_swing_wins_even_if_it_arrives_later() {
    let mut game = two_players();
    game.set_lag(Seat(0), 500, 0);
    game.advance_to(START + 100);
    swing(&mut game, Seat(0));
    game.advance(50);
    swing(&mut game, Seat(1));
    assert!(game.view(Seat(1)).shows("Player 2: 1"));
    game.advance(600);
    for seat in Seat::all(2) {
        assert!(game.view(seat).shows("Player 1: 1") && game.view(seat).shows("Player 2: 0"));
    }
}

#[test]
fn a_swing_just_before_the_end_counts() {
    let mut game = two_players();
    game.set_lag(Seat(1), 600, 0);
    game.advance_to(END - 1);
    swing(&mut game, Seat(1));
    assert_eq!(game.run_to_end(), Outcome::winner(Seat(1), 2));
}

#[test]
fn swings_too_early_too_often_or_outside_the_meadow_are_refused() {
    let mut game = two_players();
    let at = |x| Action::Swing(Point { x, y: 1.0 });
    game.send(Seat(0), at(1.0));
    game.advance_to(START);
    [-1.0, 1.0, 1.0].into_iter().for_each(|x| game.send(Seat(0), at(x)));
    let expected = ["The hunt is not on.", "The meadow is 800 wide and 520 high.", "Your net is not ready."];
    assert_eq!(game.transcript(Seat(0)).refusals, expected);
}

#[test]
fn bots_catch_fireflies_and_a_catch_up_gives_the_same_view_as_having_watched() {
    let table = Match::<Fireflies>::builder().seats(2).bot(Seat(0), 0).bot(Seat(1), 0);
    let mut game = table.restore_at_every_event().start().unwrap();
    let (watcher, newcomer) = (game.watch(), game.watch());
    while game.outcome().is_none() {
        game.advance(700);
        game.input(watcher, []);
        game.reopen(newcomer);
        assert!(game.frame(watcher) == game.frame(newcomer), "the views differ at {:?}", game.now());
    }
    assert!(!game.view(watcher).shows(": 0") && game.transcript(Seat(0)).refusals.is_empty());
}
