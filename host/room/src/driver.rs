//! A referee that can be rebuilt: its state is always a base plus the events since.

use std::sync::Arc;

use parlor_model::{Allowance, Body, Event, Fault, MatchTime, Referee, Rules, Seat, Setup, Step, limits};
use parlor_store::entries;

use crate::Usage;
use crate::log::{Entry, Turn};

/// A snapshot is due when rebuilding would take about this much.
const SNAPSHOT_AFTER_FUEL: u64 = 10 * limits::EVENT_FUEL;

enum Base {
    Start(Setup),
    Snapshot(Vec<u8>),
}

pub(crate) struct Driver {
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) usage: Usage,
    /// None until it is needed, and again after a fault.
    instance: Option<Box<dyn Referee>>,
    allowance: Allowance,
    base: Base,
    /// As the log has them, each after its length. They are seldom read, so they are kept small.
    events: Vec<u8>,
    fuel_since_base: u64,
}

impl Driver {
    fn new(rules: Arc<dyn Rules>, base: Base, allowance: Allowance) -> Self {
        Self { rules, usage: Usage::default(), instance: None, allowance, base, events: Vec::new(), fuel_since_base: 0 }
    }

    pub(crate) fn start(rules: Arc<dyn Rules>, setup: &Setup, allowance: Allowance) -> Result<(Self, Step), Fault> {
        let mut driver = Self::new(rules, Base::Start(setup.clone()), allowance);
        driver.instance = Some(driver.rules.referee()?);
        let step = driver.call(|referee| referee.start(setup))?;
        Ok((driver, step))
    }

    /// Restores at once, and returns the next wake-up.
    pub(crate) fn restore(
        rules: Arc<dyn Rules>,
        snapshot: &[u8],
        allowance: Allowance,
    ) -> Result<(Self, Option<MatchTime>), Fault> {
        let mut driver = Self::new(rules, Base::Snapshot(snapshot.to_vec()), allowance);
        driver.instance = Some(driver.rules.referee()?);
        let wake_at = driver.call(|referee| referee.restore(snapshot))?;
        Ok((driver, wake_at))
    }

    /// Restores when the referee is first needed.
    pub(crate) fn dormant(rules: Arc<dyn Rules>, snapshot: Vec<u8>) -> Self {
        Self::new(rules, Base::Snapshot(snapshot), Allowance::Rerun)
    }

    pub(crate) fn allowance(&self) -> Allowance {
        self.allowance
    }

    pub(crate) fn go_live(&mut self) {
        self.allowance = Allowance::Live;
        self.usage = Usage::default();
    }

    /// After a fault the state is as it was before.
    pub(crate) fn handle(
        &mut self,
        now: MatchTime,
        event: &Event,
        check: impl FnOnce(&Step) -> Result<(), Fault>,
    ) -> Result<Step, Fault> {
        let fuel = self.usage.fuel;
        let step = self.call(|referee| referee.handle(now, event).and_then(|step| check(&step).map(|()| step)))?;
        self.fuel_since_base += self.usage.fuel - fuel;
        self.usage.bytes += step.messages.iter().map(|(_, body)| body.as_str().len() as u64).sum::<u64>();
        entries::pack(&mut self.events, &Entry::Turn(now, Turn::Event(event.clone())).encode());
        Ok(step)
    }

    pub(crate) fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Fault> {
        let messages = self.call(|referee| referee.catch_up(viewer, now))?;
        self.usage.bytes += messages.iter().map(|body| body.as_str().len() as u64).sum::<u64>();
        Ok(messages)
    }

    /// The snapshot becomes the base.
    pub(crate) fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        if let (Base::Snapshot(snapshot), true) = (&self.base, self.events.is_empty()) {
            return Ok(snapshot.clone());
        }
        let snapshot = self.call(|referee| referee.snapshot())?;
        self.usage.bytes += snapshot.len() as u64;
        self.base = Base::Snapshot(snapshot.clone());
        self.events = Vec::new();
        self.fuel_since_base = 0;
        Ok(snapshot)
    }

    /// The state as this version writes it, even if the base came from another.
    pub(crate) fn resave(&mut self) -> Result<Vec<u8>, Fault> {
        self.call(|referee| referee.snapshot())
    }

    pub(crate) fn is_costly_to_rebuild(&self) -> bool {
        self.fuel_since_base > SNAPSHOT_AFTER_FUEL
    }

    /// Makes sure that there is an instance, so that a later fault is that call's own.
    pub(crate) fn revive(&mut self) -> Result<(), Fault> {
        self.call(|_| Ok(()))
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut dyn Referee) -> Result<T, Fault>) -> Result<T, Fault> {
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
        referee.set_allowance(self.allowance);
        let result = rebuilt.and_then(|()| call(&mut *referee));
        self.usage.calls += 1;
        self.usage.fuel += referee.fuel_used() - fuel;
        self.instance = result.is_ok().then_some(referee);
        result
    }

    fn rebuild(&self, referee: &mut dyn Referee) -> Result<(), Fault> {
        referee.set_allowance(Allowance::Rerun);
        match &self.base {
            Base::Start(setup) => drop(referee.start(setup)?),
            Base::Snapshot(snapshot) => drop(referee.restore(snapshot)?),
        }
        entries::unpack(&self.events).try_for_each(|entry| match entry.map(Entry::decode) {
            Ok(Ok(Entry::Turn(now, Turn::Event(event)))) => referee.handle(now, &event).map(drop),
            _ => unreachable!("only events were packed"),
        })
    }
}
