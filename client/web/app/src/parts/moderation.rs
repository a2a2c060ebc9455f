//! The dialog in which a player reports a line, and a moderator acts on a line or a player.

use parlor_client_core::{ModerationField, ModerationForm};
use parlor_words::say;
use web_sys::SubmitEvent;

use crate::client::{Client, change, peek};
use crate::widgets::*;

fn form(client: &Client) -> Option<&ModerationForm> {
    client.host()?.moderation.as_ref()
}

fn form_mut(client: &mut Client) -> Option<&mut ModerationForm> {
    client.host_mut()?.moderation.as_mut()
}

/// Its title, and its content.
pub(super) fn show() -> (View, View) {
    let part = |pick: fn(&ModerationForm) -> &str| text(move |client| Some(pick(form(client)?).into()));
    let choices = peek(|client| form(client).filter(|it| it.choice.is_some()).map(|it| (it.choices(), it.choice)));
    let choice = choices.map(|(choices, chosen)| {
        let choose = |client: &mut Client, choice| form_mut(client).into_iter().for_each(|form| form.choice = choice);
        form_row(say!("moderate-action"), "", drop_down(say!("moderate-action"), choices, &chosen, choose))
    });
    let fields = each(|client| Some(form(client)?.fields()), field);
    let fault = tags::p().class("fault").attr("role", "alert").children(part(|form| &form.fault));
    let rows = vec![
        part(|form| &form.quote),
        choice.unwrap_or_default(),
        fields,
        hint(part(|form| form.help())),
        fault.into(),
    ];
    let submitted = |event: SubmitEvent| {
        event.prevent_default();
        change(|client| {
            if let Some(request) = form_mut(client).and_then(ModerationForm::submit) {
                client.send(request);
            }
        });
    };
    let buttons = block("buttons", Button::new(part(|form| form.button())).class("primary").submits());
    (
        part(|form| form.title()),
        tags::form().on(events::submit, submitted).children((block("body", rows), buttons)).into(),
    )
}

fn field(ModerationField { index, label, placeholder }: ModerationField) -> View {
    let input = text_box(peek(|client| Some(form(client)?.typed[index].clone())).unwrap_or_default());
    let input = typed(input.attr("placeholder", placeholder), move |client, text| {
        if let Some(form) = form_mut(client) {
            form.typed[index] = text;
        }
    });
    form_row(label, "", input)
}
