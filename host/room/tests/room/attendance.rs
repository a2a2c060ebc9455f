//! Whoever never took part loses no rating, and takes none from those who did.

use parlor_model::{PlayerId, Seat, limits};
use parlor_room::Entrance;
use serde_json::{Value, json};

use crate::agreement::{duel, people};
use crate::bench::{Bench, Ear};
use crate::game::Echo;

#[test]
fn whoever_drops_out_at_the_start_and_never_moves_loses_no_rating() {
    for (moves, waits, returns, rated) in [
        (false, 0, false, false),
        (true, 0, false, true),
        (false, limits::ABORT_MILLIS, false, true),
        (false, 0, true, true),
    ] {
        let (mut bench, [first, second]) = Bench::playing(Echo::new(|_| {}).shared());
        bench.act(&first, 1, "go");
        if moves {
            bench.act(&second, 1, "go");
        }
        bench.pass(waits);
        bench.disconnect(&second);
        bench.restore();
        let first = bench.enter(1, Entrance::Return);
        if returns {
            let second = bench.enter(2, Entrance::Return);
            bench.act(&second, 1, "go");
        }
        bench.pass(60_000);
        bench.act(&first, 2, "win");
        assert_eq!(bench.last_match().record.rated, rated, "{moves} {waits} {returns}");
    }
}

#[test]
fn leaving_is_unrated_while_one_could_abort_and_after_an_outage_that_began_then() {
    for (drops_out, waits, rated) in
        [(false, 0, false), (false, limits::ABORT_MILLIS, true), (true, limits::ABORT_MILLIS, false)]
    {
        let (mut bench, [stays, mut leaves]) =
            Bench::playing(Echo::new(|manifest| manifest.hold_seconds = 99).shared());
        if drops_out {
            bench.disconnect(&leaves);
        }
        bench.pass(waits);
        if drops_out {
            leaves = bench.enter(2, Entrance::Return);
        }
        bench.say(&leaves, "leave_room");
        assert_eq!(stays.last_room()["match"]["rated"], rated);
        bench.restore();
        let stays = bench.enter(1, Entrance::Return);
        bench.act(&stays, 1, "win");
        assert_eq!(bench.last_match().record.rated, rated, "{drops_out} {waits}");
    }
}

#[test]
fn whoever_waited_for_a_match_and_never_moves_loses_no_rating() {
    let long = limits::ATTENTION_MILLIS;
    for (waits, moves, rated) in [(long, false, false), (long, true, true), (long - 1, false, true)] {
        let (mut bench, [waiter]) = people(duel);
        bench.pass(waits);
        let stranger = bench.enter_with_screen(2, Entrance::Join);
        bench.pass(2 * limits::ABORT_MILLIS);
        if moves {
            bench.act(&waiter, 1, "go");
        }
        bench.act(&stranger, 1, "win");
        assert_eq!(bench.last_match().record.rated, rated, "{waits} {moves}");
    }
}

#[test]
fn losing_before_the_other_has_moved_is_still_a_loss() {
    let (mut bench, [_waiter]) = people(duel);
    bench.pass(limits::ATTENTION_MILLIS);
    let stranger = bench.enter_with_screen(2, Entrance::Join);
    bench.act(&stranger, 1, "lose");
    assert!(bench.last_match().record.rated);
}

#[test]
fn one_of_three_who_goes_at_the_start_leaves_the_others_rated() {
    for request in [None, Some("leave_room"), Some("abort")] {
        let (mut bench, [first, _second, third]) = people(|_| {});
        bench.say(&first, "start");
        match request {
            Some(request) => bench.say(&third, request),
            None => bench.disconnect(&third),
        }
        bench.act(&first, 1, "win");
        let finished = bench.world().finished[0].clone();
        assert_eq!((finished.record.rated, finished.excused), (true, vec![Seat(2)]), "{request:?}");
    }
}

#[test]
fn an_abort_ends_a_match_that_needs_every_seat() {
    let (mut bench, [first, _second, third]) = people(|manifest| manifest.min_seats = 3);
    bench.say(&first, "start");
    bench.say(&third, "abort");
    assert_eq!(first.pick("/outcome"), json!([{"void": "P3 aborted the match"}]));
}

fn stake(ear: &Ear) -> Value {
    ear.last_room()["match"]["stake"].take()
}

#[test]
fn every_way_out_of_a_rated_match_uses_up_one_allowance_and_then_is_a_loss() {
    for way in ["abort", "resign", "drop out", "wait"] {
        let (mut bench, [owner, mut dodger]) = people(|_| {});
        for dodges in 0..=limits::ABORTS_PER_DAY {
            let is_allowed = dodges < limits::ABORTS_PER_DAY;
            bench.say(&dodger, "ready");
            bench.pass(if way == "wait" { limits::ATTENTION_MILLIS } else { 0 });
            bench.say(&owner, "start");
            let info = dodger.last_room()["match"].take();
            assert_eq!(info["abort_until"].is_u64(), is_allowed, "{way}");
            assert_eq!(info["stake"], if way == "wait" && is_allowed { "after_move" } else { "rated" });
            match way {
                "drop out" => {
                    bench.disconnect(&dodger);
                    dodger = bench.enter_with_screen(2, Entrance::Return);
                }
                "wait" => {}
                request => bench.say(&dodger, request),
            }
            bench.act(&owner, 1, "win");
            assert_eq!(bench.last_match().record.rated, !is_allowed, "{way} {dodges}");
        }
        assert_eq!(bench.world().aborts, [PlayerId(2); limits::ABORTS_PER_DAY as usize], "{way}");
    }
}

#[test]
fn an_abort_costs_nothing_in_a_casual_room_nor_for_the_other_player() {
    let (mut bench, [_waiter]) = people(duel);
    bench.pass(limits::ATTENTION_MILLIS);
    let stranger = bench.enter_with_screen(2, Entrance::Join);
    bench.say(&stranger, "abort");
    assert_eq!(bench.world().aborts, [PlayerId(2)]);

    let (mut bench, [owner, _guest]) = people(|_| {});
    bench.world().aborts = vec![PlayerId(1); limits::ABORTS_PER_DAY as usize];
    bench.send(&owner, json!({"type": "configure", "casual": true}));
    bench.say(&owner, "start");
    bench.say(&owner, "abort");
    assert_eq!(owner.pick("/outcome"), json!([{"void": "P1 aborted the match"}]));
    assert_eq!(bench.world().aborts.len(), limits::ABORTS_PER_DAY as usize);
}

#[test]
fn whoever_missed_the_start_is_shown_unrated_and_stays_so_when_they_move() {
    let (mut bench, [first, second, third]) = people(|manifest| manifest.hold_seconds = 99);
    bench.say(&first, "start");
    [&first, &second].into_iter().for_each(|ear| bench.act(ear, 1, "go"));
    bench.disconnect(&third);
    bench.pass(limits::ABORT_MILLIS);
    let third = bench.enter_with_screen(3, Entrance::Return);
    assert_eq!([stake(&first), stake(&third)], ["rated", "unrated"]);
    bench.act(&third, 1, "go");
    bench.restore();
    let third = bench.enter_with_screen(3, Entrance::Return);
    bench.act(&third, 2, "lose");
    let finished = bench.world().finished[0].clone();
    assert_eq!((finished.record.rated, finished.excused, stake(&third)), (true, vec![Seat(2)], json!("unrated")));
}

#[test]
fn each_player_is_shown_what_their_rating_waits_for() {
    let (mut bench, [waiter]) = people(duel);
    bench.pass(limits::ATTENTION_MILLIS);
    let stranger = bench.enter_with_screen(2, Entrance::Join);
    let spectator = bench.enter(3, Entrance::Watch);
    assert_eq!(json!([stake(&waiter), stake(&stranger), stake(&spectator)]), json!(["after_move", "if_opposed", null]));
    bench.act(&waiter, 1, "go");
    assert_eq!([stake(&waiter), stake(&stranger)], ["rated", "rated"]);
}
