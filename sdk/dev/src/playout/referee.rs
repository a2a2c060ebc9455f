use parlor_model::{Audience, Body, Event, MatchTime, Outcome, Referee, Rules, Seat, Setup, Step, limits, printable};

use super::name;
use crate::failure::{Failure, Kind};
use crate::game::Game;

/// A referee with what a room keeps beside it. Its faults become failures that say what it was doing.
pub(crate) struct TrackedReferee {
    instance: Box<dyn Referee>,
    pub(crate) now: MatchTime,
    pub(crate) seats: usize,
    /// As it asked, which may be in the past.
    pub(crate) wake_at: Option<MatchTime>,
    pub(crate) outcome: Option<Outcome>,
    last_woken: Option<MatchTime>,
}

impl TrackedReferee {
    pub(crate) fn start(game: &Game, setup: &Setup) -> Result<(Self, Step), Failure> {
        let options = serde_json::Value::Object(setup.options.clone());
        let during = format!("starting a match of {} with the options {options}", setup.seats);
        let failed = |fault| Failure::of(fault, Kind::Answer, &during);
        game.module.referee().and_then(|mut judge| judge.check_options(&setup.options)).map_err(failed)?;
        let mut instance = game.module.referee().map_err(failed)?;
        let step = instance.start(setup).map_err(failed)?;
        let (now, seats) = (MatchTime(0), setup.seats.into());
        let mut referee = Self { instance, now, seats, wake_at: None, outcome: None, last_woken: None };
        referee.note(&step).map_err(|cause| Failure::new(Kind::Answer, cause, during))?;
        Ok((referee, step))
    }

    /// A new instance of `game` that has restored this one's snapshot.
    pub(crate) fn restored_in(&mut self, game: &Game) -> Result<Self, Failure> {
        let snapshot = self.snapshot()?;
        let failed = |fault| Failure::of(fault, Kind::Snapshot, format!("restoring a snapshot at {} ms", self.now.0));
        let mut instance = game.module.referee().map_err(failed)?;
        let wake_at = instance.restore(&snapshot).map_err(failed)?;
        Ok(Self { instance, wake_at, outcome: self.outcome.clone(), ..*self })
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Failure> {
        let snapshot = self.instance.snapshot();
        snapshot.map_err(|fault| Failure::of(fault, Kind::Snapshot, format!("a snapshot at {} ms", self.now.0)))
    }

    pub(crate) fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Failure> {
        self.now = now;
        match event {
            Event::Wake => self.last_woken = Some(now),
            Event::Joined(_) => self.seats += 1,
            _ => {}
        }
        let step = self.instance.handle(now, event);
        let step = step.map_err(|fault| Failure::of(fault, Kind::Answer, describe(now, event)))?;
        self.note(&step).map_err(|cause| Failure::new(Kind::Answer, cause, describe(now, event)))?;
        Ok(step)
    }

    pub(crate) fn catch_up(&mut self, viewer: Option<Seat>, now: MatchTime) -> Result<Vec<Body>, Failure> {
        let during = || format!("the catch-up for {} at {} ms", name(viewer), now.0);
        self.instance.catch_up(viewer, now).map_err(|fault| Failure::of(fault, Kind::Answer, during()))
    }

    /// When a host would next wake it.
    pub(crate) fn due(&self) -> Option<MatchTime> {
        let earliest = self.last_woken.map_or(self.now, |last| self.now.max(last + limits::WAKE_GAP_MILLIS));
        self.wake_at.filter(|_| self.outcome.is_none()).map(|asked| asked.max(earliest))
    }

    fn note(&mut self, step: &Step) -> Result<(), String> {
        (self.wake_at, self.outcome) = (step.wake_at, step.outcome.clone());
        let fits = step.outcome.as_ref().is_none_or(|outcome| outcome.fits(self.seats));
        if fits { Ok(()) } else { Err(format!("the ranking must name each of the {} seats once", self.seats)) }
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
