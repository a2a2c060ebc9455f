use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use parlor_model::ModuleHash;

/// Keeps one copy of what is costly to make, for as long as anyone uses it.
pub(super) struct WeakCache<T> {
    items: Mutex<BTreeMap<ModuleHash, Weak<T>>>,
    /// Whoever makes an item holds its turn.
    turns: Mutex<BTreeMap<ModuleHash, Weak<Mutex<()>>>>,
}

impl<T> Default for WeakCache<T> {
    fn default() -> Self {
        Self { items: Mutex::default(), turns: Mutex::default() }
    }
}

impl<T> WeakCache<T> {
    pub(super) fn held(&self, hash: ModuleHash) -> Option<Arc<T>> {
        self.items.lock().get(&hash)?.upgrade()
    }

    pub(super) fn get<E>(&self, hash: ModuleHash, make: impl FnOnce() -> Result<Arc<T>, E>) -> Result<Arc<T>, E> {
        let turn = share(&self.turns, hash, Arc::default());
        let _turn = turn.lock();
        self.held(hash).map_or_else(|| make().map(|made| share(&self.items, hash, made)), Ok)
    }
}

/// Returns the one that is in use, if there is one.
fn share<T>(all: &Mutex<BTreeMap<ModuleHash, Weak<T>>>, hash: ModuleHash, new: Arc<T>) -> Arc<T> {
    let mut all = all.lock();
    all.retain(|_, item| item.strong_count() > 0);
    all.get(&hash).and_then(Weak::upgrade).unwrap_or_else(|| {
        all.insert(hash, Arc::downgrade(&new));
        new
    })
}
