//! Options and settings, read as a host and a client read them.

use parlor_model::{Choice, Field, FieldError, FieldKind, Options, complete_fields};

use crate::contract::bindings::exports::parlor::game1_0_0::about as wit;

/// Checks options or settings against the manifest's fields, and fills in the defaults.
pub(super) fn complete<'a>(json: &str, fields: impl IntoIterator<Item = &'a wit::Field>) -> Result<Options, String> {
    let given: Options = serde_json::from_str(json).map_err(|error| format!("{json} is no JSON object: {error}"))?;
    let fields: Vec<Field> = fields.into_iter().map(field).collect();
    complete_fields(fields.iter(), &given).map_err(|error| match error {
        FieldError::Unknown { key, .. } => format!("the manifest has no field `{key}`"),
        FieldError::Invalid { key, .. } => format!("the manifest does not allow {} for `{key}`", given[&key]),
    })
}

fn field(wit::Field { key, label, help, kind }: &wit::Field) -> Field {
    let choice = |choice: &wit::Choice| Choice { value: choice.value.clone(), label: choice.label.clone() };
    let kind = match *kind {
        wit::FieldKind::Toggle(default) => FieldKind::Toggle { default },
        wit::FieldKind::Integer(wit::IntegerField { min, max, default }) => FieldKind::Integer { min, max, default },
        wit::FieldKind::Choice(ref choices) => FieldKind::Choice { choices: choices.iter().map(choice).collect() },
        wit::FieldKind::Text => FieldKind::Text,
        wit::FieldKind::Words => FieldKind::Words,
    };
    Field { key: key.clone(), label: label.clone(), help: help.clone(), kind }
}
