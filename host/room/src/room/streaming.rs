//! Getting a match's messages to each viewer, live or after a gap.

use std::mem;

use parlor_model::{MatchId, ModuleHash, Seat};
use parlor_protocol::{Error, ErrorCode, GameMessage, HostMessage, Message};

use super::Room;
use crate::Outgoing;

impl Room {
    /// `actor` is the seat whose action is now settled.
    pub(super) fn stream_what_was_told(&mut self, actor: Option<Seat>) {
        let Some(current) = &mut self.current else { return };
        let mut told = mem::take(&mut current.play.told);
        let ack = Outgoing::Ack(current.play.counters(actor).1);
        for told in told.drain(..) {
            self.send_where(|viewer| viewer.streaming && viewer.seat == told.viewer, || told.item.to_wire(told.n));
        }
        if let Some(index) = actor.and_then(|_| self.viewers.iter().position(|viewer| viewer.seat == actor)) {
            self.send(index, ack);
        }
        if let Some(current) = &mut self.current {
            current.play.told = told;
        }
    }

    pub(super) fn resume(
        &mut self,
        index: usize,
        after: Option<u64>,
        match_id: Option<MatchId>,
        hash: Option<ModuleHash>,
    ) -> Result<(), Error> {
        let Some(current) = &self.current else { return Ok(()) };
        let seat = self.viewers[index].seat;
        let same_screen = match_id.is_none_or(|id| id == current.facts.id)
            && hash.is_none_or(|hash| hash == current.play.progress.hash);
        match after.filter(|_| same_screen).and_then(|after| current.play.backlog(seat)?.since(after)) {
            Some(mut missed) => {
                let seq = current.play.counters(seat).1;
                missed.extend((seq > 0).then_some(HostMessage::Ack { seq }));
                self.stream_from_here(index, missed);
            }
            None => self.reset(index),
        }
        Ok(())
    }

    /// A failure costs this viewer alone, or any spectator could end a match by looking at it.
    pub(super) fn reset(&mut self, index: usize) {
        let Some(current) = &mut self.current else { return };
        let (seat, now) = (self.viewers[index].seat, current.time(self.now));
        let (n, seq) = current.play.counters(seat);
        match current.play.driver.catch_up(seat, now) {
            Ok(catch_up) => {
                let catch_up =
                    catch_up.into_iter().map(|message| HostMessage::Game(GameMessage { n: None, seq, message }));
                self.stream_from_here(index, [HostMessage::Reset { n, seq }].into_iter().chain(catch_up).collect());
            }
            Err(fault) => {
                self.environment.report_fault(&*current.play.driver.rules, &fault, self.viewers[index].who.player());
                self.viewers[index].streaming = false;
                let error = ErrorCode::ModuleFailed.because(format!("cannot show you the match: {}", fault.kind));
                self.send(index, HostMessage::Error(error));
            }
        }
    }

    fn stream_from_here(&mut self, index: usize, mut past: Vec<HostMessage>) {
        let Some(current) = &self.current else { return };
        let outcome = current.play.progress.outcome.clone();
        past.extend(outcome.map(|outcome| HostMessage::MatchOver { match_id: current.facts.id, outcome }));
        if !past.is_empty() {
            self.send(index, Outgoing::Text(past.iter().map(Message::encode).collect::<Vec<_>>().join(",").into()));
        }
        self.viewers[index].streaming = true;
    }

    pub(super) fn note_loaded(&mut self, index: usize, hash: ModuleHash) -> Result<(), Error> {
        if let Some(loaded) = self.viewers[index].loaded.as_mut().filter(|loaded| loaded[0] != Some(hash)) {
            *loaded = [Some(hash), loaded[0]];
        }
        Ok(())
    }

    pub(super) fn someone_seated_lacks(&self, hash: ModuleHash) -> bool {
        self.viewers.iter().any(|viewer| viewer.lacks(hash) && self.roster.member(viewer.who).is_some())
    }
}
