//! The store as the host's parts hold it, and what a client is told when it fails.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::tasks::offload;

const TIDY_INTERVAL: Duration = Duration::from_millis(500);

/// A call through `Deref` blocks, so a task uses [`Self::run`].
#[derive(Clone)]
pub(crate) struct Storage {
    store: Arc<dyn Store>,
    /// It comes last, so that it is dropped after the store.
    _in_use: Arc<DropGuard>,
}

impl Storage {
    /// `released` is cancelled when the last clone has gone, and the data folder is free.
    pub(crate) fn new(store: Arc<dyn Store>, released: CancellationToken) -> Self {
        Self { store, _in_use: Arc::new(released.drop_guard()) }
    }

    pub(crate) async fn run<T: Send + 'static>(&self, call: impl FnOnce(&dyn Store) -> T + Send + 'static) -> T {
        offload(self, |storage| call(&**storage)).await
    }

    pub(crate) async fn keep_tidy(self) {
        loop {
            tokio::time::sleep(TIDY_INTERVAL).await;
            self.run(|store| store.tidy()).await;
        }
    }
}

impl Deref for Storage {
    type Target = dyn Store;

    fn deref(&self) -> &Self::Target {
        &*self.store
    }
}

pub(crate) fn store_unavailable() -> Error {
    ErrorCode::Unavailable.because("the host cannot save anything right now, so its matches are paused; try again soon")
}

/// Logs the cause, which is for the admin alone.
pub(crate) fn store_failed(error: parlor_store::Error) -> Error {
    tracing::warn!(%error, "the store failed a request");
    store_unavailable()
}
