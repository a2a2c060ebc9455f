//! Screens and bots within their limits, and past them.

use parlor_model::FaultKind::{Fuel, Invalid, Memory, TooLarge, Trap};
use parlor_model::views::{Gesture, Input, Widget};
use parlor_model::{Fault, MatchTime, News, Options, Seat, Seed, StampedAction, Table};
use parlor_sandbox::{ScreenEvent, Surroundings};
use serde_json::json;

use crate::{HOSTILE, body, plan};

/// Makes every kind of call that a screen and a bot have.
fn whole_lives(options: Options) -> Result<(), Fault> {
    let table = Table { options, ..Table::default() };
    let mut screen = HOSTILE.screen(None, &table, &Surroundings::default())?;
    screen.update(MatchTime(0), MatchTime(0), &[])?;
    screen.draw(1.5)?;
    HOSTILE.bot(Seat(0), 0, Seed([1; 32]), &table)?.update(MatchTime(0), &[]).map(drop)
}

#[test]
fn a_screen_shows_the_news_and_turns_input_into_actions() {
    let mut screen = HOSTILE.screen(Some(Seat(0)), &Table::default(), &Surroundings::default()).unwrap();
    let news = News::Message { body: body(json!({ "type": "state", "count": 7 })), seq: 0, catch_up: true };
    let events = [ScreenEvent::News(news), ScreenEvent::Input(Input { id: "say".into(), gesture: Gesture::Clicked })];
    let reaction = screen.update(MatchTime(50), MatchTime(40), &events).unwrap();
    assert_eq!(reaction.actions, [StampedAction { at: MatchTime(50), body: body(json!({ "type": "say" })) }]);
    assert!(matches!(&screen.draw(1.5).unwrap().view.nodes[1].widget, Widget::Text(text) if text.content == "7 said"));
}

#[test]
fn a_bot_acts_when_it_is_woken() {
    let mut bot = HOSTILE.bot(Seat(1), 0, Seed([1; 32]), &Table::default()).unwrap();
    let wake_at = bot.update(MatchTime(0), &[]).unwrap().wake_at.unwrap();
    let fuel = bot.fuel_used();
    assert_eq!(bot.update(wake_at, &[]).unwrap().actions.len(), 1);
    assert!(bot.fuel_used() > fuel);
}

#[test]
fn every_call_is_held_to_its_fuel_memory_and_stack() {
    for part in ["screen_open", "screen_update", "draw", "bot_open", "bot_update"] {
        for (how, kind) in [("loop", Fuel), ("memory", Memory), ("recurse", Trap), ("panic", Trap)] {
            assert_eq!(whole_lives(plan(part, how)).map_err(|fault| fault.kind), Err(kind), "{part} {how}");
        }
        assert_eq!(whole_lives(plan(part, "heavy")), Ok(()), "{part}");
    }
}

#[test]
fn bad_actions_are_faults() {
    for part in ["screen_update", "bot_update"] {
        for (how, kind) in [("huge", TooLarge), ("gigantic", TooLarge), ("flood", TooLarge), ("invalid", Invalid)] {
            assert_eq!(whole_lives(plan(part, how)).map_err(|fault| fault.kind), Err(kind), "{part} {how}");
        }
    }
}

#[test]
fn cyclic_and_enormous_views_are_faults() {
    for (how, cause) in [
        ("cycle", "the view has a cycle: node 4 has the child 0"),
        ("invalid", "node 4 of the view has the number NaN"),
        ("huge", "VIEW_NODES"),
        ("deep", "VIEW_DEPTH"),
        ("shapes", "VIEW_SHAPES"),
        ("cells", "VIEW_CELLS"),
        ("text", "VIEW_TEXT_BYTES"),
    ] {
        let fault = whole_lives(plan("draw", how)).unwrap_err();
        assert!(fault.cause.contains(cause), "{how}: {fault}");
    }
}
