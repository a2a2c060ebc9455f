//! Lines of chat, in a report or as the host has them now.

use parlor_admin::{DeleteLine, Line};
use parlor_model::RoomCode;

use super::form::{Field, Form};
use crate::client::{Call, Client};
use crate::widgets::*;

const REASON: Field = Field::optional("Reason", "").help("It goes into the audit log.");

pub(crate) fn words(line: &Line) -> View {
    tags::p().children((name(&line.nick, true), " ", tags::bdi().children(line.text.clone()))).into()
}

/// The newest line is first.
pub(crate) fn show(room: Option<RoomCode>) -> View {
    let lines = |client: &Client| Some(client.lists.chat.as_ref()?.iter().rev().cloned().collect());
    let line = move |line: Line| {
        let (words, button) =
            (words(&line), Button::icon_only(Icon::Close, format!("Delete the line by {}", line.nick)));
        tags::li().class("said").children((words, button.does(move |client| delete(client, room, &line))))
    };
    let empty = text(|Client { lists, .. }| match lists.chat {
        Some(_) => Some("Nobody has said anything.".into()),
        None => lists.fault.clone().or_else(|| Some("Loading…".into())),
    });
    list(each(lines, line), empty)
}

pub(crate) fn delete(client: &mut Client, room: Option<RoomCode>, line: &Line) {
    let text = format!("It goes from every screen. {} wrote: {}", line.nick, line.text);
    let (room, line) = (room.map(|code| code.to_string()), line.id);
    Form::new("Delete this line?", text, "Delete the line").fields(&[REASON]).grave().open(client, move |filled| {
        Call::post("chat/delete", &DeleteLine { room: room.clone(), line, reason: filled.get(REASON) })
    });
}
