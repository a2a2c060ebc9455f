//! A form for the typed fields of a manifest.

use egui::{Slider, Ui};
use parlor_model::{Field, FieldError, FieldKind, Options};
use serde_json::Value;

use crate::widgets;

/// A wider range is typed.
const SLIDER_STEPS: u64 = 500;
const NUMBER_WIDTH: f32 = 60.0;

/// Edits one value, which may be left as text that [`Field::read`] does not take. `note` is added to the help.
pub(crate) fn edit(ui: &mut Ui, field: &Field, note: &str, values: &mut Options) {
    if field.kind == FieldKind::Unknown {
        return;
    }
    let value = values.get(&field.key).cloned().or_else(|| field.default_value()).unwrap_or_default();
    let help = format!("{} {note}", field.help);
    let edited =
        ui.push_id(&field.key, |ui| widgets::form_row(ui, &field.label, help.trim(), |ui| control(ui, field, &value)));
    match edited.inner {
        Some(edited) if Some(&edited) == field.default_value().as_ref() => _ = values.remove(&field.key),
        Some(edited) => _ = values.insert(field.key.clone(), edited),
        None => {}
    }
    if let Err(FieldError::Invalid { expected, .. }) = field.read(&value) {
        widgets::fault(ui, format!("{} must be {expected}", field.label));
    }
}

pub(crate) fn are_valid<'a>(fields: impl IntoIterator<Item = &'a Field>, values: &Options) -> bool {
    fields.into_iter().all(|field| values.get(&field.key).is_none_or(|value| field.read(value).is_ok()))
}

/// A value as its form shows it.
pub(crate) fn describe(field: &Field, value: &Value) -> String {
    match (&field.kind, value) {
        (FieldKind::Choice { choices }, _) if let Some(choice) = choices.iter().find(|it| *value == it.value) => {
            choice.label.clone()
        }
        (_, Value::Bool(on)) => if *on { "on" } else { "off" }.into(),
        (_, Value::Null) => String::new(),
        (_, Value::String(text)) => text.clone(),
        (_, Value::Array(words)) => words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        (_, other) => other.to_string(),
    }
}

fn control(ui: &mut Ui, field: &Field, value: &Value) -> Option<Value> {
    let name = &field.label;
    let width = ui.available_width();
    let typed = |ui: &mut Ui, name: &str, hint: &str, width| {
        let mut text = describe(field, value);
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
        FieldKind::Integer { min, max, default: Some(default) } if max.abs_diff(min) <= SLIDER_STEPS => {
            let mut number = field.read(value).ok().flatten().and_then(|read| read.as_i64()).unwrap_or(default);
            let slid =
                widgets::slider(ui, name, width - NUMBER_WIDTH - 8.0, Slider::new(&mut number, min..=max)).changed();
            typed(ui, &format!("{name}, as a number"), "", NUMBER_WIDTH).or(slid.then(|| number.into()))
        }
        FieldKind::Integer { min, max, .. } => typed(ui, name, &format!("{min} to {max}"), width),
        FieldKind::Text | FieldKind::Words | FieldKind::Unknown => typed(ui, name, "", width),
    }
}
