//! The connections and bots that hear from a room, and what is waiting to be sent to them.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use parlor_model::{ModuleHash, Nick, Seat};
use parlor_protocol::HostMessage;

use crate::environment::{Delivery, Outgoing, Recipient};
use crate::roster::Who;

pub(crate) struct Viewer {
    pub(crate) who: Who,
    pub(crate) nick: Nick,
    pub(crate) stream: StreamState,
    /// Those who came earlier have lower numbers.
    pub(crate) arrival: u64,
    /// Whether it takes an `awaiting` in place of a whole `room`.
    pub(crate) knows_awaiting: bool,
    recipient: Arc<dyn Recipient>,
    seat: Option<Seat>,
    /// The last two modules that it has said are ready, or none if it runs no screens.
    loaded: Option<[Option<ModuleHash>; 2]>,
}

/// What a viewer gets of the current match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StreamState {
    /// It gets nothing until it says `resume`.
    AwaitingResume,
    /// It gets everything, since a match started meanwhile. Its `resume` may still be on the way.
    LiveBeforeResume,
    Live,
    /// It gets nothing until it has had a catch-up, which has yet to come or has failed.
    AwaitingCatchUp,
}

impl Viewer {
    pub(crate) fn new(who: Who, nick: Nick, recipient: Arc<dyn Recipient>, stream: StreamState, loads: bool) -> Self {
        Self {
            who,
            nick,
            stream,
            arrival: 0,
            knows_awaiting: false,
            recipient,
            seat: None,
            loaded: loads.then_some([None; 2]),
        }
    }

    /// Its seat in the current match.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.seat
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self.stream, StreamState::Live | StreamState::LiveBeforeResume)
    }

    pub(crate) fn has_screen(&self) -> bool {
        self.loaded.is_some()
    }

    /// Whether it runs screens, and has yet to load this module.
    pub(crate) fn lacks(&self, hash: ModuleHash) -> bool {
        self.loaded.is_some_and(|loaded| !loaded.contains(&Some(hash)))
    }
}

/// Each person or bot has at most one viewer.
#[derive(Default)]
pub(crate) struct Viewers {
    all: BTreeMap<Who, Viewer>,
    by_recipient: BTreeMap<usize, Who>,
    by_seat: BTreeMap<Seat, Who>,
    arrivals: u64,
    outbox: Vec<Delivery>,
}

fn key(recipient: &Arc<dyn Recipient>) -> usize {
    Arc::as_ptr(recipient).addr()
}

impl Viewers {
    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Viewer> {
        self.all.values()
    }

    pub(crate) fn nicks(&self) -> impl Iterator<Item = &Nick> {
        self.iter().map(|viewer| &viewer.nick)
    }

    /// A list, for a caller that changes the viewers as it goes through them.
    pub(crate) fn matching(&self, wanted: impl Fn(&Viewer) -> bool) -> Vec<Who> {
        self.iter().filter(|viewer| wanted(viewer)).map(|viewer| viewer.who).collect()
    }

    pub(crate) fn get(&self, who: Who) -> Option<&Viewer> {
        self.all.get(&who)
    }

    pub(crate) fn behind(&self, recipient: &Arc<dyn Recipient>) -> Option<Who> {
        self.by_recipient.get(&key(recipient)).copied()
    }

    pub(crate) fn in_seat(&self, seat: Seat) -> Option<&Viewer> {
        self.get(*self.by_seat.get(&seat)?)
    }

    pub(crate) fn seat_of(&self, who: Who) -> Option<Seat> {
        self.get(who)?.seat
    }

    pub(crate) fn lacks(&self, who: Who, hash: ModuleHash) -> bool {
        self.get(who).is_some_and(|viewer| viewer.lacks(hash))
    }

    /// An earlier viewer of the same person is dismissed.
    pub(crate) fn insert(&mut self, viewer: Viewer) {
        self.dismiss(viewer.who);
        self.arrivals += 1;
        self.by_recipient.insert(key(&viewer.recipient), viewer.who);
        self.all.insert(viewer.who, Viewer { arrival: self.arrivals, ..viewer });
    }

    pub(crate) fn set_seat(&mut self, who: Who, seat: Option<Seat>) {
        let Some(viewer) = self.all.get_mut(&who) else { return };
        // A new match may have given the old seat to another viewer already.
        if let Some(old) = mem::replace(&mut viewer.seat, seat).filter(|old| self.by_seat.get(old) == Some(&who)) {
            self.by_seat.remove(&old);
        }
        self.by_seat.extend(seat.map(|seat| (seat, who)));
    }

    pub(crate) fn rename(&mut self, who: Who, nick: &Nick) {
        self.all.get_mut(&who).into_iter().for_each(|viewer| viewer.nick = nick.clone());
    }

    pub(crate) fn clear_seats(&mut self) {
        self.by_seat.clear();
        self.all.values_mut().for_each(|viewer| viewer.seat = None);
    }

    pub(crate) fn set_stream(&mut self, who: Who, stream: StreamState) {
        if let Some(viewer) = self.all.get_mut(&who) {
            viewer.stream = stream;
        }
    }

    pub(crate) fn note_loaded(&mut self, who: Who, hash: ModuleHash) {
        let loaded = self.all.get_mut(&who).and_then(|viewer| viewer.loaded.as_mut());
        if let Some(loaded) = loaded.filter(|loaded| loaded[0] != Some(hash)) {
            *loaded = [Some(hash), loaded[0]];
        }
    }

    /// Forgets a viewer without telling it.
    pub(crate) fn remove(&mut self, who: Who) {
        self.set_seat(who, None);
        if let Some(viewer) = self.all.remove(&who) {
            self.by_recipient.remove(&key(&viewer.recipient));
        }
    }

    pub(crate) fn dismiss(&mut self, who: Who) {
        self.send(who, Outgoing::Dismissed);
        self.remove(who);
    }

    pub(crate) fn dismiss_where(&mut self, wanted: impl Fn(&Viewer) -> bool) {
        self.matching(wanted).into_iter().for_each(|who| self.dismiss(who));
    }

    pub(crate) fn send(&mut self, who: Who, outgoing: impl Into<Outgoing>) {
        self.outbox.extend(self.all.get(&who).map(|viewer| (viewer.recipient.clone(), outgoing.into())));
    }

    /// Answers a client that may no longer be a viewer.
    pub(crate) fn reply(&mut self, recipient: &Arc<dyn Recipient>, message: HostMessage) {
        self.outbox.push((recipient.clone(), message.into()));
    }

    /// The message is encoded once, however many get it.
    pub(crate) fn send_where(&mut self, wanted: impl Fn(&Viewer) -> bool, message: impl FnOnce() -> HostMessage) {
        let mut viewers = self.all.values().filter(|viewer| wanted(viewer)).peekable();
        if viewers.peek().is_some() {
            let outgoing = Outgoing::from(message());
            self.outbox.extend(viewers.map(|viewer| (viewer.recipient.clone(), outgoing.clone())));
        }
    }

    /// Sends ahead of an ack that was the last thing sent, so that whoever waits for it has read the rest by then.
    pub(crate) fn before_ack(&mut self, send: impl FnOnce(&mut Self)) {
        let ack = self.outbox.pop_if(|(_, outgoing)| matches!(outgoing, Outgoing::Ack(_)));
        send(self);
        self.outbox.extend(ack);
    }

    /// What is for spectators comes last, since a host serves only a room's first few connections at once.
    pub(crate) fn take_outbox(&mut self) -> Vec<Delivery> {
        let outbox = mem::take(&mut self.outbox);
        if self.all.len() == self.by_seat.len() {
            return outbox;
        }
        let seated = self.by_seat.values().filter_map(|who| self.all.get(who));
        let seated: Vec<usize> = seated.map(|viewer| key(&viewer.recipient)).collect();
        // A recipient that has been replaced may share its connection with its successor, so it stays ahead.
        let is_early = |(to, _): &Delivery| seated.contains(&key(to)) || self.behind(to).is_none();
        let (mut early, late): (Vec<Delivery>, Vec<Delivery>) = outbox.into_iter().partition(is_early);
        early.extend(late);
        early
    }

    /// Tells everyone at once, in place of what was waiting for them, that the room's output is lost.
    pub(crate) fn abandon(&self) {
        let recipients = self.iter().map(|viewer| &viewer.recipient).chain(self.outbox.iter().map(|(to, _)| to));
        recipients.for_each(|recipient| recipient.deliver(Outgoing::Lost));
    }
}

#[cfg(test)]
mod tests {
    use parlor_model::PlayerId;

    use super::*;

    struct Deaf;

    impl Recipient for Deaf {
        fn deliver(&self, _: Outgoing) {}
    }

    #[test]
    fn a_player_hears_before_spectators_who_have_been_on_the_host_longer() {
        let mut viewers = Viewers::default();
        let people = [1, 2, 3].map(|id| Who::Person(PlayerId(id)));
        for who in people {
            viewers.insert(Viewer::new(who, "ann".parse().unwrap(), Arc::new(Deaf), StreamState::Live, false));
        }
        let [one, two, player] = people;
        viewers.set_seat(player, Some(Seat(0)));
        viewers.send_where(|_| true, || HostMessage::Awaiting { seats: Default::default() });
        viewers.send(player, Outgoing::Ack(1));
        let outbox = viewers.take_outbox();
        let order: Vec<Who> = outbox.iter().filter_map(|(to, _)| viewers.behind(to)).collect();
        assert_eq!(order, [player, player, one, two]);
        assert!(matches!(outbox[1].1, Outgoing::Ack(1)));
    }
}
