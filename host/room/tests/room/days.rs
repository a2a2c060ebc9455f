//! The days that a seat of a correspondence room has for its move.

use std::sync::Arc;

use parlor_model::{Manifest, Outcome, Seat};
use parlor_room::{Entrance, SwapResult};
use serde_json::{Value, json};

use crate::bench::{Bench, Ear};
use crate::game::{Echo, Leaving};

pub(crate) const DAY: u64 = 86_400_000;

/// A game for two that is lost by leaving.
pub(crate) fn slow_game(adjust: impl FnOnce(&mut Manifest)) -> Echo {
    let echo = Echo::new(|manifest| {
        (manifest.min_seats, manifest.max_seats, manifest.days_option) = (2, 2, Some("days".into()));
        adjust(manifest);
    });
    Echo { takes_turns: true, leaving: Leaving::Forfeit, ..echo }
}

/// A match with three days a move, at time 0.
pub(crate) fn playing(game: Echo) -> (Bench, [Arc<Ear>; 2]) {
    let (mut bench, first) = Bench::open_over_days(game.shared(), json!({}), Some(3));
    let second = bench.enter(2, Entrance::Join);
    (bench, [first, second])
}

/// For each stored seat: the player, whether the room waits for them, and the days left.
pub(crate) fn rows(bench: &Bench) -> Value {
    let world = bench.world();
    let now = bench.now.shifted(world.clock_offset);
    let days = |millis: u64| if millis.is_multiple_of(DAY) { json!(millis / DAY) } else { json!({"millis": millis}) };
    let seats = world.seats.last().expect("seats").iter();
    seats.map(|seat| json!([seat.player, seat.turn.is_some(), seat.deadline.map(|at| days(at.since(now)))])).collect()
}

#[test]
fn the_days_begin_with_the_turn_and_end_to_the_millisecond_in_a_rated_loss() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    bench.pass(2 * DAY);
    assert_eq!(rows(&bench), json!([[1, true, 1], [2, false, 1]]));
    bench.act(&first, 1, "go");
    assert_eq!(second.last_room()["deadline"], bench.now.0 + 3 * DAY);
    bench.act(&second, 1, "go");
    bench.disconnect(&first);
    bench.pass(3 * DAY - 1);
    assert!(bench.world().finished.is_empty());
    bench.pass(1);
    let record = bench.last_match().record;
    assert_eq!(record.outcome, Outcome::Ranking(vec![vec![Seat(1)], vec![Seat(0)]]));
    assert_eq!((record.rated, record.scorecard.reason.as_deref()), (true, Some("Out of time")));
    assert!(!second.pick("/message/event").to_string().contains("away"));
    assert_eq!(rows(&bench), json!([[1, false, null]]));
    let room = bench.enter(1, Entrance::Join).last_room();
    assert_eq!(json!([room["match"]["seat"], room["match"]["reason"]]), json!([0, "Out of time"]));
}

#[test]
fn a_match_that_is_given_up_in_time_says_so_to_whoever_comes_back() {
    for request in ["resign", "leave_room"] {
        let (mut bench, [first, second]) = playing(slow_game(|_| {}));
        bench.disconnect(&second);
        bench.send(&first, json!({"type": request}));
        assert_eq!(bench.last_match().record.scorecard.reason.as_deref(), Some("Resignation"));
        bench.restore();
        assert_eq!(bench.enter(2, Entrance::Join).last_room()["match"]["reason"], "Resignation");
    }
}

#[test]
fn only_a_move_renews_the_days_of_a_seat_that_stays_awaited() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    bench.pass(DAY);
    let stored = bench.world().seats.len();
    for (seq, kind) in (1..).zip(["wrong", "trap", "whisper", "draw", "takeback", "decline", "accept"]) {
        bench.act(&first, seq, kind);
    }
    bench.act(&second, 1, "out of turn");
    assert_eq!(bench.world().seats.len(), stored);

    bench.act(&first, 8, "lead again");
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, false, 3]]));
    assert_eq!(second.last_room()["deadline"], bench.now.0 + 3 * DAY);
    bench.pass(DAY);
    bench.act(&first, 9, "undo");
    bench.act(&first, 10, "lead again");
    assert_eq!(rows(&bench), json!([[1, true, 2], [2, false, 2]]));
}

#[test]
fn seats_that_move_at_once_have_days_of_their_own() {
    let (mut bench, [first, second]) = playing(Echo { moves_at_once: true, ..slow_game(|_| {}) });
    bench.pass(DAY);
    bench.act(&first, 1, "lead again");
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, true, 2]]));
    assert_eq!(
        [&first, &second].map(|ear| ear.last_room()["deadline"].take()),
        [3, 2].map(|it| bench.now.0 + it * DAY)
    );
    bench.act(&first, 2, "go");
    assert_eq!(rows(&bench), json!([[1, false, 2], [2, true, 2]]));
    bench.pass(DAY);
    bench.act(&second, 1, "go");
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, true, 3]]));
}

#[test]
fn a_deadline_is_the_same_after_a_crash_a_hibernation_a_swap_and_a_takeover() {
    let (mut bench, [first, _]) = playing(slow_game(|manifest| manifest.real_time = true));
    bench.pass(DAY);
    bench.act(&first, 1, "go");
    let (deadline, stored) = (bench.now + 3 * DAY, bench.world().seats.clone());
    let told = bench.world().told.len();
    bench.pass(DAY);
    assert!(bench.restore() > 0);
    assert_eq!(bench.install(slow_game(|manifest| manifest.version = "2".into()).shared()), Some(SwapResult::Moved));
    bench.restore();
    bench.hibernate();
    assert_eq!(bench.world().summary.as_ref().unwrap().wake_at, Some(deadline));

    bench.world().clock_offset = -50 * DAY as i64;
    bench.now = bench.now + 50 * DAY;
    bench.restore();
    assert_eq!(bench.enter(2, Entrance::Join).last_room()["deadline"], deadline.0 + 50 * DAY);
    assert_eq!(bench.room().next_due(), Some(deadline + 50 * DAY));
    assert_eq!(bench.world().seats, stored);
    assert_eq!(bench.world().told.len(), told);
}

#[test]
fn a_match_stays_on_its_version_when_the_next_cannot_be_played_over_days() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    let live_only = slow_game(|manifest| manifest.days_option = None).shared();
    assert!(matches!(bench.install(live_only), Some(SwapResult::Stayed(why)) if why.contains("over days")));
    bench.act(&first, 1, "win");
    assert_eq!(json!(bench.replay(None))["options"], json!({"days": 3}));
    bench.say(&second, "rematch");
    assert_eq!(second.pick("/code").as_array().unwrap().last().unwrap(), "bad_options");
}

#[test]
fn a_first_move_that_never_comes_changes_no_rating_and_the_second_seat_can_abort_days_later() {
    let (mut bench, _) = playing(slow_game(|_| {}));
    bench.pass(3 * DAY);
    assert!(!bench.last_match().record.rated);

    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    bench.pass(2 * DAY);
    bench.act(&first, 1, "go");
    bench.pass(2 * DAY);
    bench.say(&first, "abort");
    assert!(bench.world().finished.is_empty());
    bench.say(&second, "abort");
    assert!(matches!(bench.last_match().record.outcome, Outcome::Void(_)));
}

#[test]
fn a_stand_in_takes_a_seat_that_has_run_out_and_keeps_the_room_awake_for_its_move() {
    let (mut bench, players) = playing(Echo { leaving: Leaving::Bot, ..slow_game(|_| {}) });
    players.iter().for_each(|ear| bench.disconnect(ear));
    assert!(!bench.room().must_stay_awake());
    bench.pass(3 * DAY);
    assert!(bench.room().must_stay_awake());
    let bot = bench.world().bots[0].clone();
    bench.act(&bot, 1, "go");
    assert!(!bench.room().must_stay_awake());
    assert_eq!(rows(&bench), json!([[1, false, null], [2, true, 3]]));
}

#[test]
fn a_match_that_awaits_nobody_does_not_last_for_ever() {
    let (mut bench, _) = playing(Echo { takes_turns: false, ..slow_game(|_| {}) });
    bench.pass(14 * DAY - 1);
    assert!(bench.world().finished.is_empty());
    bench.pass(1);
    assert!(matches!(bench.last_match().record.outcome, Outcome::Void(_)));
}
