//! Scores, teams, reasons and shared results, from the referee to the wire, the record and the series.

use std::sync::Arc;

use parlor_model::Seat;
use parlor_room::Entrance;
use parlor_room::replay::ReplayError;
use serde_json::{Value, json};

use crate::bench::{Bench, Ear};
use crate::game::Echo;

fn finish(bench: &mut Bench, ear: &Arc<Ear>, places: Value, results: Value) {
    bench.send(
        ear,
        json!({"type": "act", "seq": 1, "action": {"type": "finish", "places": places, "results": results}}),
    );
}

fn together(won: bool) -> Value {
    json!({"seats": [{"won": won}, {"won": won}]})
}

fn scorecard(holder: &Value) -> Value {
    json!([holder["results"], holder["reason"], holder["table"]])
}

#[test]
fn the_results_reach_the_viewers_the_record_the_replay_and_whoever_comes_back_after_a_restart() {
    let (mut bench, [first, _second]) = Bench::playing(Echo::new(|_| {}).shared());
    let table = json!({"name": "Laps", "best": "shortest_time"});
    let seats = json!([{"score": 9, "team": 4}, {"team": 5}]);
    bench.pass(1234);
    finish(&mut bench, &first, json!([[1], [0]]), json!({"seats": seats, "reason": "Flag", "table": table}));
    let results = json!([{"seat": 0, "place": 2, "score": 9, "team": 4}, {"seat": 1, "place": 1, "team": 5}]);
    let expected = json!([results, "Flag", table]);
    let told = |ear: &Ear| {
        let heard = ear.take();
        let last = |kind: &str| heard.iter().rfind(|message| message["type"] == kind).unwrap().clone();
        [scorecard(&last("match_over")), scorecard(&last("room")["match"]), last("room")["match"]["duration"].take()]
    };
    assert_eq!(told(&first), [expected.clone(), expected.clone(), json!(1234)]);

    bench.pass(500);
    bench.restore();
    let back = bench.enter(2, Entrance::Return);
    bench.say(&back, "resume");
    assert_eq!(told(&back), [expected.clone(), expected.clone(), json!(1234)]);

    let mut replay = bench.replay(None);
    assert_eq!((scorecard(&json!(replay.record)), replay.record.duration), (expected, 1234));
    replay.timeline(None, &bench.modules()).unwrap();
    replay.record.scorecard.results[0].score = Some(1);
    assert!(matches!(replay.timeline(None, &bench.modules()), Err(ReplayError::Diverged)));
}

#[test]
fn a_bare_ranking_has_places_and_a_void_match_has_none() {
    let (mut bench, [first, _second]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&first, 1, "end");
    assert_eq!(first.pick("/results"), json!([[{"seat": 0, "place": 1}, {"seat": 1, "place": 1}]]));
    bench.say(&first, "start");
    bench.say(&first, "abort");
    let over = first.take().into_iter().find(|message| message["type"] == "match_over").unwrap();
    assert_eq!(over.get("results"), None);
}

#[test]
fn a_shared_result_is_unrated_and_only_a_win_counts_as_one_in_the_series() {
    let (mut bench, [first, _second]) = Bench::playing(Echo::new(|_| {}).shared());
    for (won, series, wins) in [(true, 1, 1), (false, 2, 1), (true, 3, 2)] {
        finish(&mut bench, &first, json!([[0, 1]]), together(won));
        let room = first.last_room();
        let seen = json!([room["series"], room["series_shared"], room["seats"][0]["wins"], room["seats"][1]["wins"]]);
        assert_eq!(seen, json!([series, true, wins, wins]));
        assert_eq!((&room["match"]["rated"], bench.last_match().record.rated), (&json!(false), false));
        bench.say(&first, "start");
    }
}

#[test]
fn a_match_is_rated_only_if_its_people_were_opponents() {
    for (teams, rated) in [([0, 1], true), ([3, 3], false)] {
        let (mut bench, [first, _second]) = Bench::playing(Echo::new(|_| {}).shared());
        finish(&mut bench, &first, json!([[0], [1]]), json!({"seats": teams.map(|team| json!({"team": team}))}));
        assert_eq!(bench.last_match().record.rated, rated);
    }
}

#[test]
fn a_game_that_is_never_rated_is_neither_practice_nor_casual() {
    let (mut bench, owner) = Bench::open(Echo::new(|manifest| manifest.never_rated = true).shared(), json!({}));
    bench.enter(2, Entrance::Join);
    for casual in [false, true] {
        bench.send(&owner, json!({"type": "configure", "casual": casual}));
        bench.say(&owner, "start");
        bench.act(&owner, 1, "win");
        let room = owner.last_room();
        assert_eq!(json!([room["practice"], room["casual"], room["match"]["rated"]]), json!([false, false, false]));
        assert!(!bench.world().summary.as_ref().unwrap().listing.casual);
        assert_eq!(bench.world().finished.last().unwrap().scorers, [Seat(0), Seat(1)]);
    }
}

#[test]
fn a_score_counts_alone_in_a_casual_room_and_beside_a_bot_but_not_in_practice() {
    for (options, request, scorers) in [
        (json!({}), None, &[Seat(0)][..]),
        (json!({}), Some(json!({"type": "configure", "casual": true})), &[Seat(0)]),
        (json!({}), Some(json!({"type": "add_bot"})), &[Seat(0)]),
        (json!({"deal": "easy"}), None, &[]),
    ] {
        let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), options);
        request.into_iter().for_each(|request| bench.send(&owner, request));
        bench.say(&owner, "start");
        bench.restore();
        let owner = bench.enter(1, Entrance::Return);
        bench.act(&owner, 1, "end");
        assert_eq!(bench.world().finished[0].scorers, scorers);
    }
}

#[test]
fn whoever_left_their_seat_to_a_bot_has_no_share_in_the_win_and_no_high_score() {
    let (mut bench, [first, second]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&second, 1, "go");
    bench.say(&second, "resign");
    finish(&mut bench, &first, json!([[0, 1]]), together(true));
    let room = first.last_room();
    let results = json!([{"seat": 0, "place": 1, "won": true}, {"seat": 1, "place": 2, "won": false}]);
    assert_eq!(room["match"]["results"], results);
    assert_eq!(json!([room["seats"][0]["wins"], room["seats"][1]["wins"]]), json!([1, 0]));
    assert_eq!(bench.world().finished[0].scorers, [Seat(0)]);
}

#[test]
fn a_real_time_match_that_its_player_has_paused_has_no_high_score() {
    for (real_time, crashes) in [(true, false), (true, true), (false, false)] {
        let (mut bench, mut owner) = Bench::open(Echo::new(|it| it.real_time = real_time).shared(), json!({}));
        ["start", "pause", "unpause"].into_iter().for_each(|request| bench.say(&owner, request));
        if crashes {
            bench.restore();
            owner = bench.enter(1, Entrance::Return);
        }
        bench.pass(1000);
        bench.act(&owner, 1, "end");
        assert_eq!(bench.world().finished[0].scorers.is_empty(), real_time);

        bench.say(&owner, "start");
        bench.with(|room, now| room.pause_after_gap(now));
        bench.pass(1000);
        bench.act(&owner, 1, "end");
        assert_eq!(bench.world().finished[1].scorers, [Seat(0)], "the host's own pause costs nothing");
    }
}
