//! A match on a module: starting it, running its log again, and moving it to another version.

use std::sync::Arc;

use parlor_model::{Fault, FaultKind, MatchTime, ModuleHash, Presence, Rules, RunMode, Seat, Setup, Step};

use crate::backlog::Backlog;
use crate::driver::Driver;
use crate::engine::Engine;
use crate::progress::Progress;
use crate::rollback::{self, cannot_take_over};
use crate::transition::{History, Modules, Transition};

impl Engine<Driver> {
    /// Also returns what the referee's start gave.
    pub fn start(rules: Arc<dyn Rules>, setup: &Setup, run_mode: RunMode) -> Result<(Self, Step), Fault> {
        let progress = Progress::new(rules.hash(), setup.seats);
        let (driver, first) = Driver::start(rules, setup, run_mode)?;
        Ok((Self::begin(driver, progress, setup.rewind, &first)?, first))
    }

    /// After a fault nothing has changed. `modules` is asked only for a swap.
    pub fn apply(
        &mut self,
        now: MatchTime,
        transition: &Transition,
        modules: impl FnOnce(ModuleHash) -> Result<Arc<dyn Rules>, Fault>,
    ) -> Result<(), Fault> {
        match transition {
            Transition::Event(event) => drop(self.handle(now, event)?),
            Transition::Skipped { seat, fault, limit: None } => self.skip(*seat, &fault.to_string())?,
            Transition::Skipped { seat, fault, limit: Some(limit) } => {
                self.skip(*seat, &format!("{fault}: {limit}"))?
            }
            Transition::Swapped { hash, snapshot } => {
                let (mut driver, wake_at) = Driver::restore(modules(*hash)?, &snapshot.0, self.referee.run_mode())?;
                self.set_status(driver.status()?);
                self.referee = driver;
                self.progress.earlier_hash = Some(std::mem::replace(&mut self.progress.hash, *hash));
                self.progress.wake_at = wake_at;
                self.progress.seats.iter_mut().for_each(|seat| seat.strikes = 0);
                // The old version's messages mean nothing to the new one's screen.
                self.backlog = Backlog::empty_at(&self.progress);
            }
            Transition::Voided(reason) => self.void(reason.clone()),
        }
        self.progress.now = now;
        Ok(())
    }

    /// The present snapshot, if this version restores it and can show it to everyone.
    pub fn snapshot_for(&mut self, rules: &Arc<dyn Rules>) -> Result<Vec<u8>, Fault> {
        let snapshot = self.referee.snapshot()?;
        let (mut trial, _) = Driver::restore(rules.clone(), &snapshot, RunMode::Live)?;
        self.check_stand_ins(&mut trial)?;
        self.progress.present_viewers().try_for_each(|viewer| trial.catch_up(viewer, self.progress.now).map(drop))?;
        Ok(snapshot)
    }

    /// A version that dropped a stand-in could wait for its move for ever. One that wants a bot where none can play
    /// would void the match.
    fn check_stand_ins(&self, trial: &mut Driver) -> Result<(), Fault> {
        let status = trial.status()?;
        let has_bot = !trial.rules.manifest().bot_levels.is_empty();
        let lacks_its_bot = |seat: &Seat| {
            let progress = &self.progress.seats[seat.index()];
            if status.names_for_a_bot(*seat) {
                progress.presence == Presence::Left && (progress.has_lost_stand_in || !has_bot)
            } else {
                progress.has_stand_in
            }
        };
        match Seat::all(self.progress.seats.len()).find(lacks_its_bot) {
            Some(seat) => Err(Fault::new(FaultKind::Declined, format!("no bot would play on in seat {}", seat.0))),
            None => Ok(()),
        }
    }

    /// The snapshot with which the match can move to this version, or why it must stay. A version that the match was
    /// once on need not read the present state, if it would have played the match the same.
    pub fn state_for(
        &mut self,
        rules: &Arc<dyn Rules>,
        now: MatchTime,
        history: impl FnOnce() -> Result<History, String>,
        modules: Modules,
    ) -> Result<Vec<u8>, String> {
        self.snapshot_for(rules).or_else(|fault| {
            let rerun = match self.progress.earlier_hash {
                Some(_) => rollback::state_on(rules, &history()?, self, now, modules)?,
                None => None,
            };
            let state = rerun.ok_or_else(|| cannot_take_over(&fault))?;
            let mut trial = Driver::dormant(rules.clone(), state.clone());
            self.check_stand_ins(&mut trial).map(|()| state).map_err(|fault| cannot_take_over(&fault))
        })
    }
}
