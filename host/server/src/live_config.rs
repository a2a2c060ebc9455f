//! The config of a running host, of which some keys can change.

use std::sync::Arc;

use serde_json::{Map, Value};
use tokio::sync::watch;

use crate::config::Config;

/// Whatever uses one of these keys reads it from a [`LiveConfig`] each time. The program itself applies `log`.
const RELOADED: &[&str] = &[
    "name",
    "welcome",
    "password",
    "max_rooms",
    "chat",
    "max_awake_rooms",
    "keep_matches_days",
    "keep_matches_mib",
    "min_free_disk_mib",
    "backup_every_hours",
    "backups_kept",
    "backup_folder",
    "tls_certificate",
    "tls_key",
    "log",
];

#[derive(Clone)]
pub(crate) struct LiveConfig(watch::Sender<Arc<Config>>);

/// The keys that a reload found changed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reloaded {
    pub applied: Vec<String>,
    pub need_restart: Vec<String>,
}

impl LiveConfig {
    pub(crate) fn new(config: Arc<Config>) -> Self {
        Self(watch::Sender::new(config))
    }

    pub(crate) fn now(&self) -> Arc<Config> {
        self.0.borrow().clone()
    }

    pub(crate) fn changes(&self) -> watch::Receiver<Arc<Config>> {
        self.0.subscribe()
    }

    pub(crate) fn reload(&self, wanted: &Config) -> Result<Reloaded, serde_json::Error> {
        let old = self.now();
        let keys = |config: &Config| serde_json::to_value(config).and_then(serde_json::from_value::<Map<_, _>>);
        let (mut merged, mut reloaded) = (keys(&old)?, Reloaded::default());
        // Only a start decides whether the port speaks TLS.
        let switches_tls = old.tls_key.is_some() != wanted.tls_key.is_some();
        for (key, value) in keys(wanted)? {
            if merged.get(&key) == Some(&value) {
                continue;
            }
            if RELOADED.contains(&key.as_str()) && !(switches_tls && key.starts_with("tls_")) {
                merged.insert(key.clone(), value);
                reloaded.applied.push(key);
            } else {
                reloaded.need_restart.push(key);
            }
        }
        let merged = serde_json::from_value(Value::Object(merged))?;
        self.0.send_replace(Arc::new(old.with_keys_of(merged)));
        Ok(reloaded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_the_keys_that_are_reloaded() {
        let page = include_str!("../../../docs/config.md");
        let part = page.split("## Reloading").nth(1).unwrap();
        assert!(RELOADED.iter().all(|key| part.contains(&format!("`{key}`"))));
    }

    #[test]
    fn a_reload_keeps_what_needs_a_restart_and_what_no_file_can_set() {
        let config = LiveConfig::new(Arc::new(Config { local_only: true, ..Config::default() }));
        let wanted = Config { name: "Club".into(), lease_seconds: 9, tls_key: Some("key".into()), ..Config::default() };
        let Reloaded { applied, need_restart } = config.reload(&wanted).unwrap();
        assert_eq!((applied.join(" "), need_restart.join(" ")), ("name".into(), "lease_seconds tls_key".into()));
        assert_eq!(*config.now(), Config { name: "Club".into(), local_only: true, ..Config::default() });
    }
}
