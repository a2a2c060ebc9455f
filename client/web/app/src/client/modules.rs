//! The games that are loaded, or on their way.

use parlor_client_core::{Loading, Origin};
use parlor_model::ModuleHash;
use parlor_web_view::Game;
use wasm_bindgen_futures::spawn_local;

use super::cell::change;

/// They are few, and each kind of map adds to the download.
#[derive(Default)]
pub(crate) struct Modules(Vec<(ModuleHash, Loading<Game>)>);

impl Modules {
    /// Begins to load the game, unless that has been done.
    pub(super) fn want(&mut self, hash: ModuleHash, origin: &Origin) -> Option<&Game> {
        if self.get(hash).is_none() {
            spawn_local(load(hash, origin.clone()));
            self.set(hash, Loading::Fetching { bytes: 0, total: None });
        }
        self.game(hash)
    }

    fn get(&self, hash: ModuleHash) -> Option<&Loading<Game>> {
        self.0.iter().find(|(of, _)| *of == hash).map(|(_, loading)| loading)
    }

    fn set(&mut self, hash: ModuleHash, loading: Loading<Game>) {
        self.0.retain(|(of, _)| *of != hash);
        self.0.push((hash, loading));
    }

    pub(super) fn game(&self, hash: ModuleHash) -> Option<&Game> {
        if let Loading::Ready(game) = self.get(hash)? { Some(game) } else { None }
    }

    pub(crate) fn progress(&self, hash: ModuleHash) -> Loading<()> {
        match self.get(hash) {
            Some(&Loading::Fetching { bytes, total }) => Loading::Fetching { bytes, total },
            Some(Loading::Compiling) | None => Loading::Compiling,
            Some(Loading::Ready(_)) => Loading::Ready(()),
            Some(Loading::Failed(error)) => Loading::Failed(error.clone()),
        }
    }

    pub(crate) fn forget_failures(&mut self) {
        self.0.retain(|(_, loading)| !matches!(loading, Loading::Failed(_)));
    }

    /// Frees the other games, since a phone has little memory, and returns their hashes.
    pub(super) fn keep_only(&mut self, wanted: &[ModuleHash]) -> Vec<ModuleHash> {
        let unwanted = self.0.extract_if(.., |(hash, loading)| !wanted.contains(hash) && !loading.is_under_way());
        unwanted.map(|(hash, _)| hash).collect()
    }
}

async fn load(hash: ModuleHash, origin: Origin) {
    let report = move |loading| change(move |client| client.modules.set(hash, loading));
    let progress = |loading| match loading {
        Loading::Fetching { bytes, total } => report(Loading::Fetching { bytes, total }),
        _ => report(Loading::Compiling),
    };
    report(Game::load(&origin, hash, progress).await.map_or_else(Loading::Failed, Loading::Ready));
}
