//! The games that a host serves.

mod catalog;
mod changes;
mod folder;
mod probation;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Weak};

use bytes::Bytes;
use parking_lot::Mutex;
use parlor_model::{FaultKind, ModuleHash, Options, Rules, Seed, Setup};
use parlor_protocol::GameInfo;
use parlor_room::SwapMode;
use parlor_sandbox::{LoadError, Module, Sandbox};
use parlor_store::Store;
use serde::{Deserialize, Serialize};

use self::catalog::Catalog;
pub(crate) use self::changes::{install, list, remove, roll_back};
pub(crate) use self::folder::{FOLDER, watch_folder};
pub(crate) use self::probation::{report_fault, report_screen_failure};
use crate::shared::{blocking, read_document, write_document};

const DOCUMENT: &str = "catalog";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Store(#[from] parlor_store::Error),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct InstallOptions {
    pub new_matches_only: bool,
    pub dry_run: bool,
}

struct SharedFile(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedFile {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Clone)]
struct Served {
    module: Arc<Module>,
    file: Bytes,
}

#[derive(Clone, Default)]
struct Shelf {
    catalog: Catalog,
    /// The active versions, in the catalog's order.
    served: Vec<Served>,
}

pub(crate) struct Modules {
    sandbox: Sandbox,
    store: Arc<dyn Store>,
    shelf: Mutex<Shelf>,
    /// Every version that something still runs.
    loaded: Mutex<BTreeMap<ModuleHash, Weak<Module>>>,
    /// Every file that is served or being downloaded.
    files: Mutex<BTreeMap<ModuleHash, Weak<Vec<u8>>>>,
    reading: Mutex<()>,
    /// Rooms that wake together on an old version compile it once.
    fetching: Mutex<()>,
    /// Held through an install, a rollback or a removal, until its matches have moved.
    changing: tokio::sync::Mutex<()>,
    probations: probation::Probations,
}

impl Modules {
    /// Loads the active versions, after taking in new bundled ones and new files in `folder`. It blocks.
    pub(crate) fn open(
        sandbox: Sandbox,
        store: Arc<dyn Store>,
        bundled: &[Vec<u8>],
        folder: &Path,
    ) -> Result<Self, InstallError> {
        let mut catalog: Catalog = read_document(&*store, DOCUMENT)?;
        let modules = Self {
            sandbox,
            store,
            shelf: Mutex::default(),
            loaded: Mutex::default(),
            files: Mutex::default(),
            reading: Mutex::default(),
            fetching: Mutex::default(),
            changing: tokio::sync::Mutex::default(),
            probations: probation::Probations::default(),
        };
        let mut fresh = Vec::new();
        for file in bundled {
            if !catalog.has_bundled(ModuleHash::of(file)) {
                let module = modules.vet(file)?;
                modules.store.put_module(module.hash(), file)?;
                let game = catalog.add(module.manifest(), module.hash(), true);
                if !game.chosen_by_admin {
                    game.activate(module.hash(), true);
                }
                fresh.push(module);
            }
        }
        fresh.extend(folder::take_in_new_files(&modules, &mut catalog, folder));
        modules.publish(catalog)?;
        Ok(modules)
    }

    pub(crate) fn games(&self) -> Vec<GameInfo> {
        let info = |Served { module, file }: &Served| GameInfo {
            hash: module.hash(),
            size: file.len() as u64,
            manifest: module.manifest().clone(),
        };
        self.shelf.lock().served.iter().map(info).collect()
    }

    pub(crate) fn active(&self, game: &str) -> Option<Arc<Module>> {
        let shelf = self.shelf.lock();
        let served = shelf.served.iter().find(|served| served.module.manifest().id.eq_ignore_ascii_case(game.trim()));
        served.map(|served| served.module.clone())
    }

    /// What a room of this game that wakes is to do about the active version.
    pub(crate) fn standing_offer(&self, game: &str) -> Option<(Arc<dyn Rules>, SwapMode)> {
        let moves = self.shelf.lock().catalog.game(game)?.moves_matches;
        Some((self.active(game)?, if moves { SwapMode::Move } else { SwapMode::NewMatchesOnly }))
    }

    /// Any stored version. It blocks unless that is loaded.
    pub(crate) fn get(&self, hash: ModuleHash) -> Result<Arc<Module>, String> {
        let fetch = || {
            let _turn = self.fetching.lock();
            self.if_loaded(hash).map_or_else(|| self.serve(hash).map(|served| served.module), Ok)
        };
        self.if_loaded(hash).map_or_else(|| blocking(fetch), Ok).map_err(|error| error.to_string())
    }

    /// However many download a version, there is one copy of it. It blocks unless there is one already.
    pub(crate) fn file(&self, hash: ModuleHash) -> parlor_store::Result<Option<Bytes>> {
        let held = || self.files.lock().get(&hash).and_then(Weak::upgrade);
        let read = || {
            let _turn = self.reading.lock();
            let Some(file) =
                held().map_or_else(|| self.store.module(hash).map(|file| file.map(Arc::new)), |file| Ok(Some(file)))?
            else {
                return Ok(None);
            };
            self.files.lock().insert(hash, Arc::downgrade(&file));
            Ok(Some(file))
        };
        Ok(held()
            .map_or_else(read, |file| Ok::<_, parlor_store::Error>(Some(file)))?
            .map(|file| Bytes::from_owner(SharedFile(file))))
    }

    /// Whether a version is active, or was and has not been rolled back.
    pub(crate) fn stands(&self, hash: ModuleHash) -> bool {
        self.shelf.lock().catalog.games.iter().any(|game| game.trail.contains(&hash))
    }

    pub(crate) fn on_probation(&self, hash: ModuleHash) -> bool {
        self.probations.covers(hash)
    }

    fn catalog(&self) -> Catalog {
        self.shelf.lock().catalog.clone()
    }

    fn if_loaded(&self, hash: ModuleHash) -> Option<Arc<Module>> {
        self.loaded.lock().get(&hash)?.upgrade()
    }

    fn load(&self, file: &[u8]) -> Result<Arc<Module>, LoadError> {
        if let Some(module) = self.if_loaded(ModuleHash::of(file)) {
            return Ok(module);
        }
        let module = self.sandbox.load(file)?;
        let mut loaded = self.loaded.lock();
        loaded.retain(|_, module| module.strong_count() > 0);
        loaded.insert(module.hash(), Arc::downgrade(&module));
        Ok(module)
    }

    fn serve(&self, hash: ModuleHash) -> Result<Served, InstallError> {
        let file = self.file(hash)?.ok_or_else(|| InstallError::Refused(format!("the store has no module {hash}")))?;
        Ok(Served { module: self.load(&file)?, file })
    }

    /// Loads a module and tries a start.
    fn vet(&self, file: &[u8]) -> Result<Arc<Module>, InstallError> {
        let module = self.load(file)?;
        let manifest = module.manifest();
        let options = manifest.complete_options(&Options::new()).unwrap_or_default();
        let setup = Setup { seats: manifest.min_seats, options, seed: Seed([0; 32]), rewind: manifest.rewind };
        match module.referee().and_then(|mut referee| referee.start(&setup)) {
            // A game may insist on an option that has no default.
            Err(fault) if fault.kind != FaultKind::Declined => Err(InstallError::Refused(format!(
                "a trial start failed: {}. Run `parlor-dev check` on the module to find out more",
                parlor_model::printable(&fault.to_string())
            ))),
            _ => Ok(module),
        }
    }

    /// Stores the catalog and serves its active versions. After an error nothing has changed.
    fn publish(&self, catalog: Catalog) -> Result<(), InstallError> {
        let mut served = Vec::new();
        for (id, hash) in catalog.games.iter().filter_map(|game| Some((&game.id, game.active()?))) {
            match self.serve(hash) {
                Ok(version) => served.push(version),
                Err(InstallError::Store(error)) => return Err(error.into()),
                // One game that no longer loads is no reason to serve none.
                Err(error) => tracing::error!(game = id, module = %hash, %error, "cannot serve a game"),
            }
        }
        write_document(&*self.store, DOCUMENT, &catalog)?;
        *self.shelf.lock() = Shelf { catalog, served };
        Ok(())
    }
}
