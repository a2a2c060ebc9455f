//! A player's name, with their rating or their bot's level beside it. A person's name opens their profile.

use parlor_client_core::words;
use parlor_model::{Nick, RatingChange, Seat};
use parlor_protocol::PlayerInfo;
use parlor_words::say;

use crate::client::Client;
use crate::widgets::*;

#[derive(Clone, PartialEq)]
pub(crate) struct Nameplate {
    pub(crate) nick: Nick,
    bot: bool,
    note: String,
    /// The class that colours the note.
    tone: &'static str,
    is_awaited: bool,
}

impl Nameplate {
    /// `change` is what the match on show did to their rating.
    pub(crate) fn of(client: &Client, player: &PlayerInfo, change: Option<RatingChange>) -> Self {
        let note = || match (client.manifest()?, change) {
            (_, Some(change)) => Some(words::rating_change(change)),
            (manifest, None) if player.bot => words::bot_note(player, manifest).map(String::from),
            (manifest, None) => client.host()?.ratings.rating(&player.nick, manifest),
        };
        let tone = change.map_or("note", |it| if it.after < it.before { "note bad" } else { "note good" });
        Self { nick: player.nick.clone(), bot: player.bot, note: note().unwrap_or_default(), tone, is_awaited: false }
    }

    pub(crate) fn show(self) -> View {
        let note = tags::span().class(self.tone).children(self.note);
        let label = say!("seat-to-move", nick = self.nick);
        let ring = || View::from(tags::span().class("to-move").attr("role", "img").attr("aria-label", label));
        let ring = self.is_awaited.then(ring);
        block("nameplate", (ring, avatar(&self.nick, self.bot), profile_button(&self.nick, self.bot), note))
    }
}

pub(crate) fn of_match() -> View {
    let players = |client: &Client| {
        let current = client.current()?;
        let ratings = &client.host()?.ratings;
        let seated = Seat::all(current.players.len()).zip(&current.players);
        let nameplate = |(seat, player)| Nameplate {
            is_awaited: current.awaits(seat),
            ..Nameplate::of(client, player, ratings.change(current, seat))
        };
        Some(seated.map(nameplate).collect())
    };
    each(players, Nameplate::show)
}

pub(crate) fn profile_button(nick: &Nick, bot: bool) -> View {
    let shown = name(nick, false);
    let nick = nick.clone();
    if bot { shown } else { Button::new(shown).class("plain").does(move |client| client.open_profile(nick.clone())) }
}
