//! Modules by hash: from memory, from disk or from a host.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, thread};

use parking_lot::Mutex;
use parlor_client_core::Fetch;
use parlor_model::ModuleHash;

use crate::download::download;
use crate::{Loading, ModuleError, Origin, catch_panic};

/// Of the modules that are not in use but may well be again, this many stay in memory.
const SPARE_MODULES: usize = 8;

type Compile<M> = dyn Fn(&[u8]) -> Result<M, String> + Send + Sync;

/// Loads each module once, on a thread of its own. `M` is a compiled module, and cheap to clone.
pub struct ModuleCache<M>(Arc<Shared<M>>);

struct Shared<M> {
    folder: PathBuf,
    compile: Box<Compile<M>>,
    wake: Box<dyn Fn() + Send + Sync>,
    modules: Mutex<BTreeMap<ModuleHash, Entry<M>>>,
}

struct Entry<M> {
    loading: Loading<M>,
    /// Sweeps since it was last asked for.
    idle: u64,
}

impl<M: Clone + Send + 'static> ModuleCache<M> {
    /// `wake` is called after each step of progress. Several programs can share the folder.
    pub fn new(
        folder: PathBuf,
        compile: impl Fn(&[u8]) -> Result<M, String> + Send + Sync + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Shared { folder, compile: Box::new(compile), wake: Box::new(wake), modules: Mutex::default() }))
    }

    /// Never blocks. The first call starts the work, fetching from `host` if the module is not on disk.
    pub fn get(&self, hash: ModuleHash, host: Option<&Origin>) -> Loading<M> {
        let mut modules = self.0.modules.lock();
        let entry = modules.entry(hash).or_insert_with(|| {
            let shared = Arc::clone(&self.0);
            let host = host.cloned();
            thread::spawn(move || {
                let loaded = catch_panic(|| shared.load(hash, host.as_ref()))
                    .unwrap_or_else(|bug| Err(ModuleError::Panicked(bug.to_string())));
                shared.report(hash, loaded.map_or_else(Loading::Failed, Loading::Ready));
            });
            Entry { loading: Loading::Fetching { bytes: 0, total: None }, idle: 0 }
        });
        entry.idle = 0;
        entry.loading.clone()
    }

    /// Like [`Self::get`], but starts no work while other work is under way, so that a long list costs no more memory
    /// at once than one module does. None means that it has to wait.
    pub fn get_in_turn(&self, hash: ModuleHash, host: &Origin) -> Option<Loading<M>> {
        let modules = self.0.modules.lock();
        let may_ask = modules.contains_key(&hash) || !modules.values().any(|entry| entry.loading.is_under_way());
        drop(modules);
        may_ask.then(|| self.get(hash, Some(host)))
    }

    /// Drops the modules that nobody has asked for since the last sweep, but for the latest few that are `likely` to be
    /// wanted again. Returns those that went.
    pub fn sweep(&self, likely: impl Fn(ModuleHash) -> bool) -> Vec<ModuleHash> {
        let mut modules = self.0.modules.lock();
        let unused = modules.iter().filter(|(_, entry)| entry.idle > 0 && !entry.loading.is_under_way());
        let (mut spare, mut dropped): (Vec<_>, Vec<_>) = unused.map(|(&hash, _)| hash).partition(|&hash| likely(hash));
        // A failure takes no memory, and forgetting it would have the work done again.
        spare.retain(|hash| matches!(modules[hash].loading, Loading::Ready(_)));
        spare.sort_by_key(|hash| Reverse(modules[hash].idle));
        dropped.extend(&spare[..spare.len().saturating_sub(SPARE_MODULES)]);
        modules.retain(|hash, entry| {
            entry.idle += 1;
            !dropped.contains(hash)
        });
        dropped
    }

    /// Lets [`Self::get`] try again whatever has failed.
    pub fn forget_failures(&self) {
        self.0.modules.lock().retain(|_, entry| !matches!(entry.loading, Loading::Failed(_)));
    }

    /// The same, but only for the modules that never arrived. One that was refused would only be refused again.
    pub fn forget_failed_downloads(&self) {
        use ModuleError::{Download, Missing, WrongHash};
        self.0
            .modules
            .lock()
            .retain(|_, entry| !matches!(entry.loading, Loading::Failed(Missing | Download(_) | WrongHash)));
    }

    /// Puts a module's file in the cache, where it can be found without a host. It blocks.
    pub fn keep(&self, module: &[u8]) -> io::Result<()> {
        let hash = ModuleHash::of(module);
        if self.0.read(hash).is_some() { Ok(()) } else { write_atomically(&self.0.folder, &self.0.path(hash), module) }
    }
}

impl<M> Clone for ModuleCache<M> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<M> Shared<M> {
    fn load(&self, hash: ModuleHash, host: Option<&Origin>) -> Result<M, ModuleError> {
        let module = match self.read(hash) {
            Some(module) => module,
            None => self.fetch(hash, host.ok_or(ModuleError::Missing)?)?,
        };
        self.report(hash, Loading::Compiling);
        (self.compile)(&module).map_err(ModuleError::Unusable)
    }

    /// A damaged entry counts as none.
    fn read(&self, hash: ModuleHash) -> Option<Vec<u8>> {
        fs::read(self.path(hash)).ok().filter(|module| ModuleHash::of(module) == hash)
    }

    fn fetch(&self, hash: ModuleHash, host: &Origin) -> Result<Vec<u8>, ModuleError> {
        let (_, module) =
            download(Fetch::module(host, hash), |bytes, total| self.report(hash, Loading::Fetching { bytes, total }))?;
        if ModuleHash::of(&module) != hash {
            return Err(ModuleError::WrongHash);
        }
        if let Err(error) = write_atomically(&self.folder, &self.path(hash), &module) {
            tracing::warn!("cannot keep a module in {}, so it will be fetched again: {error}", self.folder.display());
        }
        Ok(module)
    }

    fn path(&self, hash: ModuleHash) -> PathBuf {
        self.folder.join(format!("{hash}.wasm"))
    }

    fn report(&self, hash: ModuleHash, loading: Loading<M>) {
        self.modules.lock().entry(hash).and_modify(|entry| entry.loading = loading);
        (self.wake)();
    }
}

fn write_atomically(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
