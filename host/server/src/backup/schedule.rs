//! Backups that the host makes by itself. The files' names say when the next is due, so a restart delays none.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, NaiveDateTime};
use parlor_store::Store;
use tokio::time::timeout;

use super::Backup;
use crate::clock::Clock;
use crate::config::Config;
use crate::live_config::LiveConfig;
use crate::load::Load;
use crate::storage::Storage;

/// In UTC. No other file in the folder is touched.
const NAME: &str = "parlor-%Y-%m-%d-%H%M%S.db";
/// It differs from [`Config::scratch`], which downloads use meanwhile, since the folder can be the data folder.
const SCRATCH: &str = ".scheduled-backup-in-progress";
const CHECK_INTERVAL: Duration = Duration::from_secs(60);
const RETRY_DELAY: Duration = Duration::from_secs(1800);

pub(crate) async fn keep_backing_up(storage: Storage, load: Arc<Load>, config: LiveConfig, clock: Arc<Clock>) {
    let mut changes = config.changes();
    loop {
        let (config, now, load) = (config.now(), clock.wall_seconds(), load.clone());
        let made = storage
            .run(move |store| load.give_way(|| back_up_if_due(store, &config, now).map_err(|error| error.to_string())));
        let failure = made.await.err();
        failure.iter().for_each(|error| tracing::error!(error, "cannot make the scheduled backup"));
        _ = timeout(if failure.is_some() { RETRY_DELAY } else { CHECK_INTERVAL }, changes.changed()).await;
    }
}

fn back_up_if_due(store: &dyn Store, config: &Config, now: u64) -> Result<(), Box<dyn Error>> {
    let Some(hours) = config.backup_every_hours else { return Ok(()) };
    let folder = config.backup_folder.clone().unwrap_or_else(|| config.data.join("backups"));
    let in_folder = |error| format!("{}: {error}", folder.display());
    parlor_store::create_private_folder(&folder).map_err(in_folder)?;
    let mut earlier = list(&folder).map_err(in_folder)?;
    // One from the future was made while the clock was wrong, and must neither delay nor outlive the others.
    earlier.retain(|&(made_at, _)| made_at <= now);
    if earlier.last().is_some_and(|(made_at, _)| now < made_at + u64::from(hours.get()) * 3600) {
        return Ok(());
    }
    let file = folder.join(DateTime::from_timestamp(now.cast_signed(), 0).unwrap_or_default().format(NAME).to_string());
    let scratch = folder.join(SCRATCH);
    _ = fs::remove_dir_all(&scratch);
    parlor_store::create_private_folder(&scratch).map_err(in_folder)?;
    let made = Backup::make(store, &scratch).map_err(Box::<dyn Error>::from).and_then(|Backup { path, damaged }| {
        parlor_store::rename_durably(&path, &file)?;
        Ok(damaged)
    });
    _ = fs::remove_dir_all(&scratch);
    let damaged = made?;
    if !damaged.is_empty() {
        let damaged = damaged.join(", ");
        tracing::error!(file = %file.display(), damaged, "the store is damaged, so the earlier backups are all kept");
        return Ok(());
    }
    tracing::info!(file = %file.display(), "made a backup");
    let surplus = earlier.len().saturating_sub(config.backups_kept.get() as usize - 1);
    Ok(earlier[..surplus].iter().try_for_each(|(_, file)| fs::remove_file(file)).map_err(in_folder)?)
}

/// Each with its time in seconds since 1970, the oldest first.
fn list(folder: &Path) -> std::io::Result<Vec<(u64, PathBuf)>> {
    let mut backups = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let made_at = NaiveDateTime::parse_from_str(&entry.file_name().to_string_lossy(), NAME);
        backups.extend(made_at.map(|at| (at.and_utc().timestamp().cast_unsigned(), entry.path())));
    }
    backups.sort();
    Ok(backups)
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use parlor_store::SqliteStore;

    use super::*;

    #[test]
    fn backups_come_on_time_and_only_the_oldest_of_them_go() {
        let data = tempfile::tempdir().unwrap();
        let store = SqliteStore::open(data.path()).unwrap();
        let folder = data.path().join("backups");
        fs::create_dir(&folder).unwrap();
        let others = ["mine.db", "parlor-2999-01-01-000000.db"];
        others.iter().for_each(|name| fs::write(folder.join(name), "").unwrap());
        let (backup_every_hours, backups_kept) = (NonZero::new(24), NonZero::new(2).unwrap());
        let config = Config { data: data.path().into(), backup_every_hours, backups_kept, ..Config::default() };
        for hour in (0..80).step_by(6) {
            back_up_if_due(&store, &config, hour * 3600).unwrap();
        }
        let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()));
        names.sort();
        assert_eq!(names, [others[0], "parlor-1970-01-03-000000.db", "parlor-1970-01-04-000000.db", others[1]]);
    }
}
