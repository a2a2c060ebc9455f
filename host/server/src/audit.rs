//! The log of what admins and moderators have done, and of what the host has done with its games.

use std::sync::Arc;
use std::time::Duration;

pub(crate) use parlor_store::{Actor, Deed};

use crate::clock::Clock;
use crate::storage::{Storage, store_failed};
use crate::tasks::Tasks;

const RETRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Audit {
    pub(crate) storage: Storage,
    pub(crate) clock: Arc<Clock>,
    pub(crate) tasks: Tasks,
}

impl Audit {
    /// Records what has been done, such as `Deed::new(Actor::Admin, "close_room").about(code)`. That cannot be taken
    /// back, so if the store fails, this returns and a task goes on trying.
    pub(crate) async fn record(&self, deed: Deed) {
        let (storage, at) = (self.storage.clone(), self.clock.wall_seconds());
        let write = move || {
            let (storage, deed) = (storage.clone(), deed.clone());
            async move { storage.run(move |store| store.record(at, &deed)).await.map_err(store_failed).is_ok() }
        };
        if !write().await {
            self.tasks.spawn(async move {
                while !write().await {
                    tokio::time::sleep(RETRY_DELAY).await;
                }
            });
        }
    }
}
