//! Brings a room into memory, new or from the store, and reads for it what a rollback needs.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_model::RoomCode;
use parlor_room::{Archive, Output, RestoreError, Room};
use parlor_store::{Append, Changes};
use tokio::time::{sleep, timeout};

use crate::rooms::directory::Origin;
use crate::rooms::environment::{RETRY_DELAY, RoomEnvironment};
use crate::rooms::{Mailbox, Rooms};
use crate::storage::Storage;
use crate::tasks::{blocking, offload};

/// A room that takes longer to load lets the next one begin.
const SLOW_LOAD: Duration = Duration::from_secs(1);

/// The room, none if the store has no such room, or why it cannot be restored.
type Loaded = Result<Option<Box<Room>>, String>;

pub(super) async fn load(rooms: &Arc<Rooms>, code: RoomCode, mailbox: &Mailbox, origin: Origin) -> Loaded {
    let mut policy = rooms.config.policy();
    if matches!(origin, Origin::Handover) {
        policy.resume_delay = 0;
    }
    let environment = RoomEnvironment { rooms: rooms.clone(), code, mailbox: mailbox.clone(), policy };
    let loading = async {
        let Origin::New(rules, settings) = origin else { return restore(environment).await };
        Ok(Some(Box::new(Room::create(code, rules, settings, Box::new(environment), rooms.clock.now()))))
    };
    AssertUnwindSafe(loading).catch_unwind().await.unwrap_or_else(|_| Err("the host panicked".into()))
}

async fn restore(environment: RoomEnvironment) -> Loaded {
    let rooms = &environment.rooms;
    loop {
        rooms.clock.running().await;
        let permit = rooms.directory.loading.acquire().await;
        let mut loading = pin!(offload(&environment, |environment| {
            let RoomEnvironment { rooms, code, .. } = environment;
            let modules = |hash| environment.module(hash);
            let restore =
                |stored| Room::restore(*code, &stored, &modules, Box::new(environment.clone()), rooms.clock.now());
            rooms.storage.claim(*code).map(|stored| stored.map(|stored| restore(stored).map(Box::new)).transpose())
        }));
        let early = timeout(SLOW_LOAD, &mut loading).await;
        drop(permit);
        let is_slow = early.is_err();
        let loaded = match early {
            Ok(loaded) => loaded,
            Err(_) => loading.await,
        };
        match loaded {
            // What was slow is tried again only when someone asks for the room, so that it cannot keep a core busy.
            Ok(Err(RestoreError::Shortage)) if !is_slow => {
                tracing::warn!("no memory to restore the room; trying again")
            }
            Ok(room) => return room.map_err(|error| error.to_string()),
            Err(error) => tracing::warn!(%error, "cannot read the room; trying again"),
        }
        sleep(RETRY_DELAY).await;
    }
}

/// Answers the room's request for its match's history. Returns false if that has left the room unsound.
pub(super) async fn supply_history(rooms: &Arc<Rooms>, code: RoomCode, mailbox: &Mailbox, room: &mut Room) -> bool {
    let Some(request) = room.history_request() else { return true };
    let archive =
        RoomEnvironment { rooms: rooms.clone(), code, mailbox: mailbox.clone(), policy: rooms.config.policy() };
    let supply = async {
        let history = offload(&archive, move |archive| request.read(archive)).await;
        // A rollback can run a whole match again.
        blocking(|| room.supply_history(rooms.clock.now(), &history));
    };
    AssertUnwindSafe(supply).catch_unwind().await.is_ok()
}

/// The output that closes a stored room without restoring it.
pub(super) async fn close_unloaded(storage: &Storage, room: RoomCode) -> Option<Output> {
    let stored = storage.run(move |store| store.claim(room)).await.ok()??;
    let index = stored.snapshot.index + stored.tail.len() as u64;
    let changes = Changes { close: true, ..Changes::default() };
    let append = Append { room, lease: stored.lease, index, entries: Vec::new(), changes };
    Some(Output { append: Some(append), ..Output::default() })
}
