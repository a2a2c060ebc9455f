//! A value in a TOML file that people may edit. It is not lost to a crash, to being unreadable, or to an older Parlor.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parlor_model::saved_text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, Deserializer, ValueDeserializer};

use crate::WriteError;

/// A new key needs no new format, since releases keep the keys that they do not know. A new type or meaning does.
const FORMAT: u32 = 1;
const FORMAT_KEY: &str = "format";

pub(crate) struct Kept<T> {
    path: PathBuf,
    /// None while the file holds what this release could not read, and so must not replace.
    written: Option<T>,
    has_failed: bool,
}

enum Unread {
    Later {
        format: u32,
    },
    Damaged(String),
    /// The file may be whole, and readable at the next start.
    Withheld(io::Error),
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Kept<T> {
    /// The defaults stand in for a file that cannot be read. A damaged one is set aside, and any other stays.
    pub(crate) fn read(path: PathBuf, notices: &mut Vec<String>) -> (Self, T) {
        const LEFT: &str = "it is left as it is, and changes to it are not saved";
        let read: Result<T, _> = match fs::read(&path) {
            Ok(bytes) => parse(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(error) => Err(Unread::Withheld(error)),
        };
        let (notice, written) = match read {
            Ok(value) => return (Self { path, written: Some(value.clone()), has_failed: false }, value),
            Err(Unread::Later { format }) => {
                let cause = format!("is from a later release (format {format}, and this one reads {FORMAT})");
                (format!("{cause}. Upgrade Parlor to use it. Until then {LEFT}"), None)
            }
            Err(Unread::Withheld(cause)) => (format!("could not be read ({cause}), so {LEFT}"), None),
            Err(Unread::Damaged(cause)) => {
                let (fate, written) = match set_aside(&path) {
                    Ok(name) => (format!("It is kept as {name}, and Parlor has started afresh"), Some(T::default())),
                    Err(error) => (format!("It could not be set aside either ({error}), so {LEFT}"), None),
                };
                (format!("could not be read ({cause}). {fate}"), written)
            }
        };
        notices.push(format!("{} {notice}.", path.display()));
        (Self { path, written, has_failed: false }, T::default())
    }

    /// A value that could not be written is tried again only if it has changed, or at the last chance.
    pub(crate) fn write(&mut self, value: &T, is_last_chance: bool) -> Result<(), WriteError> {
        let is_due = |written: &&mut T| **written != *value || (self.has_failed && is_last_chance);
        let Some(written) = self.written.as_mut().filter(is_due) else { return Ok(()) };
        written.clone_from(value);
        let result = replace(&self.path, value);
        self.has_failed = result.is_err();
        result.map_err(|cause| WriteError { path: self.path.clone(), cause })
    }
}

/// A file that names no format has the first.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unread> {
    let text = saved_text(bytes).ok_or_else(|| Unread::Damaged("it is neither UTF-8 nor UTF-16 text".into()))?;
    let damaged = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        Unread::Damaged(format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
    };
    let mut table = DeTable::parse(&text).map_err(damaged)?;
    if let Some(format) = table.get_mut().remove(FORMAT_KEY) {
        let format = u32::deserialize(ValueDeserializer::from(format)).map_err(damaged)?;
        if format > FORMAT {
            return Err(Unread::Later { format });
        }
    }
    T::deserialize(Deserializer::from(table)).map_err(damaged)
}

/// Returns the new name, which no earlier damaged file has.
fn set_aside(path: &Path) -> io::Result<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let aside = names.find(|name| !name.exists()).expect("the names never end");
    fs::rename(path, &aside)?;
    Ok(aside.file_name().unwrap_or_default().display().to_string())
}

/// On Unix, only the user can read the new file.
fn replace(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    let text = format!("{FORMAT_KEY} = {FORMAT}\n{}", toml::to_string(value).map_err(io::Error::other)?);
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
