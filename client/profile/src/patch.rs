//! Making a change to a TOML file that leaves all else in it alone, comments and layout included.

use std::io;
use std::ops::Range;

use toml::de::DeTable;
use toml::{Table, Value};

type KeyPath<'a> = Vec<&'a str>;

/// Does to `text` what turns `before` into `after`.
pub(crate) fn patch(text: &str, before: &Table, after: &Table) -> io::Result<String> {
    let mut whole: Table = text.parse().map_err(io::Error::other)?;
    let mut changed = Vec::new();
    apply(&mut whole, before, after, &[], &mut changed);
    let spliced = changed.iter().try_fold(text.to_owned(), |text, path| splice(text, path, &whole));
    // A new key can clash with how the file has written its tables. Then only the values are kept, not the layout.
    spliced
        .filter(|text| DeTable::parse(text).is_ok())
        .map_or_else(|| toml::to_string(&whole).map_err(io::Error::other), Ok)
}

/// Makes the change in `target`, which lies at `path`, and notes each value that it sets or removes.
fn apply<'a>(
    target: &mut Table,
    before: &'a Table,
    after: &'a Table,
    path: &[&'a str],
    changed: &mut Vec<KeyPath<'a>>,
) {
    static EMPTY: std::sync::LazyLock<Table> = std::sync::LazyLock::new(Table::new);
    let keys = after.keys().chain(before.keys().filter(|key| !after.contains_key(*key)));
    // By their texts, since NaN differs from itself.
    let differs = |key: &&String| before.get(*key).map(Value::to_string) != after.get(*key).map(Value::to_string);
    for key in keys.filter(differs) {
        let path = [path, &[key.as_str()]].concat();
        let [old, new] = [before, after].map(|table| table.get(key).and_then(Value::as_table));
        if old.or(new).is_some() {
            let mut inner = if let Some(Value::Table(inner)) = target.remove(key) { inner } else { Table::new() };
            apply(&mut inner, old.unwrap_or(&EMPTY), new.unwrap_or(&EMPTY), &path, changed);
            target.extend((!inner.is_empty()).then(|| (key.clone(), Value::Table(inner))));
        } else {
            target.remove(key);
            target.extend(after.get(key).map(|value| (key.clone(), value.clone())));
            changed.push(path);
        }
    }
}

/// Makes the statement that holds `path` say what `whole` has there.
fn splice(mut text: String, path: &[&str], whole: &Table) -> Option<String> {
    let value_at = |path: &[&str]| path[1..].iter().try_fold(whole.get(path[0])?, |value, key| value.get(key));
    let (key, table) = path.split_last()?;
    let statement = value_at(path).map(|value| format!("{} = {value}\n", quoted(key)));
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    match (find(&text, path)?, statement) {
        (Place::Statement { depth, lines, value }, _) => match value_at(&path[..depth]) {
            Some(new) => text.replace_range(value, &new.to_string()),
            None => text.replace_range(lines, ""),
        },
        (Place::Gap(at), Some(statement)) => text.insert_str(at, &statement),
        (Place::NoTable, Some(statement)) => {
            let header: Vec<_> = table.iter().map(|key| quoted(key)).collect();
            text += &format!("\n[{}]\n{statement}", header.join("."));
        }
        (Place::Gap(_) | Place::NoTable, None) => {}
    }
    Some(text)
}

enum Place {
    /// It sets the first `depth` keys of the path: to the value itself, or to an inline table around it.
    Statement {
        depth: usize,
        lines: Range<usize>,
        value: Range<usize>,
    },
    /// The value's table has a section, and a new statement goes here.
    Gap(usize),
    NoTable,
}

fn find(text: &str, path: &[&str]) -> Option<Place> {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |before| before + 1);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |after| at + after + 1);
    let root = DeTable::parse(text).ok()?;
    let mut table = root.get_ref();
    let mut section = Some(0);
    for (depth, key) in (1..).zip(path) {
        let Some((name, value)) = table.iter().find(|(name, _)| name.get_ref() == key) else {
            let Some(start) = section.filter(|_| depth == path.len()) else { break };
            let ends = table.values().filter(|value| !value.get_ref().is_table() && !value.get_ref().is_array());
            return Some(Place::Gap(ends.map(|value| line_end(value.span().end)).fold(start, usize::max)));
        };
        let span = value.span();
        let inner = value.get_ref().as_table();
        let Some(inner) = inner.filter(|_| !text[span.start..].starts_with('{')) else {
            return Some(Place::Statement {
                depth,
                lines: line_start(name.span().start)..line_end(span.end),
                value: span,
            });
        };
        table = inner;
        section = text[span.start..].starts_with('[').then(|| line_end(span.start));
    }
    Some(Place::NoTable)
}

fn quoted(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { key.into() } else { Value::from(key).to_string() }
}
