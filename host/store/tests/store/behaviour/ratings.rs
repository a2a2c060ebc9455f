//! Ratings and leaderboards.

use std::collections::BTreeSet;

use parlor_model::{Outcome, PlayerId, RatingChange, Scorecard, Seat};
use parlor_store::{FinishedMatch, Retention};

use super::fixture::{Fixture, GAME, finished};

fn rated(number: u64, players: &[PlayerId], places: &[&[u8]]) -> FinishedMatch {
    let mut ended = finished(number, players);
    ended.record.rated = true;
    ended.record.outcome =
        Outcome::Ranking(places.iter().map(|seats| seats.iter().copied().map(Seat).collect()).collect());
    ended.record.scorecard = Scorecard::new(&ended.record.outcome, None);
    ended
}

fn in_teams(teams: &[u8], mut ended: FinishedMatch) -> FinishedMatch {
    ended.record.scorecard.results.iter_mut().zip(teams).for_each(|(placing, &team)| placing.team = Some(team));
    ended
}

/// The rating, matches and wins.
fn record(store: &Fixture, player: PlayerId) -> Option<(i32, u32, u32)> {
    store.leaderboard(GAME, 0, player).expect("a leaderboard").1.map(|own| (own.rating, own.matches, own.wins))
}

#[test]
fn a_leaderboard_follows_the_ranking_and_ties_share_a_rank() {
    let store = Fixture::new();
    let players = ["Ann", "Bob", "Cy", "Di"].map(|nick| store.new_player(nick));
    store.play(&mut store.found(1), rated(1, &players, &[&[3], &[1, 2], &[0]]));
    let (top, own) = store.leaderboard(GAME, 3, players[0]).unwrap();
    let lines: Vec<_> = top.iter().chain(&own).map(|line| (line.rank, line.nick.as_str(), line.wins)).collect();
    assert_eq!(lines, [(1, "Di", 1), (2, "Bob", 0), (2, "Cy", 0), (4, "Ann", 0)]);
    assert_eq!(store.leaderboard(GAME, 0, players[2]).unwrap().1.as_ref(), Some(&top[2]));
    assert_eq!(store.leaderboard("dice", 3, players[0]).unwrap(), (vec![], None));
}

#[test]
fn ratings_follow_weng_lin_and_an_upset_counts_for_more() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let pair = ["Ann", "Bob"].map(|nick| store.new_player(nick));
    store.play(&mut room, rated(1, &pair, &[&[0], &[1]]));
    // Two newcomers move by σ²/2c = 2.635, with σ = 25/3 and c² = 2σ² + 2(25/6)². That is 79 points.
    assert_eq!(pair.map(|player| record(&store, player)), [Some((1579, 1, 1)), Some((1421, 1, 0))]);
    store.play(&mut room, rated(2, &pair, &[&[1], &[0]]));
    assert!(matches!(record(&store, pair[1]), Some((1501.., 2, 1))));
}

#[test]
fn a_draw_between_equals_is_no_win_and_moves_nobody() {
    let store = Fixture::new();
    let pair = ["Ann", "Bob"].map(|nick| store.new_player(nick));
    store.play(&mut store.found(1), rated(1, &pair, &[&[0, 1]]));
    assert_eq!(pair.map(|player| record(&store, player)), [Some((1500, 1, 0)); 2]);
}

#[test]
fn unrated_and_void_matches_rate_nobody() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let pair = ["Ann", "Bob"].map(|nick| store.new_player(nick));
    let mut void = rated(1, &pair, &[]);
    void.record.outcome = Outcome::Void("the game crashed".into());
    store.play(&mut room, void);
    store.play(&mut room, finished(2, &pair));
    assert_eq!(store.leaderboard(GAME, 9, pair[0]).unwrap(), (vec![], None));
}

#[test]
fn nobody_gains_by_beating_a_bot_or_their_own_earlier_seat() {
    let store = Fixture::new();
    let ann = store.new_player("Ann");
    let mut room = store.found(1);
    let players = vec![Some(ann), None, Some(ann)];
    store.play(&mut room, FinishedMatch { players: players.clone(), ..rated(1, &[], &[&[0], &[1], &[2]]) });
    assert_eq!(record(&store, ann), Some((1500, 1, 1)));
    // Only her first seat counts, so winning from the later one is no win.
    store.play(&mut room, FinishedMatch { players, ..rated(2, &[], &[&[2], &[1], &[0]]) });
    assert_eq!(record(&store, ann), Some((1500, 2, 1)));
}

#[test]
fn a_match_is_rated_once_and_its_ratings_outlive_it() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let pair = ["Ann", "Bob"].map(|nick| store.new_player(nick));
    store.play(&mut room, rated(1, &pair, &[&[0], &[1]]));
    store.play(&mut room, rated(1, &pair, &[&[0], &[1]]));
    assert_eq!(store.prune(&Retention { not_before: u64::MAX, max_bytes: 0 }).unwrap(), 1);
    assert_eq!(record(&store.restart(), pair[0]), Some((1579, 1, 1)));
}

#[test]
fn a_player_who_was_pruned_during_a_match_takes_no_rank() {
    let store = Fixture::new();
    let gone = store.new_player("Gone");
    store.forget_players(u64::from(u32::MAX), &BTreeSet::new()).unwrap();
    let ann = store.new_player("Ann");
    store.play(&mut store.found(1), rated(1, &[gone, ann], &[&[0], &[1]]));
    let (top, own) = store.leaderboard(GAME, 1, ann).unwrap();
    assert_eq!((top.len(), own.unwrap().rank), (1, 1));
}

#[test]
fn each_players_own_rank_is_their_rank_on_the_leaderboard_as_ratings_move() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let players: Vec<_> = (0..12).map(|number| store.new_player(&format!("Player {number}"))).collect();
    for number in 1..=40_usize {
        let pair = [players[number * 5 % 12], players[number * number % 11]];
        store.play(&mut room, rated(number as u64, &pair, &[&[0], &[1]]));
    }
    for player in players {
        let (top, own) = store.leaderboard(GAME, 12, player).unwrap();
        assert!(top.contains(own.as_ref().unwrap()), "{own:?} is not in {top:?}");
    }
}

#[test]
fn a_result_has_each_change_and_a_profile_each_game() {
    let store = Fixture::new();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| store.new_player(name));
    let mut room = store.found(1);
    store.play(&mut room, rated(1, &[ann, bo], &[&[0], &[1]]));
    let mut second = rated(2, &[bo, ann], &[&[0], &[1]]);
    second.record.private = true;
    let id = second.record.id;
    let game = second.record.game.clone();
    let before = store.standings(bo).unwrap()[&game].rating;
    store.play(&mut room, second);

    let record = store.match_result(id, ann).unwrap().unwrap();
    let standings = store.standings(bo).unwrap();
    assert_eq!(record.players[0].rating, Some(RatingChange { before, after: standings[&game].rating }));
    assert_eq!(
        (record.own_seats, standings.len(), standings[&game].matches, standings[&game].wins),
        (Some(vec![Seat(1)]), 1, 2, 1)
    );
    assert_eq!(store.match_result(id, cy).unwrap(), None);
    assert!(store.standings(cy).unwrap().is_empty());
}

#[test]
fn a_match_that_ended_without_a_player_is_given_to_them_once_unless_they_have_played_since() {
    let store = Fixture::new();
    let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| store.new_player(name));
    let mut room = store.found(1);
    let ended = FinishedMatch { absent: vec![bo, cy], ..finished(1, &[ann, bo, cy]) };
    let id = ended.record.id;
    store.play(&mut room, ended);
    store.play(&mut room, finished(2, &[cy]));
    assert_eq!([ann, bo, bo, cy].map(|player| store.take_missed_match(player).unwrap()), [None, Some(id), None, None]);
}

#[test]
fn the_others_are_rated_as_if_an_excused_seat_had_not_been_there() {
    let store = Fixture::new();
    let players = ["Ann", "Bob", "Cy"].map(|nick| store.new_player(nick));
    let ended = FinishedMatch { excused: vec![Seat(2)], ..rated(1, &players, &[&[2], &[0], &[1]]) };
    store.play(&mut store.found(1), ended);
    assert_eq!(players.map(|player| record(&store, player)), [Some((1579, 1, 1)), Some((1421, 1, 0)), None]);
}

#[test]
fn partners_win_together_and_whoever_left_loses_alone() {
    // Two teams of newcomers move by σ²/4c = 1.701, with c² = σ² + 2(25/6)². That is 51 points.
    let (won, lost) = (Some((1551, 1, 1)), Some((1449, 1, 0)));
    let results: [(&[&[u8]], _); 3] = [
        (&[&[0, 2], &[1, 3]], [won, lost, won, lost]),
        (&[&[0], &[1, 3], &[2]], [won, lost, lost, lost]),
        (&[&[1, 3], &[0], &[2]], [lost, won, lost, won]),
    ];
    for (places, records) in results {
        let store = Fixture::new();
        let players = ["Ann", "Bob", "Cy", "Di"].map(|nick| store.new_player(nick));
        store.play(&mut store.found(1), in_teams(&[0, 1, 0, 1], rated(1, &players, places)));
        assert_eq!(players.map(|player| record(&store, player)), records, "{places:?}");
    }
}

#[test]
fn a_team_is_as_strong_as_its_members_are_on_average() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let players = ["Ann", "Bob", "Cy"].map(|nick| store.new_player(nick));
    store.play(&mut room, rated(1, &players[..2], &[&[0], &[1]]));
    // Ann at 1579 and Bob at 1421 are a match for one newcomer, and their tie with each other counts for nothing.
    store.play(&mut room, in_teams(&[0, 0, 1], rated(2, &players, &[&[0, 1, 2]])));
    assert_eq!(players.map(|player| record(&store, player).unwrap().0), [1579, 1421, 1500]);
}

#[test]
fn whoever_left_their_seat_to_a_bot_gains_nothing_from_others_who_left() {
    let store = Fixture::new();
    let mut room = store.found(1);
    let players = ["Ann", "Bob", "Cy", "Di"].map(|nick| store.new_player(nick));
    let [ann, bob, cy, di] = players;
    let all_left = FinishedMatch { quitters: vec![Seat(0), Seat(1)], ..rated(1, &[cy, ann], &[&[0], &[1]]) };
    store.play(&mut room, all_left);
    assert_eq!([cy, ann].map(|player| record(&store, player)), [Some((1500, 1, 0)), Some((1421, 1, 0))]);

    // Ann's team is the underdog, and she shares the last place with the other team.
    let ended = in_teams(&[0, 1, 0, 1], rated(2, &players, &[&[2], &[0, 1, 3]]));
    store.play(&mut room, FinishedMatch { quitters: vec![Seat(0), Seat(1), Seat(3)], ..ended });
    assert_eq!(record(&store, ann), Some((1421, 2, 0)));
    assert!(matches!(record(&store, cy), Some((1501.., 2, 1))));
    assert!(matches!([bob, di].map(|player| record(&store, player)), [Some((..1500, 1, 0)), Some((..1500, 1, 0))]));
}
