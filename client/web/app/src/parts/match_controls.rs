//! What a player can do to a match besides playing it, and the step that leads to the next.

use parlor_client_core::badges;
use parlor_client_core::words::Confirmation;
use parlor_client_core::{GameForm, MatchControl, NextStep, Purpose};
use parlor_words::say;
use sycamore::prelude::create_signal;

use super::{correspondence, players};
use crate::client::{Client, Dialog, peek};
use crate::route::Route;
use crate::widgets::*;

/// The second half of a double click must not take the first back.
const DOUBLE_CLICK_MILLIS: f64 = 400.0;

pub(crate) fn available(client: &Client) -> Option<Vec<MatchControl>> {
    Some(MatchControl::available(client.current()?, client.connection.as_ref()?.session.has_moved(), client.time()))
}

pub(crate) fn button(control: MatchControl, class: &'static str) -> View {
    let icon = match control {
        MatchControl::Pause => Icon::Pause,
        MatchControl::Resume => Icon::Play,
        MatchControl::Restart => Icon::Restart,
        MatchControl::End | MatchControl::Abort => Icon::Close,
        MatchControl::Resign => Icon::Flag,
    };
    Button::new(control.label()).icon(icon).class(class).named(control.label()).does(move |client| {
        client.dialog = None;
        match control {
            MatchControl::Resign => {
                client.dialog = Some(Dialog::Confirm(Confirmation::resign(client.room()), control.request()))
            }
            _ => client.send(control.request()),
        }
    })
}

pub(crate) fn how_to_play(game: String) -> impl Fn(&mut Client) {
    move |client| client.open_form(GameForm::new(Purpose::HowToPlay, &game))
}

/// Its title, and its content.
pub(super) fn menu() -> (View, View) {
    let title = text(|client| Some(client.host()?.title(&client.room()?.game).into()));
    let terms = each(|client| Some(badges::of_match(client.room()?, client.current()?, client.manifest()?)), badge);
    let game = peek(|client| client.room().map(|room| room.game.clone())).unwrap_or_default();
    let has_controls = peek(|client| client.manifest().is_some_and(|manifest| !manifest.controls.is_empty()));
    let entries = (
        each(available, |control| button(control, "")),
        Button::new(say!("game-how-to-play")).icon(Icon::Help).does(how_to_play(game)),
        Button::new(say!("invitation-friends"))
            .icon(Icon::Invite)
            .does(|client| client.dialog = Some(Dialog::Invitation)),
        link(&Route::Settings, (Icon::Sliders, say!("page-settings"))).class("button"),
        correspondence::give_up_seat(""),
    );
    let pad = has_controls.then(pad_switch);
    (title, block("body", (block("players", players::of_match()), block("badges", terms), block("menu", entries), pad)))
}

pub(crate) fn pad_switch() -> View {
    form_row(
        say!("settings-pad"),
        "",
        switch(peek(Client::wants_pad), |client, is_on| *client.profile.pad = Some(is_on)),
    )
}

/// It is one button whatever it says, so that it keeps the focus.
pub(crate) fn next_step(is_under_result: bool) -> View {
    let step = |client: &Client| client.next_match(|next| next.step());
    let label = text(move |client| client.next_match(|next| next.label(is_under_result).into()));
    let is_disabled = flag(move |client| step(client).is_none_or(|step| step.obstacle().is_some()));
    let pressed_at = create_signal(0.0);
    let button = Button::new(label).class("primary next-step").disabled(is_disabled).does(move |client| {
        let now = js_sys::Date::now();
        let is_slip = now - pressed_at.replace(now) < DOUBLE_CLICK_MILLIS && step(client) == Some(NextStep::Cancel);
        let revision = client.host().map_or(0, |host| host.revision);
        let request = client.next_match(|next| next.request(revision)).flatten();
        request.filter(|_| !is_slip).into_iter().for_each(|request| client.send(request));
    });
    let class = text_value(move |client| (step(client)? == NextStep::Cancel).then(|| "agreed".into()));
    tags::span().class(move || class.get_clone()).children(button).into()
}
