//! A file that is put into the modules folder is installed.
//!
//! The folder is polled, because that works on every file system and shows when a copy has stopped growing.

use std::collections::BTreeMap;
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

/// The time of the last change and the size, by file name.
type Listing = BTreeMap<String, (Option<SystemTime>, u64)>;

fn look(folder: &Path) -> Listing {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files =
        entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, fs::metadata(entry.path()).ok()?)));
    // Copying programs give their unfinished files a dot in front or another ending.
    let is_module = |name: &str| !name.starts_with('.') && name.to_ascii_lowercase().ends_with(".wasm");
    let modules = files.filter(|(name, file)| file.is_file() && is_module(name));
    modules.map(|(name, file)| (name, (file.modified().ok(), file.len()))).collect()
}

/// Reads just enough of a file that is too large for it to be refused.
fn read(path: &Path) -> Result<Vec<u8>, InstallError> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(limits::MODULE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error: io::Error| InstallError::Refused(format!("cannot read it: {error}")))
}

fn complain(file: &str, error: &InstallError) {
    tracing::warn!(file, %error, "did not install a file from the modules folder");
}

/// At a start: activates what has come or changed while the host was down, oldest first.
pub(super) fn take_in_new_files(modules: &Modules, catalog: &mut Catalog, folder: &Path) -> Vec<Arc<Module>> {
    let mut files: Vec<_> = look(folder).into_iter().collect();
    files.sort_by_key(|(_, (modified, _))| *modified);
    // Each of several hosts has a folder of its own, so what the catalog says of a name may be about another's file.
    let is_shared = modules.store.cluster().is_some();
    catalog.files.retain(|name, _| is_shared || files.iter().any(|(present, _)| present == name));
    let mut take_in = |name: &str| {
        let file = read(&folder.join(name))?;
        let hash = ModuleHash::of(&file);
        if catalog.files.get(name) == Some(&hash) || (is_shared && catalog.has(hash)) {
            catalog.files.entry(name.into()).or_insert(hash);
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
    let folder = shared.config.data.join(FOLDER);
    let look_again = || shared.offload(|shared| look(&shared.config.data.join(FOLDER)));
    let mut before = look_again().await;
    let mut handled = before.clone();
    // What came during the start has not been seen yet.
    let known = shared.modules.catalog().value.files;
    handled.retain(|name, _| known.contains_key(name));
    loop {
        tokio::time::sleep(POLL_GAP).await;
        let now = look_again().await;
        handled.retain(|name, _| now.contains_key(name));
        for (name, state) in now.iter().filter(|(name, state)| before.get(*name) == Some(state)) {
            if handled.insert(name.clone(), *state) == Some(*state) {
                continue;
            }
            let path = folder.join(name);
            let installed = match shared.offload(move |_| read(&path)).await {
                Ok(file) => {
                    install_noting(&shared, file, InstallOptions::default(), Some(name.clone())).await.map(drop)
                }
                Err(error) => Err(error),
            };
            if let Err(error) = installed {
                complain(name, &error);
                if matches!(error, InstallError::Store(_)) {
                    handled.remove(name);
                }
            }
        }
        before = now;
    }
}
