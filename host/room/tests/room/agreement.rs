//! Nobody's rating is at stake in a match that they did not agree to.

use std::sync::Arc;

use parlor_model::{Manifest, PlayerId, StartRule, limits};
use parlor_room::Entrance;
use serde_json::{Value, json};

use crate::bench::{Bench, Ear};
use crate::game::Echo;

pub(crate) fn duel(manifest: &mut Manifest) {
    manifest.start = StartRule::WhenFull;
    manifest.min_seats = 2;
    manifest.max_seats = 2;
}

/// A room with this many people at screens, none of whom has said anything.
pub(crate) fn people<const N: usize>(adjust: fn(&mut Manifest)) -> (Bench, [Arc<Ear>; N]) {
    let (mut bench, _) = Bench::open(Echo::new(adjust).shared(), json!({}));
    let ears = std::array::from_fn(|index| bench.enter_with_screen(index as u64 + 1, Entrance::Join));
    (bench, ears)
}

/// The same, after a match that the first has won.
fn after_a_match<const N: usize>(adjust: fn(&mut Manifest)) -> (Bench, [Arc<Ear>; N]) {
    let (mut bench, ears) = people(adjust);
    bench.say(&ears[0], "start");
    bench.act(&ears[0], 1, "win");
    assert!(bench.last_match().record.rated);
    (bench, ears)
}

fn state(ear: &Ear) -> Value {
    let room = ear.last_room();
    json!([room["state"], room["match"]["rated"]])
}

fn of_seats(room: &Value, field: &str) -> Value {
    room["seats"].as_array().expect("seats").iter().map(|seat| seat[field].clone()).collect()
}

fn is_idle(bench: &Bench) -> bool {
    bench.world().summary.as_ref().expect("a summary").listing.idle
}

#[test]
fn a_start_without_a_guest_who_has_gone_is_unrated_and_they_are_to_be_told() {
    let (mut bench, [owner, guest]) = after_a_match(|_| {});
    bench.say(&guest, "rematch");
    bench.disconnect(&guest);
    bench.pass(1);
    bench.say(&owner, "start");
    assert_eq!(state(&owner), json!(["playing", false]));
    bench.pass(60_000);
    bench.act(&owner, 1, "win");
    assert_eq!(bench.world().finished[1].absent, [PlayerId(2)]);
    assert!(bench.world().finished[0].absent.is_empty());
}

#[test]
fn whoever_asks_for_a_rematch_and_goes_is_asked_again_on_their_return() {
    let (mut bench, [owner, guest]) = after_a_match(|_| {});
    bench.say(&guest, "rematch");
    bench.disconnect(&guest);
    bench.say(&owner, "rematch");
    let guest = bench.enter_with_screen(2, Entrance::Return);
    assert_eq!(owner.last_room()["state"], "waiting");
    bench.say(&guest, "rematch");
    assert_eq!(state(&owner), json!(["playing", true]));
}

#[test]
fn a_person_agrees_to_each_match_and_a_program_to_all_with_the_same_terms_and_opponents() {
    for asks in [false, true] {
        let (mut bench, [owner, guest]) = after_a_match(|_| {});
        if asks {
            bench.say(&guest, "ready");
        }
        bench.say(&owner, "start");
        assert_eq!(state(&owner), json!(["playing", asks]));
    }
    let (mut bench, [owner, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&owner, 1, "end");
    bench.say(&owner, "start");
    assert_eq!(state(&owner), json!(["playing", true]));
    bench.act(&owner, 1, "end");
    bench.enter(3, Entrance::Join);
    bench.say(&owner, "start");
    assert_eq!(state(&owner), json!(["playing", false]));
}

#[test]
fn new_terms_need_a_new_answer_and_one_that_crossed_them_does_not_count() {
    for (answered, rated) in [(0, false), (1, true)] {
        let (mut bench, [owner, guest]) = people(|_| {});
        bench.world().modules.push(Echo::new(|manifest| manifest.id = "other".into()).shared());
        bench.say(&guest, "ready");
        bench.send(&owner, json!({"type": "configure", "game": "other"}));
        [&owner, &guest].into_iter().for_each(|ear| bench.load(ear));
        bench.send(&guest, json!({"type": "ready", "terms": answered}));
        bench.send(&owner, json!({"type": "configure", "private": true}));
        assert_eq!(of_seats(&owner.last_room(), "ready"), json!([false, rated]));
        bench.say(&owner, "start");
        assert_eq!(state(&owner), json!(["playing", rated]));
    }
}

#[test]
fn a_ready_check_waits_for_everyone_to_be_here_and_can_be_taken_back_and_outlives_a_crash() {
    let (mut bench, [first, second, third]) = people(|_| {});
    bench.say(&first, "ready");
    bench.say(&second, "ready");
    bench.say(&second, "not_ready");
    bench.say(&third, "ready");
    assert_eq!(of_seats(&first.last_room(), "ready"), json!([true, false, true]));
    bench.restore();
    let second = bench.enter_with_screen(2, Entrance::Return);
    bench.say(&second, "ready");
    bench.enter_with_screen(1, Entrance::Return);
    assert_eq!(state(&second), json!(["waiting", null]));
    bench.enter_with_screen(3, Entrance::Return);
    assert_eq!(state(&second), json!(["playing", true]));
}

#[test]
fn a_rematch_starts_when_the_last_who_had_not_asked_leaves_but_not_for_one_alone() {
    let (mut bench, [first, second, third]) = after_a_match(|_| {});
    bench.say(&first, "rematch");
    bench.say(&second, "rematch");
    bench.say(&third, "leave_room");
    assert_eq!(state(&first), json!(["playing", true]));
    bench.act(&first, 1, "end");
    bench.say(&first, "rematch");
    bench.say(&second, "leave_room");
    let room = first.last_room();
    assert_eq!(json!([room["state"], of_seats(&room, "wants_rematch")]), json!(["waiting", [false]]));
}

#[test]
fn a_stranger_starts_no_match_for_someone_on_a_result_screen() {
    let (mut bench, [stays, goes]) = after_a_match(duel);
    bench.say(&stays, "rematch");
    bench.say(&goes, "leave_room");
    assert!(is_idle(&bench));
    let stranger = bench.enter_with_screen(3, Entrance::Join);
    assert_eq!(of_seats(&stranger.last_room(), "ready"), json!([false, true]));
    bench.say(&stays, "ready");
    assert_eq!(state(&stranger), json!(["playing", true]));

    bench.act(&stays, 1, "end");
    bench.say(&stranger, "leave_room");
    bench.say(&stays, "ready");
    assert!(!is_idle(&bench));
    assert_eq!(state(&bench.enter_with_screen(4, Entrance::Join)), json!(["playing", true]));
}

#[test]
fn the_last_seat_starts_no_match_while_the_first_is_away() {
    let (mut bench, [first]) = people(duel);
    bench.disconnect(&first);
    assert!(is_idle(&bench));
    let second = bench.enter_with_screen(2, Entrance::Join);
    assert_eq!(state(&second), json!(["waiting", null]));
    bench.enter_with_screen(1, Entrance::Return);
    assert_eq!(state(&second), json!(["playing", true]));
}

#[test]
fn a_casual_room_rates_nothing_until_all_have_agreed_that_it_should() {
    let (mut bench, [owner, guest]) = people(|_| {});
    for (casual, asks, rated) in [(true, true, false), (false, false, false), (false, true, true)] {
        bench.send(&owner, json!({"type": "configure", "casual": casual}));
        if asks {
            bench.say(&guest, "ready");
        }
        bench.say(&owner, "start");
        bench.act(&owner, 1, "win");
        assert_eq!((owner.last_room()["casual"].take(), bench.last_match().record.rated), (json!(casual), rated));
    }
}

#[test]
fn the_room_names_who_is_loading_and_a_match_that_could_wait_no_longer_is_unrated() {
    for finishes in [true, false] {
        let (mut bench, [owner]) = people(duel);
        let slow = Arc::new(Ear::default());
        bench.enter_on(&slow, 2, Entrance::Join, true).unwrap();
        let room = owner.last_room();
        assert_eq!(of_seats(&room, "loading"), json!([false, true]));
        assert_eq!(room["starts_by"], json!(bench.now + limits::START_LOADING_MILLIS));
        bench.pass(limits::START_LOADING_MILLIS - 1);
        if finishes {
            bench.load(&slow)
        } else {
            bench.pass(1)
        }
        assert_eq!(state(&owner), json!(["playing", finishes]));
    }
}

#[test]
fn a_series_counts_results_until_someone_else_sits_down() {
    let (mut bench, [first, second]) = after_a_match(|_| {});
    for (ear, ending) in [(&second, "win"), (&first, "end"), (&first, "win")] {
        bench.say(&first, "start");
        bench.act(ear, 1, ending);
    }
    bench.say(&first, "start");
    bench.say(&second, "abort");
    bench.restore();
    let room = bench.enter(1, Entrance::Return).last_room();
    assert_eq!(json!([room["series"], of_seats(&room, "wins")]), json!([4, [2, 1]]));
    let room = bench.enter(3, Entrance::Join).last_room();
    assert_eq!(json!([room["series"], of_seats(&room, "wins")]), json!([0, [0, 0, 0]]));
}

#[test]
fn a_practice_room_whose_secret_is_dropped_stays_unrated() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({"deal": "aces"}));
    bench.enter(2, Entrance::Join);
    bench.say(&owner, "start");
    bench.act(&owner, 1, "win");
    bench.say(&owner, "start");
    let room = owner.last_room();
    assert_eq!(json!([room["practice"], room["casual"], room["match"]["rated"]]), json!([false, true, false]));
}

#[test]
fn an_invitation_to_other_terms_gives_no_seat() {
    let (mut bench, [owner]) = people(duel);
    let terms = |bench: &Bench| bench.world().summary.as_ref().expect("a summary").listing.terms;
    bench.send(&owner, json!({"type": "configure", "casual": true}));
    let stale = Entrance::Accept(terms(&bench));
    bench.send(&owner, json!({"type": "configure", "casual": false}));
    assert!(bench.enter_on(&Arc::default(), 2, stale, true).unwrap_err().text.contains("have changed"));
    let fresh = Entrance::Accept(terms(&bench));
    assert_eq!(state(&bench.enter_with_screen(2, fresh)), json!(["playing", true]));
}

#[test]
fn a_newcomer_to_a_room_that_is_loading_is_asked_too() {
    let (mut bench, [owner]) = people(|_| {});
    let slow = Arc::new(Ear::default());
    bench.enter_on(&slow, 2, Entrance::Join, true).unwrap();
    [&owner, &slow].into_iter().for_each(|ear| bench.say(ear, "ready"));
    assert_eq!(state(&owner), json!(["starting", null]));
    let newcomer = bench.enter_with_screen(3, Entrance::Join);
    bench.load(&slow);
    assert_eq!(state(&owner), json!(["waiting", null]));
    bench.say(&newcomer, "ready");
    assert_eq!(state(&owner), json!(["playing", true]));
}
