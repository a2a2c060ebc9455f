//! What a screen is told, as JSON in the shapes that a transpiled module takes.

use parlor_checks::AnswerSize;
use parlor_client_core::ScreenCall;
use parlor_model::views::{Cell, Gesture, Input, Point, Pointer, PointerButton, PointerChange, StagingGesture};
use parlor_model::{Conditions, News, Options, Presence, ScreenEvent, Seat, Surroundings, Table};
use serde_json::Value;

pub(crate) fn assets() -> String {
    record([("assetBytes", AnswerSize::ASSETS.bytes.into())]).to_string()
}

/// The arguments of the screen's `open`, and the conditions that come before it.
pub(crate) fn open(viewer: Option<Seat>, table: &Table, around: &Surroundings) -> Value {
    let pending = table.pending.iter().map(|it| record([("at", it.at.0.into()), ("body", it.body.as_str().into())]));
    let table = record([
        ("options", json(&table.options)),
        ("rewind", table.rewind.into()),
        ("seq", table.seq.into()),
        ("pending", pending.collect()),
    ]);
    record([
        ("conditions", conditions(&around.conditions)),
        ("viewer", viewer.map(|seat| seat.0).into()),
        ("table", table),
        ("surroundings", surroundings(around)),
    ])
}

/// `open` is null in all calls but the first.
pub(crate) fn call(open: Value, call: &ScreenCall) -> String {
    let (mut events, mut staged, mut new_conditions) = (Vec::new(), Vec::new(), Value::Null);
    for event in &call.events {
        match event {
            ScreenEvent::News(item) => events.push(case("news", news(item))),
            ScreenEvent::Input(Input { id, gesture: it }) => {
                let input =
                    record([("after", events.len().into()), ("id", id.as_str().into()), ("gesture", gesture(it))]);
                if matches!(it, Gesture::Staging(_)) { staged.push(input) } else { events.push(case("input", input)) }
            }
            ScreenEvent::Surroundings(around) => {
                new_conditions = conditions(&around.conditions);
                events.push(case("surroundings", surroundings(around)));
            }
        }
    }
    let request = record([
        ("open", open),
        ("now", call.now.0.into()),
        ("shownAt", call.shown_at.0.into()),
        ("events", Value::Array(events)),
        ("conditions", new_conditions),
        ("staged", Value::Array(staged)),
        ("aspect", call.aspect.into()),
        ("reactionBytes", AnswerSize::REACTION.bytes.into()),
        ("viewBytes", AnswerSize::VIEW.bytes.into()),
    ]);
    request.to_string()
}

fn conditions(conditions: &Conditions) -> Value {
    record([
        ("language", conditions.language.as_str().into()),
        ("touch", conditions.touch.into()),
        ("rated", conditions.rated.into()),
        ("width", conditions.width.into()),
        ("height", conditions.height.into()),
    ])
}

fn news(news: &News) -> Value {
    match *news {
        News::Message { ref body, seq, catch_up } => {
            case("message", record([("body", body.as_str().into()), ("seq", seq.into()), ("catchUp", catch_up.into())]))
        }
        News::Acknowledged(seq) => case("acknowledged", seq.into()),
        News::Refused { seq, ref reason } => {
            case("refused", record([("seq", seq.into()), ("reason", reason.as_str().into())]))
        }
    }
}

fn surroundings(around: &Surroundings) -> Value {
    let players = around.players.iter().map(|player| {
        let presence = match player.presence {
            Presence::Here => "here",
            Presence::Away => "away",
            Presence::Left => "left",
        };
        record([("nick", player.nick.as_str().into()), ("bot", player.bot.into()), ("presence", presence.into())])
    });
    let bindings = around
        .bindings
        .iter()
        .map(|it| record([("control", it.control.as_str().into()), ("keys", it.keys.as_slice().into())]));
    record([("players", players.collect()), ("settings", json(&around.settings)), ("bindings", bindings.collect())])
}

fn gesture(gesture: &Gesture) -> Value {
    match gesture {
        Gesture::Pressed => case("pressed", Value::Null),
        Gesture::Released => case("released", Value::Null),
        Gesture::Clicked => case("clicked", Value::Null),
        Gesture::CellClicked(at) => case("cell-clicked", cell(Some(*at))),
        Gesture::Toggled(is_on) => case("toggled", (*is_on).into()),
        Gesture::Slid(value) => case("slid", (*value).into()),
        Gesture::Edited(text) => case("edited", text.as_str().into()),
        Gesture::Submitted(text) => case("submitted", text.as_str().into()),
        Gesture::DroppedOn(id) => case("dropped-on", id.as_str().into()),
        Gesture::Pointer(it) => case("pointer", pointer(it)),
        Gesture::Staging(StagingGesture::PickedUp(at)) => case("picked-up", cell(*at)),
        Gesture::Staging(StagingGesture::DragCancelled) => case("drag-cancelled", Value::Null),
        Gesture::Staging(StagingGesture::CellDropped { from, target, to }) => {
            case("cell-dropped", record([("from", cell(*from)), ("target", target.as_str().into()), ("to", cell(*to))]))
        }
        Gesture::Staging(StagingGesture::Hovered(at)) => case("hovered", cell(*at)),
        Gesture::Staging(StagingGesture::Unhovered) => case("unhovered", Value::Null),
    }
}

fn cell(cell: Option<Cell>) -> Value {
    cell.map_or(Value::Null, |Cell { column, row }| record([("column", column.into()), ("row", row.into())]))
}

fn pointer(pointer: &Pointer) -> Value {
    let point = |Point { x, y }| record([("x", x.into()), ("y", y.into())]);
    let button = |button| match button {
        PointerButton::Primary => "primary".into(),
        PointerButton::Secondary => "secondary".into(),
        PointerButton::Middle => "middle".into(),
    };
    let change = match pointer.change {
        PointerChange::Press(it) => case("press", button(it)),
        PointerChange::Move => case("move", Value::Null),
        PointerChange::Release(it) => case("release", button(it)),
        PointerChange::Wheel(by) => case("wheel", point(by)),
    };
    record([("at", point(pointer.at)), ("change", change)])
}

fn json(options: &Options) -> Value {
    Value::Object(options.clone()).to_string().into()
}

fn case(tag: &str, value: Value) -> Value {
    record([("tag", tag.into()), ("val", value)])
}

fn record(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let mut record = serde_json::Map::new();
    for (name, value) in fields {
        record.insert(name.into(), value);
    }
    Value::Object(record)
}
