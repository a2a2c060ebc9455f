//! Coming, going and agreeing in a correspondence room.

use std::sync::Arc;

use parlor_room::{Entrance, Person};
use serde_json::json;

use crate::bench::{Bench, Ear, person};
use crate::days::{DAY, playing, rows, slow_game};
use crate::game::Echo;

fn step_out(bench: &mut Bench, ear: &Arc<Ear>) {
    bench.with(|room, now| room.step_out(now, &(ear.clone() as _)));
}

#[test]
fn an_invitation_works_without_its_maker_and_the_match_waits_for_no_loading() {
    let (mut bench, maker) = Bench::open_over_days(slow_game(|_| {}).shared(), json!({}), Some(3));
    step_out(&mut bench, &maker);
    assert_eq!(maker.pick("/type"), json!(["room", "left_room", "dismissed"]));
    bench.pass(6 * DAY);
    bench.hibernate();
    bench.restore();
    assert_eq!(rows(&bench), json!([[1, false, 1]]));

    let guest = Arc::new(Ear::default());
    bench.enter_as(&guest, Person { loads: true, revision: 1, ..person(2) }, Entrance::Join).unwrap();
    let room = guest.last_room();
    let current = &room["match"];
    assert_eq!(json!([room["state"], current["rated"], current["awaiting"]]), json!(["playing", true, [0]]));
    assert_eq!(json!([room["options"], current["options"]]), json!([{}, {"days": 3}]));
    assert_eq!(json!([room["seats"][0]["presence"], room["seats"][0]["held_until"]]), json!(["away", null]));
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, false, 3]]));
    bench.enter(3, Entrance::Watch);
    assert_eq!(bench.world().told, [1, 1, 2]);
    assert_eq!(bench.world().memberships, 0);
}

#[test]
fn an_invitation_that_nobody_takes_expires() {
    let (mut bench, maker) = Bench::open_over_days(slow_game(|_| {}).shared(), json!({}), Some(1));
    assert_eq!(maker.last_room()["deadline"], bench.now.0 + 7 * DAY);
    bench.pass(7 * DAY - 1);
    assert!(!bench.room().is_closed());
    bench.pass(1);
    assert!(bench.room().is_closed());
    assert_eq!(bench.world().told, [1, 1]);
}

#[test]
fn coming_back_tells_what_has_happened_since_also_after_a_crash() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    bench.send(&first, json!({"type": "chat", "text": "seen"}));
    bench.act(&first, 1, "go");
    step_out(&mut bench, &first);
    for (seq, kind) in (1..).zip(["draw", "lead again", "go"]) {
        bench.act(&second, seq, kind);
    }
    bench.send(&second, json!({"type": "chat", "text": "new"}));
    bench.restore();
    let heard = bench.enter(1, Entrance::Join).take();
    let kinds: Vec<_> = heard.iter().map(|message| &message["type"]).collect();
    assert_eq!(kinds, ["room", "chat_history", "while_away", "reset", "game"]);
    assert_eq!(heard[2], json!({"type": "while_away", "moves": [0, 2], "lines": 1}));
    assert_eq!(bench.enter(2, Entrance::Join).pick("/moves"), json!([[0, 0]]));
}

#[test]
fn a_second_connection_takes_over_and_the_first_cannot_step_it_out() {
    let (mut bench, [phone, _]) = playing(slow_game(|_| {}));
    phone.take();
    let laptop = bench.enter(1, Entrance::Join);
    assert_eq!(phone.pick("/reason"), json!(["you are in this room on another device now"]));
    step_out(&mut bench, &phone);
    bench.act(&laptop, 1, "go");
    assert_eq!(laptop.pick("/seq").as_array().unwrap().last().unwrap(), 1);
    assert_eq!(rows(&bench), json!([[1, false, 3], [2, true, 3]]));
}

#[test]
fn a_result_is_listed_until_it_is_seen_and_a_rematch_needs_no_meeting() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    step_out(&mut bench, &second);
    bench.act(&first, 1, "win");
    assert_eq!(rows(&bench), json!([[2, false, null]]));
    let second = bench.enter(2, Entrance::Join);
    assert_eq!(second.pick("/outcome"), json!([{"ranking": [[0], [1]]}]));
    step_out(&mut bench, &second);
    assert_eq!(rows(&bench), json!([]));

    bench.pass(6 * DAY);
    bench.say(&first, "start");
    step_out(&mut bench, &first);
    assert_eq!(rows(&bench), json!([[1, false, 7], [2, true, 7]]));
    bench.pass(6 * DAY);
    let second = bench.enter(2, Entrance::Join);
    bench.say(&second, "rematch");
    assert_eq!(second.last_room()["match"]["options"], json!({"days": 3}));
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, false, 3]]));
    assert_eq!(bench.enter(1, Entrance::Join).pick("/moves"), json!([[0, 0]]));

    bench.act(&second, 1, "win");
    bench.pass(7 * DAY);
    assert!(bench.room().is_closed());
}

#[test]
fn offers_that_come_and_go_stop_being_the_move_of_someone_who_is_away() {
    let (mut bench, [first, second]) = playing(slow_game(|_| {}));
    bench.act(&first, 1, "win");
    step_out(&mut bench, &second);
    let mut is_asked = || {
        bench.say(&first, "not_ready");
        bench.say(&first, "rematch");
        rows(&bench)[1][1] == true
    };
    assert_eq!([(); 7].map(|()| is_asked()), [true, true, true, true, true, false, false]);
}

#[test]
fn nobody_is_put_into_a_match_on_terms_that_changed_while_they_were_away() {
    let game = slow_game(|manifest| manifest.max_seats = 3);
    let (mut bench, [owner, guest]) = playing(game);
    step_out(&mut bench, &guest);
    bench.world().modules.push(Echo::new(|manifest| manifest.id = "live".into()).shared());
    owner.take();
    bench.send(&owner, json!({"type": "configure", "game": "live"}));
    bench.send(&owner, json!({"type": "configure", "options": {"days": 9}}));
    assert_eq!(owner.pick("/code"), json!(["bad_options", "bad_options"]));

    bench.send(&owner, json!({"type": "configure", "casual": true}));
    bench.say(&owner, "start");
    assert_eq!(rows(&bench), json!([[1, false, 7], [2, true, 7]]));
    let guest = bench.enter(2, Entrance::Join);
    bench.say(&guest, "ready");
    assert_eq!(rows(&bench), json!([[1, true, 3], [2, false, 3]]));
}

#[test]
fn a_match_with_a_bot_has_no_pause_and_does_not_begin_again_by_itself() {
    let (mut bench, owner) = Bench::open_over_days(slow_game(|_| {}).shared(), json!({}), Some(3));
    bench.say(&owner, "add_bot");
    owner.take();
    bench.say(&owner, "pause");
    assert_eq!(owner.pick("/code"), json!(["not_allowed"]));
    bench.act(&owner, 1, "win");
    assert_eq!(owner.last_room()["state"], "waiting");
}
