//! A copy of the store that a host has been shown to start from.

use std::path::{Path, PathBuf};

use parlor_store::{Error, Result, SqliteStore, Store};

use crate::people::Bans;
use crate::{lobby, modules, retention, secrets};

/// Makes the copy in an empty folder, and returns its path.
pub(crate) fn make(store: &dyn Store, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(SqliteStore::FILE_NAME);
    store.back_up(&path)?;
    read_as_a_start_does(&SqliteStore::open(folder)?)
        .map_err(|error| Error::Failed(format!("no backup was made, since a host could not start from it: {error}")))?;
    Ok(path)
}

fn read_as_a_start_does(copy: &dyn Store) -> Result<()> {
    modules::check_catalog(copy)?;
    retention::check(copy)?;
    lobby::read_chat(copy)?;
    Bans::load(copy)?;
    secrets::host_id(copy)?;
    copy.rooms()?;
    copy.clock().map(drop)
}
