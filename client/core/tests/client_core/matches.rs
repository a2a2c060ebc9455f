//! What a player is offered and told before, in and after a match.

use parlor_client_core::{
    BotMatchChoice, HostState, MatchControl, Milestone, NextMatch, NextStep, Pause, Settings, Severity, Update, words,
};
use parlor_model::{HostTime, Manifest, RatingChange, Seat};
use parlor_protocol::{GameInfo, MatchInfo, RoomInfo};
use serde_json::{Value, json};

use crate::wire::{CODE, HASH, MATCH, Wire, room};

fn manifest() -> Manifest {
    let option = |key, secret| json!({"key": key, "label": "", "help": "", "kind": "integer", "min": 1, "max": 9, "secret": secret, "unrates": false});
    let manifest = json!({
        "id": "any", "min_seats": 2, "max_seats": 4, "bot_levels": ["Easy", "Normal", "Hard"],
        "options": [option("rounds", false), option("deal", true)],
    });
    serde_json::from_value(manifest).expect("a manifest")
}

pub(crate) fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().expect("an object").extend(changes.as_object().expect("an object").clone());
    base
}

/// A room between matches, as Ann sees it from seat 0. Each of `seats` has what is special about one seat.
pub(crate) fn waiting(seats: &[Value], changes: Value) -> Value {
    let seats = seats.iter().zip(["Ann", "Bo", "Cy"]).enumerate().map(|(seat, (changes, nick))| {
        with(
            json!({"seat": seat, "nick": nick, "bot": false, "presence": "here", "wants_rematch": false}),
            changes.clone(),
        )
    });
    with(
        with(room(), json!({"state": "waiting", "match": null, "terms": 7, "seats": seats.collect::<Value>()})),
        changes,
    )
}

pub(crate) fn record() -> Value {
    let player =
        |nick, before, after| json!({"nick": nick, "bot": false, "rating": {"before": before, "after": after}});
    json!({
        "id": MATCH, "game": "any", "title": "Any", "players": [player("Ann", 1500, 1421), player("Bo", 1500, 1579)],
        "outcome": {"ranking": [[1], [0]]}, "ended_at": 0, "duration": 0, "rated": true, "private": false, "reveals": true,
        "own_seats": [0],
    })
}

pub(crate) fn in_lobby() -> (Wire, HostState) {
    let mut wire = Wire::dialling("example.org", 1);
    let mut host = HostState::new(&mut wire.session);
    wire.session.socket_opened(wire.now());
    wire.sent();
    wire.hear(json!({
        "type": "welcome", "token": "secret", "nick": "Ann", "room": null, "name": "Test", "revision": 1,
        "games": [GameInfo { hash: HASH, size: 1, manifest: manifest() }],
        "clock": {"time": 0, "epoch": 1, "running": true},
    }));
    host.advance(&mut wire.session);
    assert_eq!(wire.said(), ["watch_lobby", "my_matches", "missed_result"]);
    (wire, host)
}

#[test]
fn nobody_is_offered_a_start_before_the_others_are_ready() {
    let asked = || json!({"ready": true, "wants_rematch": true});
    let starting = json!({"state": "starting", "starts_by": 61_500});
    for (seats, changes, step, status) in [
        (vec![json!({})], json!({}), NextStep::Ready, "Waiting for 1 more player"),
        (vec![json!({"ready": true})], json!({}), NextStep::Wait, "Waiting for 1 more player"),
        (vec![json!({}), json!({})], json!({}), NextStep::Ready, "Waiting for you and Bo to be ready"),
        (vec![json!({}), json!({}), json!({})], json!({}), NextStep::Ready, "Waiting for you, Bo and Cy to be ready"),
        (vec![json!({"ready": true}), json!({})], json!({}), NextStep::Wait, "Waiting for Bo to be ready"),
        (vec![asked(), json!({"presence": "away"})], json!({}), NextStep::Cancel, "Waiting for Bo to come back"),
        (vec![json!({}), json!({"bot": true})], json!({}), NextStep::Start, "Ready when you are"),
        (vec![json!({}), asked()], json!({}), NextStep::Start, "The others are waiting for you"),
        (vec![json!({}), asked()], json!({"owner": 1}), NextStep::Ready, "The others are waiting for you"),
        (vec![asked(), asked(), json!({})], json!({}), NextStep::Cancel, "Waiting for Cy to be ready"),
        (
            vec![json!({}), json!({"wants_rematch": true, "presence": "away"})],
            json!({}),
            NextStep::Ready,
            "Waiting for you to be ready, and for Bo to come back",
        ),
        (
            vec![asked(), json!({"loading": true})],
            starting,
            NextStep::Cancel,
            "Waiting for Bo to load the game (1:01 at most)",
        ),
    ] {
        let room: RoomInfo = serde_json::from_value(waiting(&seats, changes)).unwrap();
        let next = NextMatch { room: &room, manifest: &manifest() };
        assert_eq!((next.step(), next.status(HostTime(1000)).as_str()), (step, status), "{seats:?}");
        if step == NextStep::Ready {
            assert_eq!(
                json!([next.request(1), next.request(0)]),
                json!([{"type": "ready", "terms": 7}, {"type": "rematch"}])
            );
        }
    }
}

#[test]
fn the_last_to_be_ready_is_called_once() {
    let (mut wire, mut host) = in_lobby();
    let awaited = waiting(&[json!({}), json!({"ready": true, "wants_rematch": true})], json!({}));
    wire.hear(json!([waiting(&[json!({}), json!({})], json!({})), awaited, awaited]));
    let calls = host.advance(&mut wire.session).into_iter().filter(|it| *it == Update::Milestone(Milestone::Awaited));
    assert_eq!(calls.count(), 1);
}

#[test]
fn abort_gives_way_to_resign_and_a_pause_ends_in_a_countdown() {
    use MatchControl::{Abort, End, Resign, Restart, Resume};
    let info = |changes| serde_json::from_value::<MatchInfo>(with(room()["match"].take(), changes)).unwrap();
    let early = info(json!({"abort_until": 60_000}));
    for (has_moved, now, control) in [(false, 59_999, Abort), (false, 60_000, Resign), (true, 0, Resign)] {
        assert_eq!(MatchControl::available(&early, has_moved, HostTime(now)), [control]);
    }
    assert_eq!(MatchControl::available(&info(json!({"seat": null})), false, HostTime(0)), []);
    let paused = info(json!({"alone": true, "paused_at": 5}));
    assert_eq!(MatchControl::available(&paused, true, HostTime(0)), [Resume, Restart, End]);

    let resuming = info(json!({"paused_at": 5, "resumes_at": 30_000}));
    assert_eq!(
        [0, 26_900, 28_000, 29_999, 30_100].map(|now| Pause::of(&resuming, HostTime(now)).unwrap()),
        [
            Pause::ForPlayers(Some(HostTime(30_000))),
            Pause::Countdown(3),
            Pause::Countdown(2),
            Pause::Countdown(1),
            Pause::Countdown(1)
        ]
    );
}

#[test]
fn ratings_are_asked_for_once_and_again_with_the_result() {
    let (mut wire, mut host) = in_lobby();
    let seats = [json!({"wins": 1}), json!({"wins": 2})];
    let before = waiting(&seats, json!({}));
    wire.hear(json!([before, before, {"type": "profile", "nick": "Bo", "ratings": {}}]));
    host.advance(&mut wire.session);
    assert_eq!(wire.said(), ["unwatch_lobby", "profile", "profile"]);
    assert_eq!(host.ratings.rating(&"bo".parse().unwrap(), &manifest()).unwrap(), "1500?");

    let ended = with(room()["match"].take(), json!({"rated": true, "outcome": {"ranking": [[1], [0]]}}));
    let after = waiting(&seats, json!({"match": ended, "series": 3}));
    wire.hear(json!([after, after, {"type": "match_result", "match": record()}]));
    host.advance(&mut wire.session);
    assert_eq!(wire.said(), ["match_result", "profile", "profile"]);
    let room = host.room.as_ref().unwrap();
    let change = host.ratings.change(room.current.as_ref().unwrap(), Seat(0)).unwrap();
    assert_eq!(change, RatingChange { before: 1500, after: 1421 });
    assert_eq!([words::rating_change(change), words::series(room).unwrap()], ["1421 (−79)", "Ann 1 – 2 Bo"]);
}

#[test]
fn whoever_comes_back_is_told_how_their_match_ended() {
    let (mut wire, mut host) = in_lobby();
    wire.hear(json!({"type": "missed_result", "match": record()}));
    let told = "Your Any match ended while you were away. Bo won. Your rating went from 1500 to 1421.";
    assert_eq!(host.advance(&mut wire.session), [Update::Notice(Severity::UntilMatch, told.into())]);
}

#[test]
fn a_challenge_makes_a_room_and_invites_and_a_flood_of_them_is_one() {
    let (mut wire, mut host) = in_lobby();
    host.challenge(&mut wire.session, "Bo".parse().unwrap(), "any", true, None);
    let asked = wire.sent().remove(0);
    assert_eq!(json!([asked["type"], asked["private"], asked["casual"]]), json!(["create_room", true, true]));
    wire.hear(waiting(&[], json!({})));
    host.advance(&mut wire.session);
    assert_eq!(wire.sent().last(), Some(&json!({"type": "invite", "nick": "Bo"})));
    wire.hear(json!(["Cy", "Bo", "Bo"].map(|nick| json!({"type": "declined", "nick": nick}))));
    assert_eq!(
        host.advance(&mut wire.session),
        [Update::Notice(Severity::Info, "Bo has declined your challenge".into())]
    );

    let listing = json!({
        "code": CODE, "game": "any", "hash": HASH, "state": "waiting", "players": ["Cy"], "free_seats": 1,
        "private": true, "standard": true,
    });
    wire.hear(json!(vec![json!({"type": "invited", "nick": "Cy", "room": listing}); 9]));
    host.advance(&mut wire.session);
    let [invitation] = &host.invitations.clone()[..] else { panic!("{:?}", host.invitations) };
    host.answer_invitation(&mut wire.session, invitation, false);
    assert_eq!((wire.sent(), host.invitations.len()), (vec![json!({"type": "decline", "nick": "Cy"})], 0));
}

#[test]
fn a_match_against_bots_is_remembered_without_its_secrets_and_as_far_as_the_game_still_offers_it() {
    let mut settings = Settings::default();
    let usual = BotMatchChoice::remembered(&manifest(), &settings);
    assert_eq!((usual.level, usual.bots), (1, 1));
    let options = json!({"rounds": 3, "deal": 4}).as_object().unwrap().clone();
    BotMatchChoice { options, level: 2, bots: 3, ..usual.clone() }.remember(&manifest(), &mut settings);
    let next = BotMatchChoice::remembered(&manifest(), &settings);
    assert_eq!(json!([next.options, next.level, next.bots]), json!([{"rounds": 3}, 2, 3]));

    let smaller =
        Manifest { max_seats: 2, options: Vec::new(), bot_levels: vec!["A".into(), "B".into()], ..manifest() };
    assert_eq!(BotMatchChoice::remembered(&smaller, &settings), usual);
}

#[test]
fn the_screen_of_an_aborted_match_stands_still() {
    let mut wire = Wire::playing();
    let mut aborted = room();
    aborted["match"]["outcome"] = json!({"void": "Bo aborted the match"});
    wire.wait(100);
    wire.hear(aborted);
    let at_the_end = wire.feed().now;
    wire.wait(500);
    let feed = wire.feed();
    assert!(at_the_end.0 > 0);
    assert_eq!((feed.now, feed.running), (at_the_end, false));
}

#[test]
fn new_terms_take_a_player_from_the_result_to_the_room() {
    let (mut wire, mut host) = in_lobby();
    let ended = with(room()["match"].take(), json!({"outcome": {"ranking": [[1], [0]]}}));
    wire.hear(with(room(), json!({"terms": 7})));
    for (terms, shows_result) in [(7, true), (8, false)] {
        wire.hear(waiting(&[json!({}), json!({})], json!({"match": ended, "terms": terms})));
        host.advance(&mut wire.session);
        assert_eq!(host.on_stage.is_some(), shows_result);
    }
}

#[test]
fn a_challenge_is_accepted_on_its_terms_and_ends_when_the_host_says_so() {
    let (mut wire, mut host) = in_lobby();
    host.challenge(&mut wire.session, "Bo".parse().unwrap(), "any", true, None);
    wire.sent();
    let listing = json!({
        "code": "ZZZ234", "game": "any", "hash": HASH, "state": "waiting", "players": [], "free_seats": 1,
        "private": true, "standard": true, "terms": 3,
    });
    let invited = |nick| json!({"type": "invited", "nick": nick, "room": listing});
    wire.hear(json!([waiting(&[], json!({})), invited("Bo"), invited("Cy")]));
    host.advance(&mut wire.session);
    let ended = |code: Value| json!({"type": "invitation_ended", "nick": "Bo", "code": code, "reason": "why"});
    wire.hear(ended(json!("ZZZ234")));
    assert_eq!((host.advance(&mut wire.session), host.invitations.len()), (vec![], 1));
    wire.hear(ended(json!(CODE)));
    let notice = Update::Notice(Severity::Info, "Your challenge has ended: why".into());
    assert_eq!((host.advance(&mut wire.session), &host.challenged), (vec![notice], &None));

    wire.sent();
    let invitation = host.invitations[0].clone();
    host.answer_invitation(&mut wire.session, &invitation, true);
    assert_eq!(wire.sent(), [json!({"type": "accept", "code": "ZZZ234", "terms": 3})]);
}

#[test]
fn whose_move_it_is_is_folded_into_the_room() {
    let (mut wire, mut host) = in_lobby();
    wire.hear(room());
    for seats in [json!([1]), json!([0, 1]), json!(null)] {
        wire.hear(json!({"type": "awaiting", "seats": seats}));
        host.advance(&mut wire.session);
        assert_eq!(json!(host.room.as_ref().unwrap().current.as_ref().unwrap().awaiting), seats);
    }
}

#[test]
fn the_badge_of_a_rated_match_is_about_the_viewers_own_rating() {
    let person = json!({"nick": "Ann", "bot": false, "presence": "here"});
    let stand_in = json!({"nick": "Bo", "bot": true, "stand_in": true, "presence": "here"});
    let info: RoomInfo = serde_json::from_value(room()).unwrap();
    for (stake, shown) in [
        (json!(null), &["Rated"][..]),
        (json!("rated"), &["Rated"]),
        (json!("unrated"), &["Unrated"]),
        (json!("after_move"), &["Rated", "once you move"]),
        (json!("if_opposed"), &["Rated", "if an opponent is there"]),
    ] {
        let changes = json!({"rated": true, "stake": stake, "players": [person, stand_in]});
        let current = serde_json::from_value(with(room()["match"].take(), changes)).unwrap();
        let badges = parlor_client_core::badges::of_match(&info, &current, &manifest());
        assert_eq!(badges.iter().map(|badge| &badge.text).collect::<Vec<_>>(), shown);
    }
}

#[test]
fn nobody_is_badged_ready_while_their_own_button_says_ready() {
    let is_badged = |own: Value, seat: usize| {
        let room: RoomInfo = serde_json::from_value(waiting(&[own, json!({"ready": true})], json!({}))).unwrap();
        parlor_client_core::badges::of_seat(&room, &room.seats[seat], HostTime(0)).iter().any(|it| it.text == "Ready")
    };
    assert!(!is_badged(json!({"ready": true}), 0) && is_badged(json!({"ready": true}), 1));
    assert!(is_badged(json!({"ready": true, "wants_rematch": true}), 0));
}

#[test]
fn a_result_says_so_if_its_rematch_is_rated_otherwise() {
    let person = |nick| json!({"nick": nick, "bot": false, "presence": "here"});
    let ranking = json!({"ranking": [[1], [0]]});
    for (outcome, stake, other, shown) in [
        (json!({"void": "Bo aborted the match"}), "unrated", json!({}), &["A rematch is rated"][..]),
        (ranking.clone(), "unrated", json!({}), &["Was unrated", "A rematch is rated"]),
        (ranking.clone(), "rated", json!({"bot": true}), &["Was rated", "A rematch is unrated"]),
        (ranking, "rated", json!({}), &["Rated"]),
    ] {
        let info: RoomInfo = serde_json::from_value(waiting(&[json!({}), other], json!({}))).unwrap();
        let changes =
            json!({"rated": true, "stake": stake, "outcome": outcome, "players": [person("Ann"), person("Bo")]});
        let current = serde_json::from_value(with(room()["match"].take(), changes)).unwrap();
        let badges = parlor_client_core::badges::of_match(&info, &current, &manifest());
        assert_eq!(badges.iter().map(|badge| &badge.text).collect::<Vec<_>>(), shown);

        if shown[0] == "Was unrated" {
            let alone = RoomInfo { seats: info.seats[..1].to_vec(), ..info };
            let badges = parlor_client_core::badges::of_match(&alone, &current, &manifest());
            assert_eq!(badges.iter().map(|badge| &badge.text).collect::<Vec<_>>(), ["Was unrated"]);
        }
    }
}

#[test]
fn only_a_game_of_turns_says_for_certain_that_stopping_gives_the_match_up() {
    for (awaiting, start) in [(json!([1]), "You give the match up."), (json!(null), "If you have finished playing")] {
        let mut info = room();
        info["match"]["awaiting"] = awaiting;
        let info: RoomInfo = serde_json::from_value(info).unwrap();
        for question in [words::Confirmation::resign(Some(&info)), words::Confirmation::forfeit(Some(&info))] {
            assert!(question.text.starts_with(start), "{}", question.text);
        }
    }
}

#[test]
fn whoever_has_aborted_is_not_said_to_have_resigned() {
    let mut info = room();
    info["match"]["seat"] = Value::Null;
    let room: RoomInfo = serde_json::from_value(info).unwrap();
    let told = NextMatch { room: &room, manifest: &manifest() }.sidelined(false);
    assert_eq!(told, Some("You are out of the match, and the others play on"));
}
