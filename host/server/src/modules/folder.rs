//! A file that is put into the modules folder is installed.
//!
//! The folder is polled, because that works on every file system and shows when a copy has stopped growing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use parlor_model::{ModuleHash, limits};
use parlor_sandbox::Module;

use super::catalog::Catalog;
use super::changes::install_noting;
use super::{InstallError, Modules};
use crate::admin::InstallOptions;
use crate::shared::Shared;

/// In the data folder.
pub(crate) const FOLDER: &str = "modules";
const POLL_GAP: Duration = Duration::from_millis(500);

/// The time of a file's last change, and its size.
type Stamp = (Option<SystemTime>, u64);

/// By file name. A file that cannot be examined has no stamp, but it is there.
type Listing = BTreeMap<String, Option<Stamp>>;

fn list(folder: &Path) -> io::Result<Listing> {
    let mut listing = Listing::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let Ok(name) = entry.file_name().into_string() else { continue };
        // Copying programs give their unfinished files a dot in front or another ending.
        if name.starts_with('.') || !name.to_ascii_lowercase().ends_with(".wasm") {
            continue;
        }
        match fs::metadata(entry.path()) {
            Ok(file) if !file.is_file() => {}
            file => _ = listing.insert(name, file.ok().map(|file| (file.modified().ok(), file.len()))),
        }
    }
    Ok(listing)
}

/// Reads just enough of a file that is too large for it to be refused.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limits::MODULE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> InstallError {
    InstallError::Refused(format!("cannot read it: {error}"))
}

/// Whether the file was installed before. Each of several hosts has a folder of its own, so what the catalog says of a
/// name may be about another's file.
fn is_known(modules: &Modules, catalog: &Catalog, name: &str, hash: ModuleHash) -> bool {
    catalog.files.get(name) == Some(&hash) || (modules.store.cluster().is_some() && catalog.has(hash))
}

fn complain(file: &str, error: &InstallError) {
    tracing::warn!(file, %error, "did not install a file from the modules folder");
}

/// At a start: activates what has come or changed while the host was down, oldest first.
pub(super) fn take_in_new_files(modules: &Modules, catalog: &mut Catalog, folder: &Path) -> Vec<Arc<Module>> {
    // The watcher says why, and tries again.
    let Ok(listing) = list(folder) else { return Vec::new() };
    let mut files: Vec<_> = listing.into_iter().collect();
    files.sort_by_key(|(_, stamp)| stamp.map(|(modified, _)| modified));
    let is_shared = modules.store.cluster().is_some();
    catalog.files.retain(|name, _| is_shared || files.iter().any(|(present, _)| present == name));
    let mut take_in = |name: &str| {
        let file = read(&folder.join(name)).map_err(unreadable)?;
        let hash = ModuleHash::of(&file);
        if is_known(modules, catalog, name, hash) {
            catalog.files.entry(name.into()).or_insert(hash);
            // This mends a stored copy that has been damaged.
            modules.store.put_module(hash, &file)?;
            return Ok(None);
        }
        let module = modules.vet(&file)?;
        modules.store.put_module(hash, &file)?;
        catalog.files.insert(name.into(), hash);
        let game = catalog.add(module.manifest(), hash, false);
        if game.active() != Some(hash) {
            game.activate(hash, true);
            game.chosen_by_admin = true;
        }
        Ok(Some(module))
    };
    files.iter().filter_map(|(name, _)| take_in(name).inspect_err(|error| complain(name, error)).ok()?).collect()
}

pub(crate) async fn watch_folder(shared: Arc<Shared>) {
    let unchecked = shared.modules.catalog().value.files.into_keys().collect();
    let mut watcher = Watcher { shared, unchecked, handled: BTreeMap::new(), failing: BTreeSet::new() };
    let mut before = Listing::new();
    let mut was_readable = true;
    loop {
        let listing = watcher.shared.offload(|shared| list(&shared.config.data.join(FOLDER))).await;
        if let (Err(error), true) = (&listing, std::mem::replace(&mut was_readable, listing.is_ok())) {
            tracing::warn!(%error, "cannot read the modules folder");
        }
        // A failure to read is no absence, after which the same files would be new.
        if let Ok(listing) = listing {
            watcher.follow(&before, &listing).await;
            before = listing;
        }
        tokio::time::sleep(POLL_GAP).await;
    }
}

struct Watcher {
    shared: Arc<Shared>,
    /// The files of earlier runs, until each has been compared with what it held then.
    unchecked: BTreeSet<String>,
    handled: BTreeMap<String, Stamp>,
    /// Those that are tried again, and have had their warning.
    failing: BTreeSet<String>,
}

impl Watcher {
    async fn follow(&mut self, before: &Listing, now: &Listing) {
        self.unchecked.retain(|name| now.contains_key(name));
        self.handled.retain(|name, _| now.contains_key(name));
        for (name, &stamp) in now.iter().filter(|(name, stamp)| before.get(*name) == Some(stamp)) {
            let Some(stamp) = stamp.filter(|stamp| self.handled.get(name) != Some(stamp)) else { continue };
            match self.take_in(name).await {
                Ok(()) => {
                    self.handled.insert(name.clone(), stamp);
                    self.unchecked.remove(name);
                    self.failing.remove(name);
                }
                Err(error) if self.failing.insert(name.clone()) => complain(name, &error),
                Err(_) => {}
            }
        }
    }

    /// An error is one that may pass.
    async fn take_in(&self, name: &str) -> Result<(), InstallError> {
        let path = self.shared.config.data.join(FOLDER).join(name);
        let reading = self.shared.offload(move |_| read(&path).map(|file| (ModuleHash::of(&file), file)));
        let (hash, file) = reading.await.map_err(unreadable)?;
        let modules = &self.shared.modules;
        if self.unchecked.contains(name) && is_known(modules, &modules.catalog().value, name, hash) {
            return Ok(());
        }
        match install_noting(&self.shared, file, InstallOptions::default(), Some(name.into())).await {
            Err(error @ InstallError::Store(_)) => return Err(error),
            Err(error) => complain(name, &error),
            Ok(_) => {}
        }
        Ok(())
    }
}
