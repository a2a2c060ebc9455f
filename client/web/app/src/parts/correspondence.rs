//! In a correspondence room: whose move it is, the way on to the next match, and the way to give the seat up.

use parlor_client_core::words::Confirmation;
use parlor_client_core::{Onward, TurnStatus};
use parlor_protocol::ClientMessage;
use parlor_words::say;

use crate::client::{Client, Dialog};
use crate::widgets::*;

pub(crate) fn keeps_seat(client: &Client) -> bool {
    client.host().is_some_and(|host| host.keeps_seat())
}

/// The row under a running match. It keeps its height whatever it says, so the game stays where it is.
pub(crate) fn turn() -> View {
    let status = |client: &Client| client.host()?.turn_status(&client.connection.as_ref()?.session, client.time());
    shown_if(
        move |client| status(client).is_some(),
        move || {
            let words = live(status, |TurnStatus { text, time_left }| {
                block("two-lines", (tags::strong().children(text.title), hint((time_left.map(badge), text.detail))))
            });
            let words = tags::div().class("start").attr("role", "status").children(words);
            block("dock turn", block("row", (words, onward(Onward::is_offered))))
        },
    )
}

pub(crate) fn onward(is_shown: fn(Onward) -> bool) -> View {
    live(
        move |client| client.onward().filter(|onward| is_shown(*onward)),
        |onward| Button::new(onward.label()).class(if onward.is_due { "primary" } else { "" }).does(Client::go_onward),
    )
}

pub(crate) fn give_up_seat(class: &'static str) -> View {
    shown_if(keeps_seat, move || {
        Button::new(say!("days-give-up")).icon(Icon::Leave).class(class).does(|client| {
            let question = Confirmation::give_up_seat(client.host().is_some_and(|host| host.is_playing()));
            client.dialog = Some(Dialog::Confirm(question, ClientMessage::LeaveRoom));
        })
    })
}
