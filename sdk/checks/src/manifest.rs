//! Checks a manifest, which every client shows before anyone chooses the game.

use parlor_model::{Control, Field, FieldKind, Manifest, Translation, limits};

use crate::text::{first_repeat, line, name, prose};
use crate::{Limit, Usage, excerpt};

type Checked = Result<(), String>;

pub fn manifest(manifest: &Manifest, usage: &Usage) -> Checked {
    // Every client is sent every game's manifest.
    let size = serde_json::to_vec(manifest).map_err(|error| error.to_string())?.len();
    usage.check(Limit::ManifestBytes, size).map_err(|fault| fault.cause)?;
    texts(manifest)
        .and_then(|()| numbers(manifest))
        .and_then(|()| fields("options", manifest.options.iter().map(|option| &option.field).collect()))
        .and_then(|()| fields("settings", manifest.settings.iter().collect()))
        .and_then(|()| controls(&manifest.controls))
        .and_then(|()| extras(manifest))
        .and_then(|()| translations(&manifest.translations))
        .map_err(|cause| excerpt(&cause))
}

fn extras(manifest: &Manifest) -> Checked {
    let is_option = |key: &String| manifest.options.iter().any(|option| option.field.key == *key);
    if let Some(key) = manifest.folded_options.iter().find(|key| !is_option(key)) {
        return Err(format!("the folded option {key:?} is no option"));
    }
    if let Some(key) = &manifest.days_option {
        name("the option for the days of a move", key)?;
        if is_option(key) {
            return Err(format!("the platform sets {key:?} to the days of a move, so it cannot be an option too"));
        }
    }
    let Some(pad) = &manifest.pad else { return Ok(()) };
    let most = limits::PAD_SIDE;
    if [&pad.left, &pad.right].iter().any(|rows| rows.len() > most || rows.iter().any(|row| row.len() > most)) {
        return Err(format!("each half of the pad can have at most {most} rows of {most} (PAD_SIDE)"));
    }
    let mut ids = pad.left.iter().chain(&pad.right).flatten();
    let unknown = ids.find(|id| !id.is_empty() && manifest.controls.iter().all(|control| control.id != **id));
    unknown.map_or(Ok(()), |id| Err(format!("the pad has {id:?}, which is no control")))
}

fn translations(translations: &[Translation]) -> Checked {
    distinct("translations", translations.iter().map(|translation| &translation.language))?;
    translations.iter().try_for_each(|Translation { language, texts }| {
        let is_subtag = |tag: &str| (1..=8).contains(&tag.len()) && tag.bytes().all(|it| it.is_ascii_alphanumeric());
        if !language.split('-').all(is_subtag) {
            return Err(format!("the language {language:?} must be a tag such as \"de\" or \"pt-BR\""));
        }
        // What stands for a name is shown where a name is, so it is held to the same rules.
        texts.iter().try_for_each(|(text, translated)| {
            let what = format!("the translation of {text:?} into {language}");
            if name("", text).is_ok() { name(&what, translated) } else { prose(&what, translated) }
        })
    })
}

fn texts(manifest: &Manifest) -> Checked {
    let id = &manifest.id;
    name("the id", id)?;
    // An id is typed as an argument, and becomes part of file names.
    if id.starts_with('-') || !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
        return Err(format!("the id {id:?} must be lower-case letters, digits and hyphens, with no hyphen first"));
    }
    name("the version", &manifest.version)?;
    name("the title", &manifest.title)?;
    line("the summary", &manifest.summary, "SUMMARY_CHARS", limits::SUMMARY_CHARS)?;
    prose("how to play", &manifest.how_to_play)?;
    distinct("bot levels", manifest.bot_levels.iter())?;
    manifest.bot_levels.iter().try_for_each(|level| name("a bot level", level))
}

fn numbers(manifest: &Manifest) -> Checked {
    let &Manifest { min_seats, max_seats, rewind, .. } = manifest;
    if min_seats == 0 || min_seats > max_seats || usize::from(max_seats) > limits::SEATS {
        return Err(format!("{min_seats} to {max_seats} seats is not a range within 1 to {} (SEATS)", limits::SEATS));
    }
    if rewind > limits::REWIND_MILLIS {
        return Err(format!("the rewind is {rewind} ms, and can be at most {} (REWIND_MILLIS)", limits::REWIND_MILLIS));
    }
    Ok(())
}

fn fields(what: &str, fields: Vec<&Field>) -> Checked {
    distinct(what, fields.iter().map(|field| &field.key))?;
    fields.iter().try_for_each(|one| field(one).map_err(|cause| format!("in the {what}, {:?}: {cause}", one.key)))
}

fn field(field: &Field) -> Checked {
    name("the key", &field.key)?;
    name("the label", &field.label)?;
    prose("the help", &field.help)?;
    match &field.kind {
        FieldKind::Integer { min, max, .. } if min > max => {
            Err(format!("the minimum {min} is above the maximum {max}"))
        }
        FieldKind::Integer { min, max, default: Some(default) } if !(min..=max).contains(&default) => {
            Err(format!("the default {default} is outside {min} to {max}"))
        }
        FieldKind::Choice { choices } if choices.is_empty() => Err("there is nothing to choose from".into()),
        FieldKind::Choice { choices } => {
            distinct("choices", choices.iter().map(|choice| &choice.value))?;
            choices.iter().try_for_each(|choice| name("a choice", &choice.value).and(name("a label", &choice.label)))
        }
        _ => Ok(()),
    }
}

fn controls(controls: &[Control]) -> Checked {
    distinct("controls", controls.iter().map(|control| &control.id))?;
    controls.iter().try_for_each(|control| {
        name("a control's id", &control.id)?;
        name(&format!("the label of the control {:?}", control.id), &control.label)?;
        distinct("keys", control.keys.iter())?;
        control.keys.iter().try_for_each(|key| name("a key", key))
    })
}

fn distinct<'a>(what: &str, names: impl ExactSizeIterator<Item = &'a String>) -> Checked {
    if names.len() > limits::MANIFEST_ITEMS {
        return Err(format!(
            "there are {} {what}, and can be at most {} (MANIFEST_ITEMS)",
            names.len(),
            limits::MANIFEST_ITEMS
        ));
    }
    first_repeat(names).map_or(Ok(()), |name| Err(format!("two {what} are named {name:?}")))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn check(key: &str, value: Value) -> Checked {
        let mut fields = json!({ "id": "go-9", "version": "1", "title": "囲碁", "min_seats": 2, "max_seats": 2 });
        fields[key] = value;
        manifest(&serde_json::from_value(fields).expect("a manifest"), &Usage::default())
    }

    #[test]
    fn each_flaw_is_named() {
        let field = |mut kind: Value| {
            (kind["key"], kind["label"], kind["help"]) = ("size".into(), "Size".into(), "".into());
            kind
        };
        let text = field(json!({ "kind": "text" }));
        let control = json!({ "id": "run", "label": "Run", "keys": ["Space"] });
        assert_eq!(check("settings", json!([text])), Ok(()));
        assert_eq!(check("how_to_play", json!("One.\r\n\r\n\tTwo.")), Ok(()));
        let ringing = json!({ "key": "size", "label": "Size", "help": "\u{7}", "kind": "text" });
        for (key, value, cause) in [
            ("id", json!("../Go"), "lower-case letters"),
            ("id", json!("-go"), "no hyphen first"),
            ("id", json!(""), "the id is blank"),
            ("title", json!("Go\u{1b}[2J"), "control character"),
            ("version", json!("1".repeat(81)), "the version is longer than 80"),
            ("how_to_play", json!("x".repeat(40_000)), "MANIFEST_BYTES"),
            ("how_to_play", json!("Go\u{1b}[2J"), "how to play has the control character"),
            ("settings", json!([ringing]), "the help has the control character"),
            ("folded_options", json!(["size"]), "\"size\" is no option"),
            ("pad", json!({ "left": [["", "run"]], "right": [] }), "\"run\", which is no control"),
            ("pad", json!({ "left": [vec![""; 5]], "right": [] }), "PAD_SIDE"),
            ("translations", json!([{ "language": "pt_BR", "texts": [] }]), "must be a tag"),
            ("translations", json!([{ "language": "de", "texts": [["Go", "\n"]] }]), "of \"Go\" into de"),
            ("max_seats", json!(1), "2 to 1 seats"),
            ("max_seats", json!(65), "2 to 65 seats"),
            ("rewind", json!(2001), "at most 2000"),
            ("bot_levels", json!(vec!["Easy"; 65]), "there are 65 bot levels"),
            ("controls", json!([control, control]), "two controls are named \"run\""),
            ("settings", json!([text, text]), "two settings are named \"size\""),
            ("settings", json!([field(json!({ "kind": "choice", "choices": [] }))]), "nothing to choose from"),
            ("settings", json!([field(json!({ "kind": "integer", "min": 2, "max": 1 }))]), "above the maximum"),
            ("settings", json!([field(json!({ "kind": "integer", "min": 1, "max": 2, "default": 3 }))]), "outside"),
        ] {
            let error = check(key, value).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
