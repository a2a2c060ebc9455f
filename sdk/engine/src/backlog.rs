//! A match's recent past, to resume from. A message is held once, however many viewers it was for.

use std::collections::VecDeque;
use std::mem;

use parlor_model::{Audience, Body, News, Seat, limits};

use crate::progress::Progress;
use crate::stream::{StreamItem, viewers};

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
    Refusal,
    Skip,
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
    /// A refusal that followed that message is no longer here either.
    has_lost_refusal: bool,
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
    pub(crate) fn empty_at(progress: &Progress) -> Self {
        let counters = viewers(progress.seats.len()).map(|viewer| progress.counters(viewer));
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

    pub(crate) fn note_refusal(&mut self, seat: Seat, reason: &str, is_skip: bool) {
        let kind = if is_skip { Kind::Skip } else { Kind::Refusal };
        self.push(kind, Audience { seats: 1 << seat.0, spectators: false }, reason.as_bytes());
    }

    /// What followed a viewer's message `after`, or none if that place is too old or unknown.
    pub(crate) fn since(&self, viewer: Option<Seat>, after: u64) -> Option<Vec<StreamItem>> {
        let (_, share) = viewers(self.seats()).zip(&self.shares).find(|(other, _)| *other == viewer)?;
        let mut n = share.n;
        let mut seq = share.seq;
        let mut end = 0;
        let mut missed = Vec::new();
        for record in self.records.iter().filter(|_| after >= share.n) {
            end += record.size as usize;
            seq += u64::from(viewer.is_some() && record.actor == viewer);
            if !record.is_for(viewer) {
                continue;
            }
            let is_missed = n >= after;
            n += u64::from(record.kind == Kind::Message);
            if is_missed {
                let text =
                    String::from_utf8(self.text.range(end - record.size as usize..end).copied().collect()).ok()?;
                let news = if record.kind == Kind::Message {
                    News::Message { body: Body::new(text).ok()?, seq, catch_up: false }
                } else {
                    News::Refused { seq, reason: text }
                };
                missed.push(StreamItem { viewer, n, news, is_skip: record.kind == Kind::Skip });
            }
        }
        (share.n + u64::from(share.has_lost_refusal)..=n).contains(&after).then_some(missed)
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
        let size = text.len() as u32;
        let actor = mem::take(&mut self.actor);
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
            share.has_lost_refusal = oldest.kind != Kind::Message;
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_model::ModuleHash;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn backlog(seats: u8) -> Backlog {
        Backlog::empty_at(&Progress::new(ModuleHash([0; 32]), seats))
    }

    #[test]
    fn a_resume_gives_exactly_what_the_viewer_was_told_or_nothing() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut backlog = backlog(3);
        // For each viewer: the last message, the last action, and all that was told with the message before it.
        let mut streams = vec![(0, 0, Vec::new()); 4];
        for turn in 0..3000 {
            let seat = Seat(random.random_range(0..3));
            backlog.note_action(seat);
            let (n, seq, told) = &mut streams[seat.index()];
            *seq += 1;
            if random.random_ratio(1, 20) {
                let is_skip = random.random();
                backlog.note_refusal(seat, "no", is_skip);
                let news = News::Refused { seq: *seq, reason: "no".into() };
                told.push((*n, StreamItem { viewer: Some(seat), n: *n, news, is_skip }));
            }
            for _ in 0..random.random_range(0..3) {
                let audience = Audience { seats: random.random(), spectators: random.random() };
                let body = Body::new(format!(r#"{{"type":"é{turn}"}}"#)).unwrap();
                backlog.note_message(audience, &body);
                for (viewer, (n, seq, told)) in viewers(3).zip(&mut streams).filter(|(to, _)| audience.includes(*to)) {
                    *n += 1;
                    let news = News::Message { body: body.clone(), seq: *seq, catch_up: false };
                    told.push((*n - 1, StreamItem { viewer, n: *n, news, is_skip: false }));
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
        let mut backlog = backlog(2);
        let body = Body::new(r#"{"type":"a"}"#).unwrap();
        backlog.note_message(Audience::EVERYONE, &body);
        backlog.note_refusal(Seat(1), "no", false);
        (0..5000).for_each(|_| backlog.note_message(Audience { seats: 1, spectators: false }, &body));
        assert!(backlog.records.len() <= limits::RESUME_MESSAGES);
        assert_eq!((backlog.since(None, 0), backlog.since(None, 1)), (None, Some(Vec::new())));
        assert_eq!(backlog.since(Some(Seat(1)), 1), None);
    }
}
