//! A value in a TOML file that people may edit, and that is never lost to a crash or to being unreadable.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, str};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::WriteError;

pub(crate) struct Kept<T> {
    path: PathBuf,
    written: T,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Kept<T> {
    /// A file that cannot be read is set aside, and the defaults stand in for it.
    pub(crate) fn read(path: PathBuf, notices: &mut Vec<String>) -> (Self, T) {
        let read = match fs::read(&path) {
            Ok(bytes) => parse(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(error) => Err(error.to_string()),
        };
        let value = read.unwrap_or_else(|cause| {
            let fate = match set_aside(&path) {
                Ok(name) => format!("It is kept as {name}, and Parlor has started afresh"),
                Err(error) => format!("It could not be set aside either ({error})"),
            };
            notices.push(format!("{} could not be read ({cause}). {fate}.", path.display()));
            T::default()
        });
        (Self { path, written: value.clone() }, value)
    }

    pub(crate) fn write(&mut self, value: &T) -> Result<(), WriteError> {
        if *value == self.written {
            return Ok(());
        }
        self.written = value.clone();
        replace(&self.path, value).map_err(|cause| WriteError { path: self.path.clone(), cause })
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = decode(bytes).ok_or("it is neither UTF-8 nor UTF-16 text")?;
    toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })
}

/// Windows editors save a byte order mark, and some save UTF-16.
fn decode(bytes: &[u8]) -> Option<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).ok().map(Into::into),
    }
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
    file.write_all(toml::to_string(value).map_err(io::Error::other)?.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
