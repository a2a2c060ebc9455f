//! What a form does with the typed fields of a manifest. It keeps only the values that differ from their defaults.

use std::ops::RangeInclusive;

use parlor_model::{Field, FieldKind, Options};
use parlor_words::say;
use serde_json::Value;

/// A wider range is typed.
const SLIDER_STEPS: u64 = 500;

/// What the form shows for this field.
pub fn value(field: &Field, values: &Options) -> Value {
    values.get(&field.key).cloned().or_else(|| field.default_value()).unwrap_or_default()
}

/// The value may be text that [`Field::read`] does not take.
pub fn set(field: &Field, values: &mut Options, value: Value) {
    if Some(&value) == field.default_value().as_ref() {
        values.remove(&field.key);
    } else {
        values.insert(field.key.clone(), value);
    }
}

/// What a form's field takes of text that is pasted. It has one line, where spaces would lose the items of a list.
pub fn pasted(text: &str) -> String {
    let lines = text.split('\n').map(str::trim).filter(|line| !line.is_empty());
    if text.contains('\n') { Vec::from_iter(lines).join(", ") } else { text.into() }
}

pub fn complaint(field: &Field, value: &Value) -> Option<String> {
    let label = &field.label;
    field.read(value).err()?;
    Some(match &field.kind {
        FieldKind::Toggle { .. } => say!("field-must-be-toggle", label),
        FieldKind::Integer { min, max, .. } => say!("field-must-be-number", label, min, max),
        FieldKind::Choice { choices } => {
            let choices = Vec::from_iter(choices.iter().map(|choice| choice.label.as_str())).join(", ");
            say!("field-must-be-choice", label, choices)
        }
        FieldKind::Text | FieldKind::Unknown => say!("field-must-be-text", label),
        FieldKind::Words => say!("field-must-be-words", label),
    })
}

pub fn are_valid<'a>(fields: impl IntoIterator<Item = &'a Field>, values: &Options) -> bool {
    fields.into_iter().all(|field| values.get(&field.key).is_none_or(|value| field.read(value).is_ok()))
}

/// The range and the position of the field's slider, if it is to have one.
pub fn slider(field: &Field, value: &Value) -> Option<(RangeInclusive<i64>, i64)> {
    let FieldKind::Integer { min, max, default: Some(default) } = field.kind else { return None };
    let position = field.read(value).ok().flatten().and_then(|read| read.as_i64()).unwrap_or(default);
    (max.abs_diff(min) <= SLIDER_STEPS).then_some((min..=max, position))
}

/// A value in words.
pub fn describe(field: &Field, value: &Value) -> String {
    match (&field.kind, value) {
        (FieldKind::Choice { choices }, _) if let Some(choice) = choices.iter().find(|it| *value == it.value) => {
            choice.label.clone()
        }
        (_, Value::Bool(on)) => if *on { say!("field-on") } else { say!("field-off") }.into(),
        (_, Value::Null) => String::new(),
        (_, Value::String(text)) => text.clone(),
        (_, Value::Array(words)) => words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        (_, other) => other.to_string(),
    }
}
