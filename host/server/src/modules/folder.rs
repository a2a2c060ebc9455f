//! The modules folder: which of its files are modules, and which are new.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use parlor_model::{ModuleHash, limits};
use parlor_sandbox::Module;

use super::catalog::Catalog;
use super::{InstallError, Modules};

/// It is in the data folder.
pub(crate) const FOLDER: &str = "modules";

/// The time of a file's last change, and its size.
pub(crate) type Stamp = (Option<SystemTime>, u64);

/// The stamps by file name. A file that cannot be examined has no stamp, but it is there.
pub(crate) type Listing = BTreeMap<String, Option<Stamp>>;

pub(crate) fn list(folder: &Path) -> io::Result<Listing> {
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
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limits::MODULE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn unreadable(error: io::Error) -> InstallError {
    InstallError::Refused(format!("cannot read it: {error}"))
}

/// Whether the file was installed before. Each of several hosts has a folder of its own, so what the catalog says of a
/// name may be about another's file.
pub(crate) fn is_known(modules: &Modules, catalog: &Catalog, name: &str, hash: ModuleHash) -> bool {
    catalog.files.get(name) == Some(&hash) || (modules.store.cluster().is_some() && catalog.has(hash))
}

pub(crate) fn warn_not_installed(file: &str, error: &InstallError) {
    tracing::warn!(file, %error, "did not install a file from the modules folder");
}

/// Activates, at a start, what has come or changed while the host was down, oldest first.
pub(super) fn install_new_files(modules: &Modules, catalog: &mut Catalog, folder: &Path) -> Vec<Arc<Module>> {
    // The watcher says why, and tries again.
    let Ok(listing) = list(folder) else { return Vec::new() };
    let mut files: Vec<_> = listing.into_iter().collect();
    files.sort_by_key(|(_, stamp)| stamp.map(|(modified, _)| modified));
    let is_shared = modules.store.cluster().is_some();
    catalog.files.retain(|name, _| is_shared || files.iter().any(|(present, _)| present == name));
    let mut install = |name: &str| {
        let file = read(&folder.join(name)).map_err(unreadable)?;
        let hash = ModuleHash::of(&file);
        if is_known(modules, catalog, name, hash) {
            catalog.files.entry(name.into()).or_insert(hash);
            modules.keep_file(hash, &file)?;
            return Ok(None);
        }
        let module = modules.validate(&file)?;
        modules.keep_file(hash, &file)?;
        catalog.files.insert(name.into(), hash);
        catalog.install(module.manifest(), hash, true);
        Ok(Some(module))
    };
    files
        .iter()
        .filter_map(|(name, _)| install(name).inspect_err(|error| warn_not_installed(name, error)).ok()?)
        .collect()
}
