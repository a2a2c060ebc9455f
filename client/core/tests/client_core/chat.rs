use parlor_client_core::{ChatEntry, ChatEvent, HostState, Settings};
use serde_json::{Value, json};

use crate::wire::Wire;

struct Lobby {
    wire: Wire,
    host: HostState,
}

fn line(text: &str) -> Value {
    json!({"type": "chat", "room": null, "nick": "Bo", "text": text})
}

fn history(texts: &[&str]) -> Value {
    json!({"type": "chat_history", "room": null, "lines": Vec::from_iter(texts.iter().map(|text| line(text)))})
}

fn online(nicks: &[&str], count: usize) -> Value {
    json!({"type": "lobby", "rooms": [], "room_count": 0, "online": nicks, "online_count": count})
}

impl Lobby {
    fn new() -> Self {
        let mut wire = Wire::online();
        Self { host: HostState::new(&mut wire.session), wire }
    }

    fn hear(&mut self, now: u64, frame: Value) {
        self.wire.hear(frame);
        self.host.advance(&mut self.wire.session);
        self.host.chat.stamp(now);
    }

    fn shown(&self) -> Vec<String> {
        let describe = |ChatEntry { nick, event, at, .. }: &ChatEntry| match event {
            ChatEvent::Line(text) => format!("{at:?} {text}"),
            other => format!("{at:?} {nick} {other:?}"),
        };
        self.host.chat.entries().iter().map(describe).collect()
    }
}

#[test]
fn a_reconnection_keeps_the_times_and_adds_what_was_missed_as_unread() {
    let mut lobby = Lobby::new();
    lobby.hear(1, history(&["old", "gg"]));
    assert_eq!(lobby.host.chat.unread().count(), 0);
    lobby.hear(2, line("gg"));
    lobby.hear(3, history(&["gg", "gg", "missed"]));
    assert_eq!(lobby.shown(), ["None old", "None gg", "Some(2) gg", "Some(3) missed"]);
    assert_eq!(lobby.host.chat.unread().count(), 2);
}

#[test]
fn who_came_and_went_is_told_unless_the_host_names_only_some() {
    let mut lobby = Lobby::new();
    lobby.hear(1, online(&["Ann", "Bo"], 2));
    lobby.hear(2, online(&["Ann", "Cy"], 2));
    lobby.hear(3, online(&["Di"], 100));
    lobby.hear(4, online(&["Ann"], 1));
    assert_eq!(lobby.shown(), ["Some(2) Bo Left", "Some(2) Cy Came"]);
    assert_eq!(lobby.host.chat.unread().count(), 0);
}

#[test]
fn comings_and_goings_push_out_no_talk() {
    let mut lobby = Lobby::new();
    lobby.hear(1, line("hello"));
    (0..300).for_each(|_| lobby.hear(2, json!([online(&[], 0), online(&["Cy"], 1)])));
    assert_eq!((lobby.shown()[0].as_str(), lobby.shown().len()), ("Some(1) hello", 200));
    assert_eq!(lobby.host.chat.unread().count(), 1);
}

#[test]
fn neither_ones_own_lines_nor_muted_ones_count_as_unread() {
    let mut lobby = Lobby::new();
    let mut settings = Settings::default();
    lobby.hear(1, json!({"type": "chat", "room": null, "nick": "Ann", "text": "anyone?"}));
    assert_eq!((lobby.shown().len(), lobby.host.unread_lines(&settings)), (1, 0));
    lobby.hear(2, line("me"));
    assert_eq!(lobby.host.unread_lines(&settings), 1);
    settings.set_muted(&"Bo".parse().unwrap(), true);
    assert_eq!(lobby.host.unread_lines(&settings), 0);
}
