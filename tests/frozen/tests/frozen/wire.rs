//! Each line of the transcript is what one client `says` or `hears`. A host may say more, in any message or between them.

use std::collections::BTreeMap;

use parlor_protocol::{ErrorCode, HostMessage, decode_frame};
use parlor_test_support::{Client, Served};
use serde_json::Value;

use crate::v1;

/// Only their types are promised: they are times, or words for people.
const FREE: [&str; 8] = ["time", "epoch", "origin", "ended_at", "duration", "text", "reason", "name"];

fn transcript() -> Vec<Value> {
    let text = String::from_utf8(v1("wire.jsonl")).expect("text");
    text.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

/// The tokens, codes and ids that the first host made up, and what today's has in their places.
#[derive(Clone)]
struct Names(BTreeMap<String, Option<String>>);

impl Names {
    fn covers(&mut self, today: &Value, then: &Value) -> bool {
        match (today, then) {
            (Value::Object(today), Value::Object(fields)) => fields.iter().all(|(key, field)| {
                let is_free = FREE.contains(&key.as_str()) && !(key == "text" && fields.contains_key("nick"));
                today.get(key).is_some_and(|today| {
                    if is_free {
                        std::mem::discriminant(today) == std::mem::discriminant(field)
                    } else {
                        self.covers(today, field)
                    }
                })
            }),
            (Value::Array(today), Value::Array(then)) => {
                today.len() == then.len() && today.iter().zip(then).all(|(today, then)| self.covers(today, then))
            }
            (Value::String(today), Value::String(then)) => {
                self.0.get_mut(then).map_or(then, |name| name.get_or_insert_with(|| today.clone())) == today
            }
            _ => today == then,
        }
    }

    fn translate(&self, message: &Value) -> String {
        let known = self.0.iter().filter_map(|(then, today)| Some((then, today.as_ref()?)));
        known.fold(message.to_string(), |text, (then, today)| text.replace(then, today))
    }
}

#[test]
fn a_client_of_v1_gets_the_answers_that_it_got_then() {
    let host = Served::start(&[&v1("lanterns.wasm.zst")]);
    let lines = transcript();
    let made_up = lines[0]["made_up"].as_array().unwrap().iter();
    let mut names = Names(made_up.map(|name| (name.as_str().unwrap().into(), None)).collect());
    // Each with the messages that no line has claimed yet.
    let mut clients = BTreeMap::<String, (Client, Vec<Value>)>::new();
    for line in &lines[1..] {
        println!("{line}");
        let connect = || (Client::connect(host.address), Vec::new());
        let (client, unclaimed) = clients.entry(line["client"].to_string()).or_insert_with(connect);
        let Some(then) = line.get("hears") else {
            client.send_frame(names.translate(&line["says"]));
            continue;
        };
        let claimed = loop {
            match unclaimed.iter().position(|today| names.clone().covers(today, then)) {
                Some(place) => break unclaimed.remove(place),
                None => unclaimed.push(client.read().expect("an open connection")),
            }
        };
        names.covers(&claimed, then);
    }
    assert!(names.0.values().all(Option::is_some));
}

#[test]
fn todays_client_reads_all_that_a_host_of_v1_said() {
    for said in transcript().iter().filter_map(|line| line.get("hears")) {
        match decode_frame(&said.to_string()).remove(0).unwrap() {
            HostMessage::Error(error) => assert_ne!(error.code, ErrorCode::Unknown, "{said}"),
            message => assert_ne!(message, HostMessage::Unknown, "{said}"),
        }
    }
}
