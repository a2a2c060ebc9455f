//! What the window says to a player who is in another one.

use egui::{UserAttentionType, ViewportCommand};

use crate::client::Client;
use crate::words;

#[derive(Default)]
pub(crate) struct Beacon {
    title: String,
    /// From a call until the player looks at the match.
    is_lit: bool,
}

impl Beacon {
    pub(crate) fn call(&mut self, client: &Client) {
        self.is_lit = true;
        client.speaker.chime(client.profile.settings.volume);
        client.context.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
    }

    /// Keeps the title true: `Your move – GAME – Parlor – NICK`, as far as each applies.
    pub(crate) fn update(&mut self, client: &Client, is_watched: bool) {
        let visit = client.visit.as_ref().filter(|visit| visit.is_inside());
        self.is_lit &= !is_watched && visit.is_some_and(|visit| visit.is_playing());
        let room = visit.and_then(|visit| Some((visit, visit.room.as_ref()?)));
        let result =
            room.and_then(|(visit, room)| words::result(room.current.as_ref().filter(|_| visit.on_stage.is_some())?));
        let parts = [
            self.is_lit.then(|| "Your move".into()).or(result),
            room.map(|(visit, room)| visit.title(&room.game).into()),
            Some("Parlor".into()),
            visit.and_then(|visit| Some(visit.nick.as_ref()?.to_string())),
        ];
        // Some of it comes from a host, and a window system may not take control characters.
        let title = parlor_model::printable(&parts.into_iter().flatten().collect::<Vec<String>>().join(" – "));
        if title != self.title {
            client.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
