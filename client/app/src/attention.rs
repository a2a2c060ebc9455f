//! What the window says to a player who is in another one.

use egui::{UserAttentionType, ViewportCommand};

use crate::client::Client;
use crate::words;

#[derive(Default)]
pub(crate) struct Attention {
    title: String,
    /// From a call until the player looks at the match.
    is_calling: bool,
}

impl Attention {
    pub(crate) fn call(&mut self, client: &Client) {
        self.is_calling = true;
        client.speaker.chime(client.profile.settings.volume);
        client.context.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
    }

    /// Keeps the title true: `Your move – GAME – Parlor – NICK`, as far as each applies.
    pub(crate) fn update(&mut self, client: &Client, is_watched: bool) {
        let host = client.host.as_ref().filter(|host| host.is_inside());
        self.is_calling &= !is_watched && host.is_some_and(|host| host.is_playing());
        let room = host.and_then(|host| Some((host, host.room.as_ref()?)));
        let result =
            room.and_then(|(host, room)| words::result(room.current.as_ref().filter(|_| host.on_stage.is_some())?));
        let parts = [
            self.is_calling.then(|| "Your move".into()).or(result),
            room.map(|(host, room)| host.title(&room.game).into()),
            Some("Parlor".into()),
            host.and_then(|host| Some(host.nick.as_ref()?.to_string())),
        ];
        // Some of it comes from a host, and a window system may not take control characters.
        let title = parlor_model::printable(&parts.into_iter().flatten().collect::<Vec<String>>().join(" – "));
        if title != self.title {
            client.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
