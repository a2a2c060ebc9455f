//! A module with its images and sounds.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use parlor_client_core::{Loading, ModuleError, Origin};
use parlor_model::{Fault, FaultKind, Manifest, ModuleHash};
use parlor_web_sandbox::{Module, Wake};
use wasm_bindgen_futures::spawn_local;

use crate::assets::Assets;

/// A module that stages can be opened for. Its assets follow by themselves, and only a view with images waits for them.
#[derive(Clone)]
pub struct Game {
    pub(crate) module: Rc<Module>,
    manifest: Rc<Manifest>,
    assets: Rc<ComingAssets>,
}

#[derive(Default)]
struct ComingAssets {
    loaded: RefCell<Option<Result<Rc<Assets>, Fault>>>,
    waiting: RefCell<Vec<Weak<dyn Fn()>>>,
}

impl Game {
    pub async fn load(origin: &Origin, hash: ModuleHash, progress: impl Fn(Loading<()>)) -> Result<Self, ModuleError> {
        let module = Module::load(origin, hash, progress).await?;
        let game = Self {
            manifest: module.manifest().translated(parlor_words::language()).into(),
            module,
            assets: Rc::default(),
        };
        game.load_assets();
        Ok(game)
    }

    fn load_assets(&self) {
        let Self { module, assets, .. } = self.clone();
        spawn_local(async move {
            let loaded = async { Assets::load(module.assets().await?).await.map(Rc::new) }.await;
            assets.loaded.replace(Some(loaded));
            assets.waiting.take().iter().filter_map(Weak::upgrade).for_each(|wake| wake());
        });
    }

    pub fn hash(&self) -> ModuleHash {
        self.module.hash()
    }

    /// In the player's language.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// None until they have come.
    pub(crate) fn assets(&self) -> Option<Result<Rc<Assets>, Fault>> {
        self.assets.loaded.borrow().clone()
    }

    /// A shortage may have passed, so each new stage asks again after one.
    pub(crate) fn wake_for_assets(&self, wake: &Wake) {
        if let Some(Err(Fault { kind: FaultKind::Shortage, .. })) = self.assets() {
            self.assets.loaded.take();
            self.load_assets();
        }
        if self.assets().is_none() {
            self.assets.waiting.borrow_mut().push(Rc::downgrade(wake));
        }
    }
}
