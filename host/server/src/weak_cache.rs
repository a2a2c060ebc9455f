//! One copy of what is costly to make, for as long as anyone uses it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

pub(crate) struct WeakCache<K, T> {
    items: Mutex<BTreeMap<K, Weak<T>>>,
    /// Whoever makes an item holds the lock of its key.
    locks: Mutex<BTreeMap<K, Weak<Mutex<()>>>>,
}

impl<K, T> Default for WeakCache<K, T> {
    fn default() -> Self {
        Self { items: Mutex::default(), locks: Mutex::default() }
    }
}

impl<K: Clone + Ord, T> WeakCache<K, T> {
    pub(crate) fn held(&self, key: K) -> Option<Arc<T>> {
        self.items.lock().get(&key)?.upgrade()
    }

    pub(crate) fn get<E>(&self, key: K, make: impl FnOnce() -> Result<Arc<T>, E>) -> Result<Arc<T>, E> {
        let lock = share(&self.locks, key.clone(), Arc::default());
        let _guard = lock.lock();
        self.held(key.clone()).map_or_else(|| make().map(|made| share(&self.items, key, made)), Ok)
    }
}

/// Returns the item that is in use, if there is one.
fn share<K: Ord, T>(all: &Mutex<BTreeMap<K, Weak<T>>>, key: K, new: Arc<T>) -> Arc<T> {
    let mut all = all.lock();
    all.retain(|_, item| item.strong_count() > 0);
    all.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
        all.insert(key, Arc::downgrade(&new));
        new
    })
}
