//! The games that a host serves: their catalog, and the versions that are loaded.

mod catalog;
pub(crate) mod folder;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use bytes::Bytes;
use parking_lot::Mutex;
use parlor_model::{FaultKind, ModuleHash, Options, Rules, Seed, Setup};
use parlor_protocol::GameInfo;
use parlor_room::SwapMode;
use parlor_sandbox::{LoadError, Module, Sandbox};
use parlor_store::{Actor, Deed, Store};

pub(crate) use self::catalog::Catalog;
use crate::documents::{self, Revised};
use crate::storage::Storage;
use crate::tasks::blocking;
use crate::weak_cache::WeakCache;

const DOCUMENT: &str = "catalog";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("{0}")]
    Refused(String),
    #[error("the stored copy of the module {0} is damaged; install its file again to mend it")]
    Damaged(ModuleHash),
    #[error(transparent)]
    Store(#[from] parlor_store::Error),
}

/// The owner for [`Bytes::from_owner`]. An `Arc<[u8]>` would need no wrapper, but the weak cache would keep its memory.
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
struct Published {
    catalog: Revised<Catalog>,
    /// The active versions, in the catalog's order.
    served: Vec<Served>,
    games_json: OnceLock<Arc<str>>,
}

impl Published {
    fn games(&self) -> Vec<GameInfo> {
        let info = |Served { module, file }: &Served| GameInfo {
            hash: module.hash(),
            size: file.len() as u64,
            manifest: module.manifest().clone(),
        };
        self.served.iter().map(info).collect()
    }
}

pub(crate) struct Modules {
    pub(crate) sandbox: Sandbox,
    store: Storage,
    published: Mutex<Published>,
    /// It is set while this host compiles what another host has activated, and may be given rooms that run that already.
    is_behind: AtomicBool,
    /// Every version that something still runs. Rooms that wake together on an old one compile it once.
    loaded: WeakCache<ModuleHash, Module>,
    /// Every file that is served or being read.
    files: WeakCache<ModuleHash, Vec<u8>>,
}

pub(crate) fn stored_hashes(store: &dyn Store) -> parlor_store::Result<Vec<ModuleHash>> {
    let catalog = documents::read::<Catalog>(store, DOCUMENT)?.value;
    Ok(catalog.games.iter().flat_map(|game| &game.versions).map(|version| version.hash).collect())
}

/// What the audit log says when a version becomes the active one.
pub(crate) fn deed(by: Actor, action: &str, module: &Module) -> Deed {
    let manifest = module.manifest();
    Deed::new(by, action).about(&manifest.id).with(format!("version {}, {}", manifest.version, module.hash()))
}

impl Modules {
    /// Loads the active versions, after installing new bundled ones and new files in `folder`. It blocks.
    pub(crate) fn open(
        sandbox: Sandbox,
        store: Storage,
        bundled: &[Vec<u8>],
        folder: &Path,
    ) -> Result<Self, InstallError> {
        let modules = Self {
            sandbox,
            store,
            published: Mutex::default(),
            is_behind: AtomicBool::new(false),
            loaded: WeakCache::default(),
            files: WeakCache::default(),
        };
        // They are held so that they need not be loaded again.
        let mut fresh = Vec::new();
        loop {
            let mut catalog = documents::read(&*modules.store, DOCUMENT)?;
            let mut deeds = Vec::new();
            for file in bundled {
                let Some(module) = modules.install_bundled(&mut catalog.value, file)? else { continue };
                if catalog.value.game(&module.manifest().id).is_some_and(|game| game.active() == Some(module.hash())) {
                    deeds.push(deed(Actor::Host, "install", &module).because(Some("it is bundled".into())));
                }
                fresh.push(module);
            }
            let from_files = folder::install_new_files(&modules, &mut catalog.value, folder);
            deeds.extend(from_files.iter().map(|module| deed(Actor::Folder, "install", module)));
            fresh.extend(from_files);
            if modules.publish(catalog)? {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
                deeds.iter().try_for_each(|deed| modules.store.record(now, deed))?;
                return Ok(modules);
            }
        }
    }

    fn install_bundled(&self, catalog: &mut Catalog, file: &[u8]) -> Result<Option<Arc<Module>>, InstallError> {
        if catalog.has_bundled(ModuleHash::of(file)) {
            self.keep_file(ModuleHash::of(file), file)?;
            return Ok(None);
        }
        let module = self.validate(file)?;
        self.keep_file(module.hash(), file)?;
        let game = catalog.add(module.manifest(), module.hash(), true);
        if !game.chosen_by_admin {
            game.activate(module.hash(), true);
        }
        Ok(Some(module))
    }

    pub(crate) fn games(&self) -> Vec<GameInfo> {
        self.published.lock().games()
    }

    /// The same as JSON. It is most of a welcome, so it is written once.
    pub(crate) fn games_json(&self) -> Arc<str> {
        let published = self.published.lock();
        let write = || serde_json::to_string(&published.games()).expect("manifests have only string keys").into();
        published.games_json.get_or_init(write).clone()
    }

    pub(crate) fn active(&self, game: &str) -> Option<Arc<Module>> {
        let published = self.published.lock();
        let served =
            published.served.iter().find(|served| served.module.manifest().id.eq_ignore_ascii_case(game.trim()));
        served.map(|served| served.module.clone())
    }

    /// What a room of this game that wakes is to do about the active version.
    pub(crate) fn offer_on_waking(&self, game: &str) -> Option<(Arc<dyn Rules>, SwapMode)> {
        let is_current = !self.is_behind.load(Ordering::Relaxed);
        let moves = self.published.lock().catalog.value.game(game).filter(|_| is_current)?.moves_matches;
        Some((self.active(game)?, if moves { SwapMode::Move } else { SwapMode::NewMatchesOnly }))
    }

    /// Any stored version. It blocks unless that is loaded.
    pub(crate) fn get(&self, hash: ModuleHash) -> Result<Arc<Module>, InstallError> {
        self.loaded.held(hash).map_or_else(|| blocking(|| self.load(hash)), Ok)
    }

    pub(crate) fn active_file(&self, hash: ModuleHash) -> Option<Bytes> {
        self.published
            .lock()
            .served
            .iter()
            .find(|served| served.module.hash() == hash)
            .map(|served| served.file.clone())
    }

    /// Any stored version. It blocks unless that is in memory.
    pub(crate) fn file(&self, hash: ModuleHash) -> Result<Bytes, InstallError> {
        let file = self.files.get(hash, || self.read_stored(hash).map(Arc::new))?;
        Ok(Bytes::from_owner(SharedFile(file)))
    }

    /// Whether a version is active, or was and has not been rolled back.
    pub(crate) fn can_fall_back_to(&self, hash: ModuleHash) -> bool {
        self.published.lock().catalog.value.games.iter().any(|game| game.trail.contains(&hash))
    }

    /// Keeps a version's file for good, which also mends a stored copy that has been damaged. It blocks.
    pub(crate) fn keep_file(&self, hash: ModuleHash, file: &[u8]) -> Result<(), InstallError> {
        Ok(self.store.put_module(hash, file)?)
    }

    fn read_stored(&self, hash: ModuleHash) -> Result<Vec<u8>, InstallError> {
        let missing = || InstallError::Refused(format!("the store has no module {hash}"));
        let file = self.store.module(hash)?.ok_or_else(missing)?;
        if ModuleHash::of(&file) == hash { Ok(file) } else { Err(InstallError::Damaged(hash)) }
    }

    /// Whether the store has lost or spoilt a version. The copy in memory may still be sound. It blocks.
    pub(crate) fn is_damaged(&self, hash: ModuleHash) -> Result<bool, InstallError> {
        match self.read_stored(hash) {
            Err(InstallError::Store(error)) => Err(error.into()),
            read => Ok(read.is_err()),
        }
    }

    pub(crate) fn catalog(&self) -> Revised<Catalog> {
        self.published.lock().catalog.clone()
    }

    /// Compiles a stored version unless it is loaded. It blocks.
    pub(crate) fn load(&self, hash: ModuleHash) -> Result<Arc<Module>, InstallError> {
        self.loaded.get(hash, || Ok(self.sandbox.load_stored(&self.file(hash)?)?))
    }

    /// Loads a module, makes the checks that `parlor-dev check` begins with, and tries a start.
    pub(crate) fn validate(&self, file: &[u8]) -> Result<Arc<Module>, InstallError> {
        let module = self.loaded.get(ModuleHash::of(file), || self.sandbox.load(file))?;
        module.inspect().map_err(|defect| {
            InstallError::Refused(format!("{defect}. Mend that in the game's source, and build it again"))
        })?;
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

    /// Stores a changed catalog and serves its active versions. After an error nothing has changed, nor after false,
    /// which means that another host has been quicker.
    pub(crate) fn publish(&self, changed: Revised<Catalog>) -> Result<bool, InstallError> {
        let served = self.load_active(&changed.value)?;
        let written = documents::write(&*self.store, DOCUMENT, changed)?;
        Ok(written
            .map(|catalog| *self.published.lock() = Published { catalog, served, games_json: OnceLock::new() })
            .is_some())
    }

    /// Serves what other hosts have published since.
    pub(crate) fn refresh(&self) -> Result<(), InstallError> {
        let catalog = documents::read::<Catalog>(&*self.store, DOCUMENT)?;
        if catalog.revision != self.published.lock().catalog.revision {
            self.is_behind.store(true, Ordering::Relaxed);
            let served = self.load_active(&catalog.value)?;
            *self.published.lock() = Published { catalog, served, games_json: OnceLock::new() };
            self.is_behind.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    fn load_active(&self, catalog: &Catalog) -> Result<Vec<Served>, InstallError> {
        let mut served = Vec::new();
        for (id, hash) in catalog.games.iter().filter_map(|game| Some((&game.id, game.active()?))) {
            match self.file(hash).and_then(|file| Ok(Served { file, module: self.load(hash)? })) {
                Ok(version) => served.push(version),
                Err(error @ (InstallError::Store(_) | InstallError::Load(LoadError::Shortage(_)))) => {
                    return Err(error);
                }
                // One game that no longer loads is no reason to serve none.
                Err(error) => tracing::error!(game = id, module = %hash, %error, "cannot serve a game"),
            }
        }
        Ok(served)
    }
}
