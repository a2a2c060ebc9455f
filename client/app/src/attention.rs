//! What the window says to a player who is in another one.

use egui::{UserAttentionType, ViewportCommand};

use crate::client::Client;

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

    /// Keeps the title true.
    pub(crate) fn update(&mut self, client: &Client, is_watched: bool) {
        let host = client.host.as_ref().filter(|host| host.is_inside());
        self.is_calling &= !is_watched && host.is_some_and(|host| host.is_playing());
        let title = host.map_or("Parlor".into(), |host| host.window_title(self.is_calling));
        if title != self.title {
            client.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
