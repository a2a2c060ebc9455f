//! A frame is one message or an array of them.

use std::borrow::Cow;
use std::fmt::Write;

use parlor_model::limits;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::client::ActMessage;
use crate::{Act, ClientMessage, Error, ErrorCode, GameMessage, HostMessage, VERSION};

/// What one side sends to the other.
pub trait Message: Serialize + Sized {
    /// Reads a JSON object whose `type` is `kind`.
    fn decode(kind: &str, json: &str) -> Result<Self, Error>;

    /// Reads a whole frame in one pass, if it has only the kind of message that this side sends most.
    fn decode_usual(_frame: &str) -> Option<Vec<Result<Self, Error>>> {
        None
    }

    fn encode(&self) -> String {
        to_json(self)
    }
}

impl Message for ClientMessage {
    fn decode(kind: &str, json: &str) -> Result<Self, Error> {
        if kind == "act" {
            let act: Act = read(kind, json).map_err(|error| match serde_json::from_str(json) {
                Ok(Numbered { seq }) => error.about_action(seq),
                Err(_) => error,
            })?;
            return within_limit(act);
        }
        // The other fields of a later protocol's hello may mean anything.
        if kind == "hello"
            && let Ok(Versioned { protocol }) = serde_json::from_str(json)
            && protocol != VERSION
        {
            return Ok(Self::Hello {
                protocol,
                nick: None,
                token: None,
                loads: false,
                revision: 0,
                device_code: None,
                device: None,
                password: None,
            });
        }
        if parlor_model::nests_too_deeply(json) {
            return Err(bad(format!("a message can nest at most {} levels deep", limits::JSON_DEPTH)));
        }
        read(kind, json)
    }

    fn decode_usual(frame: &str) -> Option<Vec<Result<Self, Error>>> {
        let accept = |ActMessage(act)| within_limit(act);
        if is_array(frame) {
            serde_json::from_str::<Vec<_>>(frame).ok().map(|acts| acts.into_iter().map(accept).collect())
        } else {
            serde_json::from_str(frame).ok().map(|act| vec![accept(act)])
        }
    }
}

fn within_limit(act: Act) -> Result<ClientMessage, Error> {
    if act.action.as_str().len() > limits::ACTION_BYTES {
        let text = format!("an action can have at most {} bytes", limits::ACTION_BYTES);
        return Err(ErrorCode::TooLarge.because(text).about_action(act.seq));
    }
    Ok(ClientMessage::Act(act))
}

impl Message for HostMessage {
    fn decode(kind: &str, json: &str) -> Result<Self, Error> {
        if kind == "game" { read(kind, json).map(Self::Game) } else { read(kind, json) }
    }

    fn encode(&self) -> String {
        let Self::Game(GameMessage { n: Some(n), seq, message }) = self else { return to_json(self) };
        // serde would read the message once more.
        let mut json = String::with_capacity(message.as_str().len() + 64);
        _ = write!(json, r#"{{"type":"game","n":{n},"seq":{seq},"message":{}}}"#, message.as_str());
        json
    }
}

fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages have only string keys")
}

#[derive(Deserialize)]
struct Typed<'a> {
    #[serde(borrow, rename = "type")]
    kind: Cow<'a, str>,
}

#[derive(Deserialize)]
struct Versioned {
    protocol: u32,
}

#[derive(Deserialize)]
struct Numbered {
    seq: u64,
}

/// Reads each message of a frame on its own, so that a bad one does not take the others with it.
pub fn decode_frame<M: Message>(frame: &str) -> Vec<Result<M, Error>> {
    M::decode_usual(frame).unwrap_or_else(|| decode_each(frame))
}

fn is_array(frame: &str) -> bool {
    frame.trim_start().starts_with('[')
}

fn decode_each<M: Message>(frame: &str) -> Vec<Result<M, Error>> {
    if !is_array(frame) {
        return vec![decode_one(frame)];
    }
    match serde_json::from_str::<Vec<&RawValue>>(frame) {
        Ok(messages) => messages.into_iter().map(|message| decode_one(message.get())).collect(),
        Err(error) => vec![Err(not_json(&error))],
    }
}

/// Joins encoded messages, or runs of them with commas between, into one frame.
pub fn encode_frame(messages: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut frame = String::with_capacity(256) + "[";
    for message in messages {
        if frame.len() > 1 {
            frame.push(',');
        }
        frame.push_str(message.as_ref());
    }
    frame + "]"
}

fn decode_one<M: Message>(json: &str) -> Result<M, Error> {
    match serde_json::from_str::<Typed>(json) {
        Ok(Typed { kind }) if json.trim_start().starts_with('{') => M::decode(&kind, json),
        Err(error) if !error.is_data() => Err(not_json(&error)),
        _ => Err(bad("a message must be a JSON object with a string field `type`".into())),
    }
}

fn read<T: DeserializeOwned>(kind: &str, json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        if cause.starts_with(&format!("unknown variant `{kind}`")) {
            bad(format!("there is no message of type {kind:?}"))
        } else {
            bad(format!("cannot read this {kind:?} message: {cause}"))
        }
    })
}

fn not_json(error: &serde_json::Error) -> Error {
    bad(format!("the frame is not JSON: {error}"))
}

/// The text may quote the message, whose sender should not get a large answer for it.
fn bad(text: String) -> Error {
    ErrorCode::BadMessage.because(text.chars().take(240).collect::<String>())
}

#[cfg(test)]
mod tests {
    use parlor_model::{Body, MatchTime};

    use super::*;

    fn refusal(frame: &str) -> Error {
        decode_frame::<ClientMessage>(frame).remove(0).expect_err("a bad frame")
    }

    #[test]
    fn an_action_keeps_its_text_and_takes_any_number_as_its_stamp() {
        let frame = r#"{"action":{"type":"go", "n":1e3},"at":12.7,"seq":1,"type":"act","new":[]}"#;
        let action = Body::new(r#"{"type":"go", "n":1e3}"#).unwrap();
        let act = ClientMessage::Act(Act { seq: 1, at: Some(MatchTime(12)), action, match_id: None });
        assert_eq!(decode_frame(frame), [Ok(act.clone())]);
        assert_eq!(decode_frame(&act.encode()), [Ok(act)]);
    }

    #[test]
    fn a_frame_of_actions_is_read_in_one_pass_and_as_its_messages_would_be() {
        let act = r#"{"type":"act","seq":1,"action":{"type":"go"}}"#;
        let large = act.replace("go", &"o".repeat(limits::ACTION_BYTES));
        for (frame, takes_one_pass) in [
            (act, true),
            (&format!(" [{act}, {large}]"), true),
            (r#"{"seq": 1, "at": -2, "action": {"n": 1, "type": "go"}, "type": "act"}"#, true),
            (&format!(r#"[{act},{{"type":"ping"}}]"#), false),
            (&act.replacen("act", "ping", 1), false),
            (&act.replace(r#""type":"act","#, ""), false),
            (&act.replace(r#""act""#, "null"), false),
            (&act.replace(r#""act""#, r#"{"act":null}"#), false),
            (r#"[["act",1,null,{"type":"go"},null]]"#, false),
        ] {
            assert_eq!(ClientMessage::decode_usual(frame).is_some(), takes_one_pass, "{frame}");
            assert_eq!(decode_frame::<ClientMessage>(frame), decode_each(frame), "{frame}");
        }
    }

    #[test]
    fn a_bad_message_leaves_the_rest_of_its_frame_alone() {
        let decoded = decode_frame::<ClientMessage>(r#" [{"type":"ping"}, 7, {"type":"start","later":1}]"#);
        assert!(matches!(decoded[..], [Ok(ClientMessage::Ping { id: None }), Err(_), Ok(ClientMessage::Start)]));
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let deep = format!(r#"{{"type":"ping","x":{}1{}}}"#, "[".repeat(40), "]".repeat(40));
        for (frame, cause) in [
            ("hello", "not JSON"),
            ("[{", "not JSON"),
            (r#"[["ping"]]"#, "must be a JSON object"),
            (r#"{"type":"dance"}"#, r#"no message of type "dance""#),
            (r#"{"type":"join_room"}"#, "missing field `code`"),
            (r#"{"type":"act","seq":1,"action":[]}"#, "string field `type`"),
            (r#"{"type":"act","seq":1,"action":{"type":"go"},"type":"chat"}"#, "string field `type`"),
            (r#"{"seq":1,"type":"act","action":{"type":"go"},"type":"act"}"#, "string field `type`"),
            (r#"{"type":"act","seq":1,"action":{"type":"go","type":"resign"}}"#, "string field `type`"),
            (&deep, "levels deep"),
        ] {
            let error = refusal(frame);
            assert_eq!(error.code, ErrorCode::BadMessage);
            assert!(error.text.contains(cause), "{frame}: {}", error.text);
        }
    }

    #[test]
    fn a_client_reads_game_messages_and_passes_over_unknown_types() {
        let game =
            HostMessage::Game(GameMessage { n: Some(1), seq: 0, message: Body::new(r#"{"type":"a"}"#).unwrap() });
        assert_eq!(game.encode(), r#"{"type":"game","n":1,"seq":0,"message":{"type":"a"}}"#);
        assert_eq!(game.encode(), to_json(&game));
        let frame = encode_frame([&game.encode(), r#"{"type":"confetti","n":"x"}"#]);
        assert_eq!(decode_frame(&frame), [Ok(game), Ok(HostMessage::Unknown)]);
    }
}
