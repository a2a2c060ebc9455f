//! A form for the typed fields of a manifest.

use std::rc::Rc;

use parlor_client_core::{fields, words};
use parlor_model::{Field, FieldKind, Manifest, Options};
use parlor_words::say;
use serde_json::Value;
use sycamore::prelude::create_signal;
use sycamore::web::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDocument, InputEvent};

use crate::client::{Client, peek};
use crate::widgets::*;

type Edited = Rc<dyn Fn(&mut Client, &Field, Value)>;
type PaceChosen = Box<dyn Fn(&mut Client, Option<u32>)>;

/// `edited` may get text that the field does not take. `note` is added to the help.
pub(crate) fn edit(field: &Field, note: &str, values: &Options, edited: Edited) -> View {
    let value = fields::value(field, values);
    let current = create_signal(value.clone());
    let shared = Rc::new(field.clone());
    let field = shared.clone();
    let set = move |client: &mut Client, value: Value| {
        current.set(value.clone());
        edited(client, &shared, value);
    };
    let control: View = match &field.kind {
        FieldKind::Unknown => return View::new(),
        FieldKind::Toggle { .. } => switch(value == true, move |client, is_on| set(client, is_on.into())),
        FieldKind::Choice { choices } => {
            let choices = choices.iter().map(|choice| (Value::from(&*choice.value), choice.label.clone()));
            drop_down(field.label.clone(), choices, &value, set)
        }
        _ if let Some((range, position)) = fields::slider(&field, &value) => {
            let slider = slider(range, position, move |client, number| set(client, number.into()));
            let reading = tags::span()
                .class("reading")
                .attr("aria-hidden", "true")
                .children(move || current.with(Value::to_string));
            block("slider", (slider, reading))
        }
        kind => {
            let range =
                if let FieldKind::Integer { min, max, .. } = kind { Some(say!("field-range", min, max)) } else { None };
            let input = text_box(fields::describe(&field, &value)).attr("placeholder", range);
            let input = input.on(events::beforeinput, |event| _ = paste_in_one_line(event));
            typed(input, move |client, text| set(client, text.into())).into()
        }
    };
    let row = form_row(field.label.clone(), format!("{} {note}", field.help).trim(), control);
    let complaint = move || current.with(|value| fields::complaint(&field, value)).unwrap_or_default();
    block("field", (row, tags::p().class("fault").attr("role", "alert").children(complaint)))
}

/// A row to choose between a live match and the days for a move.
pub(crate) fn pace(chosen: Option<u32>, choose: PaceChosen) -> View {
    form_row(say!("form-pace"), say!("form-pace-help"), drop_down(say!("form-pace"), words::paces(), &chosen, choose))
}

/// A phone's keyboard inserts what was copied with no event of the clipboard's, so this hears all input.
fn paste_in_one_line(event: InputEvent) -> Option<bool> {
    let text = fields::pasted(&event.data().filter(|text| text.contains('\n'))?);
    event.prevent_default();
    // Unlike a new value, this can be undone, and is reported as typing is.
    document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value("insertText", false, &text).ok()
}

/// The choice is remembered for each game.
pub(crate) fn bot_level(manifest: &Manifest) -> View {
    let level = peek(|client| client.profile.settings.bot_level(manifest));
    let game = manifest.id.clone();
    let levels = (0..=u8::MAX).zip(manifest.bot_levels.iter().cloned());
    drop_down(say!("form-bot-level"), levels, &level, move |client, level| {
        client.profile.settings.of_game(&game).bot_level = Some(level)
    })
}
