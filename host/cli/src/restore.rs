//! `parlor-host restore` checks a backup, and then makes it a stopped host's data.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Context;
use parlor_postgres::Postgres;
use parlor_server::{Backup, Secret};
use parlor_store::SqliteStore;

use crate::arguments::Serve;
use crate::config;

/// With a `database` the data folder is only where the work is done.
pub(crate) fn run(file: &Path, flags: Serve, out: &mut impl Write) -> anyhow::Result<()> {
    let config = config::gather(flags)?;
    let data = config.data.as_path();
    let unusable = || format!("cannot use the data folder {}", data.display());
    parlor_store::create_private_folder(data).with_context(unusable)?;
    let scratch = tempfile::Builder::new().prefix(".restore").tempdir_in(data).with_context(unusable)?;
    let Backup { path, damaged } = check(file, scratch.path())
        .with_context(|| format!("cannot restore {}, so nothing has changed", file.display()))?;
    if let Some(Secret(database)) = &config.database {
        parlor_postgres::import(path.parent().unwrap_or(data), &Postgres::open(database)?)?;
        writeln!(out, "Restored {}. Start the hosts with the same database.", file.display())?;
    } else {
        let earlier = SqliteStore::replace(data, &path)?;
        writeln!(out, "Restored {} to {}.", file.display(), std::path::absolute(data)?.display())?;
        match earlier {
            Some(folder) => writeln!(out, "The database from before is in {}.", folder.display())?,
            None => {
                writeln!(out, "No host had used that folder. If you meant another, name it with --data or --config.")?
            }
        }
    }
    if !damaged.is_empty() {
        let remedy = "Install such a module's file again, and close such a room";
        writeln!(out, "These were damaged in the backup: {}. {remedy}.", damaged.join(", "))?;
    }
    Ok(())
}

/// Opening a database can upgrade it, so the admin's file is only ever copied.
fn check(file: &Path, scratch: &Path) -> anyhow::Result<Backup> {
    let (given, checked) = (scratch.join("given"), scratch.join("checked"));
    [&given, &checked].into_iter().try_for_each(fs::create_dir)?;
    // A plain copy's last commits are still in its write-ahead log.
    for suffix in ["", "-wal"] {
        let mut source = file.as_os_str().to_owned();
        source.push(suffix);
        if suffix.is_empty() || Path::new(&source).exists() {
            let copy = given.join(format!("{}{suffix}", SqliteStore::FILE_NAME));
            std::io::copy(&mut fs::File::open(source)?, &mut fs::File::create(copy)?)?;
        }
    }
    let checked = SqliteStore::open(&given).and_then(|store| Backup::make(&store, &checked));
    checked.map_err(|error| match error {
        parlor_store::Error::Damaged { cause, .. } => anyhow::anyhow!("it is damaged, or no database: {cause}"),
        parlor_store::Error::Foreign { .. } => anyhow::anyhow!("it is another program's database"),
        parlor_store::Error::TooNew { .. } => anyhow::anyhow!("it is from a newer release of Parlor; upgrade"),
        error => error.into(),
    })
}
