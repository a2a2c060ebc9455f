//! A match's recent past, to resume from. A message is held once, however many viewers it was for.

use std::collections::VecDeque;
use std::mem;

use parlor_model::{Audience, Body, Seat, limits};
use parlor_protocol::{Error, GameMessage, HostMessage};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Message {
        seq: u64,
        body: Body,
    },
    /// An action was refused or skipped.
    Error(Box<Error>),
}

impl Item {
    /// `n` is the number of this message, or of the last one before this error.
    pub(crate) fn to_wire(&self, n: u64) -> HostMessage {
        match self {
            Self::Message { seq, body } => {
                HostMessage::Game(GameMessage { n: Some(n), seq: *seq, message: body.clone() })
            }
            Self::Error(error) => HostMessage::Error((**error).clone()),
        }
    }
}

/// The seats, and then the spectators.
pub(crate) fn viewers(seats: usize) -> impl Iterator<Item = Option<Seat>> {
    Seat::all(seats).map(Some).chain([None])
}

/// A record's text is the next `size` bytes of the backlog's.
#[derive(Clone, Copy)]
struct Record {
    seats: u64,
    size: u32,
    spectators: bool,
    kind: Kind,
    /// Whose action was handled just before it.
    actor: Option<Seat>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Message,
    Error,
    /// It is for nobody, and only names an actor.
    Silence,
}

impl Record {
    fn is_for(self, viewer: Option<Seat>) -> bool {
        Audience { seats: self.seats, spectators: self.spectators }.includes(viewer)
    }
}

/// One viewer's part of the backlog.
#[derive(Clone, Copy, Default)]
struct Share {
    /// The last message that is no longer here, and the seat's last action before the first record.
    n: u64,
    seq: u64,
    /// An error that followed that message is no longer here either.
    has_lost_error: bool,
    records: usize,
    bytes: usize,
}

pub(crate) struct Backlog {
    records: VecDeque<Record>,
    text: VecDeque<u8>,
    /// It goes into the next record.
    actor: Option<Seat>,
    /// In the order of [`viewers`].
    shares: Vec<Share>,
}

impl Backlog {
    /// Takes each viewer's last message and last action.
    pub(crate) fn starting_after(counters: impl Iterator<Item = (u64, u64)>) -> Self {
        let shares = counters.map(|(n, seq)| Share { n, seq, ..Share::default() }).collect();
        Self { records: VecDeque::new(), text: VecDeque::new(), actor: None, shares }
    }

    pub(crate) fn add_seat(&mut self) {
        self.shares.insert(self.seats(), Share::default());
    }

    pub(crate) fn note_action(&mut self, seat: Seat) {
        if self.actor.is_some() {
            self.push(Kind::Silence, Audience { seats: 0, spectators: false }, &[]);
        }
        self.actor = Some(seat);
    }

    pub(crate) fn note_message(&mut self, audience: Audience, body: &Body) {
        self.push(Kind::Message, audience, body.as_str().as_bytes());
    }

    pub(crate) fn note_error(&mut self, seat: Seat, error: &Error) {
        self.push(Kind::Error, Audience { seats: 1 << seat.0, spectators: false }, &crate::log::encode(error));
    }

    /// What followed a viewer's message `after`, or none if that place is too old or unknown.
    pub(crate) fn since(&self, viewer: Option<Seat>, after: u64) -> Option<Vec<HostMessage>> {
        let (_, share) = viewers(self.seats()).zip(&self.shares).find(|(other, _)| *other == viewer)?;
        let (mut n, mut seq, mut end, mut missed) = (share.n, share.seq, 0, Vec::new());
        for record in self.records.iter().filter(|_| after >= share.n) {
            end += record.size as usize;
            seq += u64::from(viewer.is_some() && record.actor == viewer);
            if !record.is_for(viewer) {
                continue;
            }
            let is_missed = n >= after;
            n += u64::from(record.kind == Kind::Message);
            if is_missed {
                let text: Vec<u8> = self.text.range(end - record.size as usize..end).copied().collect();
                missed.push(if record.kind == Kind::Message {
                    Item::Message { seq, body: Body::new(str::from_utf8(&text).ok()?).ok()? }.to_wire(n)
                } else {
                    HostMessage::Error(crate::log::decode(&text).ok()?)
                });
            }
        }
        (share.n + u64::from(share.has_lost_error)..=n).contains(&after).then_some(missed)
    }

    fn seats(&self) -> usize {
        self.shares.len() - 1
    }

    fn shares_of(&mut self, record: Record) -> impl Iterator<Item = &mut Share> {
        let shares = viewers(self.seats()).zip(&mut self.shares);
        shares.filter(move |(viewer, _)| record.is_for(*viewer)).map(|(_, share)| share)
    }

    fn push(&mut self, kind: Kind, audience: Audience, text: &[u8]) {
        // A seat that is taken later was not told.
        let seats = audience.seats & !u64::MAX.checked_shl(self.seats() as u32).unwrap_or(0);
        let (size, actor) = (text.len() as u32, mem::take(&mut self.actor));
        let record = Record { seats, size, spectators: audience.spectators, kind, actor };
        for share in self.shares_of(record) {
            (share.records, share.bytes) = (share.records + 1, share.bytes + text.len());
        }
        while self.records.front().copied().is_some_and(|oldest| self.can_spare(oldest)) {
            self.forget_oldest();
        }
        // Doubling would leave up to half of a room's largest buffer unused.
        if self.text.capacity() - self.text.len() < text.len() {
            self.text.reserve_exact(text.len() + self.text.len() / 8);
        }
        self.records.push_back(record);
        self.text.extend(text);
    }

    /// A viewer who hears little must not make the room keep all that the others hear.
    fn can_spare(&mut self, oldest: Record) -> bool {
        let exceeds = |viewers: usize, records: usize, bytes: usize| {
            records > viewers * limits::RESUME_MESSAGES || bytes > viewers * limits::RESUME_BYTES
        };
        exceeds(self.shares.len(), self.records.len() + 1, self.text.len())
            || self.shares_of(oldest).all(|share| exceeds(1, share.records, share.bytes))
    }

    fn forget_oldest(&mut self) {
        let Some(oldest) = self.records.pop_front() else { return };
        self.text.drain(..oldest.size as usize);
        if let Some(actor) = oldest.actor {
            self.shares[actor.index()].seq += 1;
        }
        for share in self.shares_of(oldest) {
            (share.records, share.bytes) = (share.records - 1, share.bytes - oldest.size as usize);
            share.n += u64::from(oldest.kind == Kind::Message);
            share.has_lost_error = oldest.kind == Kind::Error;
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::ErrorCode;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_resume_gives_exactly_what_the_viewer_was_told_or_nothing() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut backlog = Backlog::starting_after(viewers(3).map(|_| (0, 0)));
        // For each viewer: the last message, the last action, and all that was told with the message before it.
        let mut streams = vec![(0, 0, Vec::new()); 4];
        for turn in 0..3000 {
            let seat = Seat(random.random_range(0..3));
            backlog.note_action(seat);
            let (n, seq, told) = &mut streams[seat.index()];
            *seq += 1;
            if random.random_ratio(1, 20) {
                let error = ErrorCode::Refused.because("no").about_action(*seq);
                backlog.note_error(seat, &error);
                told.push((*n, HostMessage::Error(error)));
            }
            for _ in 0..random.random_range(0..3) {
                let audience = Audience { seats: random.random(), spectators: random.random() };
                let body = Body::new(format!(r#"{{"type":"é{turn}"}}"#)).unwrap();
                backlog.note_message(audience, &body);
                for (_, (n, seq, told)) in viewers(3).zip(&mut streams).filter(|(to, _)| audience.includes(*to)) {
                    *n += 1;
                    told.push((*n - 1, Item::Message { seq: *seq, body: body.clone() }.to_wire(*n)));
                }
            }
        }
        for (viewer, (n, _, told)) in viewers(3).zip(&streams) {
            for after in [*n, n - 1, n - 200] {
                let missed = told.iter().filter(|(before, _)| *before >= after).map(|(_, message)| message.clone());
                assert_eq!(backlog.since(viewer, after), Some(missed.collect()));
            }
            assert_eq!((backlog.since(viewer, n - 1000), backlog.since(viewer, n + 1)), (None, None));
        }
    }

    #[test]
    fn a_quiet_viewer_does_not_make_the_backlog_grow() {
        let mut backlog = Backlog::starting_after(viewers(2).map(|_| (0, 0)));
        let body = Body::new(r#"{"type":"a"}"#).unwrap();
        backlog.note_message(Audience::EVERYONE, &body);
        backlog.note_error(Seat(1), &ErrorCode::Refused.because("no"));
        (0..5000).for_each(|_| backlog.note_message(Audience { seats: 1, spectators: false }, &body));
        assert!(backlog.records.len() <= limits::RESUME_MESSAGES);
        assert_eq!((backlog.since(None, 0), backlog.since(None, 1)), (None, Some(Vec::new())));
        assert_eq!(backlog.since(Some(Seat(1)), 1), None);
    }
}
