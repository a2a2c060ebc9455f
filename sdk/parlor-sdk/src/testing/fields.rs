use serde_json::{Map, Value};

use crate::glue::bindings::exports::parlor::game::about::{Field, FieldKind};

/// Checks options or settings against the manifest's fields, and fills in the defaults.
pub(super) fn complete<'a>(
    json: &str,
    fields: impl IntoIterator<Item = &'a Field>,
) -> Result<Map<String, Value>, String> {
    let mut given: Map<String, Value> =
        serde_json::from_str(json).map_err(|error| format!("{json} is no JSON object: {error}"))?;
    let mut values = Map::new();
    for Field { key, kind, .. } in fields {
        let Some(value) = given.remove(key).or_else(|| default(kind)) else { continue };
        let value = match (kind, value) {
            (FieldKind::Words, Value::String(typed)) => words(&typed),
            (_, value) => value,
        };
        if !allows(kind, &value) {
            return Err(format!("the manifest does not allow {value} for `{key}`"));
        }
        values.insert(key.clone(), value);
    }
    match given.keys().next() {
        Some(key) => Err(format!("the manifest has no field `{key}`")),
        None => Ok(values),
    }
}

fn words(typed: &str) -> Value {
    typed.split(|char: char| char == ',' || char.is_whitespace()).filter(|word| !word.is_empty()).collect()
}

fn default(kind: &FieldKind) -> Option<Value> {
    match kind {
        FieldKind::Toggle(on) => Some((*on).into()),
        FieldKind::Integer(integer) => integer.default.map(Value::from),
        FieldKind::Choice(choices) => choices.first().map(|choice| choice.value.as_str().into()),
        FieldKind::Text | FieldKind::Words => None,
    }
}

fn allows(kind: &FieldKind, value: &Value) -> bool {
    match kind {
        FieldKind::Toggle(_) => value.is_boolean(),
        FieldKind::Integer(range) => value.as_i64().is_some_and(|number| (range.min..=range.max).contains(&number)),
        FieldKind::Choice(choices) => choices.iter().any(|choice| *value == choice.value),
        FieldKind::Text => value.is_string(),
        FieldKind::Words => value.as_array().is_some_and(|words| words.iter().all(Value::is_string)),
    }
}
