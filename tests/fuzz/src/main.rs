//! Feeds the wire parser, in both directions, and checks what the rest of Parlor relies on. `./run` starts it.

#![no_main]

use std::fmt::Debug;

use parlor_model::{ChatText, Nick, RoomCode, limits, printable};
use parlor_protocol::{ClientMessage, HostMessage, Message, decode_frame};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The WebSocket layer refuses text that is not UTF-8.
    if let Ok(frame) = str::from_utf8(bytes) {
        for message in check_frame(frame) {
            check_client_message(message);
        }
        check_frame::<HostMessage>(frame);
        check_text(frame);
    }
});

/// Returns the messages that were understood.
fn check_frame<M: Message + Debug>(frame: &str) -> Vec<M> {
    let mut messages = Vec::new();
    for decoded in decode_frame::<M>(frame) {
        match decoded {
            Ok(message) => {
                let again = decode_frame::<M>(&message.encode());
                assert!(matches!(again[..], [Ok(_)]), "{message:?} was written and read again as {again:?}");
                messages.push(message);
            }
            Err(error) => {
                assert!(error.text.len() <= 1024, "a refusal is short: {error}");
                let refusal = HostMessage::Error(error);
                assert_eq!(decode_frame(&refusal.encode()), [Ok(refusal)]);
            }
        }
    }
    messages
}

fn check_client_message(message: ClientMessage) {
    match message {
        ClientMessage::Act(act) => {
            assert!(act.action.as_str().len() <= limits::ACTION_BYTES);
            let act = ClientMessage::Act(act);
            assert_eq!(decode_frame(&act.encode()), [Ok(act)], "an action keeps its text");
        }
        ClientMessage::Hello { nick: Some(text), .. } | ClientMessage::Chat { text } => check_text(&text),
        _ => {}
    }
}

fn check_text(text: &str) {
    if let Ok(nick) = text.parse::<Nick>() {
        assert_eq!(nick.as_str().parse().as_ref(), Ok(&nick), "a nick that was given can be asked for again");
        assert_eq!(printable(nick.as_str()), nick.as_str());
        assert!(nick.as_str().chars().count() <= limits::NICK_CHARS && !nick.key().is_empty());
    }
    if let Ok(chat) = ChatText::new(text.into()) {
        assert_eq!(chat.as_str(), text);
        assert!(!printable(text).contains(char::is_control));
    }
    if let Ok(code) = text.parse::<RoomCode>() {
        assert_eq!(code.as_str().len(), 6);
        assert_eq!(code.as_str().parse(), Ok(code));
    }
}
