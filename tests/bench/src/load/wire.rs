//! How actions and their answers look on each server's sockets. Frames are searched, since parsing would cost the
//! generator more than it costs the server to make them.

use std::borrow::Cow;

use anyhow::Context;
use futures_util::{SinkExt, StreamExt};
use parlor_model::{Seat, StampedAction};
use parlor_protocol::{ClientMessage, HostMessage, Message, decode_frame};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message as Frame;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// Colyseus's code for a room's message, the type "a", and MessagePack's code for a short string.
const COLYSEUS_HEADER: [u8; 4] = [13, 0xa1, b'a', 0xd9];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Relay,
    Colyseus,
    /// boardgame.io's messages, in Socket.IO's packets.
    Boardgame,
    Parlor,
}

impl Dialect {
    pub(super) fn act(self, room: u32, seat: Seat, seq: u64, StampedAction { at, body }: &StampedAction) -> Frame {
        let text = format!(r#"{{"type":"act","seq":{seq},"at":{},"action":{}}}"#, at.0, body.as_str());
        match self {
            Self::Colyseus => Frame::binary([&COLYSEUS_HEADER[..], &[text.len() as u8], text.as_bytes()].concat()),
            Self::Boardgame => {
                let (cell, player) = (last_number(&text, r#""cell":"#).unwrap_or_default(), seat.0);
                let payload = format!(r#"{{"type":"mark","args":[{cell}],"playerID":"{player}"}}"#);
                let state = 2 * (seq - 1) + u64::from(player);
                let action = format!(r#"{{"type":"MAKE_MOVE","payload":{payload}}}"#);
                Frame::text(format!(r#"42/marks,["update",{action},{state},"{room}","{player}"]"#))
            }
            Self::Relay | Self::Parlor => Frame::text(text),
        }
    }

    /// The answer to a frame that asks whether the client is still there.
    pub(super) fn pong(self, text: &str) -> Option<Frame> {
        (self == Self::Boardgame && text == "2").then(|| Frame::text("3"))
    }

    pub(super) fn text(self, frame: &Frame) -> Option<&str> {
        match frame {
            Frame::Text(text) => Some(text),
            Frame::Binary(bytes) if self == Self::Colyseus => {
                str::from_utf8(bytes.get(COLYSEUS_HEADER.len() + 1..)?).ok()
            }
            _ => None,
        }
    }

    /// The last of a seat's actions that a frame answers.
    pub(super) fn answered(self, text: &str, seat: Seat) -> Option<u64> {
        if self == Self::Boardgame {
            return last_number(text, r#""moves":"#).map(|moves| (moves + 1 - u64::from(seat.0)) / 2);
        }
        let is_own = self == Self::Parlor || last_number(text, r#""by":"#) == Some(seat.0.into());
        last_number(text, r#""seq":"#).filter(|_| is_own)
    }
}

pub(super) fn last_number(text: &str, key: &str) -> Option<u64> {
    let rest = &text[text.rfind(key)? + key.len()..];
    rest[..rest.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

fn without_games(frame: &str) -> Cow<'_, str> {
    let cut = || {
        let (before, rest) = frame.split_once(r#""games":["#)?;
        Some(format!(r#"{before}"games":[],"room":{}"#, rest.split_once(r#"],"room":"#)?.1))
    };
    cut().map_or(frame.into(), Cow::Owned)
}

pub(crate) struct Socket(pub(super) WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub(super) async fn open(url: &str) -> anyhow::Result<Self> {
        let config = WebSocketConfig::default().read_buffer_size(1024).write_buffer_size(0);
        let connecting = Box::pin(connect_async_with_config(url, Some(config), true));
        Ok(Self(connecting.await.with_context(|| format!("cannot connect to {url}"))?.0))
    }

    pub(crate) async fn send(&mut self, message: ClientMessage) -> anyhow::Result<()> {
        Ok(self.0.send(Frame::text(message.encode())).await?)
    }

    pub(crate) async fn receive(&mut self) -> anyhow::Result<Frame> {
        Ok(self.0.next().await.context("the server closed a connection")??)
    }

    /// Reads until `pick` takes a message or there is an error. The rest of that frame is dropped.
    pub(crate) async fn expect<T>(&mut self, pick: impl Fn(HostMessage) -> Option<T>) -> anyhow::Result<T> {
        self.expect_edited(|text| text.into(), pick).await
    }

    /// The same, for a crowd that comes at once. Real players read their welcomes on machines of their own.
    pub(super) async fn expect_without_games<T>(
        &mut self,
        pick: impl Fn(HostMessage) -> Option<T>,
    ) -> anyhow::Result<T> {
        self.expect_edited(without_games, pick).await
    }

    async fn expect_edited<T>(
        &mut self,
        edit: fn(&str) -> Cow<str>,
        pick: impl Fn(HostMessage) -> Option<T>,
    ) -> anyhow::Result<T> {
        loop {
            let Frame::Text(text) = self.receive().await? else { continue };
            for message in decode_frame(&edit(&text)) {
                match message? {
                    HostMessage::Error(error) => return Err(error.into()),
                    message => {
                        if let Some(picked) = pick(message) {
                            return Ok(picked);
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_model::{Body, MatchTime};

    use super::*;

    #[test]
    fn a_relayed_action_answers_only_its_sender() {
        let action = StampedAction { at: MatchTime(5), body: Body::new(r#"{"type":"move","by":1}"#).unwrap() };
        for dialect in [Dialect::Relay, Dialect::Colyseus] {
            let frame = dialect.act(0, Seat(1), 17, &action);
            let answered = |seat| dialect.answered(dialect.text(&frame).unwrap(), Seat(seat));
            assert_eq!((answered(0), answered(1)), (None, Some(17)));
        }
    }
}
