//! The link that brings a friend into the room: to copy, to share, or to scan.

use parlor_client_core::Invitation;

use crate::client::Client;
use crate::route::{Role, Route};
use crate::widgets::*;

pub(crate) fn url(client: &Client) -> Option<String> {
    Some(
        Invitation { address: client.host()?.entrance.clone(), room: Some(client.room()?.code), key: None }.to_string(),
    )
}

pub(crate) fn show() -> View {
    let pick = |client: &Client| {
        Some((url(client)?, client.room()?.code, client.room()?.private, client.host()?.entrance.is_loopback()))
    };
    live(pick, |(url, code, is_private, is_local)| {
        let title = tags::strong().children(format!("{} {code}", if is_private { "Private room" } else { "Room" }));
        let help = match is_local {
            true => "This link works only on this computer. Open Parlor at an address that friends can reach.",
            false => "Friends need only this link, and a browser.",
        };
        let screen = link(&Route::Room(code, Role::SharedScreen), (Icon::Screen, "Big screen"));
        let screen = screen.class("button quiet").attr("target", "_blank").attr("rel", "noopener");
        block("invitation", (block("about", (title, hint(help))), qr_code(&url), sharing("Invitation", url, screen)))
    })
}
