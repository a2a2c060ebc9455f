//! Turns a match that is run again into one viewer's timeline.

use parlor_engine::{Driver, Engine, StreamItem, Transition};
use parlor_model::{Body, Event, Fault, MatchTime, News, Presence, Seat};
use parlor_protocol::GameMessage;

use crate::{Happening, Moment};

/// What a moment takes in memory or as JSON, beside its bodies, at most.
const MOMENT_BYTES: usize = 200;
/// The same for each message of a catch-up.
const BODY_BYTES: usize = 32;

/// Follows a match that is run again, for one viewer.
pub(crate) struct Narrator {
    pub(crate) engine: Engine<Driver>,
    pub(crate) viewer: Option<Seat>,
    pub(crate) timeline: Vec<Moment>,
    /// About how large the timeline is.
    pub(crate) bytes: usize,
    reveals: bool,
    /// As the timeline last told them.
    stand_ins: Vec<Seat>,
}

impl Narrator {
    pub(crate) fn new(engine: Engine<Driver>, viewer: Option<Seat>, reveals: bool) -> Self {
        Self { engine, viewer, timeline: Vec::new(), bytes: 0, reveals, stand_ins: Vec::new() }
    }

    /// In a game that keeps its secrets, whoever left does not learn what their stand-in was told.
    fn is_shut_out(&self) -> bool {
        let own = self.viewer.and_then(|seat| self.engine.progress.seats.get(seat.index()));
        !self.reveals && own.is_some_and(|own| own.is_taken_over)
    }

    /// A late joiner is not, at first.
    pub(crate) fn is_present(&self) -> bool {
        self.viewer.is_none_or(|seat| seat.index() < self.engine.progress.seats.len())
    }

    pub(crate) fn narrate(&mut self, now: MatchTime, transition: &Transition) -> Result<(), Fault> {
        if let Transition::Event(Event::Joined(seat)) = transition
            && Some(*seat) == self.viewer
        {
            self.engine.output.clear();
            self.reset(now, None)?;
        }
        let is_own = matches!(transition, Transition::Event(Event::Action { seat, .. }) if Some(*seat) == self.viewer);
        let is_aside = is_own && self.engine.output.iter().all(|item| item.viewer == self.viewer);
        let first = self.timeline.len();
        self.note_output();
        self.timeline[first..].iter_mut().for_each(|moment| moment.aside = is_aside);
        match *transition {
            Transition::Event(Event::Joined(seat) | Event::Back(seat)) => {
                self.note(Happening::Presence(seat, Presence::Here))
            }
            Transition::Event(Event::Away(seat)) => self.note(Happening::Presence(seat, Presence::Away)),
            Transition::Event(Event::Left(seat)) => self.note(Happening::Presence(seat, Presence::Left)),
            Transition::Swapped { .. } if self.is_present() => self.reset(now, None)?,
            _ => {}
        }
        self.note_stand_ins();
        Ok(())
    }

    fn note_stand_ins(&mut self) {
        let before = std::mem::replace(&mut self.stand_ins, self.engine.progress.stand_ins().collect());
        for seat in Seat::all(self.engine.progress.seats.len()) {
            match (before.contains(&seat), self.stand_ins.contains(&seat)) {
                (false, true) => self.note(Happening::StandIn(seat)),
                (true, false) => self.note(Happening::Presence(seat, Presence::Left)),
                _ => {}
            }
        }
    }

    pub(crate) fn reset(&mut self, at: MatchTime, pending: Option<(MatchTime, Body)>) -> Result<(), Fault> {
        let catch_up = self.engine.referee.catch_up(self.viewer, at)?;
        let hash = self.engine.progress.hash;
        let seq = self.engine.progress.counters(self.viewer).1;
        self.note_at(at, Happening::Reset { hash, seq, catch_up, pending });
        Ok(())
    }

    pub(crate) fn note_output(&mut self) {
        let viewer = self.viewer;
        let output = std::mem::take(&mut self.engine.output);
        for StreamItem { n, news, .. } in output.into_iter().filter(|item| item.viewer == viewer) {
            self.note(match news {
                News::Message { body, seq, .. } => Happening::Message(GameMessage { n: Some(n), seq, message: body }),
                News::Refused { seq, reason } => Happening::Refused { seq, reason },
                News::Acknowledged(seq) => Happening::Acknowledged(seq),
            });
        }
    }

    pub(crate) fn note(&mut self, happening: Happening) {
        self.note_at(self.engine.progress.now, happening);
    }

    fn note_at(&mut self, at: MatchTime, happening: Happening) {
        if self.is_shut_out() && !matches!(happening, Happening::Presence(..) | Happening::StandIn(_)) {
            return;
        }
        let size = |body: &Body| body.as_str().len() + BODY_BYTES;
        self.bytes += MOMENT_BYTES;
        self.bytes += match &happening {
            Happening::Reset { catch_up, pending, .. } => {
                catch_up.iter().chain(pending.iter().map(|(_, action)| action)).map(size).sum()
            }
            Happening::Message(message) => size(&message.message),
            Happening::Refused { reason, .. } => reason.len(),
            Happening::Acknowledged(_) | Happening::Presence(..) | Happening::StandIn(_) => 0,
        };
        self.timeline.push(Moment { at, happening, aside: false });
    }
}
