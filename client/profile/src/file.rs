//! A value in a TOML file that people may edit, also while Parlor runs. It is not lost to a crash, to being unreadable,
//! or to an older Parlor.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use parlor_words::say;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Table;

use crate::WriteError;
use crate::patch::patch;
use crate::read::{FORMAT, FORMAT_KEY, Read, Unread, read};

/// What a file holds.
pub(crate) trait Contents: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Replaces values that cannot be used, and says which.
    fn mend(&mut self) -> Vec<String> {
        Vec::new()
    }
}

pub(crate) struct TomlFile<T> {
    path: PathBuf,
    /// The value when it and the file last agreed. None if the file holds what this release must not replace.
    agreed: Option<T>,
    /// The value and the file's stamp at the last try, so that a failure is not repeated in every frame.
    tried: (T, Option<Stamp>),
    /// The faults that the player has been told of.
    told: Vec<String>,
}

/// Differs when a file has been edited.
type Stamp = (SystemTime, u64);

impl<T: Contents> TomlFile<T> {
    /// The defaults stand in for a file that cannot be read. A damaged one is set aside, and any other stays.
    pub(crate) fn open(path: PathBuf, notices: &mut Vec<String>) -> (Self, T) {
        let mut value = T::default();
        let tried = (value.clone(), stamp(&path));
        let mut file = Self { path, agreed: Some(value.clone()), tried, told: Vec::new() };
        if let Err(cause) = file.merge(&mut value, false, notices) {
            // The file may be whole, and readable at the next start.
            notices.push(say!("file-unreadable", path = file.path.display(), cause));
            file.agreed = None;
        }
        file.tried.0.clone_from(&value);
        (file, value)
    }

    /// Writes the changes in `value` to the file, and takes the file's changes into `value`. After a failure it tries
    /// again only when either has changed, or at the last chance.
    pub(crate) fn sync(&mut self, value: &mut T, is_last: bool, notices: &mut Vec<String>) -> Result<(), WriteError> {
        let stamp = stamp(&self.path);
        if (&self.tried.0, self.tried.1) == (value, stamp) && !is_last {
            return Ok(());
        }
        let merged = self.merge(value, is_last, notices);
        self.tried = (value.clone(), stamp);
        merged.map_err(|cause| WriteError { path: self.path.clone(), cause })
    }

    fn merge(&mut self, value: &mut T, is_last: bool, notices: &mut Vec<String>) -> io::Result<()> {
        let Some(agreed) = self.agreed.clone() else { return Ok(()) };
        let (edited, before) = match self.read(notices)? {
            Some(edited) => (edited, agreed),
            None if self.agreed.is_none() || *value == T::default() => return Ok(()),
            // An editor may be half way through saving, so the file is made afresh only when there is a reason.
            None if *value == agreed && !is_last => return Ok(()),
            None => {
                let text = format!("{FORMAT_KEY} = {FORMAT}\n");
                (Read { value: T::default(), text, faults: Vec::new() }, T::default())
            }
        };
        let mut merged = edited.value;
        if before != *value {
            let [before, after] = [&before, &*value].map(|value| Table::try_from(value).map_err(io::Error::other));
            let text = patch(&edited.text, &before?, &after?)?;
            if text != edited.text {
                replace(&self.path, &text)?;
            }
            merged = read(text.as_bytes()).map_or_else(|_| value.clone(), |written| written.value);
        }
        let mut faults = edited.faults;
        faults.extend(merged.mend());
        let name = self.path.file_name().unwrap_or_default().display();
        notices.extend(
            faults.iter().filter(|fault| !self.told.contains(fault)).map(|fault| say!("file-fault", name, fault)),
        );
        self.told = faults;
        value.clone_from(&merged);
        self.agreed = Some(merged);
        Ok(())
    }

    /// None if the file has nothing to give.
    fn read(&mut self, notices: &mut Vec<String>) -> io::Result<Option<Read<T>>> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            bytes => bytes?,
        };
        let path = self.path.display();
        let notice = match read(&bytes) {
            Ok(read) => return Ok(Some(read)),
            Err(Unread::Later { format }) => {
                self.agreed = None;
                say!("file-later", path, format, known = FORMAT)
            }
            Err(Unread::Damaged(cause)) => match set_aside(&self.path) {
                Ok(name) => {
                    say!("file-damaged", path, cause, name)
                }
                Err(error) => {
                    self.agreed = None;
                    say!("file-damaged-and-stuck", path, cause, error)
                }
            },
        };
        notices.push(notice);
        Ok(None)
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Returns the new name, which no earlier damaged file has.
fn set_aside(path: &Path) -> io::Result<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let aside = names.find(|name| !name.exists()).expect("the names never end");
    fs::rename(path, &aside)?;
    Ok(aside.file_name().unwrap_or_default().display().to_string())
}

/// On Unix, only the user can read the new file. A symbolic link stays one.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
