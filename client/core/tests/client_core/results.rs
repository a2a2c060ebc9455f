//! What a player is told of scores, teams, shared results and high scores.

use parlor_client_core::words::{self, Message, Verdict};
use parlor_client_core::{GameForm, HostState, Purpose, badges};
use parlor_model::{BestScore, HostTime, MatchRecord, Outcome, Results, Scorecard, Seat, Translation};
use serde_json::{Value, json};

use crate::matches::{in_lobby, record, waiting, with};
use crate::wire::{CODE, HASH, Wire, room};

/// A match of 75 seconds, with the results as a referee gives them.
pub(crate) fn ended(places: Value, results: Value) -> MatchRecord {
    let places: Vec<Vec<Seat>> = serde_json::from_value(places).expect("places");
    let nicks = &["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][..places.concat().len()];
    let players: Value = nicks.iter().map(|nick| json!({"nick": nick, "bot": false})).collect();
    let results: Results = serde_json::from_value(with(json!({"seats": []}), results)).expect("results");
    let outcome = Outcome::Ranking(places);
    let scorecard = json!(Scorecard::new(&outcome, Some(&results)));
    let changes = json!({"players": players, "outcome": outcome, "duration": 75_000});
    serde_json::from_value(with(with(record(), scorecard), changes)).expect("a record")
}

pub(crate) fn each(key: &str, values: Value) -> Value {
    json!({"seats": values.as_array().expect("a list").iter().map(|value| json!({key: value})).collect::<Value>()})
}

fn sprint() -> Value {
    json!({"name": "Sprint", "best": "shortest_time"})
}

fn hear(wire: &mut Wire, host: &mut HostState, frame: Value) {
    wire.hear(frame);
    host.advance(&mut wire.session);
}

#[test]
fn a_headline_is_for_the_first_seat_the_second_and_a_spectator() {
    let won = |values| each("won", values);
    for (places, results, headlines) in [
        (json!([[0, 1]]), json!({}), ["A draw"; 3]),
        (
            json!([[0, 2], [1, 3]]),
            each("team", json!([0, 1, 0, 1])),
            ["You and Cy won", "Ann and Cy won", "Ann and Cy won"],
        ),
        (
            json!([[0, 1]]),
            won(json!([true, true])),
            ["You won together", "You won together", "Ann and Bo won together"],
        ),
        (
            json!([[0, 1]]),
            won(json!([false, false])),
            ["You lost together", "You lost together", "Ann and Bo lost together"],
        ),
        (
            json!([[0, 2], [1]]),
            won(json!([true, false, true])),
            ["You won together", "Ann and Cy won together", "Ann and Cy won together"],
        ),
        (json!([[0, 1, 2]]), won(json!([true, false, true])), ["You and Cy won", "Ann and Cy won", "Ann and Cy won"]),
        (json!([[0]]), won(json!([false])), ["You lost", "Ann lost", "Ann lost"]),
        (json!([[0]]), json!({}), ["Game over"; 3]),
    ] {
        let record = ended(places, results);
        assert_eq!(
            [Some(Seat(0)), Some(Seat(1)), None].map(|own| Verdict::of_record(&record, own).headline()),
            headlines
        );
    }
}

#[test]
fn a_row_of_the_history_has_the_reason_and_the_scores_and_names_each_player_once() {
    let scores = |values| each("score", values);
    let partners = json!({"seats": ([(0, -40), (1, 510), (0, -40), (1, 510)].map(|(team, score)| json!({"team": team, "score": score})))});
    for (places, results, detail) in [
        (json!([[1], [0]]), json!({"reason": "Checkmate"}), "Checkmate · Ann and Bo · 1:15"),
        (json!([[1, 3], [0, 2]]), partners, "Bo and Di 510 · Ann and Cy −40 · 1:15"),
        (
            json!([[0, 1]]),
            json!({"seats": vec![json!({"won": true, "score": 18}); 2]}),
            "Score: 18 · Ann and Bo · 1:15",
        ),
        (json!([[0]]), with(scores(json!([61_259])), json!({"table": sprint()})), "Sprint: 1:01.25 · Ann"),
        (
            json!([[1], [0]]),
            with(scores(json!([null, 9000])), json!({"table": sprint()})),
            "Sprint: Bo 0:09.00 · Ann and Bo",
        ),
        (json!([[0]]), with(scores(json!([null])), json!({"table": sprint()})), "Sprint · Ann · 1:15"),
        (
            json!([[5], [4], [3], [2], [1], [0]]),
            scores(json!([1, 2, 3, 4, 5, 6])),
            "Flo 6 · Ed 5 · Di 4 · Cy 3 · Ann 1 · 1:15",
        ),
    ] {
        assert_eq!(Message::record(&ended(places, results), Some(Seat(0)), 0).detail, format!("{detail} · just now"));
    }
    let points = [0, 999, 1000, -1_234_567, i64::MIN].map(|score| words::score(score, BestScore::FewestPoints));
    assert_eq!(points, ["0", "999", "1,000", "−1,234,567", "−9,223,372,036,854,775,808"]);
}

#[test]
fn a_result_is_translated_and_an_unrated_one_is_asked_for_its_personal_best() {
    let (mut wire, mut host) = in_lobby();
    parlor_words::Language::with_english_words("de").speak();
    let texts = [("Sprint", "Spurt"), ("Finished", "Im Ziel")].map(|(from, to)| (from.into(), to.into())).into();
    host.games[0].manifest.translations = vec![Translation { language: "de".into(), texts }];
    let mut record =
        ended(json!([[0]]), json!({"seats": [{"score": 61_250}], "reason": "Finished", "table": sprint()}));
    record.players[0].personal_best = true;
    let players = json!([{"nick": "Ann", "bot": false, "presence": "here"}]);
    let current = with(room()["match"].take(), json!({"outcome": record.outcome, "players": players}));
    let current = with(current, json!(record.scorecard));
    hear(&mut wire, &mut host, waiting(&[json!({})], json!({"match": current})));
    assert!(wire.said().contains(&"match_result".into()));
    let status = host.room_status(host.next_match().unwrap(), HostTime(0));
    assert_eq!(status.detail, "Last match: Game over · Im Ziel · Spurt: 1:01.25");

    let badge = |host: &HostState| host.ratings.personal_best(host.room.as_ref()?.current.as_ref()?).map(|it| it.text);
    assert_eq!(badge(&host), None);
    hear(&mut wire, &mut host, json!({"type": "match_result", "match": record}));
    assert_eq!(badge(&host).unwrap(), "New personal best");
}

#[test]
fn a_room_tells_of_a_void_match_in_one_sentence_and_of_a_shared_series_as_no_tie() {
    let (mut wire, mut host) = in_lobby();
    let current = with(room()["match"].take(), json!({"outcome": {"void": "Bo aborted the match"}}));
    let changes = json!({"match": current, "series": 3, "series_shared": true});
    hear(&mut wire, &mut host, waiting(&[json!({"wins": 2}), json!({"wins": 2})], changes));
    let next = host.next_match().unwrap();
    assert_eq!(host.room_status(next, HostTime(0)).detail, "The last match had no result: Bo aborted the match");
    assert_eq!(words::series(next.room).unwrap(), "2 of 3 won together");
}

#[test]
fn a_leaderboard_has_each_table_with_ones_own_best_and_a_profile_the_personal_bests() {
    let (mut wire, mut host) = in_lobby();
    let score = |rank: Option<u32>, nick, score| json!({"rank": rank, "nick": nick, "score": score});
    let table = json!({"table": sprint(), "top": [score(Some(1), "Bo", 9000)], "own": score(None, "Ann", 61_250)});
    let rated = json!([{"rank": 1, "nick": "Bo", "rating": 1579, "matches": 1, "wins": 1}]);
    for (top, titles) in [(rated, &["Ratings", "Sprint"][..]), (json!([]), &["Sprint"])] {
        hear(&mut wire, &mut host, json!({"type": "leaderboard", "game": "any", "top": top, "high_scores": [table]}));
        let boards = host.boards("any");
        assert_eq!(Vec::from_iter(boards.iter().map(|board| &board.title)), titles);
        let lines =
            boards.last().unwrap().lines.iter().map(|it| format!("{} {} {} {}", it.rank, it.nick, it.value, it.is_own));
        assert_eq!(Vec::from_iter(lines), ["1 Bo 0:09.00 false", "– Ann 1:01.25 true"]);
    }
    let bests = json!([{"game": "any", "table": sprint(), "score": 9000}]);
    hear(&mut wire, &mut host, json!({"type": "profile", "nick": "Bo", "ratings": {}, "bests": bests}));
    let lines = host.profile_lines(&"Bo".parse().unwrap(), None).into_iter().map(|it| [it.text.detail, it.value]);
    assert_eq!(Vec::from_iter(lines), [["No rated match yet", "1500?"], ["Personal best", "0:09.00"]]);
}

#[test]
fn nothing_speaks_of_ratings_in_a_game_that_is_never_rated() {
    let (mut wire, mut host) = in_lobby();
    (host.games[0].manifest.never_rated, host.games[0].manifest.title) = (true, "Any".into());
    let listing = json!({
        "code": CODE, "game": "any", "hash": HASH, "state": "waiting", "players": [], "free_seats": 1, "private": true,
        "standard": true,
    });
    let frame = json!([
        waiting(&[json!({}), json!({})], json!({})),
        {"type": "profile", "nick": "Bo", "ratings": {}},
        {"type": "leaderboard", "game": "any", "top": []},
    ]);
    hear(&mut wire, &mut host, frame);
    let (manifest, bo) = (&host.games[0].manifest, "Bo".parse().unwrap());
    assert_eq!(badges::of_room(host.room.as_ref().unwrap(), manifest), []);
    assert_eq!(host.ratings.rating(&bo, manifest), None);
    assert_eq!(host.profile_lines(&bo, None)[0].text.detail, "Never rated");
    assert!(!GameForm::new(Purpose::NewRoom, "any").offers_rating(manifest) && !host.has_rated_games());
    assert_eq!(host.boards("any")[0].empty, "This game has no ratings, and no high scores so far.");
    let invitation = serde_json::from_value(json!({"nick": "Bo", "room": listing})).unwrap();
    assert_eq!(host.describe_invitation(&invitation).detail, "Any");
}
