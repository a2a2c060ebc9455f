//! What the lobby says of a room before anyone sits down in it.

use parlor_model::RoomListing;
use parlor_protocol::RoomInvitation;
use serde_json::{Value, json};

use crate::matches::{in_lobby, waiting, with};
use crate::wire::{CODE, HASH};

fn listing(changes: Value) -> Value {
    let usual = json!({
        "code": CODE, "game": "any", "hash": HASH, "state": "waiting", "players": ["Bo"], "free_seats": 1,
        "private": false, "standard": true,
    });
    with(usual, changes)
}

fn lobby(rooms: &[Value]) -> Value {
    json!({"type": "lobby", "rooms": rooms, "room_count": rooms.len(), "online": [], "online_count": 0})
}

#[test]
fn a_listing_and_a_challenge_say_whether_a_match_is_rated_as_far_as_that_is_certain() {
    let (_, mut host) = in_lobby();
    for (changes, has_practice, never_rated, terms) in [
        (json!({}), true, false, "rated"),
        (json!({"casual": true}), false, false, "casual"),
        (json!({"standard": false, "days_per_move": 2}), false, false, "rated · 2 days a move · custom options"),
        (json!({"standard": false}), true, false, "rated unless for practice · custom options"),
        (json!({"players": ["Bo", "Bot 1"]}), false, false, "rated if no bot plays"),
        (json!({"players": ["Bot Ross"]}), false, false, "rated"),
        (json!({}), false, true, ""),
    ] {
        let manifest = &mut host.games[0].manifest;
        (manifest.options[0].unrates, manifest.never_rated) = (has_practice, never_rated);
        let room: RoomListing = serde_json::from_value(listing(changes)).unwrap();
        assert_eq!(host.describe_listing(&room).title, terms);
        assert_eq!(host.describe_invitation(&RoomInvitation { nick: "Bo".parse().unwrap(), room }).detail, terms);
    }
}

#[test]
fn the_ratings_of_those_who_wait_are_asked_for_once_for_each_wait_and_only_slowly_in_a_crowd() {
    let (mut wire, mut host) = in_lobby();
    let rooms =
        lobby(&[listing(json!({"players": ["Bo", "Bot 1"]})), listing(json!({"players": ["Cy"], "free_seats": 0}))]);
    wire.hear(json!([rooms, rooms, {"type": "profile", "nick": "Bo", "ratings": {}}]));
    host.advance(&mut wire.session);
    assert_eq!(wire.sent(), [json!({"type": "profile", "nick": "Bo"})]);
    assert_eq!(host.describe_listing(&host.lobby.rooms[0]).detail, "Bo (1500?) and Bot 1");

    wire.hear(json!([lobby(&[]), rooms]));
    host.advance(&mut wire.session);
    assert_eq!(wire.said(), ["profile"]);

    wire.hear(Value::from_iter((0..100).map(|number| lobby(&[listing(json!({"players": [format!("P{number}")]}))]))));
    host.advance(&mut wire.session);
    assert!((24..=24 + 100 / 8).contains(&wire.said().len()));

    wire.hear(waiting(&[json!({}), json!({})], json!({})));
    host.advance(&mut wire.session);
    wire.sent();
    wire.hear(json!([{"type": "left_room", "code": CODE, "reason": null}, rooms]));
    host.advance(&mut wire.session);
    assert_eq!(wire.said(), ["watch_lobby", "profile"]);
}
