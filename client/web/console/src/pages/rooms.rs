//! The open rooms of all hosts.

use parlor_admin::Closed;
use parlor_client_core::badges::Tone;
use parlor_client_core::words::{Message, joined, names, pace};
use parlor_model::{RoomCode, RoomListing, RoomState};

use crate::client::{Call, Client};
use crate::parts::chat;
use crate::parts::form::Form;
use crate::parts::lists::{paged, search_box, title};
use crate::widgets::*;

pub(super) fn show() -> View {
    let refresh = Button::icon_only(Icon::Restart, "Refresh").does(Client::refresh);
    let rooms = paged(|lists| &lists.rooms, room, "No room is open.");
    (title("Rooms", refresh), search_box("Search by code, game or nick"), rooms).into()
}

fn room(RoomListing { code, game, state, players, private, days_per_move, .. }: RoomListing) -> View {
    let days = if days_per_move.is_some() { pace(days_per_move) } else { String::new() };
    let people = if players.is_empty() { "Nobody is seated".into() } else { names(&players) };
    let detail = joined(&[&people, if private { "private" } else { "" }, &days]);
    let mark = match state {
        RoomState::Playing => Tone::Good.badge("Playing"),
        RoomState::Starting => Tone::Accent.badge("Starting"),
        RoomState::Waiting => Tone::Muted.badge("Waiting"),
    };
    let chat = Button::icon_only(Icon::Chat, format!("Chat: {code}")).does(move |client| {
        client.open(format!("The chat of {code}"), move || block("body", chat::show(Some(code))));
        (client.lists.chat, client.lists.chat_room) = (None, Some(code));
        client.refresh();
    });
    let close = Button::new("Close").named(format!("Close: {code}")).does(move |client| close(client, code));
    row(two_lines(Message::new(format!("{code} · {game}"), detail)), (badge(mark), chat, close))
}

fn close(client: &mut Client, code: RoomCode) {
    let text = "Everyone in it goes back to the lobby, and a running match is void.";
    Form::new(format!("Close room {code}?"), text, "Close the room").grave().open(client, move |_| {
        Call::new("DELETE", format!("rooms/{code}")).told(|Closed { code }| format!("Closed room {code}"))
    });
}
