//! Choosing the keys of a game's controls.

use parlor_client_core::badges::Tone;
use parlor_client_core::{Binding, Bindings, key_name};
use parlor_model::PhysicalKey;
use parlor_words::say;
use sycamore::prelude::create_signal;

use crate::client::{Client, Dialog, change, peek};
use crate::widgets::*;

fn bindings(client: &Client, game: &str) -> Option<Bindings> {
    Some(client.profile.settings.bindings(&client.host()?.game(game)?.manifest))
}

fn rebind(client: &mut Client, game: &str, edit: impl FnOnce(&mut Bindings)) {
    if let Some(mut bindings) = bindings(client, game) {
        edit(&mut bindings);
        client.profile.settings.of_game(game).keys = bindings.saved();
    }
}

pub(crate) fn editor(game: &str) -> View {
    let id = game.to_owned();
    let game = game.to_owned();
    list(each(move |client| Some(bindings(client, &id)?.all().to_vec()), move |binding| control(&game, binding)), "")
}

fn control(game: &str, Binding { control, label, keys, .. }: Binding) -> View {
    let remove = |&key: &PhysicalKey| {
        let game = game.to_owned();
        let button = Button::new((key_name(key), Icon::Close)).class("key").named(say!(
            "keys-remove",
            key = key_name(key),
            control = label
        ));
        button.does(move |client| rebind(client, &game, |bindings| bindings.unbind(key)))
    };
    let none = keys.is_empty().then(|| badge(Tone::Warning.badge(say!("keys-none"))));
    let keys: Vec<View> = keys.iter().map(remove).collect();
    let dialog = Dialog::Key { game: game.into(), control };
    let add = Button::icon_only(Icon::Plus, say!("keys-add", control = label));
    row(label, (keys, none, add.does(move |client| client.dialog = Some(dialog.clone()))))
}

/// The content of the dialog that waits for a key, and asks if another control has it.
pub(super) fn listen(game: String, control: String) -> View {
    let Some(before) = peek(|client| bindings(client, &game)) else { return View::new() };
    let Some(binding) = before.all().iter().find(|binding| binding.control == control).cloned() else {
        return View::new();
    };
    let contested = create_signal(None);
    let prompt = say!("keys-press-help", control = binding.label);
    let bind = move |client: &mut Client, key| {
        client.dialog = None;
        rebind(client, &game, |bindings| bindings.bind(&control, key));
    };
    let bind_now = bind.clone();
    on_key_down(Box::new(move |event| {
        let is_answer = event.code() != "Escape" && !event.repeat() && contested.with(Option::is_none);
        let Some(key) = PhysicalKey::from_code(&event.code()).filter(|_| is_answer) else { return };
        event.prevent_default();
        let bind = bind_now.clone();
        match before.question(&binding, key) {
            Some(question) => contested.set(Some((key, question))),
            None => change(move |client| bind(client, key)),
        }
    }));
    View::from_dynamic(move || {
        let Some((key, question)) = contested.get_clone() else { return block("body", prompt.clone()) };
        let bind = bind.clone();
        let no = Button::new(question.no).does(|client| client.dialog = None);
        let yes = Button::new(question.yes).class("primary").does(move |client| bind(client, key));
        let text = tags::p().attr("role", "alert").children(question.text);
        View::from((block("body", text), block("buttons", (no, yes))))
    })
}
