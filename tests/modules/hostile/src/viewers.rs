//! The screen and the bot.

use std::cell::{Cell, RefCell};

use serde_json::{Value, json};

use crate::bindings::exports::parlor::game::{bot, screen};
use crate::bindings::parlor::game::types::{News, StampedAction, Table};
use crate::bindings::parlor::game::views::Gesture;
use crate::mischief::parse;
use crate::{Hostile, mischief, views};

const BOT_PAUSE: u64 = 500;

thread_local! {
    /// The room's options, and then the referee's last `state`, with its count kept up.
    static KNOWN: RefCell<Value> = RefCell::default();
    static NEXT_SAY: Cell<Option<u64>> = Cell::default();
}

fn open(part: &str, table: Table) {
    KNOWN.set(parse(table.options));
    misbehave(part);
}

fn hear(news: News) {
    let News::Message(message) = news else { return };
    let mut message: Value = serde_json::from_str(&message.body).unwrap_or_default();
    match message["type"].as_str() {
        Some("state") => KNOWN.set(message),
        Some("say") => KNOWN.with_borrow_mut(|known| known["count"] = message["count"].take()),
        _ => {}
    }
}

fn misbehave(part: &str) -> String {
    KNOWN.with_borrow(|known| mischief::at(part, known))
}

/// Adds the misbehaviour to the actions of these types, and to the wake-up.
fn react(part: &str, now: u64, kinds: Vec<String>, wake_at: Option<u64>) -> (Vec<StampedAction>, Option<u64>) {
    let how = misbehave(part);
    let bodies = kinds.iter().map(|kind| json!({ "type": kind }).to_string()).chain(mischief::bodies(&how, 8 * 1024));
    let restless = how == "wakes" || how == "chatter";
    (bodies.map(|body| StampedAction { at: now, body }).collect(), if restless { Some(now) } else { wake_at })
}

impl screen::Guest for Hostile {
    fn open(_: Option<u8>, table: Table, _: screen::Surroundings) {
        open("screen_open", table);
    }

    fn update(now: u64, _: u64, events: Vec<screen::Event>) -> screen::Reaction {
        let mut clicked = Vec::new();
        for event in events {
            match event {
                screen::Event::News(news) => hear(news),
                screen::Event::Input(input) if matches!(input.gesture, Gesture::Clicked) => clicked.push(input.id),
                _ => {}
            }
        }
        let (actions, wake_at) = react("screen_update", now, clicked, None);
        screen::Reaction { actions, sounds: Vec::new(), wake_at, attention: false }
    }

    fn draw(_: f32) -> screen::Frame {
        let count = KNOWN.with_borrow(|known| known["count"].as_u64().unwrap_or(0));
        screen::Frame { view: views::view(count, &misbehave("draw")), redraw_at: None }
    }
}

impl bot::Guest for Hostile {
    fn open(_: u8, _: u8, _: Vec<u8>, table: Table) {
        open("bot_open", table);
    }

    fn update(now: u64, news: Vec<News>) -> bot::Reaction {
        news.into_iter().for_each(hear);
        let due = NEXT_SAY.get().is_some_and(|at| at <= now);
        if due || NEXT_SAY.get().is_none() {
            NEXT_SAY.set(Some(now + BOT_PAUSE));
        }
        let (actions, wake_at) = react("bot_update", now, Vec::from_iter(due.then(|| "say".into())), NEXT_SAY.get());
        bot::Reaction { actions, wake_at }
    }
}
