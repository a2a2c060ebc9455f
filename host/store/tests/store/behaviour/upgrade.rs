//! Rows as the first schema has them, and what a store must make of them.

use parlor_model::PlayerId;
use parlor_store::{HistoryQuery, SignIn, SignInError, Store, TokenHash};

use super::fixture::{GAME, finished, sign_in};
use crate::Backend;

/// Statements that add a match with this number, and a player with the same who has these points. All have one
/// nick, which the last holds.
pub(crate) fn old_rows(number: u64, points: i32) -> String {
    let record = serde_json::to_string(&finished(number, &[]).record).expect("JSON");
    let unique = format!("CAST('{number}' AS {})", Backend::BYTES);
    let token = format!("CAST('{number:032}' AS {})", Backend::BYTES);
    let key = if number == POINTS.len() as u64 { "'someone'" } else { "NULL" };
    format!(
        "INSERT INTO players (id, token_hash, nick, nick_key, held_until) VALUES ({number}, {token}, 'Someone', {key}, 0);
         INSERT INTO matches VALUES ({number}, {unique}, '{GAME}', TRUE, {number}, 0, 0, 0, 0, '[]', '{record}');
         INSERT INTO match_players (number, player) VALUES ({number}, {number});
         INSERT INTO ratings VALUES ({number}, '{GAME}', 25, 1, {points}, 1, 1);"
    )
}

/// Either side of the edges of the bands that ranks are counted in.
pub(crate) const POINTS: [i32; 9] = [1600, 1599, 1599, 1536, 1535, 0, -1, -64, -65];

#[track_caller]
pub(crate) fn assert_whole(store: &dyn Store) {
    for (number, rank) in (1..).zip([1, 2, 2, 4, 5, 6, 7, 8, 9]) {
        let viewer = PlayerId(number);
        assert_eq!(store.leaderboard(GAME, 0, viewer).expect("a leaderboard").1.expect("a standing").rank, rank);
        let query = HistoryQuery { viewer, only_own: false, game: Some(GAME.into()), before: None, limit: 9 };
        let record = parlor_model::MatchRecord { own_seats: Some(Vec::new()), ..finished(number, &[]).record };
        assert_eq!(store.history(&query).expect("a history"), [record]);
        let player = store.player(&old_token(number)).expect("a look-up").expect("a player");
        let devices = store.devices(viewer).expect("a list").devices;
        assert_eq!((player.id, devices.len(), devices[0].id), (viewer, 1, player.device));
    }
    let hello = |token| store.sign_in(&SignIn { token, now: 1 << 40, ..sign_in("Someone") }).expect("a sign-in");
    for token in [None, Some(old_token(1))] {
        assert!(matches!(hello(token), Err(SignInError::NickTaken(_))));
    }
    assert_eq!(hello(Some(old_token(9))).map(|player| player.id), Ok(PlayerId(9)));
}

fn old_token(number: u64) -> TokenHash {
    TokenHash(format!("{number:032}").into_bytes().try_into().expect("32 bytes"))
}
