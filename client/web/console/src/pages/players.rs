//! Everyone whom the host knows, and the moderators among them.

use parlor_admin::PlayerEntry;
use parlor_client_core::badges::Tone;
use parlor_client_core::words::{Message, ago, joined};
use parlor_model::Nick;

use crate::parts::acts::{self, Act, Whom};
use crate::parts::count;
use crate::parts::lists::{capped, paged, search_box, section, title};
use crate::parts::{form, time};
use crate::widgets::*;

pub(super) fn show() -> View {
    let players = paged(|lists| &lists.players, player, "Nobody has come yet.");
    let moderators =
        capped(|lists| &lists.moderators, Nick::to_string, moderator, "There are none. Manage a player to name one.");
    (title("Players", ()), search_box("Search by the start of a nick"), players, section("Moderators", ()), moderators)
        .into()
}

fn about(player: &PlayerEntry) -> String {
    let seen = if player.online { "Online".into() } else { format!("Seen {}", ago(player.last_seen, time::now())) };
    joined(&[&seen, &count(player.devices, "device", "devices")])
}

fn marks(player: &PlayerEntry) -> Vec<View> {
    let marks = [
        (player.moderator, Tone::Accent.badge("Moderator")),
        (!player.holds_nick, Tone::Muted.badge("Former nick")),
        (player.muted, Tone::Warning.badge("Muted")),
        (player.banned, Tone::Warning.badge("Banned")),
    ];
    marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| badge(mark)).collect()
}

fn player(player: PlayerEntry) -> View {
    let start = (avatar(&player.nick, false), two_lines(Message::new(player.nick.as_str(), about(&player))));
    let marks = marks(&player);
    let manage = Button::new("Manage").named(format!("Manage: {}", player.nick)).does(move |client| {
        let player = player.clone();
        client.open(player.nick.to_string(), move || manage(&player));
    });
    row(start, (marks, manage))
}

fn manage(player: &PlayerEntry) -> View {
    let acts: [(&str, Act); 9] = [
        if player.muted { ("Lift the mute", acts::unmute) } else { ("Mute", acts::mute) },
        ("Kick", acts::kick),
        if player.banned { ("Lift the ban", acts::unban) } else { ("Ban", acts::ban) },
        ("Rename", acts::rename),
        if player.moderator { ("Unmake moderator", acts::demote) } else { ("Make moderator", acts::promote) },
        ("Link code", acts::link_code),
        ("Free the nick", acts::free_nick),
        ("Clear scores", acts::clear_scores),
        ("Erase", acts::erase),
    ];
    let whom = Whom { nick: player.nick.clone(), key: player.id.clone() };
    let buttons = Vec::from(acts.map(|(text, act)| acts::button(text, act, &whom)));
    block("body", (block("badges", (hint(about(player)), marks(player))), block("menu", buttons), form::fault()))
}

fn moderator(nick: Nick) -> View {
    row((avatar(&nick, false), name(&nick, false)), acts::button("Remove", acts::demote, &Whom::from(&nick)))
}
