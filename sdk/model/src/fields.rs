//! The typed fields of a room's options and a player's settings.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Values by the key of their field.
pub type Options = serde_json::Map<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub help: String,
    #[serde(flatten)]
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FieldKind {
    Toggle {
        default: bool,
    },
    Integer {
        min: i64,
        max: i64,
        default: Option<i64>,
    },
    /// The first is the default.
    Choice {
        choices: Vec<Choice>,
    },
    Text,
    Words,
    /// A kind from a later release, which a form leaves out.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    #[error("there is no option {key:?}; this game has {known}")]
    Unknown { key: String, known: String },
    #[error("{key:?} must be {expected}")]
    Invalid { key: String, expected: String },
}

impl Field {
    pub fn default_value(&self) -> Option<Value> {
        match &self.kind {
            FieldKind::Toggle { default } => Some((*default).into()),
            FieldKind::Integer { default, .. } => default.map(Value::from),
            FieldKind::Choice { choices } => choices.first().map(|choice| choice.value.as_str().into()),
            FieldKind::Text | FieldKind::Words | FieldKind::Unknown => None,
        }
    }

    /// The value in the form that the module gets. Null, or blank text, stands for the default.
    pub fn read(&self, given: &Value) -> Result<Option<Value>, FieldError> {
        let typed = given.as_str().map(str::trim);
        if given.is_null() || typed == Some("") {
            return Ok(self.default_value());
        }
        let value = match &self.kind {
            FieldKind::Toggle { .. } => given.as_bool().map(Value::from),
            FieldKind::Integer { min, max, .. } => {
                let number = given.as_i64().or_else(|| typed?.parse().ok());
                number.filter(|number| (min..=max).contains(&number)).map(Value::from)
            }
            FieldKind::Choice { choices } => {
                let exact = choices.iter().find(|choice| *given == choice.value);
                let alike =
                    || choices.iter().find(|choice| typed.is_some_and(|t| t.eq_ignore_ascii_case(&choice.value)));
                exact.or_else(alike).map(|choice| choice.value.as_str().into())
            }
            FieldKind::Text => given.is_string().then(|| given.clone()),
            FieldKind::Words => match given {
                Value::String(text) => {
                    Some(text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect())
                }
                Value::Array(words) => words.iter().all(Value::is_string).then(|| given.clone()),
                _ => None,
            },
            FieldKind::Unknown => Some(given.clone()),
        };
        value.map(Some).ok_or_else(|| FieldError::Invalid { key: self.key.clone(), expected: self.kind.expected() })
    }
}

impl FieldKind {
    fn expected(&self) -> String {
        match self {
            Self::Toggle { .. } => "true or false".into(),
            Self::Integer { min, max, .. } => format!("a whole number from {min} to {max}"),
            Self::Choice { choices } => format!("one of {}", quoted(choices.iter().map(|choice| &choice.value))),
            Self::Text | Self::Unknown => "text".into(),
            Self::Words => "a list of words".into(),
        }
    }
}

/// Checks the given values and fills in the defaults.
pub fn complete_fields<'a>(
    fields: impl Iterator<Item = &'a Field> + Clone,
    given: &Options,
) -> Result<Options, FieldError> {
    if let Some(key) = given.keys().find(|key| fields.clone().all(|field| field.key != **key)) {
        let key = key.chars().take(40).collect();
        return Err(FieldError::Unknown { key, known: quoted(fields.map(|field| &field.key)) });
    }
    let mut values = Options::new();
    for field in fields {
        if let Some(value) = field.read(given.get(&field.key).unwrap_or(&Value::Null))? {
            values.insert(field.key.clone(), value);
        }
    }
    Ok(values)
}

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<String> = names.map(|name| format!("{name:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn complete(given: Value) -> Result<Value, String> {
        let fields: Vec<Field> = serde_json::from_value(json!([
            {"key": "size", "label": "", "help": "", "kind": "integer", "min": 1, "max": 9, "default": 3},
            {"key": "mode", "label": "", "help": "", "kind": "choice",
                "choices": [{"value": "calm", "label": ""}, {"value": "wild", "label": ""}]},
            {"key": "cards", "label": "", "help": "", "kind": "words"},
        ]))
        .expect("valid fields");
        let given = given.as_object().expect("an object");
        complete_fields(fields.iter(), given).map(Value::Object).map_err(|error| error.to_string())
    }

    #[test]
    fn missing_and_blank_values_take_their_defaults() {
        assert_eq!(complete(json!({"size": null, "cards": " "})), Ok(json!({"size": 3, "mode": "calm"})));
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        assert_eq!(
            complete(json!({"size": " 7", "mode": "Wild ", "cards": "A, b\nc,"})),
            Ok(json!({"size": 7, "mode": "wild", "cards": ["A", "b", "c"]}))
        );
    }

    #[test]
    fn an_error_names_the_key_and_what_it_takes() {
        assert_eq!(complete(json!({"size": 10})).unwrap_err(), r#""size" must be a whole number from 1 to 9"#);
        assert_eq!(complete(json!({"mode": 1})).unwrap_err(), r#""mode" must be one of "calm", "wild""#);
        assert_eq!(
            complete(json!({"sise": 1})).unwrap_err(),
            r#"there is no option "sise"; this game has "size", "mode", "cards""#
        );
    }
}
