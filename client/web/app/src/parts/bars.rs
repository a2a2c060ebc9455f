//! The bar at the top: the host's pages, or the way out of a room.

use parlor_client_core::words::Confirmation;
use parlor_protocol::ClientMessage;
use parlor_words::say;

use super::chat;
use super::correspondence::keeps_seat;
use crate::client::{Client, Dialog};
use crate::route::Route;
use crate::widgets::*;

pub(crate) fn of_host(shown: &Route) -> View {
    let pages = [
        (Route::History, Icon::History, say!("page-history")),
        (Route::Leaderboard, Icon::Trophy, say!("page-leaderboard")),
        (Route::Settings, Icon::Sliders, say!("page-settings")),
    ];
    let current = shown.clone();
    let tab = move |(route, icon, name): (Route, Icon, &'static str)| -> View {
        link(&route, (icon, name)).attr("aria-current", (route == current).then_some("page")).into()
    };
    let tabs: Vec<View> = pages.into_iter().map(&tab).collect();
    // Going to the games would leave the room, so in one the first tab leads back to it.
    let first = |client: &Client| {
        Some(
            room_to_go_back_to(client)
                .map_or((Route::Lobby, Icon::Games, say!("page-play")), |room| (room, Icon::Games, say!("page-room"))),
        )
    };
    let is_current = *shown == Route::Matches;
    let waiting = move |client: &Client| {
        let matches = &client.host()?.my_matches;
        (is_current || !matches.is_empty()).then(|| matches.waiting().count())
    };
    let matches = live(waiting, move |count| {
        let count = (count > 0).then(|| View::from(tags::span().class("count").children(count)));
        let content = (Icon::Hourglass, say!("page-your-move"), count);
        link(&Route::Matches, content).attr("aria-current", is_current.then_some("page"))
    });
    let tabs = (live(first, tab), matches, tabs);
    let own = live(
        |client| client.host()?.nick.clone(),
        |nick| {
            let face = Button::new(avatar(&nick, false)).class("square").named(say!("bar-profile"));
            face.does(move |client| client.open_profile(nick.clone()))
        },
    );
    let brand = block("brand", (logo(), tags::bdi().children(text(|client| Some(client.host()?.host_name.clone())))));
    tags::header().class("bar").children((brand, tags::nav().children(tabs), chat::toggle(), own)).into()
}

pub(crate) fn of_room(middle: impl Into<View>, end: impl Into<View>) -> View {
    let leave = live(
        |client| Some(keeps_seat(client)),
        |keeps_seat| match keeps_seat {
            true => Button::icon_only(Icon::Back, say!("bar-back-to-matches")).does(|client| client.go(Route::Matches)),
            false => Button::new(say!("bar-leave"))
                .icon(Icon::Leave)
                .class("quiet shrinks")
                .named(say!("bar-leave-room"))
                .does(leave),
        },
    );
    tags::header().class("bar").children((leave, block("middle", middle), chat::toggle(), end.into())).into()
}

pub(crate) fn leave(client: &mut Client) {
    if client.host().is_some_and(|host| host.is_playing()) {
        client.dialog = Some(Dialog::Confirm(Confirmation::forfeit(client.room()), ClientMessage::LeaveRoom));
    } else {
        client.send(ClientMessage::LeaveRoom);
    }
}

/// Not one that the player is stepping out of, unless a move holds them there.
fn room_to_go_back_to(client: &Client) -> Option<Route> {
    let session = &client.connection.as_ref()?.session;
    client.room_route().filter(|_| !keeps_seat(client) || !session.is_leaving() || session.is_sending_move())
}

/// On the host's pages, the way back to the room that the player is still in.
pub(crate) fn way_back() -> View {
    let pick = |client: &Client| {
        let host = client.host()?;
        let title = host.title(&client.room()?.game);
        let text =
            if host.is_playing() { say!("bar-in-match", game = title) } else { say!("bar-in-room", game = title) };
        Some((text, room_to_go_back_to(client)?))
    };
    live(pick, |(text, route)| {
        let back = link(&route, say!("bar-back-to-room")).class("button primary");
        block("card row", (block("start", tags::strong().children(text)), block("end", back)))
    })
}
