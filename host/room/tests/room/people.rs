use std::sync::Arc;

use parlor_model::{StartRule, limits};
use parlor_protocol::ErrorCode;
use parlor_room::Entrance;
use serde_json::json;

use crate::bench::{Bench, Ear, LOG_BYTES, WAITING_HOLD};
use crate::game::Echo;

#[test]
fn a_seat_is_held_for_the_game_s_time_and_then_the_referee_is_told() {
    let (mut bench, [stays, goes]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.disconnect(&goes);
    bench.pass(59_999);
    let back = bench.enter(2, Entrance::Return);
    bench.disconnect(&back);
    bench.pass(59_999);
    assert_eq!(stays.pick("/message/event"), json!([{"away": 1}, {"back": 1}, {"away": 1}]));
    bench.pass(1);
    assert_eq!(stays.pick("/message/event"), json!([{"left": 1}]));
}

#[test]
fn the_room_passes_to_the_next_person_and_closes_after_the_last() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({}));
    bench.send(&owner, json!({"type": "add_bot"}));
    let heir = bench.enter(2, Entrance::Join);
    bench.send(&owner, json!({"type": "leave_room"}));
    let room = heir.last_room();
    assert_eq!(json!([room["seat"], room["owner"], room["seats"][0]["bot"]]), json!([1, 1, true]));
    bench.disconnect(&heir);
    bench.pass(WAITING_HOLD - 1);
    assert!(!bench.room().is_closed());
    bench.pass(1);
    assert!(bench.room().is_closed());
}

#[test]
fn a_start_waits_for_clients_that_load_but_not_for_ever() {
    let rules = Echo::new(|manifest| (manifest.start, manifest.max_seats) = (StartRule::WhenFull, 2)).shared();
    for loads_in_time in [true, false] {
        let (mut bench, owner) = Bench::open(rules.clone(), json!({}));
        let slow = Arc::new(Ear::default());
        bench.enter_on(&slow, 2, Entrance::Join, true).unwrap();
        bench.pass(limits::START_LOADING_MILLIS - 1);
        assert_eq!(owner.last_room()["state"], "starting");
        if loads_in_time {
            bench.send(&slow, json!({"type": "loaded", "hash": rules.hash()}))
        } else {
            bench.pass(1)
        }
        assert_eq!(owner.last_room()["state"], "playing");
    }
}

#[test]
fn a_late_joiner_gets_a_new_seat_and_a_catch_up_where_the_game_allows() {
    let (mut closed, _players) = Bench::playing(Echo::new(|_| {}).shared());
    assert_eq!(closed.enter_on(&Arc::default(), 3, Entrance::Join, false).unwrap_err().code, ErrorCode::RoomFull);

    let (mut bench, [first, second]) = Bench::playing(Echo::new(|manifest| manifest.late_join = true).shared());
    bench.send(&second, json!({"type": "leave_room"}));
    let late = bench.enter(3, Entrance::Watch);
    late.take();
    bench.enter_on(&late, 3, Entrance::Join, false).unwrap();
    let heard = late.take();
    assert_eq!(
        json!([heard[0]["match"]["seat"], heard[1]["type"], heard[2]["message"]["count"]]),
        json!([2, "reset", 2])
    );
    bench.act(&late, 1, "end");
    assert_eq!(first.pick("/outcome/ranking"), json!([[[0, 1, 2]]]));
    let seen = bench.replay(None).messages(Some(parlor_model::Seat(2)), &bench.modules()).unwrap();
    assert_eq!(json!(seen.iter().map(|game| game.n).collect::<Vec<_>>()), late.pick("/n"));
}

#[test]
fn the_owner_removes_people_for_good_but_cannot_win_by_it() {
    let (mut bench, [owner, rival]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.send(&owner, json!({"type": "kick", "seat": 1}));
    assert_eq!(owner.pick("/code"), json!(["in_match"]));
    let heckler = bench.enter(3, Entrance::Watch);
    bench.send(&owner, json!({"type": "kick", "nick": "p3"}));
    bench.act(&owner, 1, "end");
    bench.send(&owner, json!({"type": "kick", "seat": 1}));
    for (player, ear) in [(2, rival), (3, heckler)] {
        assert_eq!(ear.pick("/reason"), json!(["the room's owner removed you"]));
        assert_eq!(bench.enter_on(&ear, player, Entrance::Watch, false).unwrap_err().code, ErrorCode::NotWelcome);
    }
}

#[test]
fn a_seat_that_floods_the_log_is_removed_before_the_match_is_void() {
    let (mut bench, [other, flooder]) = Bench::playing(Echo::new(|_| {}).shared());
    (1..LOG_BYTES / 4000).for_each(|seq| bench.act(&flooder, seq, &"x".repeat(8000)));
    assert_eq!(flooder.pick("/reason"), json!(["your actions have filled the match's log"]));
    assert_eq!(other.last_room()["state"], "playing");
}

#[test]
fn a_start_that_the_last_seat_has_overtaken_is_no_error() {
    let rules = Echo::new(|manifest| (manifest.start, manifest.max_seats) = (StartRule::WhenFull, 2)).shared();
    let (mut bench, owner) = Bench::open(rules, json!({}));
    bench.send(&owner, json!({"type": "add_bot"}));
    assert_eq!(owner.last_room()["state"], "playing");
    bench.send(&owner, json!({"type": "start"}));
    assert!(owner.take().is_empty());
}

#[test]
fn a_rematch_starts_when_every_person_has_asked() {
    let (mut bench, [first, second]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&first, 1, "end");
    bench.send(&first, json!({"type": "add_bot"}));
    bench.send(&second, json!({"type": "rematch"}));
    assert_eq!(first.last_room()["seats"][1]["wants_rematch"], true);
    bench.send(&first, json!({"type": "rematch"}));
    let bot = bench.world().bots[0].clone();
    assert_eq!(bot.last_room()["match"]["seat"], 2);
}

#[test]
fn another_game_keeps_the_people_and_whoever_has_no_seat_watches() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({"deal": "aces"}));
    bench.send(&owner, json!({"type": "add_bot"}));
    let guest = bench.enter(2, Entrance::Join);
    bench.world().modules.push(Echo::new(|manifest| (manifest.id, manifest.max_seats) = ("solo".into(), 1)).shared());
    bench.send(&owner, json!({"type": "configure", "game": "solo"}));
    let room = guest.last_room();
    assert_eq!(
        json!([room["game"], room["seat"], room["spectators"], room["practice"]]),
        json!(["solo", null, ["P2"], false])
    );
}

#[test]
fn a_secret_option_is_known_to_be_set_and_never_shown_even_by_a_later_version() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({"deal": "aces"}));
    let guest = bench.enter(2, Entrance::Join);
    bench.install(Echo::new(|manifest| manifest.options[0].secret = false).shared());
    bench.send(&owner, json!({"type": "start"}));
    let heard = guest.take();
    assert!(!json!(heard).to_string().contains("aces"));
    assert_eq!(json!([heard[0]["secret_options"], heard[0]["practice"]]), json!([["deal"], true]));
    bench.act(&owner, 1, "end");
    assert!(!bench.world().finished[0].record.rated);
}

#[test]
fn a_crowd_that_arrives_is_announced_in_few_messages() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    (10..510).for_each(|spectator| drop(bench.enter(spectator, Entrance::Watch)));
    bench.pass(5000);
    let counts = player.pick("/spectator_count");
    assert!(
        counts.as_array().unwrap().len() < 25 && counts.as_array().unwrap().last() == Some(&json!(500)),
        "{counts}"
    );
}
