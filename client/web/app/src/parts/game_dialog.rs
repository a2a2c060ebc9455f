//! A game up close: how to play it, and the form for a room's options.

use std::rc::Rc;

use parlor_client_core::badges::Tone;
use parlor_client_core::{GameForm, Purpose, fields as values, key_name, words};
use parlor_model::{Manifest, RoomOption};
use parlor_words::say;
use web_sys::SubmitEvent;

use super::fields;
use crate::client::{Client, change, peek};
use crate::widgets::*;

fn game(client: &Client) -> Option<(&GameForm, &Manifest)> {
    let form = client.form.as_ref()?;
    Some((form, form.manifest(client.host()?)?))
}

/// Its title, and its content.
pub(super) fn show() -> (View, View) {
    let title = text(|client| game(client).map(|(form, manifest)| form.title(manifest)));
    let rows = live(
        |client| Some(game(client)?.1.clone()),
        |manifest| match peek(|client| client.form.clone()) {
            Some(form) if form.purpose != Purpose::HowToPlay => rows(&form, &manifest),
            _ => how_to_play(&manifest),
        },
    );
    let label =
        text(|client| game(client).map(|(form, manifest)| form.label(manifest, &client.profile.settings).into()));
    let is_invalid = flag(|client| !game(client).is_some_and(|(form, manifest)| form.is_valid(manifest)));
    let submit = Button::new(label).class("primary").disabled(is_invalid).submits();
    let submitted = |event: SubmitEvent| {
        event.prevent_default();
        change(|client| {
            client.dialog = None;
            if let Some((form, connection)) = client.form.take().zip(client.connection.as_mut()) {
                form.submit(&mut connection.host, &mut connection.session, &mut client.profile.settings);
            }
        });
    };
    let body = tags::div().class("body").attr("tabindex", "0").children((choice_of_game(), rows));
    (title, tags::form().on(events::submit, submitted).children((body, block("buttons", submit))).into())
}

fn edit(client: &mut Client, edit: impl FnOnce(&mut GameForm)) {
    client.form.as_mut().map(edit);
}

fn choice_of_game() -> Option<View> {
    let (games, chosen) = peek(|client| {
        let (_, chosen) = game(client).filter(|(form, _)| form.purpose == Purpose::ChangeRoom)?;
        let games = client.host()?.games.iter().map(|game| (game.manifest.id.clone(), game.manifest.title.clone()));
        Some((games.collect::<Vec<_>>(), chosen.id.clone()))
    })?;
    Some(form_row(
        say!("form-game"),
        "",
        drop_down(say!("form-game"), games, &chosen, |client, game| edit(client, |form| form.pick(&game))),
    ))
}

fn rows(form: &GameForm, manifest: &Manifest) -> View {
    let mut rows = vec![hint(format!("{} {}.", manifest.summary, words::seats(manifest)))];
    if form.offers_pace(manifest) {
        let game = manifest.id.clone();
        let choose = move |client: &mut Client, days| client.profile.settings.of_game(&game).days_per_move = days;
        rows.push(fields::pace(peek(|client| client.profile.settings.days_per_move(manifest)), Box::new(choose)));
    }
    let opponents = form.opponents(manifest);
    if !opponents.is_empty() {
        let choose = |client: &mut Client, bots| edit(client, |form| form.bots = Some(bots));
        rows.push(form_row(
            say!("form-opponents"),
            "",
            drop_down(say!("form-opponents"), opponents, &form.bots.unwrap_or(0), choose),
        ));
    }
    let levelled =
        |client: &Client| game(client).filter(|(form, it)| form.offers_bot_level(it)).map(|(_, it)| it.clone());
    rows.push(live(levelled, |manifest| form_row(say!("form-bot-level"), "", fields::bot_level(&manifest))));
    rows.push(options(false));
    if form.offers_rating(manifest) {
        let rated = switch(form.is_rated, |client, is_on| edit(client, |form| form.is_rated = is_on));
        rows.push(form_row(say!("form-rated"), say!("form-rated-help"), rated));
    }
    if form.purpose != Purpose::PlayBots {
        let private = switch(form.private, |client, is_on| edit(client, |form| form.private = is_on));
        rows.push(form_row(say!("form-private"), say!("form-private-help"), private));
    }
    rows.push(options(true));
    rows.into()
}

/// Those that are folded away, or else the others. Which those are follows the choice of days.
fn options(folded: bool) -> View {
    let is_over_days = |client: &Client| game(client).map(|(form, it)| form.is_over_days(it, &client.profile.settings));
    live(is_over_days, move |is_over_days| {
        let (form, manifest) = peek(|client| game(client).map(|(form, it)| (form.clone(), it.clone())))?;
        let set =
            |client: &mut Client, field: &_, value| edit(client, |form| values::set(field, &mut form.options, value));
        let row = |option: &RoomOption| fields::edit(&option.field, &form.note(option), &form.options, Rc::new(set));
        let rows: Vec<View> = GameForm::options_of(&manifest, is_over_days, folded).map(row).collect();
        if !folded || rows.is_empty() {
            return Some(View::from(rows));
        }
        let more = tags::details().bool_attr("open", form.sets_folded_option(&manifest, is_over_days));
        Some(more.children((tags::summary().children(say!("form-more-options")), rows)).into())
    })
}

fn how_to_play(manifest: &Manifest) -> View {
    let paragraph = |text: &str| tags::p().class("prose").children(text.trim().to_owned()).into();
    let paragraphs: Vec<View> = manifest.how_to_play.split("\n\n").map(paragraph).collect();
    let bindings = peek(|client| client.profile.settings.bindings(manifest));
    let keys = bindings.all().iter().map(|binding| {
        row(
            binding.label.clone(),
            binding.keys.iter().map(|&key| badge(Tone::Plain.badge(key_name(key)))).collect::<Vec<_>>(),
        )
    });
    let keys: Vec<View> = keys.collect();
    (
        paragraphs,
        (!keys.is_empty()).then(|| block("keys", (tags::h3().children(say!("keys")), tags::ul().children(keys)))),
    )
        .into()
}
