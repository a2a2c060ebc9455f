//! The games and their stored versions.

use parlor_admin::{Removed, Scores, VersionInfo};
use parlor_client_core::badges::Tone;
use parlor_client_core::words::{Message, joined};

use super::install;
use crate::client::{Call, Client, escaped};
use crate::parts::acts::clearing;
use crate::parts::count;
use crate::parts::form::{Field, Form};
use crate::parts::lists::title;
use crate::widgets::*;

const TABLE: Field = Field::optional("Table", "All of them").help("A table goes by its untranslated name.");

pub(super) fn show() -> View {
    let games = |client: &Client| {
        let mut games: Vec<Vec<VersionInfo>> = Vec::new();
        for version in client.lists.versions.as_ref()? {
            match games.iter_mut().find(|versions| versions[0].game == version.game) {
                Some(versions) => versions.push(version.clone()),
                None => games.push(vec![version.clone()]),
            }
        }
        Some(games)
    };
    let empty =
        text(|client| Some(if client.lists.versions.is_some() { "There is no game." } else { "Loading…" }.into()));
    let refresh = Button::icon_only(Icon::Restart, "Refresh").does(Client::refresh);
    (title("Games", refresh), install::drop_zone(), list(each(games, game), empty)).into()
}

fn game(versions: Vec<VersionInfo>) -> View {
    let id = versions[0].game.clone();
    let active = versions.iter().find(|version| version.active).cloned();
    let name = active.as_ref().map_or_else(|| id.clone(), |active| format!("{id} {}", active.version));
    let matches = running(versions.iter().map(|version| version.live_matches).sum());
    let detail = joined(&[&matches, &count(versions.len(), "version", "versions")]);
    let marks = [
        (active.is_none(), Tone::Muted.badge("Removed")),
        (versions.iter().any(|version| version.damaged), Tone::Warning.badge("Damaged")),
        (versions.iter().any(|version| version.failure.is_some()), Tone::Warning.badge("A version failed")),
    ];
    let marks = Vec::from_iter(marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| badge(mark)));
    let way_back = if active.is_none() { Some("Bring back") } else { (versions.len() > 1).then_some("Roll back") };
    let game = id.clone();
    let back = way_back.map(|text| {
        Button::new(text)
            .named(format!("{text}: {id}"))
            .does(move |client| install::roll_back(client, text, &game, None))
    });
    let manage = Button::new("Manage").named(format!("Manage: {id}")).does(move |client| {
        let versions = versions.clone();
        client.open(id.clone(), move || manage(&versions));
    });
    row(two_lines(Message::new(name, detail)), (marks, back, manage))
}

fn running(matches: usize) -> String {
    count(matches, "running match", "running matches")
}

fn manage(versions: &[VersionInfo]) -> View {
    let button = |text, act: fn(&mut Client, String)| {
        let game = versions[0].game.clone();
        Button::new(text).does(move |client| act(client, game.clone()))
    };
    let remove = versions.iter().any(|version| version.active).then(|| button("Remove the game", remove));
    let list = list(Vec::from_iter(versions.iter().map(version)).into(), ());
    (block("body", list), block("buttons", (button("Clear scores", clear_scores), remove))).into()
}

fn version(info: &VersionInfo) -> View {
    let VersionInfo { game, version, hash, active, bundled, live_matches, failure, damaged } = info.clone();
    let short = format!("{:.12}", hash.to_string());
    let detail = joined(&[
        &short,
        if bundled { "bundled" } else { "" },
        &running(live_matches),
        if damaged { "damaged: install its file again" } else { "" },
        &failure.map_or_else(String::new, |why| format!("rolled back by the host: {why}")),
    ]);
    let end = if active {
        badge(Tone::Good.badge("Active"))
    } else {
        let button = Button::new("Activate").named(format!("Activate: {version} ({short})"));
        button.does(move |client| install::roll_back(client, "Activate", &game, Some(hash)))
    };
    row(two_lines(Message::new(version, detail)), end)
}

fn remove(client: &mut Client, game: String) {
    let text =
        "It goes off the list, and its running matches finish. Its versions stay stored, so you can bring it back.";
    Form::new(format!("Remove {game}?"), text, "Remove").grave().open(client, move |_| {
        let removed = format!("Removed {game}");
        Call::new("DELETE", format!("games/{}", escaped(&game)))
            .told(move |Removed { live_matches }| format!("{removed}. {} will finish", running(live_matches)))
    });
}

fn clear_scores(client: &mut Client, game: String) {
    let form = Form::new(format!("Clear the scores of {game}?"), "They go for good. Ratings stay.", "Clear the scores");
    form.fields(&[TABLE]).grave().open(client, move |filled| {
        clearing(&Scores { game: Some(game.clone()), table: filled.get(TABLE), player: None })
    });
}
