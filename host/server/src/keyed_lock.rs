//! A lock for each of many keys, which takes memory only while someone holds or awaits it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};
use tokio::time::timeout;

type Locks<K> = Arc<Mutex<BTreeMap<K, Arc<AsyncMutex<()>>>>>;

pub(crate) struct KeyedLock<K>(Locks<K>);

pub(crate) struct KeyGuard<K: Ord> {
    locks: Locks<K>,
    key: K,
    /// It is empty during the wait.
    held: Option<OwnedMutexGuard<()>>,
}

impl<K> Default for KeyedLock<K> {
    fn default() -> Self {
        Self(Locks::default())
    }
}

impl<K: Ord + Clone> KeyedLock<K> {
    /// Returns none if others have had the key for all of `wait`.
    pub(crate) async fn lock(&self, key: K, wait: Duration) -> Option<KeyGuard<K>> {
        // It is made first, so that it also tidies up after a wait that is given up.
        let mut guard = KeyGuard { locks: self.0.clone(), key: key.clone(), held: None };
        let lock = self.0.lock().entry(key).or_default().clone();
        guard.held = Some(timeout(wait, lock.lock_owned()).await.ok()?);
        Some(guard)
    }
}

impl<K: Ord> Drop for KeyGuard<K> {
    fn drop(&mut self) {
        self.held = None;
        let mut locks = self.locks.lock();
        if locks.get(&self.key).is_some_and(|lock| Arc::strong_count(lock) == 1) {
            locks.remove(&self.key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_key_holds_up_only_itself_and_leaves_nothing_behind() {
        let locks = KeyedLock::default();
        let held = locks.lock("a", Duration::ZERO).await.unwrap();
        assert!(locks.lock("b", Duration::ZERO).await.is_some());
        assert!(locks.lock("a", Duration::ZERO).await.is_none());
        let (next, ()) = tokio::join!(locks.lock("a", Duration::MAX), async { drop(held) });
        assert!(next.is_some() && locks.lock("a", Duration::ZERO).await.is_none());
        drop(next);
        assert!(locks.0.lock().is_empty());
    }
}
