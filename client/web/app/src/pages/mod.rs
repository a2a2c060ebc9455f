//! Which page the client's state calls for, and the frame around it.

mod arrival;
mod history;
mod lobby;
mod matches;
mod playing;
mod replay;
mod room;
mod settings;
mod shared_screen;

use parlor_client_core::words::{Message, sentence};
use parlor_words::say;

use self::arrival::Arrival;
use crate::client::{Client, change};
use crate::parts::{bars, chat, dialogs, notices};
use crate::route::{Role, Route};
use crate::widgets::*;

#[derive(Clone, PartialEq)]
enum Page {
    Arrival(Arrival),
    Lobby,
    Matches,
    History,
    Leaderboard,
    Settings,
    Room,
    Playing,
    SharedScreen,
    Replay(Route),
    Broken(String),
}

pub(crate) fn app() -> View {
    let has_chat = |client: &Client| {
        !matches!(page(client), Page::Arrival(_) | Page::SharedScreen | Page::Replay(_) | Page::Broken(_))
    };
    on_key_down(Box::new(|event| {
        if event.key() == "F4" && !event.alt_key() && !event.ctrl_key() && !event.repeat() {
            change(Client::go_onward);
        }
    }));
    (live(|client| Some(page(client)), show), shown_if(has_chat, chat::panel), notices::show(), dialogs::show()).into()
}

fn page(client: &Client) -> Page {
    match (&client.route, client.host()) {
        (Route::Broken(cause), _) => Page::Broken(cause.clone()),
        (route @ Route::Replay { .. }, _) if client.replay.as_ref().is_none_or(|it| !it.is_shut_out) => {
            Page::Replay(route.clone())
        }
        (Route::Replay { .. }, _) | (_, None) => Page::Arrival(Arrival::of(client)),
        (Route::Lobby, _) => Page::Lobby,
        (Route::Matches, _) => Page::Matches,
        (Route::History, _) => Page::History,
        (Route::Leaderboard, _) => Page::Leaderboard,
        (Route::Settings, _) => Page::Settings,
        (Route::Room(_, Role::SharedScreen), _) => Page::SharedScreen,
        (Route::Room(code, _), Some(host)) => match &host.room {
            Some(room) if room.code == *code && host.on_stage.is_some() => Page::Playing,
            Some(room) if room.code == *code => Page::Room,
            _ => Page::Arrival(Arrival::Waiting(say!("arrival-going-to-room"))),
        },
    }
}

fn show(page: Page) -> View {
    match page {
        Page::Arrival(arrival) => content("centred", "Parlor", arrival.show()),
        Page::Lobby => of_host(Route::Lobby, say!("page-play"), lobby::show()),
        Page::Matches => of_host(Route::Matches, say!("page-your-move"), matches::show()),
        Page::History => of_host(Route::History, say!("page-history"), history::matches()),
        Page::Leaderboard => of_host(Route::Leaderboard, say!("page-leaderboard"), history::leaderboard()),
        Page::Settings => of_host(Route::Settings, say!("page-settings"), settings::show()),
        Page::Room => (room::bar(), content("docked", say!("page-room"), room::show())).into(),
        Page::Playing => (playing::bar(), content("docked playing", say!("page-match"), playing::show())).into(),
        Page::SharedScreen => content("shared-screen", say!("page-shared-screen"), shared_screen::show()),
        Page::Replay(_) => (replay::bar(), content("docked", say!("replay"), replay::show())).into(),
        Page::Broken(cause) => {
            let home = link(&Route::Lobby, say!("page-go-to-games")).class("button primary");
            content("centred", "Parlor", message(Message::new(say!("page-link-broken"), sentence(cause)), home))
        }
    }
}

fn of_host(route: Route, title: &'static str, page: View) -> View {
    let class = if route == Route::Lobby { "column wide" } else { "column" };
    (bars::of_host(&route), content("scrolls", title, block(class, (bars::way_back(), page)))).into()
}

fn content(class: &'static str, title: &'static str, page: View) -> View {
    tags::main().class(class).attr("tabindex", "-1").children((tags::h1().class("unseen").children(title), page)).into()
}
