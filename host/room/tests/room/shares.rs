//! Nobody takes more of a room than their share, or learns what is not for them.

use std::sync::Arc;

use parlor_model::{PlayerId, limits};
use parlor_room::replay::{Replay, was_present};
use parlor_room::{Entrance, Person};
use serde_json::json;

use crate::bench::{Bench, Ear, person};
use crate::game::Echo;

fn late_join_match() -> (Bench, [Arc<Ear>; 2]) {
    Bench::playing(Echo::new(|manifest| (manifest.late_join, manifest.max_seats) = (true, 4)).shared())
}

#[test]
fn chat_takes_a_small_share_of_a_stored_match_even_across_crashes_and_is_still_heard() {
    let (mut bench, _) = Bench::playing(Echo::new(|_| {}).shared());
    for _ in 0..4 {
        bench.restore();
        let (player, heckler) = (bench.enter(1, Entrance::Return), bench.enter(3, Entrance::Watch));
        player.take();
        (0..400).for_each(|_| bench.send(&heckler, json!({"type": "chat", "text": "x".repeat(500)})));
        assert_eq!(player.pick("/text").as_array().unwrap().len(), 400);
    }
    // The roster is not logged any more either, and still outlives a crash.
    let leaver = bench.enter(2, Entrance::Return);
    bench.send(&leaver, json!({"type": "leave_room"}));
    bench.restore();
    let player = bench.enter(1, Entrance::Return);
    assert_eq!(player.last_room()["seats"].as_array().unwrap().len(), 1);
    bench.act(&player, 1, "end");
    let stored: usize = bench.last_match().entries.iter().map(Vec::len).sum();
    assert!((stored as u64) < limits::MATCH_CHAT_BYTES + 4096, "{stored}");
}

#[test]
fn neither_a_second_seat_nor_a_late_bot_takes_the_rating_off_a_match() {
    let (mut bench, [owner, loser]) = late_join_match();
    bench.act(&loser, 1, "go");
    bench.send(&loser, json!({"type": "leave_room"}));
    bench.enter(2, Entrance::Join);
    bench.send(&owner, json!({"type": "add_bot"}));
    bench.restore();
    let owner = bench.enter(1, Entrance::Return);
    bench.act(&owner, 1, "end");
    let record = bench.last_match().record;
    assert_eq!((record.players.len(), record.rated), (4, true));
}

#[test]
fn a_match_against_a_bot_stays_unrated_when_a_person_joins() {
    let (mut bench, owner) = Bench::open(Echo::new(|manifest| manifest.late_join = true).shared(), json!({}));
    bench.send(&owner, json!({"type": "start"}));
    bench.send(&owner, json!({"type": "add_bot"}));
    assert_eq!(bench.enter(2, Entrance::Join).last_room()["match"]["rated"], false);
}

#[test]
fn neither_one_person_nor_one_address_uses_up_the_seats_of_a_match() {
    let (mut bench, _players) = late_join_match();
    let mut drop_in = |person: Person| {
        let ear = Arc::default();
        bench.enter_as(&ear, person, Entrance::Join).map(|()| bench.send(&ear, json!({"type": "leave_room"})))
    };
    assert_eq!((0..64).take_while(|_| drop_in(person(3)).is_ok()).count(), limits::SEATS_PER_PLAYER);
    let from = |last: u8, player| Person { address: Some([192, 0, 2, last].into()), ..person(player) };
    assert_eq!((10..74).take_while(|&player| drop_in(from(1, player)).is_ok()).count(), limits::LEFT_SEATS_PER_ADDRESS);
    assert!(drop_in(from(1, 98)).unwrap_err().text.contains("your address"));
    drop_in(from(2, 99)).unwrap();
}

#[test]
fn a_secret_option_that_a_replay_shows_is_not_used_again() {
    for reveals in [true, false] {
        let (mut bench, owner) =
            Bench::open(Echo::new(|manifest| manifest.reveals = reveals).shared(), json!({"deal": "aces"}));
        bench.send(&owner, json!({"type": "start"}));
        bench.act(&owner, 1, "end");
        assert_eq!(String::from_utf8(bench.replay(None).to_json()).unwrap().contains("aces"), reveals);
        bench.restore();
        let room = bench.enter(1, Entrance::Return).last_room();
        assert_eq!(room["secret_options"], if reveals { json!([]) } else { json!(["deal"]) });
    }
}

#[test]
fn a_private_match_remembers_who_was_there() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({}));
    bench.send(&owner, json!({"type": "configure", "private": true}));
    let gone_before = bench.enter(2, Entrance::Watch);
    bench.send(&gone_before, json!({"type": "leave_room"}));
    bench.enter(3, Entrance::Watch);
    bench.send(&owner, json!({"type": "start"}));
    bench.enter(4, Entrance::Watch);
    bench.restore();
    let owner = bench.enter(1, Entrance::Return);
    bench.act(&owner, 1, "end");
    bench.enter(5, Entrance::Watch);
    let present = [1, 2, 3, 4, 5].map(|player| was_present(&bench.last_match(), PlayerId(player)).unwrap());
    assert_eq!(present, [true, false, true, true, false]);
}

#[test]
fn a_person_who_is_called_like_a_bot_is_not_mistaken_for_it() {
    let (mut bench, owner) = Bench::open(Echo::new(|_| {}).shared(), json!({}));
    let called = |nick: &str, player| Person { nick: nick.parse().unwrap(), ..person(player) };
    bench.send(&owner, json!({"type": "add_bot"}));
    bench.enter_as(&Arc::default(), called("bot 1", 2), Entrance::Watch).unwrap();
    bench.send(&owner, json!({"type": "add_bot"}));
    let seats = owner.last_room()["seats"].take();
    assert_eq!([&seats[1]["nick"], &seats[2]["nick"]], ["Bot 2", "Bot 3"]);

    bench.send(&owner, json!({"type": "start"}));
    let heckler = Arc::default();
    bench.enter_as(&heckler, called("Bot 2", 3), Entrance::Watch).unwrap();
    bench.send(&owner, json!({"type": "kick", "nick": "Bot 2"}));
    assert_eq!(heckler.pick("/reason"), json!(["the room's owner removed you"]));
    assert_eq!(owner.last_room()["seats"].as_array().unwrap().len(), 3);
}

#[test]
fn a_replay_opens_however_an_editor_has_saved_it() {
    let (mut bench, [player, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&player, 1, "é猫");
    bench.act(&player, 2, "end");
    let replay = bench.replay(None);
    let text = format!("\u{feff}{}\r\n", String::from_utf8(replay.to_json()).unwrap());
    let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for file in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(Replay::parse(&file).unwrap(), replay);
    }
}
