//! Whose move it is, for programs and for Parlor's own clients.

use std::sync::Arc;

use parlor_model::Rules;
use parlor_room::{Entrance, Person, SwapResult};
use serde_json::{Value, json};

use crate::bench::{Bench, Ear, person};
use crate::game::Echo;

fn taking_turns() -> Arc<dyn Rules> {
    Echo { takes_turns: true, ..Echo::new(|_| {}) }.shared()
}

fn awaiting(ear: &Ear) -> Value {
    ear.last_room()["match"]["awaiting"].take()
}

#[test]
fn a_program_gets_the_room_between_a_move_and_its_ack() {
    let (mut bench, [first, second]) = Bench::playing(taking_turns());
    let spectator = bench.enter(3, Entrance::Watch);
    assert_eq!(awaiting(&spectator), json!([0]));
    first.take();
    bench.act(&first, 1, "go");
    let heard = first.take();
    assert_eq!(heard.iter().map(|message| &message["type"]).collect::<Vec<_>>(), ["game", "room", "ack"]);
    assert_eq!(json!([heard[1]["match"]["awaiting"], awaiting(&second), awaiting(&spectator)]), json!([[1], [1], [1]]));

    bench.act(&second, 1, "win");
    assert_eq!(second.pick("/type"), json!(["game", "ack", "match_over", "room"]));
    assert_eq!(awaiting(&first), json!([]));
}

#[test]
fn nobody_is_awaited_until_the_match_has_opened() {
    let (mut bench, owner) = Bench::open(taking_turns(), json!({}));
    owner.take();
    bench.say(&owner, "start");
    let told = owner.take().into_iter().map(|message| json!([message["type"], message["match"]["awaiting"]]));
    assert_eq!(told.collect::<Value>(), json!([["room", []], ["match_started", null], ["room", [0]]]));
}

#[test]
fn a_seat_that_is_to_move_again_is_told_so_alone_and_only_after_an_accepted_move() {
    let (mut bench, [first, second]) = Bench::playing(taking_turns());
    bench.act(&first, 1, "whisper");
    assert_eq!(json!([first.pick("/type"), second.take()]), json!([["game", "room", "ack"], []]));
    bench.act(&first, 2, "wrong");
    bench.act(&first, 3, "trap");
    bench.act(&second, 1, "whisper");
    assert_eq!(json!([first.pick("/match"), second.pick("/match")]), json!([[], []]));
}

#[test]
fn a_client_with_a_revision_is_told_only_the_seats_and_a_bot_nothing() {
    let (mut bench, _) = Bench::open(taking_turns(), json!({}));
    let [player, spectator] = [(1, Entrance::Join), (2, Entrance::Watch)].map(|(id, how)| {
        let ear = Arc::new(Ear::default());
        bench.enter_as(&ear, Person { revision: 1, ..person(id) }, how).unwrap();
        ear
    });
    bench.say(&player, "add_bot");
    bench.say(&player, "start");
    let bot = bench.world().bots[0].clone();
    [&player, &spectator, &bot].into_iter().for_each(|ear| drop(ear.take()));
    bench.act(&player, 1, "go");
    assert_eq!(player.pick("/type"), json!(["game", "awaiting", "ack"]));
    assert_eq!(spectator.take()[1..], [json!({"type": "awaiting", "seats": [1]})]);
    assert_eq!(bot.pick("/type"), json!(["game"]));

    bench.act(&bot, 1, "go");
    player.take();
    bench.act(&player, 2, "whisper");
    assert_eq!(player.pick("/type"), json!(["game", "awaiting", "ack"]));
}

#[test]
fn it_is_current_after_a_crash_a_hibernation_and_a_swap() {
    let (mut bench, [first, _]) = Bench::playing(Echo::new(|_| {}).shared());
    bench.act(&first, 1, "go");
    let spectator = bench.enter(3, Entrance::Watch);
    assert_eq!(spectator.last_room()["match"].get("awaiting"), Some(&Value::Null));
    assert_eq!(bench.install(taking_turns()), Some(SwapResult::Moved));
    assert_eq!(awaiting(&spectator), json!([1]));

    bench.act(&first, 2, "go");
    bench.restore();
    let first = bench.enter(1, Entrance::Return);
    assert_eq!(awaiting(&first), json!([0]));
    bench.act(&first, 3, "go");
    bench.hibernate();
    bench.restore();
    let first = bench.enter(1, Entrance::Return);
    assert_eq!(awaiting(&first), json!([1]));
    bench.install(Echo::new(|_| {}).shared());
    assert_eq!(awaiting(&first), Value::Null);
}
