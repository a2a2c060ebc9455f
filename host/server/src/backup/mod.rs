//! A copy of the store that a host has been shown to start from.

mod schedule;

use std::path::{Path, PathBuf};

use parlor_model::ModuleHash;
use parlor_store::{Error, Result, SqliteStore, Store};

pub(crate) use self::schedule::keep_backing_up;
use crate::people::{Bans, Roles};
use crate::{lobby, modules, retention, secrets};

pub struct Backup {
    pub path: PathBuf,
    /// Names the modules and rooms that cannot be read. The rest is still worth a backup.
    pub damaged: Vec<String>,
}

impl Backup {
    /// Makes the copy in an empty folder.
    pub fn make(store: &dyn Store, folder: &Path) -> Result<Self> {
        let path = folder.join(SqliteStore::FILE_NAME);
        store.back_up(&path)?;
        let copy = SqliteStore::open(folder)?;
        read_as_a_start_does(&copy).map_err(|error| {
            Error::Failed(format!("no backup was made, since a host could not start from it: {error}"))
        })?;
        Ok(Self { path, damaged: find_damage(&copy)? })
    }
}

fn find_damage(copy: &dyn Store) -> Result<Vec<String>> {
    let mut damaged = Vec::new();
    for hash in modules::stored_hashes(copy)? {
        if copy.module(hash)?.is_none_or(|file| ModuleHash::of(&file) != hash) {
            damaged.push(format!("module {hash}"));
        }
    }
    for code in copy.room_codes()? {
        if copy.claim(code)?.is_some_and(|stored| parlor_room::check_stored(&stored).is_err()) {
            damaged.push(format!("room {code}"));
        }
    }
    Ok(damaged)
}

fn read_as_a_start_does(copy: &dyn Store) -> Result<()> {
    modules::stored_hashes(copy)?;
    retention::check(copy)?;
    lobby::read_chat(copy)?;
    Bans::load(copy)?;
    Roles::check(copy)?;
    secrets::host_id(copy)?;
    copy.rooms()?;
    copy.clock().map(drop)
}

#[cfg(test)]
mod tests {
    use parlor_store::Document;

    use super::*;

    #[test]
    fn no_backup_is_made_of_moderators_that_a_start_could_not_read() {
        let [data, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let store = SqliteStore::open(data.path()).unwrap();
        assert!(store.put_document("roles", &Document { json: r#"{"moderators": 1}"#.into(), revision: 1 }).unwrap());
        let error = Backup::make(&store, scratch.path()).err().unwrap().to_string();
        assert!(error.contains("could not start") && error.contains("roles"), "{error}");
    }
}
