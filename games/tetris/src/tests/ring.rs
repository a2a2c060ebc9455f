//! Attacks round the ring, and how it closes.

use std::collections::BTreeSet;

use parlor_sdk::{MatchTime, Seat};

use super::stage::{
    A, B, C, D, GAPPY, Game, LONG_BOI, READY, arrange_seat, assert_penalties_add_up, attacks, room, shown, started,
};
use crate::protocol::Message;
use crate::rules::{Move, Ring};

fn line_up(game: &mut Game, seat: Seat, lines: usize) {
    arrange_seat(game, seat, &[&[GAPPY][..], &vec![READY; lines]].concat(), LONG_BOI);
}

/// The seat's next drop puts it out.
fn fill_to_the_top(game: &mut Game, seat: Seat) {
    arrange_seat(game, seat, &["....#....."; 21], LONG_BOI);
}

fn boards_seen(game: &Game, seat: Seat) -> BTreeSet<Seat> {
    let cat = |message: &Message| if let Message::Shown(board) = message { Some(board.cat) } else { None };
    game.transcript(seat).messages.iter().filter_map(cat).collect()
}

#[test]
fn attacks_go_to_starboard_in_order_of_joining() {
    let mut game = started(room(4));
    for (seat, lines) in [(B, 4), (D, 2)] {
        line_up(&mut game, seat, lines);
        game.tap(seat, "drop");
    }
    assert_eq!(attacks(&game, A), [(B, C, 3), (D, A, 1)]);
}

#[test]
fn the_ring_is_whole_whoever_is_out() {
    for out in 0..1_u8 << 6 {
        let mut ring = Ring::new(6);
        Seat::all(6).filter(|seat| out >> seat.0 & 1 == 1).for_each(|seat| ring.remove(seat, MatchTime::ZERO));
        let standing: Vec<Seat> = ring.standing().collect();
        for (index, &seat) in standing.iter().enumerate() {
            let next = Some(standing[(index + 1) % standing.len()]).filter(|&next| next != seat);
            assert_eq!(ring.starboard(seat), next);
            assert_eq!(next.and_then(|next| ring.larboard(next)), next.map(|_| seat));
        }
    }
}

#[test]
fn two_neighbours_who_lose_or_vanish_together_leave_a_whole_ring() {
    let lose: fn(&mut Game, Seat) = |game, seat| {
        fill_to_the_top(game, seat);
        game.tap(seat, "drop");
    };
    for [first, second] in [[lose, lose], [lose, Game::leave], [Game::leave, Game::leave]] {
        let mut game = started(room(6).lag(300, 60));
        assert_eq!(boards_seen(&game, A), [Seat(5), A, B].into());
        first(&mut game, B);
        second(&mut game, C);
        game.advance(500);
        line_up(&mut game, A, 4);
        game.tap(A, "drop");
        game.advance(500);
        assert_eq!(attacks(&game, A), [(A, D, 3)]);
        assert!(game.view(A).shows("Player 4") && game.view(D).shows("Player 1"));
        assert!(!game.view(A).shows("Player 2") && !boards_seen(&game, A).contains(&Seat(4)));
    }
}

#[test]
fn the_last_two_tie_if_they_lose_together_whatever_their_lag() {
    let mut game = started(room(3));
    game.leave(C);
    game.set_lag(B, 900, 0);
    game.advance(1_000);
    for seat in [A, B] {
        fill_to_the_top(&mut game, seat);
        game.tap(seat, "drop");
    }
    assert_eq!(game.run_to_end().places(), [vec![A, B], vec![C]]);
    game.advance(20);
    assert!(game.view(A).shows("ITZ A TIE"));
}

#[test]
fn the_last_two_tie_if_they_vanish_together() {
    let mut game = started(room(2));
    game.leave(A);
    game.advance(5);
    game.leave(B);
    assert_eq!(game.run_to_end().places(), [[A, B]]);
}

#[test]
fn whoever_lasted_longer_wins_even_if_their_defeat_arrives_first() {
    let mut game = started(room(2));
    game.set_lag(A, 900, 0);
    fill_to_the_top(&mut game, A);
    fill_to_the_top(&mut game, B);
    game.tap(A, "drop");
    game.advance(100);
    game.tap(B, "drop");
    assert_eq!(game.run_to_end().places(), [[B], [A]]);
}

#[test]
fn silent_players_are_moved_on_until_they_lose() {
    let mut game = started(room(2).frame_interval(1_000));
    game.away(A);
    game.away(B);
    assert_eq!(game.run_to_end().places(), [[A, B]]);
    assert!(game.referee().board(A).tally().pieces >= 8);
}

#[test]
fn a_match_can_be_won_during_the_countdown() {
    let mut game = room(2).start().unwrap();
    game.leave(A);
    assert_eq!(game.run_to_end().places(), [[B], [A]]);
}

#[test]
fn attacks_that_cross_in_flight_cancel_the_same_way_whichever_arrives_first() {
    for (lag_a, lag_b) in [(300, 300), (40, 500), (500, 40)] {
        let mut game = started(room(2));
        game.set_lag(A, lag_a, 0);
        game.set_lag(B, lag_b, 0);
        line_up(&mut game, A, 4);
        line_up(&mut game, B, 3);
        game.tap(A, "drop");
        game.tap(B, "drop");
        game.advance(900);
        for (seat, waiting) in [(A, 0), (B, 1)] {
            assert_eq!(shown(&game, seat).penalties(), game.referee().board(seat).penalties());
            assert_eq!(shown(&game, seat).penalties().rows(), waiting);
        }
        assert_penalties_add_up(&game);
    }
}

#[test]
fn penalties_are_dropped_when_their_target_goes_out_or_there_is_none() {
    let mut game = started(room(3));
    line_up(&mut game, A, 4);
    game.tap(A, "drop");
    game.leave(B);
    assert_eq!(game.referee().results().dropped, 3);

    let mut alone = started(room(1));
    line_up(&mut alone, A, 3);
    alone.tap(A, "drop");
    assert_eq!((alone.referee().results().dropped, attacks(&alone, A)), (2, vec![]));
}

#[test]
fn holes_vary_with_the_match_though_the_seed_option_fixes_the_pieces() {
    let hole = |seed| {
        let mut game = started(room(2).seed(seed));
        line_up(&mut game, A, 2);
        game.send(A, Move::Drop.into());
        assert_eq!(game.referee().board(B).piece(), started(room(1)).referee().board(A).piece());
        game.referee().board(B).penalties().attacks().next().unwrap().hole
    };
    assert_eq!((0..60).map(hole).collect::<BTreeSet<u8>>(), (0..10).collect());
}
