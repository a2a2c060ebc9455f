//! The bar at the top: the host's pages, or the way out of a room.

use parlor_client_core::words::Confirmation;
use parlor_protocol::ClientMessage;

use super::chat;
use crate::client::{Client, Dialog};
use crate::route::Route;
use crate::widgets::*;

pub(crate) fn of_host(shown: &Route) -> View {
    let pages = [
        (Route::Lobby, Icon::Games, "Play"),
        (Route::History, Icon::History, "History"),
        (Route::Leaderboard, Icon::Trophy, "Leaderboard"),
        (Route::Settings, Icon::Sliders, "Settings"),
    ];
    let tab = |(route, icon, name): (Route, Icon, &'static str)| {
        link(&route, (icon, name)).attr("aria-current", (route == *shown).then_some("page")).into()
    };
    let tabs: Vec<View> = pages.into_iter().map(tab).collect();
    let host_name = tags::bdi().children(text(|client| Some(client.host()?.host_name.clone())));
    let own = live(
        |client| client.host()?.nick.clone(),
        |nick| {
            let face = Button::new(avatar(&nick, false)).class("square").named("Your profile");
            face.does(move |client| client.open_profile(nick.clone()))
        },
    );
    let brand = link(&Route::Lobby, (logo(), host_name)).class("brand");
    let chat = (*shown == Route::Lobby).then(chat::toggle);
    tags::header().class("bar").children((brand, tags::nav().children(tabs), chat, own)).into()
}

pub(crate) fn of_room(middle: impl Into<View>, end: impl Into<View>) -> View {
    let leave = Button::new("Leave").icon(Icon::Leave).class("quiet shrinks").named("Leave the room").does(leave);
    tags::header().class("bar").children((leave, block("middle", middle), chat::toggle(), end.into())).into()
}

pub(crate) fn leave(client: &mut Client) {
    if client.host().is_some_and(|host| host.is_playing()) {
        client.dialog = Some(Dialog::Confirm(Confirmation::forfeit(), ClientMessage::LeaveRoom));
    } else {
        client.send(ClientMessage::LeaveRoom);
    }
}

/// On the host's pages, the way back to the room that the player is still in.
pub(crate) fn way_back() -> View {
    let pick = |client: &Client| {
        let host = client.host()?;
        let title = host.title(&client.room()?.game);
        let text =
            if host.is_playing() { format!("Your {title} match is on") } else { format!("You are in a {title} room") };
        Some((text, client.room_route()?))
    };
    live(pick, |(text, route)| {
        let back = link(&route, "Back to the room").class("button primary");
        block("card row", (block("start", tags::strong().children(text)), block("end", back)))
    })
}
