//! Reading TOML that people have edited, so that a mistake costs only the value that it is in.

use std::ops::Range;

use parlor_model::saved_text_or_rest;
use parlor_words::say;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer, ValueDeserializer};

/// A new key needs no new format, since releases keep the keys that they do not know. A new type or meaning does.
pub(crate) const FORMAT: u32 = 1;
pub(crate) const FORMAT_KEY: &str = "format";
/// A file with more lines that are not TOML is damaged, not mistyped.
const MOST_BAD_LINES: usize = 20;
/// The most lines over which one value is looked for, in a file that has a mistake.
const LONGEST_VALUE: usize = 100;

pub(crate) struct Read<T> {
    pub(crate) value: T,
    /// The file as valid TOML: the lines that are not have become comments.
    pub(crate) text: String,
    /// What was passed over, and why.
    pub(crate) faults: Vec<String>,
}

pub(crate) enum Unread {
    Later { format: u32 },
    Damaged(String),
}

/// A file that names no format has the first.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<Read<T>, Unread> {
    let mut faults = Vec::new();
    let text = saved_text_or_rest(bytes).unwrap_or_else(|rest| {
        faults.push(say!("file-not-utf8").into());
        // TOML allows a NUL nowhere, so these lines fail like any other that is mistyped.
        rest.replace(char::REPLACEMENT_CHARACTER, "\0")
    });
    let text =
        if DeTable::parse(&text).is_ok() { text.to_string() } else { comment_out_bad_lines(&text, &mut faults)? };
    let describe = |error: &toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        fault(before.matches('\n').count(), error)
    };
    let mut table = DeTable::parse(&text).map_err(|error| Unread::Damaged(describe(&error)))?;
    match table.get_mut().remove(FORMAT_KEY).map(|format| u32::deserialize(ValueDeserializer::from(format))) {
        Some(Ok(format)) if format > FORMAT => return Err(Unread::Later { format }),
        Some(Err(error)) => faults.push(describe(&error)),
        _ => {}
    }
    let value = loop {
        match T::deserialize(Deserializer::from(table.clone())) {
            Ok(value) => break value,
            Err(error) if error.span().is_some_and(|span| remove_from_table(table.get_mut(), &span)) => {
                faults.push(describe(&error));
            }
            Err(error) => return Err(Unread::Damaged(describe(&error))),
        }
    };
    drop(table);
    Ok(Read { value, text, faults })
}

fn fault(line_index: usize, error: &toml::de::Error) -> String {
    say!("file-passed-over", line = line_index + 1, cause = error.message())
}

/// Takes the file a statement at a time, and keeps each that leaves it valid. The lines keep their numbers.
fn comment_out_bad_lines(text: &str, faults: &mut Vec<String>) -> Result<String, Unread> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let is_header = |line: &str| line.trim_start().starts_with('[');
    let mut kept = String::new();
    let mut next = 0;
    while next < lines.len() {
        let rest = &lines[next..];
        let with = |count: usize| [kept.as_str(), &rest[..count].concat()].concat();
        if let Some(count) = (1..=rest.len().min(LONGEST_VALUE)).find(|&count| DeTable::parse(&with(count)).is_ok()) {
            kept = with(count);
            next += count;
            continue;
        }
        faults.extend(DeTable::parse(&with(1)).err().map(|error| fault(next, &error)));
        if faults.len() > MOST_BAD_LINES {
            return Err(Unread::Damaged(say!("file-not-toml", count = MOST_BAD_LINES)));
        }
        // The keys under a bad header would fall to the table before it, and the rest of a bad value is no statement.
        let belongs = |line: &&&str| !is_header(line) && (is_header(rest[0]) || !line.contains('='));
        let count = 1 + rest[1..].iter().take_while(belongs).count();
        for line in &rest[..count] {
            let content: String = line.chars().filter(|&c| c == '\t' || !c.is_control()).collect();
            let is_inert = content.trim().is_empty() || content.trim_start().starts_with('#');
            kept.extend([if is_inert { "" } else { "# " }, &content, "\n"]);
        }
        next += count;
    }
    Ok(kept)
}

/// Removes the innermost entry or item that lies around `span`. Tells whether there was one.
fn remove_from_table(table: &mut DeTable<'_>, span: &Range<usize>) -> bool {
    if table.iter_mut().any(|(_, value)| remove_from_value(value.get_mut(), span)) {
        return true;
    }
    let around =
        table.iter().find(|(key, value)| key.span().contains(&span.start) || value.span().contains(&span.start));
    around.map(|(key, _)| key.clone()).is_some_and(|key| table.remove(&key).is_some())
}

fn remove_from_value(value: &mut DeValue<'_>, span: &Range<usize>) -> bool {
    match value {
        DeValue::Table(table) => remove_from_table(table, span),
        DeValue::Array(items) => {
            let count = items.len();
            *items = items.iter().filter(|item| !item.span().contains(&span.start)).cloned().collect();
            items.len() < count
        }
        _ => false,
    }
}
