//! Which finished matches are kept: all, unless an admin has asked otherwise.

use std::sync::Arc;

use parlor_store::{Result, Retention, Store};
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::config::Config;
use crate::documents;
use crate::live_config::LiveConfig;
use crate::storage::Storage;

const DOCUMENT: &str = "retention";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Choice {
    days: Option<u32>,
    mib: Option<u32>,
}

/// What each host's config asks for, by its public URL. The one that changed last is last, and holds for all.
/// This is a stored format.
type Choices = Vec<(String, Choice)>;

fn configured(config: &Config) -> Option<Choice> {
    let choice = Choice { days: config.keep_matches_days, mib: config.keep_matches_mib };
    choice.days.or(choice.mib).map(|_| choice)
}

/// Stores this host's choice. A mere restart changes nothing, so an outdated config does not undo a newer one.
pub(crate) fn publish(store: &dyn Store, config: &Config, host: &str) -> Result<()> {
    let own = configured(config);
    let mut choices = documents::read::<Choices>(store, DOCUMENT)?;
    if choices.value.iter().find(|(url, _)| url == host).map(|&(_, choice)| choice) != own {
        (choices, ()) = documents::change(store, DOCUMENT, |choices: &mut Choices| {
            choices.retain(|(url, _)| url != host);
            choices.extend(own.map(|choice| (host.into(), choice)));
        })?;
    }
    if let Some((by, choice)) = choices.value.last().filter(|(_, choice)| own.is_some_and(|own| own != *choice)) {
        let Choice { days, mib } = choice;
        tracing::warn!(by, days, mib, "another host has set keep_matches_days and keep_matches_mib since, for all");
    }
    Ok(())
}

/// A host whose config asks for nothing deletes nothing, so pruning ends once no running host asks for it.
fn current(store: &dyn Store, config: &Config, now: u64) -> Result<Retention> {
    let shared = documents::read::<Choices>(store, DOCUMENT)?.value.pop();
    let choice = configured(config).and(shared).map(|(_, choice)| choice);
    Ok(Retention {
        not_before: choice
            .and_then(|choice| choice.days)
            .map_or(0, |days| now.saturating_sub(u64::from(days) * 86_400)),
        max_bytes: choice.and_then(|choice| choice.mib).map_or(u64::MAX, |mib| u64::from(mib) << 20),
    })
}

pub(crate) async fn keep_pruning(storage: Storage, config: LiveConfig, host: String, clock: Arc<Clock>) {
    let mut changes = config.changes();
    let mut published = configured(&config.now());
    loop {
        let (own, host, now) = (config.now(), host.clone(), clock.wall_seconds());
        let choice = configured(&own);
        let pruned = storage.run(move |store| {
            if choice != published {
                publish(store, &own, &host)?;
            }
            store.prune(&current(store, &own, now)?)
        });
        match pruned.await.inspect(|_| published = choice) {
            Ok(0) => {}
            Ok(matches) => tracing::info!(matches, "pruned old matches"),
            Err(error) => tracing::warn!(%error, "cannot prune old matches"),
        }
        _ = tokio::time::timeout(config.now().prune_interval(), changes.changed()).await;
    }
}

pub(crate) fn check(store: &dyn Store) -> Result<()> {
    documents::read::<Choices>(store, DOCUMENT).map(drop)
}

#[cfg(test)]
mod tests {
    use parlor_store::SqliteStore;

    use super::*;

    const NOW: u64 = 1000 * 86_400;

    fn keeping(days: Option<u32>) -> Config {
        Config { keep_matches_days: days, ..Config::default() }
    }

    #[test]
    fn nothing_is_deleted_unless_an_admin_asks_and_the_latest_change_holds_for_all_hosts() {
        let folder = tempfile::tempdir().unwrap();
        let store = SqliteStore::open(folder.path()).unwrap();
        let start = |host, days| publish(&store, &keeping(days), host).unwrap();
        let days_kept = |days| {
            let retention = current(&store, &keeping(days), NOW).unwrap();
            assert_eq!(retention.max_bytes, u64::MAX);
            (retention.not_before > 0).then(|| (NOW - retention.not_before) / 86_400)
        };
        start("a", Config::default().keep_matches_days);
        assert_eq!(days_kept(None), None);

        start("a", Some(30));
        start("b", None);
        assert_eq!((days_kept(Some(30)), days_kept(None)), (Some(30), None));

        start("b", Some(365));
        start("a", Some(30));
        assert_eq!((days_kept(Some(30)), days_kept(Some(365))), (Some(365), Some(365)));

        start("b", None);
        assert_eq!(days_kept(Some(30)), Some(30));
    }
}
