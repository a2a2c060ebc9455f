//! A room on a television: what spectators see, large, beside the way in.

use parlor_client_core::badges;
use parlor_client_core::words::{self, Message};
use parlor_words::say;
use sycamore::web::document;

use super::room;
use crate::client::Client;
use crate::parts::cover::cover;
use crate::parts::{invitation, screen};
use crate::widgets::*;

pub(super) fn show() -> View {
    let is_open = |client: &Client| client.room().is_some();
    let is_gone = move |client: &Client| {
        !is_open(client) && client.connection.as_ref().is_some_and(|it| !it.session.is_entering())
    };
    let gone = || message(Message::new(say!("screen-closed"), say!("screen-closed-help")), ());
    (shown_if(is_open, || (picture(), way_in())), shown_if(is_gone, gone)).into()
}

fn picture() -> View {
    live(
        |client| Some(client.host()?.on_stage.is_some()),
        |is_on| {
            if is_on {
                let absence = |client: &Client| Some(badges::of_absence(client.current()?, client.time()));
                return (screen::of_match(), block("away", each(absence, badge))).into();
            }
            let cover = live(|client| Some(client.room()?.hash), cover);
            let about = |client: &Client| client.manifest().map(|it| Message::new(&it.title, &it.summary));
            block("screen waiting", (cover, live(about, |about| message(about, ()))))
        },
    )
}

fn way_in() -> View {
    let code = |url: String| {
        let address = url.split_once("://").map_or(&*url, |(_, address)| address).to_owned();
        (heading(say!("screen-scan")), qr_code(&url), tags::p().class("address").children(address))
    };
    let seats = |client: &Client| {
        let room = client.room()?;
        let is_between = client.current().is_none_or(|current| current.outcome.is_some());
        let badges = |seat| if is_between { badges::of_seat(room, seat, client.time()).pop() } else { None };
        Some(room.seats.iter().map(|seat| (seat.player.nick.clone(), seat.player.bot, badges(seat))).collect())
    };
    let seats = each(seats, |(nick, bot, state)| row((avatar(&nick, bot), name(&nick, false)), state.map(badge)));
    let is_between = |client: &Client| client.current().is_none_or(|current| current.outcome.is_some());
    let series = hint(text(|client| words::series(client.room()?)));
    let fill = Button::new(say!("screen-fill")).icon(Icon::Screen).class("quiet full-screen");
    let fill = fill.does(|_| _ = document().document_element().map(|page| page.request_fullscreen()));
    block(
        "way-in",
        (live(invitation::url, code), tags::ul().children(seats), shown_if(is_between, room::status), series, fill),
    )
}
