//! The host's rooms. Each that is awake is one task, which owns it and is reached through its mailbox.

mod bot;
mod capacity;
mod directory;
mod environment;
mod erasing;
mod lists;
mod locator;
mod mailbox;
mod task;
mod throttle;

use std::sync::Arc;

use parlor_model::{ModuleHash, PlayerId, RoomCode, Rules};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::{Person, Settings};
use parlor_store::HeldRoom;
use tokio::sync::oneshot;

pub(crate) use self::capacity::Capacity;
pub(crate) use self::directory::Directory;
use self::directory::Origin;
pub(crate) use self::locator::{Locator, Place};
pub(crate) use self::mailbox::{Answer, Command, Mailbox};
use self::task::RoomTask;
pub(crate) use self::throttle::leave_network_thread;
use crate::addresses::AddressPermit;
use crate::clock::Clock;
use crate::committer::Committer;
use crate::config::Config;
use crate::load::Load;
use crate::metrics::Metrics;
use crate::modules::Modules;
use crate::notices::Notices;
use crate::probation::Probations;
use crate::rates::Rates;
use crate::sessions::Sessions;
use crate::storage::{Storage, store_failed};
use crate::tasks::Tasks;

/// Starts the rooms' tasks and passes commands to them. It holds what those tasks and their bots use.
pub(crate) struct Rooms {
    pub(crate) directory: Arc<Directory>,
    pub(crate) config: Arc<Config>,
    pub(crate) storage: Storage,
    pub(crate) committer: Arc<Committer>,
    pub(crate) clock: Arc<Clock>,
    pub(crate) modules: Arc<Modules>,
    pub(crate) probations: Arc<Probations>,
    pub(crate) rates: Arc<Rates>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) load: Arc<Load>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) notices: Notices,
    pub(crate) tasks: Tasks,
}

impl Rooms {
    /// Wakes the room if need be. Returns none if this host has no such room.
    pub(crate) fn send(self: &Arc<Self>, code: RoomCode, command: Command) -> Option<Mailbox> {
        self.wake(code, Some(command))
    }

    /// Makes a room under a free code. `first` makes the command that brings its founder in.
    pub(crate) fn create<T>(
        self: &Arc<Self>,
        permit: AddressPermit,
        rules: Arc<dyn Rules>,
        settings: Settings,
        first: impl FnOnce(RoomCode) -> (T, Command),
    ) -> Option<(T, Mailbox)> {
        let mut entries = self.directory.lock();
        let code = entries.reserve(permit);
        let (made, command) = first(code);
        let start = |_, mailbox, inbox| RoomTask::spawn(self, code, Origin::New(rules, settings), mailbox, inbox);
        Some((made, entries.wake(code, Some(command), start)?))
    }

    /// Closes a room for an admin. Returns none if this host has no such room.
    pub(crate) fn close(self: &Arc<Self>, code: RoomCode) -> Option<Answer> {
        let (reply, answer) = oneshot::channel();
        self.send(code, Command::Close { reason: "an admin closed the room".into(), reply }).map(|_| answer)
    }

    /// Takes a player's seat. Returns none if this host has no such room, and otherwise where a failure is told.
    pub(crate) fn expel(
        self: &Arc<Self>,
        code: RoomCode,
        player: PlayerId,
        reason: String,
    ) -> Option<oneshot::Receiver<Error>> {
        let (failure, receiver) = oneshot::channel();
        self.send(code, Command::Expel { player, reason, failure }).map(|_| receiver)
    }

    /// The correspondence rooms in a player's list, on all hosts. It wakes none.
    pub(crate) async fn held_by(&self, player: PlayerId) -> parlor_store::Result<Vec<HeldRoom>> {
        let clock = self.clock.clone();
        self.storage.run(move |store| store.held_rooms(player, clock.now())).await
    }

    /// Passes over a report about any version but the room's.
    pub(crate) async fn report_screen_failure(
        &self,
        code: RoomCode,
        person: &Person,
        hash: ModuleHash,
        cause: &str,
    ) -> Result<(), Error> {
        let Some(listing) = self.directory.listing(code).filter(|listing| listing.hash == hash) else { return Ok(()) };
        self.probations.report_screen_failure(&listing, person, cause).await.map_err(store_failed)
    }

    /// Wakes each hibernating room when it has something to do.
    pub(crate) async fn wake_on_alarms(self: Arc<Self>) {
        loop {
            self.wake(self.directory.next_alarm(&self.clock).await, None);
            tokio::task::yield_now().await;
        }
    }

    fn wake(self: &Arc<Self>, code: RoomCode, first: Option<Command>) -> Option<Mailbox> {
        let start = |origin, mailbox, inbox| RoomTask::spawn(self, code, origin, mailbox, inbox);
        self.directory.lock().wake(code, first, start)
    }
}

pub(crate) fn no_such_room(code: RoomCode) -> Error {
    ErrorCode::NoSuchRoom.because(format!("there is no room {code} on this host"))
}
