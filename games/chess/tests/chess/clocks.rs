//! Fischer clocks, under lag.

use parlor_sdk::Outcome;

use crate::screen::tap;
use crate::*;

fn left(game: &Match<Chess>, seat: Seat) -> u64 {
    game.referee().time_left(seat, game.now()).expect("a clock")
}

#[test]
fn a_move_costs_its_thinking_and_earns_the_increment() {
    let mut game = builder().start().unwrap();
    game.advance(7_000);
    send(&mut game, "e2e4");
    assert_eq!([left(&game, WHITE), left(&game, BLACK)], [598_000, 599_980]);
    assert!(game.view(BLACK).shows("9:58"));
}

#[test]
fn lag_costs_neither_player_any_time() {
    let mut game = builder().lag(300, 0).frame_interval(1).start().unwrap();
    for (seat, squares) in [(WHITE, "e2 e4"), (BLACK, "e7 e5"), (WHITE, "g1 f3"), (BLACK, "b8 c6")] {
        game.run_until(|game| game.view(seat).shows("Your move"));
        game.advance(1_000);
        tap(&mut game, seat, squares);
    }
    game.run_until(|game| game.awaiting() == Some(vec![WHITE]));
    assert_eq!([left(&game, WHITE), left(&game, BLACK)], [608_000; 2]);
}

#[test]
fn a_move_in_the_last_instant_counts_though_it_arrives_late() {
    let mut game = builder().lag(300, 0).start().unwrap();
    game.advance(600_100);
    tap(&mut game, WHITE, "e2 e4");
    game.advance(1_000);
    assert_eq!((played(&game).as_str(), game.outcome()), ("e2e4", None));
    assert_eq!(game.run_to_end(), Outcome::winner(WHITE, 2).because("Out of time"));
}

#[test]
fn a_room_without_minutes_or_over_days_has_no_clocks() {
    for builder in [builder().options(r#"{"minutes":0}"#), builder().days_per_move(3)] {
        let mut game = builder.frame_interval(60_000).start().unwrap();
        game.advance(60 * 60_000);
        assert_eq!((game.referee().time_left(WHITE, game.now()), game.outcome()), (None, None));
    }
}
