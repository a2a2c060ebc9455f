//! The link that brings a friend into the room: to copy, to share, or to scan.

use parlor_client_core::Invitation;
use parlor_words::say;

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
        let title =
            tags::strong().children(if is_private { say!("room-code-private", code) } else { say!("room-code", code) });
        let help = match is_local {
            true => say!("invitation-local"),
            false => say!("invitation-help"),
        };
        let screen = link(&Route::Room(code, Role::SharedScreen), (Icon::Screen, say!("invitation-big-screen")));
        let screen = screen.class("button quiet").attr("target", "_blank").attr("rel", "noopener");
        block(
            "invitation",
            (block("about", (title, hint(help))), qr_code(&url), sharing(say!("invitation"), url, screen)),
        )
    })
}
