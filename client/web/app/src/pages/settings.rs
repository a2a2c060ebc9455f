//! The player's own settings, and those of each game.

use std::rc::Rc;

use parlor_client_core::{Theme, fields as values};
use parlor_model::{Field, Manifest, Nick};
use parlor_words::say;
use sycamore::prelude::{create_signal, untrack};

use crate::client::{Client, peek};
use crate::parts::{devices, fields, keys, match_controls, nick_form, push};
use crate::widgets::*;

pub(super) fn show() -> View {
    let settings = peek(|client| client.profile.settings.clone());
    let themes = [
        (Theme::System, say!("settings-of-device")),
        (Theme::Light, say!("settings-theme-light")),
        (Theme::Dark, say!("settings-theme-dark")),
    ]
    .map(|(it, name)| (it, name.into()));
    let theme = drop_down(say!("settings-theme"), themes, &settings.theme, |client, theme| {
        client.profile.settings.theme = theme
    });
    let languages = parlor_client_core::words::languages(say!("settings-of-device"));
    let language = drop_down(say!("settings-language"), languages, &settings.language, Client::choose_language);
    let volume = slider(0..=100, (settings.volume * 100.0).round() as i64, |client, percent| {
        client.profile.settings.volume = percent as f64 / 100.0;
    });
    let volume = volume.on(events::change, |_| peek(|client| client.speaker.chime(client.profile.settings.volume)));
    let nick = block("", (nick_form::show(say!("settings-rename"), false), hint(say!("settings-nick-help"))));
    let own = (
        nick,
        form_row(say!("settings-language"), "", language),
        form_row(say!("settings-theme"), "", theme),
        form_row(say!("settings-volume"), "", block("slider", volume)),
        match_controls::pad_switch(),
        push::place("push"),
    );
    let adjustable = |client: &Client| {
        let games = client.host()?.games.iter().map(|game| game.manifest.clone());
        Some(games.filter(|game| !game.settings.is_empty() || !game.controls.is_empty()).collect())
    };
    let kept = hint(say!("settings-in-browser"));
    (heading(say!("page-settings")), block("card form", own), each(adjustable, game), devices::show(), muted(), kept)
        .into()
}

fn game(manifest: Manifest) -> View {
    let title = tags::summary().children(manifest.title.clone());
    let is_in_use = peek(|client| client.room().is_some_and(|room| room.game == manifest.id));
    let restores = create_signal(());
    let id = manifest.id.clone();
    let game = id.clone();
    let is_unchanged = flag(move |client| {
        client.profile.settings.games.get(&game).is_none_or(|it| it.keys.is_empty() && it.settings.is_empty())
    });
    let game = id.clone();
    let restore = Button::new(say!("settings-restore")).disabled(is_unchanged).does(move |client| {
        let saved = client.profile.settings.of_game(&game);
        saved.keys.clear();
        saved.settings.clear();
        sycamore::web::queue_microtask(move || restores.set(()));
    });
    let keys = (!manifest.controls.is_empty()).then(|| {
        let help = hint(say!("keys-help"));
        View::from((tags::h3().children(say!("keys")), help, keys::editor(&id)))
    });
    let rows = move || {
        restores.track();
        untrack(|| View::from(manifest.settings.iter().map(|field| setting(&manifest, field)).collect::<Vec<_>>()))
    };
    tags::details()
        .class("card")
        .bool_attr("open", is_in_use)
        .children((title, block("form", (rows, keys, restore))))
        .into()
}

fn setting(manifest: &Manifest, field: &Field) -> View {
    let game = manifest.id.clone();
    let save = move |client: &mut Client, field: &Field, value| {
        if field.read(&value).is_ok() {
            values::set(field, &mut client.profile.settings.of_game(&game).settings, value);
        }
    };
    fields::edit(field, "", &peek(|client| client.profile.settings.values(manifest)), Rc::new(save))
}

fn muted() -> View {
    let person = |nick: Nick| {
        let shown = name(&nick, false);
        let unmute = Button::new(say!("settings-unmute")).named(say!("people-unmute", nick));
        row(shown, unmute.does(move |client| client.profile.settings.set_muted(&nick, false)))
    };
    let people = |client: &Client| Some(client.profile.settings.muted.clone());
    shown_if(
        |client| !client.profile.settings.muted.is_empty(),
        move || (heading(say!("settings-muted")), list(each(people, person), "")),
    )
}
