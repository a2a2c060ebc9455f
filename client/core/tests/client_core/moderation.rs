use parlor_client_core::{ChatEvent, HostState};
use serde_json::{Value, json};

use crate::wire::Wire;

fn line(id: u64, nick: &str) -> Value {
    json!({"type": "chat", "id": id, "room": null, "nick": nick, "text": format!("line {id}")})
}

fn lobby() -> (HostState, impl FnMut(&mut HostState, Value)) {
    let mut wire = Wire::online();
    (HostState::new(&mut wire.session), move |host: &mut HostState, frame| {
        wire.hear(frame);
        host.advance(&mut wire.session);
    })
}

#[test]
fn a_history_takes_deleted_lines_away_and_renames_the_rest() {
    let (mut host, mut hear) = lobby();
    let history = |lines: Vec<Value>| json!({"type": "chat_history", "room": null, "lines": lines});
    (1..=52).for_each(|id| hear(&mut host, line(id, "Bo")));
    hear(&mut host, history((3..=52).map(|id| line(id, "Bo")).collect()));
    assert_eq!(host.chat.entries().len(), 52);
    hear(&mut host, history(vec![line(50, "Tom"), line(51, "Bo"), line(53, "Cy")]));
    let shown = Vec::from_iter(host.chat.entries().iter().map(|entry| (entry.id, entry.nick.as_str())));
    assert_eq!(shown, [(50, "Tom"), (51, "Bo"), (53, "Cy")]);
    assert_eq!(host.chat.entries()[0].event, ChatEvent::Line("line 50".into()));
    hear(&mut host, history(Vec::new()));
    assert_eq!((host.chat.entries().len(), host.chat.unread().count()), (0, 0));
}

#[test]
fn the_form_sends_only_what_it_shows_and_stays_until_the_host_agrees() {
    let (mut host, mut hear) = lobby();
    let bo = "Bo".parse().unwrap();
    let submit = |host: &mut HostState| serde_json::to_value(host.moderation.as_mut().unwrap().submit()).unwrap();
    hear(&mut host, json!([line(1, "Ann"), line(2, "Bo"), line(0, "Bo")]));
    let actions = Vec::from_iter(host.chat.entries().iter().map(|entry| host.line_action(entry)));
    assert_eq!(actions, [None, Some("Report this line by Bo".into()), None]);
    host.open_moderation(&bo, Some(2));
    assert_eq!(submit(&mut host), json!({"type": "report", "room": null, "line": 2, "reason": ""}));
    assert!(!host.can_moderate(&bo));

    hear(&mut host, json!({"type": "rights", "moderator": true, "silenced": "chat is off"}));
    assert_eq!((host.can_moderate(&bo), host.silence()), (true, Some("Chat is off.".into())));
    host.open_moderation(&bo, None);
    let mute = submit(&mut host);
    assert_eq!(json!([mute["measure"], mute["nick"], mute["duration"]]), json!(["mute", "Bo", "1 hour"]));
    assert_eq!(submit(&mut host), Value::Null);
    hear(&mut host, json!({"type": "note", "text": "Cy reports Bo", "unasked": true}));
    hear(&mut host, json!({"type": "error", "code": "not_allowed", "text": "no"}));
    let form = host.moderation.as_mut().unwrap();
    assert_eq!(form.fault, "No.");
    form.choice = form.choices()[1].0;
    let kick = submit(&mut host);
    assert_eq!(json!([kick["measure"], kick["duration"]]), json!(["kick", null]));
    hear(&mut host, json!({"type": "note", "text": "Disconnected Bo.", "unasked": false}));
    assert!(host.moderation.is_none());
}
