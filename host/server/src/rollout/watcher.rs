//! Installs each file that is put into the modules folder.
//!
//! The folder is polled, because that works on every file system and shows when a copy has stopped growing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::ModuleHash;
use parlor_sandbox::LoadError;

use super::Rollout;
use crate::admin::InstallOptions;
use crate::modules::InstallError;
use crate::modules::folder::{Listing, Stamp, is_known, list, read, unreadable, warn_not_installed};
use crate::tasks::offload;

const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) async fn watch_folder(rollout: Arc<Rollout>, folder: PathBuf) {
    let unchecked = rollout.modules.catalog().value.files.into_keys().collect();
    let mut watcher = Watcher { rollout, folder, unchecked, handled: BTreeMap::new(), failing: BTreeSet::new() };
    let mut before = Listing::new();
    let mut was_readable = true;
    loop {
        let listing = offload(&watcher.folder, |folder| list(folder)).await;
        if let (Err(error), true) = (&listing, std::mem::replace(&mut was_readable, listing.is_ok())) {
            tracing::warn!(%error, "cannot read the modules folder");
        }
        // A failure to read is no absence, after which the same files would be new.
        if let Ok(listing) = listing {
            watcher.follow(&before, &listing).await;
            before = listing;
        }
        tokio::time::sleep(POLL_INTERVAL).await;
    }
}

struct Watcher {
    rollout: Arc<Rollout>,
    folder: PathBuf,
    /// The files of earlier runs, until each has been compared with what it held then.
    unchecked: BTreeSet<String>,
    handled: BTreeMap<String, Stamp>,
    /// The files that are tried again, and have had their warning.
    failing: BTreeSet<String>,
}

impl Watcher {
    async fn follow(&mut self, before: &Listing, now: &Listing) {
        self.unchecked.retain(|name| now.contains_key(name));
        self.handled.retain(|name, _| now.contains_key(name));
        for (name, &stamp) in now.iter().filter(|(name, stamp)| before.get(*name) == Some(stamp)) {
            let Some(stamp) = stamp.filter(|stamp| self.handled.get(name) != Some(stamp)) else { continue };
            match self.install(name).await {
                Ok(()) => {
                    self.handled.insert(name.clone(), stamp);
                    self.unchecked.remove(name);
                    self.failing.remove(name);
                }
                Err(error) if self.failing.insert(name.clone()) => warn_not_installed(name, &error),
                Err(_) => {}
            }
        }
    }

    /// An error is one that may pass.
    async fn install(&self, name: &str) -> Result<(), InstallError> {
        let path = self.folder.join(name);
        let reading = offload(&path, |path| read(path).map(|file| (ModuleHash::of(&file), file)));
        let (hash, file) = reading.await.map_err(unreadable)?;
        let modules = &self.rollout.modules;
        if self.unchecked.contains(name) && is_known(modules, &modules.catalog().value, name, hash) {
            return Ok(());
        }
        match self.rollout.install(file, InstallOptions::default(), Some(name.into())).await {
            Err(error @ (InstallError::Store(_) | InstallError::Load(LoadError::Shortage(_)))) => return Err(error),
            Err(error) => warn_not_installed(name, &error),
            Ok(_) => {}
        }
        Ok(())
    }
}
