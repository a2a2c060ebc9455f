//! A referee that can be rebuilt: its state is always a base plus the events since.

use std::sync::Arc;

use parlor_model::{
    Body, Event, Fault, FaultKind, MatchTime, Referee, Rules, RunMode, Seat, SeatStatus, Setup, Step, limits,
};

use crate::engine::EventHandler;
use crate::tail::Tail;

/// A snapshot is due when rebuilding would take about this much.
const SNAPSHOT_AFTER_FUEL: u64 = 10 * limits::EVENT_FUEL;

/// The work that a referee has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub actions: u64,
    pub calls: u64,
    pub fuel: u64,
    /// The size of the messages that it gave.
    pub bytes: u64,
}

impl Usage {
    /// What a byte of output costs the host.
    const FUEL_PER_BYTE: u64 = 25;

    /// In fuel.
    pub fn cost(self) -> u64 {
        self.fuel + self.bytes * Self::FUEL_PER_BYTE
    }
}

enum Base {
    Start(Setup),
    Snapshot(Vec<u8>),
}

pub struct Driver {
    pub rules: Arc<dyn Rules>,
    pub usage: Usage,
    /// None until it is needed, and again after a fault.
    instance: Option<Box<dyn Referee>>,
    run_mode: RunMode,
    base: Base,
    events: Tail,
    fuel_since_base: u64,
}

impl Driver {
    fn new(rules: Arc<dyn Rules>, base: Base, run_mode: RunMode) -> Self {
        Self {
            rules,
            usage: Usage::default(),
            instance: None,
            run_mode,
            base,
            events: Tail::default(),
            fuel_since_base: 0,
        }
    }

    pub(crate) fn start(rules: Arc<dyn Rules>, setup: &Setup, run_mode: RunMode) -> Result<(Self, Step), Fault> {
        let mut driver = Self::new(rules, Base::Start(setup.clone()), run_mode);
        driver.instance = Some(driver.rules.referee()?);
        let step = driver.call_once(|referee| referee.start(setup))?;
        Ok((driver, step))
    }

    /// Restores at once, and returns the next wake-up.
    pub fn restore(
        rules: Arc<dyn Rules>,
        snapshot: &[u8],
        run_mode: RunMode,
    ) -> Result<(Self, Option<MatchTime>), Fault> {
        let mut driver = Self::new(rules, Base::Snapshot(snapshot.to_vec()), run_mode);
        driver.instance = Some(driver.rules.referee()?);
        let wake_at = driver.call_once(|referee| referee.restore(snapshot))?;
        Ok((driver, wake_at))
    }

    /// Restores when the referee is first needed.
    pub fn dormant(rules: Arc<dyn Rules>, snapshot: Vec<u8>) -> Self {
        Self::new(rules, Base::Snapshot(snapshot), RunMode::Rerun)
    }

    pub(crate) fn run_mode(&self) -> RunMode {
        self.run_mode
    }

    pub fn go_live(&mut self) {
        self.run_mode = RunMode::Live;
        self.usage = Usage::default();
    }

    pub fn status(&mut self) -> Result<SeatStatus, Fault> {
        self.call(|referee| referee.status())
    }

    pub fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault> {
        let messages = self.call_on_state(|referee| referee.catch_up(viewer, now))?;
        self.usage.bytes += messages.iter().map(|body| body.as_str().len() as u64).sum::<u64>();
        Ok(messages)
    }

    /// The snapshot becomes the base.
    pub fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        if let (Base::Snapshot(snapshot), true) = (&self.base, self.events.is_empty()) {
            return Ok(snapshot.clone());
        }
        let snapshot = self.call(|referee| referee.snapshot())?;
        self.usage.bytes += snapshot.len() as u64;
        self.base = Base::Snapshot(snapshot.clone());
        self.events = Tail::default();
        self.fuel_since_base = 0;
        Ok(snapshot)
    }

    /// The state as this version writes it, even if the base came from another.
    pub(crate) fn resave(&mut self) -> Result<Vec<u8>, Fault> {
        self.call(|referee| referee.snapshot())
    }

    pub fn is_costly_to_rebuild(&self) -> bool {
        self.fuel_since_base > SNAPSHOT_AFTER_FUEL
    }

    /// Makes sure that there is an instance, so that a later fault is that call's own.
    pub fn revive(&mut self) -> Result<(), Fault> {
        self.call(|_| Ok(()))
    }

    /// A call's fuel follows the size of the state, which only a snapshot tells. So a call that runs out is made once
    /// more if the state turns out to have grown, and when snapshots happen to be taken decides nothing.
    fn call_on_state<T>(&mut self, call: impl Fn(&mut dyn Referee) -> Result<T, Fault>) -> Result<T, Fault> {
        let result = self.call(&call);
        if !result.as_ref().is_err_and(|fault| fault.kind == FaultKind::Fuel) {
            return result;
        }
        let known = if let Base::Snapshot(snapshot) = &self.base { snapshot.len() } else { 0 };
        // If the state cannot be saved, that is no fault of this call, and whoever keeps the match must find out.
        let size = self.snapshot().inspect_err(|_| self.fuel_since_base += SNAPSHOT_AFTER_FUEL + 1)?.len();
        if size > known && size as u64 * limits::FUEL_PER_BYTE > limits::EVENT_FUEL { self.call(&call) } else { result }
    }

    /// A shortage may be the instance's own, as when a host has parked it and cannot wake it. So a new one is tried.
    fn call<T>(&mut self, call: impl Fn(&mut dyn Referee) -> Result<T, Fault>) -> Result<T, Fault> {
        let had_instance = self.instance.is_some();
        match self.call_once(&call) {
            Err(fault) if had_instance && fault.kind == FaultKind::Shortage => self.call_once(&call),
            result => result,
        }
    }

    fn call_once<T>(&mut self, call: impl FnOnce(&mut dyn Referee) -> Result<T, Fault>) -> Result<T, Fault> {
        let (mut referee, fuel, rebuilt) = match self.instance.take() {
            Some(referee) => {
                let fuel = referee.fuel_used();
                (referee, fuel, Ok(()))
            }
            None => {
                let mut referee = self.rules.referee()?;
                let rebuilt = self.rebuild(&mut *referee);
                (referee, 0, rebuilt)
            }
        };
        referee.set_run_mode(self.run_mode);
        let result = rebuilt.and_then(|()| call(&mut *referee));
        self.usage.calls += 1;
        self.usage.fuel += referee.fuel_used() - fuel;
        self.instance = result.is_ok().then_some(referee);
        result
    }

    fn rebuild(&self, referee: &mut dyn Referee) -> Result<(), Fault> {
        referee.set_run_mode(RunMode::Rerun);
        match &self.base {
            Base::Start(setup) => drop(referee.start(setup)?),
            Base::Snapshot(snapshot) => drop(referee.restore(snapshot)?),
        }
        self.events.iter().try_for_each(|(now, event)| referee.handle(now, &event).map(drop))
    }
}

impl EventHandler for Driver {
    fn handle(
        &mut self,
        now: MatchTime,
        event: &Event,
        check: impl Fn(&Step) -> Result<(), Fault>,
    ) -> Result<Step, Fault> {
        let fuel = self.usage.fuel;
        let step = self.call_on_state(|it| it.handle(now, event).and_then(|step| check(&step).map(|()| step)))?;
        self.fuel_since_base += self.usage.fuel - fuel;
        self.usage.actions += u64::from(matches!(event, Event::Action { .. }));
        self.usage.bytes += step.messages.iter().map(|(_, body)| body.as_str().len() as u64).sum::<u64>();
        self.events.push(now, event);
        Ok(step)
    }
}
