//! High scores and personal bests.

use std::collections::BTreeSet;

use parlor_model::BestScore::{FewestPoints, MostPoints, ShortestTime};
use parlor_model::{PlayerId, Scorecard, Seat, limits};
use parlor_store::{FinishedMatch, Retention, ScoreFilter};

use super::fixture::{Fixture, GAME, finished, match_id, scored};

/// Each table in a line: its name, its best three, and the player's own.
fn tables(store: &Fixture, player: PlayerId) -> Vec<String> {
    let tables = store.high_scores(GAME, 3, player).expect("high scores").into_iter().map(|it| {
        let lines =
            it.top.iter().chain(&it.own).map(|it| format!("{}. {} {}", it.rank.unwrap_or(0), it.nick, it.score));
        format!("{}: {}", it.table.name, lines.collect::<Vec<_>>().join(", "))
    });
    tables.collect()
}

#[test]
fn each_player_keeps_their_best_by_the_tables_direction_and_the_record_says_when_it_is_new() {
    for (best, news, table) in [
        (MostPoints, [true, false, true, false], "T: 1. Ann 30, 1. Ann 30"),
        (FewestPoints, [true, false, false, true], "T: 1. Ann -5, 1. Ann -5"),
        (ShortestTime, [true, false, false, true], "T: 1. Ann -5, 1. Ann -5"),
    ] {
        let store = Fixture::new();
        let (mut room, ann) = (store.found(1), store.new_player("Ann"));
        let said = [(1, 20), (2, 20), (3, 30), (4, -5)].map(|(number, score)| {
            store.play(&mut room, scored(number, ("T", best), &[(ann, score)]));
            store.match_result(match_id(number), ann).unwrap().unwrap().players[0].personal_best
        });
        assert_eq!((said, tables(&store, ann)), (news, vec![table.to_owned()]));
    }
}

#[test]
fn equal_scores_share_a_rank_with_the_earlier_first_and_tables_are_apart() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let [ann, bo, cy, di] = ["Ann", "Bo", "Cy", "Di"].map(|nick| store.new_player(nick));
    store.play(&mut room, scored(1, ("Points", MostPoints), &[(cy, 7), (ann, i64::MIN), (di, i64::MAX)]));
    store.play(&mut room, scored(2, ("Points", MostPoints), &[(bo, 7)]));
    store.play(&mut room, scored(3, ("Laps", ShortestTime), &[(bo, 9), (cy, 8)]));
    let points = format!("Points: 1. Di {}, 2. Cy 7, 2. Bo 7, 4. Ann {}", i64::MAX, i64::MIN);
    assert_eq!(tables(&store, ann), [points, "Laps: 1. Cy 8, 2. Bo 9".into()]);
    assert_eq!(store.high_scores("dice", 3, ann).unwrap(), []);
    let bests = store.personal_bests(bo).unwrap();
    let bests: Vec<_> = bests.iter().map(|it| (it.game.as_str(), it.table.name.as_str(), it.score)).collect();
    assert_eq!(bests, [(GAME, "Points", 7), (GAME, "Laps", 9)]);
}

#[test]
fn only_the_scorers_with_a_score_are_entered() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|nick| store.new_player(nick));
    let mut ended = scored(1, ("T", MostPoints), &[(ann, 1), (bo, 2), (cy, 3)]);
    ended.record.scorecard.results[1].score = None;
    store.play(&mut room, FinishedMatch { scorers: vec![Seat(0), Seat(1)], ..ended });
    store.play(&mut room, FinishedMatch { scorers: Vec::new(), ..scored(2, ("Practice", MostPoints), &[(cy, 9)]) });
    assert_eq!(tables(&store, cy), ["T: 1. Ann 1"]);
}

#[test]
fn a_game_has_only_so_many_tables_and_those_go_on() {
    let store = Fixture::new();
    let (mut room, ann) = (store.found(1), store.new_player("Ann"));
    let last = limits::SCORE_TABLES as u64;
    for number in 0..=last {
        store.play(&mut room, scored(number, (&number.to_string(), MostPoints), &[(ann, 1)]));
    }
    assert!(!store.match_result(match_id(last), ann).unwrap().unwrap().players[0].personal_best);
    store.play(&mut room, scored(99, ("0", MostPoints), &[(ann, 2)]));
    let bests = store.personal_bests(ann).unwrap();
    assert_eq!((bests.len(), bests[0].score), (limits::SCORE_TABLES, 2));

    assert_eq!(store.clear_scores(&ScoreFilter { table: Some("0".into()), ..ScoreFilter::default() }).unwrap(), 1);
    store.play(&mut room, scored(100, ("New", MostPoints), &[(ann, 3)]));
    let all = tables(&store, ann);
    assert_eq!(all.len(), limits::SCORE_TABLES);
    assert_eq!([&all[0], &all[all.len() - 1]], ["1: 1. Ann 1, 1. Ann 1", "New: 1. Ann 3, 1. Ann 3"]);
}

#[test]
fn a_score_outlives_its_match_and_keeps_its_player_but_a_pruned_player_gets_none() {
    let store = Fixture::new();
    let forget = || store.forget_players(u64::from(u32::MAX), &BTreeSet::new()).unwrap();
    let gone = store.new_player("Gone");
    forget();
    let ann = store.new_player("Ann");
    store.play(&mut store.found(1), scored(1, ("T", MostPoints), &[(gone, 9), (ann, 5)]));
    assert_eq!(store.prune(&Retention { not_before: u64::MAX, max_bytes: 0 }).unwrap(), 1);
    forget();
    assert_eq!(tables(&store.restart(), ann), ["T: 1. Ann 5, 1. Ann 5"]);
}

#[test]
fn a_record_that_was_stored_without_results_is_read_with_its_places() {
    let store = Fixture::new();
    let pair = ["Ann", "Bo"].map(|nick| store.new_player(nick));
    let mut old = finished(1, &pair);
    old.record.scorecard = Scorecard::default();
    store.play(&mut store.found(1), old);
    let record = store.match_result(match_id(1), pair[0]).unwrap().unwrap();
    assert_eq!(Vec::from_iter(record.scorecard.results.iter().map(|it| it.place)), [1, 2]);
    assert_eq!(store.finished_match(match_id(1)).unwrap().unwrap().record.scorecard, record.scorecard);
}

#[test]
fn scores_are_cleared_by_player_by_table_and_by_game() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let [ann, bo] = ["Ann", "Bo"].map(|nick| store.new_player(nick));
    store.play(&mut room, scored(1, ("A", MostPoints), &[(ann, 1), (bo, 2)]));
    store.play(&mut room, scored(2, ("B", MostPoints), &[(bo, 3)]));
    store.play(&mut room, scored(3, ("C", MostPoints), &[(ann, 4)]));
    let mut elsewhere = scored(4, ("A", MostPoints), &[(ann, 5), (bo, 6)]);
    elsewhere.record.game = "dice".into();
    store.play(&mut room, elsewhere);
    let clear = |game: Option<&str>, table: Option<&str>, player| {
        store.clear_scores(&ScoreFilter { game: game.map(Into::into), table: table.map(Into::into), player }).unwrap()
    };

    assert_eq!(clear(None, None, Some(bo)), 3);
    assert_eq!(tables(&store, bo), ["A: 1. Ann 1", "C: 1. Ann 4"]);
    assert_eq!([clear(Some(GAME), Some("A"), None), clear(Some(GAME), Some("A"), None)], [1, 0]);
    store.play(&mut room, scored(5, ("A", MostPoints), &[(ann, 0)]));
    assert_eq!(tables(&store, bo), ["C: 1. Ann 4", "A: 1. Ann 0"]);
    assert_eq!(clear(Some(GAME), None, None), 2);
    let bests = store.personal_bests(ann).unwrap();
    assert_eq!(Vec::from_iter(bests.iter().map(|it| (it.game.as_str(), it.score))), [("dice", 5)]);
}
