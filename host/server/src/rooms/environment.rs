//! The host as a room sees it.

use std::sync::Arc;

use parlor_model::{Fault, ModuleHash, PlayerId, RoomCode, Rules};
use parlor_room::{Environment, Link, Policy};
use parlor_sandbox::LoadError;
use parlor_store::Error::Unreachable;

use super::actor::RETRY_GAP;
use super::{Mailbox, bot};
use crate::shared::{Shared, blocking};
use crate::{InstallError, clock, modules, secrets};

pub(super) struct Surroundings {
    pub(super) shared: Arc<Shared>,
    pub(super) code: RoomCode,
    pub(super) mailbox: Mailbox,
    pub(super) policy: Policy,
}

impl Environment for Surroundings {
    fn policy(&self) -> Policy {
        self.policy
    }

    fn active(&self, game: &str) -> Option<Arc<dyn Rules>> {
        self.shared.modules.active(game).map(|module| module as _)
    }

    fn module(&self, hash: ModuleHash) -> Result<Arc<dyn Rules>, String> {
        loop {
            match self.shared.modules.get(hash) {
                // The room would take that for a module that is gone, and send its players away.
                Err(InstallError::Store(Unreachable { .. })) if !*self.shared.stopping.borrow() => {}
                Err(InstallError::Load(LoadError::Shortage(_))) if !*self.shared.stopping.borrow() => {}
                module => return module.map(|module| module as _).map_err(|error| error.to_string()),
            }
            blocking(|| std::thread::sleep(RETRY_GAP));
        }
    }

    fn fallback(&self, hash: ModuleHash) -> Option<Arc<dyn Rules>> {
        self.shared.modules.stands(hash).then(|| self.module(hash).ok()).flatten()
    }

    fn on_probation(&self, hash: ModuleHash) -> bool {
        self.shared.modules.on_probation(hash)
    }

    fn committed_log(&self, from: u64) -> Result<Vec<Vec<u8>>, String> {
        blocking(|| {
            if !self.shared.committer.wait_until_settled() {
                return Err("the store is failing".into());
            }
            self.shared.store.log(self.code, from).map_err(|error| error.to_string())
        })
    }

    fn random(&mut self) -> [u8; 32] {
        secrets::random()
    }

    fn wall_clock(&self) -> u64 {
        clock::wall_clock()
    }

    fn hire_bot(&mut self, level: u8) -> Arc<dyn Link> {
        bot::hire(&self.shared, self.code, self.mailbox.clone(), level)
    }

    fn report_fault(&mut self, rules: &dyn Rules, fault: &Fault, cause: Option<PlayerId>) {
        modules::report_fault(&self.shared, self.code, rules, fault, cause);
    }
}
