//! The texts by which a game names and describes things.

use parlor_model::{limits, printable};

pub(crate) fn name(what: &str, text: &str) -> Result<(), String> {
    if text.trim().is_empty() {
        Err(format!("{what} is blank"))
    } else {
        line(what, text, "NAME_CHARS", limits::NAME_CHARS)
    }
}

pub(crate) fn line(what: &str, text: &str, limit: &str, most_chars: usize) -> Result<(), String> {
    if text.chars().count() > most_chars {
        Err(format!("{what} is longer than {most_chars} characters ({limit})"))
    } else if printable(text) != text {
        Err(format!("{what} has a line break or another control character"))
    } else {
        Ok(())
    }
}

/// Text of any number of lines.
pub(crate) fn prose(what: &str, text: &str) -> Result<(), String> {
    let control = text.chars().find(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t'));
    control.map_or(Ok(()), |control| Err(format!("{what} has the control character {control:?}")))
}

pub(crate) fn first_repeat<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<&'a String> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().find(|name| !seen.insert(*name))
}
