//! A match's engine, with its faults turned into failures that say what was going on.

use parlor_engine::{Driver, Engine};
use parlor_model::{Audience, Body, Event, MatchTime, Rules, RunMode, Seat, Setup, Step, printable};
use parlor_sandbox::ScreenEvent;

use super::name;
use crate::failure::{Failure, Kind};
use crate::game::Game;

pub(crate) struct TrackedReferee {
    pub(crate) engine: Engine<Driver>,
}

impl TrackedReferee {
    pub(crate) fn start(game: &Game, setup: &Setup) -> Result<(Self, Step), Failure> {
        let options = serde_json::Value::Object(setup.options.clone());
        let during = format!("starting a match of {} with the options {options}", setup.seats);
        let failed = |fault| Failure::of(fault, Kind::Answer, &during);
        game.module.referee().and_then(|mut judge| judge.check_options(&setup.options)).map_err(failed)?;
        let (engine, step) = Engine::start(game.module.clone(), setup, RunMode::Live).map_err(failed)?;
        Ok((Self { engine }, step))
    }

    /// The time of the last event.
    pub(crate) fn now(&self) -> MatchTime {
        self.engine.progress.now
    }

    pub(crate) fn seats(&self) -> usize {
        self.engine.progress.seats.len()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.engine.is_running()
    }

    /// The seats that were left, and that the referee has handed to bots.
    pub(crate) fn taken_over(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.seats()).filter(|seat| self.engine.progress.seats[seat.index()].is_taken_over)
    }

    /// When a host would next wake it.
    pub(crate) fn wake_due(&self) -> Option<MatchTime> {
        self.engine.wake_due().map(|due| due.max(self.now()))
    }

    /// A new instance of `game` that has restored this one's snapshot.
    pub(crate) fn restored_in(&mut self, game: &Game) -> Result<Self, Failure> {
        let now = self.now().0;
        let snapshot = self.engine.referee.snapshot();
        let snapshot =
            snapshot.map_err(|fault| Failure::of(fault, Kind::Snapshot, format!("a snapshot at {now} ms")))?;
        let (driver, wake_at) = Driver::restore(game.module.clone(), &snapshot, RunMode::Live)
            .map_err(|fault| Failure::of(fault, Kind::Snapshot, format!("restoring a snapshot at {now} ms")))?;
        Ok(Self { engine: self.engine.fork(driver, wake_at) })
    }

    /// The engine's output is then that of this event alone.
    pub(crate) fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Failure> {
        self.engine.output.clear();
        let step = self.engine.handle(now, event);
        let step = step.map_err(|fault| Failure::of(fault, Kind::Answer, describe(now, event)))?;
        let has_bot = !self.engine.referee.rules.manifest().bot_levels.is_empty();
        if !has_bot && let Some(seat) = self.taken_over().next() {
            let cause = format!("seat {} is handed to a bot, but the manifest has no bot levels", seat.0);
            return Err(Failure::new(Kind::Answer, cause, describe(now, event)));
        }
        Ok(step)
    }

    /// What the start or the last event has for a viewer.
    pub(crate) fn news_for(&self, viewer: Option<Seat>) -> Vec<ScreenEvent> {
        let items = self.engine.output.iter().filter(|item| item.viewer == viewer);
        items.map(|item| ScreenEvent::News(item.news.clone())).collect()
    }

    pub(crate) fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Failure> {
        let during = || format!("the catch-up for {} at {} ms", name(viewer), now.0);
        self.engine.referee.catch_up(viewer, now).map_err(|fault| Failure::of(fault, Kind::Answer, during()))
    }
}

pub(crate) fn describe_step(step: &Step) -> String {
    let messages = step.messages.iter().map(|&(audience, ref body)| {
        let whom = match audience {
            Audience::EVERYONE => "everyone".into(),
            Audience { seats, spectators } => {
                let numbers = |wanted| Vec::from_iter((0..u64::BITS).filter(|seat| seats >> seat & 1 == wanted));
                let (named, but) = if seats.count_ones() > 32 { (numbers(0), "but ") } else { (numbers(1), "") };
                format!("seats {but}{named:?}{}", if spectators { " and spectators" } else { "" })
            }
        };
        format!("{} to {whom}", body.as_str())
    });
    let parts = Vec::from_iter(
        messages
            .chain(step.refusal.iter().map(|reason| format!("refused: {reason}")))
            .chain(step.wake_at.map(|at| format!("wake at {} ms", at.0)))
            .chain(step.outcome.iter().map(|outcome| format!("{outcome:?}"))),
    );
    if parts.is_empty() { "nothing".into() } else { printable(&parts.join("; ")) }
}

pub(crate) fn describe(now: MatchTime, event: &Event) -> String {
    let what = match event {
        Event::Action { seat, body, .. } => {
            format!("the action {} of seat {}", printable(&format!("{:.300}", body.as_str())), seat.0)
        }
        Event::Wake => "the referee's wake-up".into(),
        Event::Joined(seat) => format!("seat {} joining", seat.0),
        Event::Away(seat) => format!("seat {} going away", seat.0),
        Event::Back(seat) => format!("seat {} coming back", seat.0),
        Event::Left(seat) => format!("seat {} leaving", seat.0),
    };
    format!("{what} at {} ms", now.0)
}
