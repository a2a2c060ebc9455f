//! The host as a room sees it.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Fault, ModuleHash, PlayerId, RoomCode, Rules};
use parlor_room::{Archive, Environment, Policy, Recipient};
use parlor_sandbox::LoadError;
use parlor_store::Error::Unreachable;
use tokio::time::Instant;

use super::lists::ListOwner;
use super::{Mailbox, Rooms, bot};
use crate::modules::InstallError;
use crate::secrets;

/// How long a room rests after the store or the machine has failed it.
pub(super) const RETRY_DELAY: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub(super) struct RoomEnvironment {
    pub(super) rooms: Arc<Rooms>,
    pub(super) code: RoomCode,
    pub(super) mailbox: Mailbox,
    pub(super) policy: Policy,
}

impl Archive for RoomEnvironment {
    fn module(&self, hash: ModuleHash) -> Result<Arc<dyn Rules>, String> {
        loop {
            match self.rooms.modules.get(hash) {
                // The room would take that for a module that is gone, and send its players away.
                Err(InstallError::Store(Unreachable { .. }) | InstallError::Load(LoadError::Shortage(_)))
                    if !self.rooms.tasks.is_stopping() => {}
                module => return module.map(|module| module as _).map_err(|error| error.to_string()),
            }
            std::thread::sleep(RETRY_DELAY);
        }
    }

    fn fallback(&self, hash: ModuleHash) -> Option<Arc<dyn Rules>> {
        self.rooms.modules.can_fall_back_to(hash).then(|| self.module(hash).ok()).flatten()
    }

    fn committed_log(&self, from: u64) -> Result<Vec<Vec<u8>>, String> {
        if !self.rooms.committer.wait_until_settled() {
            return Err("the store is failing".into());
        }
        self.rooms.storage.log(self.code, from).map_err(|error| error.to_string())
    }
}

impl Environment for RoomEnvironment {
    fn policy(&self) -> Policy {
        self.policy
    }

    fn active(&self, game: &str) -> Option<Arc<dyn Rules>> {
        self.rooms.modules.active(game).map(|module| module as _)
    }

    fn on_probation(&self, hash: ModuleHash) -> bool {
        self.rooms.probations.covers(hash)
    }

    fn random(&mut self) -> [u8; 32] {
        secrets::random()
    }

    fn wall_clock(&self) -> u64 {
        self.rooms.clock.wall_seconds()
    }

    fn start_bot(&mut self, level: u8) -> Arc<dyn Recipient> {
        bot::start(&self.rooms, self.code, self.mailbox.clone(), level)
    }

    fn connections_of(&self, player: PlayerId) -> Arc<dyn Recipient> {
        Arc::new(ListOwner { player, sessions: self.rooms.sessions.clone(), notices: self.rooms.notices.clone() })
    }

    fn may_abort(&self, player: PlayerId) -> bool {
        self.rooms.rates.aborts.of(player).has(Instant::now(), 1)
    }

    fn count_abort(&mut self, player: PlayerId) {
        self.rooms.rates.aborts.of(player).take(Instant::now(), 1);
    }

    fn report_fault(&mut self, rules: &dyn Rules, fault: &Fault, cause: Option<PlayerId>) {
        self.rooms.probations.report_fault(self.code, rules, fault, cause);
    }
}
