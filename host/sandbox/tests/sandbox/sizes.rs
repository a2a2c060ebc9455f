//! A state that is within its limit works whole, and one that is past it is refused by the limit's name.

use std::sync::{Arc, LazyLock};

use parlor_model::{MatchTime, News, Options, Presence, Rules, Seat, Seed, Setup, Table, limits};
use parlor_sandbox::{Module, Player, ScreenEvent, Surroundings};
use serde_json::json;

use crate::{SANDBOX, act, body, setup, started};

static BULKY: LazyLock<Arc<Module>> = LazyLock::new(|| SANDBOX.load(parlor_test_modules::BULKY).expect("a game"));

/// What a snapshot or a message holds beside the game's own lists.
const FRAME_BYTES: usize = 400;

fn sizes(shown: usize, hidden: usize) -> Options {
    Options::from_iter([("shown".into(), json!(shown)), ("hidden".into(), json!(hidden))])
}

#[test]
fn the_largest_state_is_saved_restored_migrated_and_played_on() {
    let options = sizes(0, limits::SNAPSHOT_BYTES - FRAME_BYTES);
    let saved = String::from_utf8(started(&BULKY, options).snapshot().unwrap()).unwrap();
    assert!(saved.len() > limits::SNAPSHOT_BYTES - FRAME_BYTES);
    for snapshot in [saved.clone(), saved.replacen(r#""version":2"#, r#""version":1"#, 1)] {
        let mut referee = BULKY.referee().unwrap();
        referee.restore(snapshot.as_bytes()).unwrap();
        assert_eq!(act(&mut *referee, json!({ "type": "grow", "hidden": 0 })).unwrap().refusal, None);
        assert_eq!(referee.catch_up(None, MatchTime(100)).unwrap().len(), 1);
        assert!(referee.snapshot().unwrap() == saved.as_bytes());
    }
}

#[test]
fn the_longest_list_of_numbers_is_restored_and_migrated() {
    let empty = String::from_utf8(started(&BULKY, sizes(0, 0)).snapshot().unwrap()).unwrap();
    let numbers = format!(r#""shown":[{}0]"#, "0,".repeat((limits::SNAPSHOT_BYTES - FRAME_BYTES) / 2));
    let full = empty.replacen(r#""shown":[]"#, &numbers, 1);
    for snapshot in [full.clone(), full.replacen(r#""version":2"#, r#""version":1"#, 1)] {
        let mut referee = BULKY.referee().unwrap();
        referee.restore(snapshot.as_bytes()).unwrap();
        assert!(referee.snapshot().unwrap() == full.as_bytes());
    }
}

#[test]
fn a_turn_based_state_as_large_as_a_step_is_sent_to_a_full_table() {
    let mut referee = BULKY.referee().unwrap();
    referee.start(&Setup { seats: 8, ..setup(sizes(limits::STEP_BYTES - FRAME_BYTES, 0)) }).unwrap();
    let step = act(&mut *referee, json!({ "type": "grow", "hidden": 0 })).unwrap();
    assert!(step.messages[0].1.as_str().len() > limits::STEP_BYTES - FRAME_BYTES);
}

#[test]
fn a_screen_and_a_bot_read_the_largest_catch_up() {
    let count = (limits::CATCH_UP_BYTES - FRAME_BYTES) / 2;
    let state = json!({ "type": "state", "state": { "shown": vec![0; count], "hidden": "hidden" }, "outcome": null });
    let news = News::Message { body: body(state), seq: 0, catch_up: true };
    let table = Table { options: sizes(0, 0), ..Table::default() };
    let player = Player { nick: "Ann".into(), bot: false, presence: Presence::Here };
    let around = Surroundings { players: vec![player; 2], ..Surroundings::default() };

    let mut screen = BULKY.screen(Some(Seat(0)), &table, &around).unwrap();
    screen.update(MatchTime(0), MatchTime(0), &[ScreenEvent::News(news.clone())]).unwrap();
    assert!(format!("{:?}", screen.draw(1.0).unwrap().view).contains(&format!("{count} numbers")));
    let mut bot = BULKY.bot(Seat(1), 0, Seed([0; 32]), &table).unwrap();
    assert!(bot.update(MatchTime(0), &[news]).unwrap().wake_at.is_some());
}

#[test]
fn a_state_past_a_limit_is_refused_by_its_name() {
    let shown = BULKY.referee().unwrap().start(&setup(sizes(limits::STEP_BYTES, 0))).unwrap_err();
    assert!(shown.cause.contains("STEP_BYTES"), "{shown}");
    let hidden = started(&BULKY, sizes(0, limits::SNAPSHOT_BYTES)).snapshot().unwrap_err();
    assert!(hidden.cause.contains("SNAPSHOT_BYTES"), "{hidden}");
}
