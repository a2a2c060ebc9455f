//! A form for the typed fields of a manifest.

use egui::{Event, Slider, Ui};
use parlor_client_core::fields;
use parlor_model::{Field, FieldKind, Options};
use parlor_words::say;
use serde_json::Value;

use crate::widgets;

const NUMBER_WIDTH: f32 = 60.0;

/// Edits one value, which may be left as text that [`Field::read`] does not take. `note` is added to the help.
pub(crate) fn edit(ui: &mut Ui, field: &Field, note: &str, values: &mut Options) {
    if field.kind == FieldKind::Unknown {
        return;
    }
    let value = fields::value(field, values);
    let help = format!("{} {note}", field.help);
    let edited =
        ui.push_id(&field.key, |ui| widgets::form_row(ui, &field.label, help.trim(), |ui| control(ui, field, &value)));
    edited.inner.into_iter().for_each(|edited| fields::set(field, values, edited));
    fields::complaint(field, &value).into_iter().for_each(|complaint| _ = widgets::fault(ui, complaint));
}

fn control(ui: &mut Ui, field: &Field, value: &Value) -> Option<Value> {
    let name = &field.label;
    let width = ui.available_width();
    let typed = |ui: &mut Ui, name: &str, hint: &str, width| {
        let mut text = fields::describe(field, value);
        widgets::text_box(ui, name, &mut text, hint, width).changed().then(|| text.into())
    };
    match field.kind {
        FieldKind::Toggle { .. } => {
            let mut on = value.as_bool().unwrap_or_default();
            widgets::switch(ui, name, &mut on).changed().then(|| on.into())
        }
        FieldKind::Choice { ref choices } => {
            let mut chosen = value.as_str().unwrap_or_default();
            let choices = choices.iter().map(|choice| (choice.value.as_str(), &choice.label));
            widgets::drop_down(ui, name, width, &mut chosen, choices).then(|| chosen.into())
        }
        _ if let Some((range, mut number)) = fields::slider(field, value) => {
            let slid = widgets::slider(ui, name, width - NUMBER_WIDTH - 8.0, Slider::new(&mut number, range)).changed();
            typed(ui, &say!("field-as-number", label = name), "", NUMBER_WIDTH).or(slid.then(|| number.into()))
        }
        FieldKind::Integer { min, max, .. } => typed(ui, name, &say!("field-range", min, max), width),
        FieldKind::Text | FieldKind::Words | FieldKind::Unknown => {
            let in_one_line = |event: &Event| match event {
                Event::Paste(text) => Event::Paste(fields::pasted(text)),
                other => other.clone(),
            };
            let events = ui.input(|input| input.events.clone());
            ui.input_mut(|input| input.events = events.iter().map(in_one_line).collect());
            let edited = typed(ui, name, "", width);
            // The paste may be for another field.
            ui.input_mut(|input| input.events = events);
            edited
        }
    }
}
