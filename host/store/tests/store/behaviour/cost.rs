//! What a request reads must not grow with the past.

use parlor_model::{BestScore, PlayerId};
use parlor_store::sql::{Access, Database, SqlStore};
use parlor_store::{HistoryQuery, Store, params};

use super::fixture::{Fixture, GAME, match_id, scored};
use crate::Backend;

const PAGE: usize = 10;
/// The numbers from ?1 to ?2, as `n`.
pub(super) const NUMBERS: &str = "WITH RECURSIVE numbers (n) AS
                       (SELECT CAST(?1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < ?2)";

/// Adds as many matches, and players with ratings and scores. One in 1,000 of the matches is private, or else one in 1,000 is public.
fn add_past(backend: &Backend, player: PlayerId, [first, last]: [i64; 2], is_private: bool) {
    let unique_bytes = format!("CAST(CAST(n AS TEXT) AS {})", Backend::BYTES);
    let inserts = [
        format!(
            "matches (number, id, game, private, ended_at, room, log_start, log_end, log_bytes, players, record)
             SELECT n, {unique_bytes}, '{GAME}', (n % 1000 = 0) <> {is_private}, n, 0, 0, 0, 0, '[]',
                    (SELECT record FROM matches WHERE number = 1) FROM numbers"
        ),
        format!("match_players (number, player, game) SELECT n, {}, '{GAME}' FROM numbers", player.0),
        format!("players (id, token_hash, nick, held_until) SELECT n, {unique_bytes}, 'Someone', 0 FROM numbers"),
        format!("ratings SELECT n, '{GAME}', 25, 1, 1600 + n * 7 % 1000, 1, 1 FROM numbers"),
        format!("scores SELECT n, '{GAME}', 0, n * 7 % 1000, n FROM numbers"),
    ];
    let added = backend.metered().0.transact(Access::Write, |sql| {
        inserts.iter().try_for_each(|insert| sql.run(&format!("{NUMBERS} INSERT INTO {insert}"), params![first, last]))
    });
    added.expect("valid SQL");
}

/// The work of the costliest page of history, and of a leaderboard, high scores and personal bests for the last player.
fn costs(backend: &Backend, veteran: PlayerId, players: u32) -> [u64; 3] {
    let (database, meter) = backend.metered();
    let store = SqlStore::new(database);
    let (mut history, mut leaderboard, mut scores) = (0, 0, 0);
    // PostgreSQL may plan a statement anew after its fifth run.
    for _ in 0..7 {
        for viewer in [veteran, PlayerId(0)] {
            for game in [None, Some(GAME), Some("dice"), Some("unknown")] {
                for (only_own, before) in [(false, None), (true, None), (false, Some(match_id(20)))] {
                    let query = HistoryQuery { viewer, only_own, game: game.map(Into::into), before, limit: PAGE };
                    let page = store.history(&query).expect("a history");
                    assert!(viewer != veteran || game != Some("dice") || page.len() == PAGE);
                    history = history.max(meter());
                }
            }
        }
        let (top, own) = store.leaderboard(GAME, PAGE, veteran).expect("a leaderboard");
        assert_eq!((top.len(), own.expect("a standing").rank), (PAGE, players));
        leaderboard = leaderboard.max(meter());
        let table = store.high_scores(GAME, PAGE, veteran).expect("high scores").remove(0);
        assert_eq!((table.top.len(), table.own.map(|own| (own.rank, own.score))), (PAGE, Some((None, 2000))));
        assert_eq!(store.personal_bests(veteran).expect("personal bests").len(), 2);
        scores = scores.max(meter());
    }
    [history, leaderboard, scores]
}

fn assert_flat(is_private: bool) {
    let store = Fixture::new();
    let mut room = store.found(1);
    let pair = ["Winner", "Veteran"].map(|nick| store.new_player(nick));
    for number in 1..=30 {
        let mut ended = scored(number, ("Laps", BestScore::ShortestTime), &[(pair[0], 1000), (pair[1], 2000)]);
        ended.record.rated = true;
        ended.record.game = if number == 1 { GAME } else { "dice" }.into();
        store.play(&mut room, ended);
    }
    let backend = store.close();
    add_past(&backend, pair[1], [101, 1100], is_private);
    let young = costs(&backend, pair[1], 1002);
    add_past(&backend, pair[1], [1101, 10_100], is_private);
    for has_statistics in [false, true] {
        if has_statistics {
            backend.metered().0.transact(Access::Write, |sql| sql.run("ANALYZE", &[])).expect("statistics");
        }
        let old = costs(&backend, pair[1], 10_002);
        let is_flat = young.iter().zip(old).all(|(&young, old)| 0 < old && old <= 2 * young);
        assert!(is_flat, "{young:?} at 1,000, and {old:?} at 10,000; with statistics: {has_statistics}");
    }
}

#[test]
fn history_and_ranks_cost_the_same_after_ten_times_the_public_matches() {
    assert_flat(false);
}

#[test]
fn history_and_ranks_cost_the_same_after_ten_times_the_private_matches() {
    assert_flat(true);
}
