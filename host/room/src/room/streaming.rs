//! Getting a match's messages to each viewer, live or after a gap.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use parlor_engine::StreamItem;
use parlor_model::{HostTime, MatchId, ModuleHash, News, limits};
use parlor_protocol::{Error, ErrorCode, GameMessage, HostMessage, Message};

use super::{Flow, Room, Viewer};
use crate::{Link, Outgoing};

const SPECTATORS_FUEL_PER_SECOND: u64 = limits::FUEL_PER_SECOND / 4;

/// The spectators who wait for a catch-up.
#[derive(Default)]
pub(super) struct Stragglers {
    links: Vec<Arc<dyn Link>>,
    not_before: HostTime,
}

impl Stragglers {
    pub(super) fn due(&self) -> Option<HostTime> {
        (!self.links.is_empty()).then_some(self.not_before)
    }
}

impl Room {
    /// Sends what the engine has said since the last call.
    pub(super) fn send_output(&mut self) {
        let Some(current) = &mut self.current else { return };
        let mut output = mem::take(&mut current.engine.output);
        for item in output.drain(..) {
            let seat = item.viewer;
            if let News::Acknowledged(seq) = item.news {
                if let Some(index) = self.viewers.iter().position(|viewer| viewer.seat == seat) {
                    self.send(index, Outgoing::Ack(seq));
                }
            } else {
                self.send_where(|viewer| viewer.is_streaming() && viewer.seat == seat, || to_wire(item));
            }
        }
        if let Some(current) = &mut self.current {
            current.engine.output = output;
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
        if after.is_some() && self.viewers[index].flow == Flow::Overtaken {
            self.viewers[index].flow = Flow::Live;
            return Ok(());
        }
        let seat = self.viewers[index].seat;
        let knows_the_match = after == Some(0) || !seat.is_some_and(|seat| current.facts.unaware.contains(&seat));
        let same_screen = match_id.map_or(knows_the_match, |id| id == current.facts.id)
            && hash.is_none_or(|hash| hash == current.engine.progress.hash);
        match after.filter(|_| same_screen).and_then(|after| current.engine.stream_since(seat, after)) {
            Some(missed) => {
                let mut missed: Vec<_> = missed.into_iter().map(to_wire).collect();
                let seq = current.engine.progress.counters(seat).1;
                missed.extend((seq > 0).then_some(HostMessage::Ack { seq }));
                self.stream_from_here(&[index], missed);
            }
            None => self.reset(index),
        }
        Ok(())
    }

    /// Has a viewer start again from a catch-up. A seat gets it at once, and a spectator with the next batch.
    pub(super) fn reset(&mut self, index: usize) {
        let viewer = &mut self.viewers[index];
        viewer.flow = Flow::Behind;
        if viewer.seat.is_some() {
            self.catch_up(&[index]);
        } else if self.current.is_some() {
            self.stragglers.links.push(viewer.link.clone());
        }
    }

    /// The spectators who wait share one catch-up, and these take only a part of the room's budget. So no crowd, and
    /// no spectator who asks again and again, slows the players down.
    pub(super) fn catch_spectators_up(&mut self) -> bool {
        if self.stragglers.due().is_none_or(|due| due > self.now) {
            return false;
        }
        let links = mem::take(&mut self.stragglers.links);
        let waiting: BTreeSet<_> = links.iter().map(|link| Arc::as_ptr(link).addr()).collect();
        let waits = |viewer: &Viewer| {
            viewer.flow == Flow::Behind && viewer.seat.is_none() && waiting.contains(&Arc::as_ptr(&viewer.link).addr())
        };
        let indexes: Vec<usize> = (0..self.viewers.len()).filter(|&index| waits(&self.viewers[index])).collect();
        self.stragglers.not_before = self.now + self.catch_up(&indexes) * 1000 / SPECTATORS_FUEL_PER_SECOND;
        true
    }

    /// For viewers of one stream. Returns the cost in fuel. A failure costs them alone, or any spectator could end a
    /// match by looking at it.
    fn catch_up(&mut self, indexes: &[usize]) -> u64 {
        let (Some(current), Some(&first)) = (&mut self.current, indexes.first()) else { return 0 };
        let (seat, now, before) =
            (self.viewers[first].seat, current.time(self.now), current.engine.referee.usage.cost());
        let (n, seq) = current.engine.progress.counters(seat);
        let catch_up = current.engine.referee.catch_up(seat, now);
        let cost = current.engine.referee.usage.cost() - before;
        match catch_up {
            Ok(messages) => {
                let games =
                    messages.into_iter().map(|message| HostMessage::Game(GameMessage { n: None, seq, message }));
                self.stream_from_here(indexes, [HostMessage::Reset { n, seq }].into_iter().chain(games).collect());
            }
            Err(fault) => {
                self.report(&fault, self.viewers[first].who.player());
                let cause = fault.for_players("");
                let error = ErrorCode::ModuleFailed.because(format!("cannot show you the match: {cause}"));
                indexes.iter().for_each(|&index| self.send(index, HostMessage::Error(error.clone())));
            }
        }
        cost
    }

    fn stream_from_here(&mut self, indexes: &[usize], mut past: Vec<HostMessage>) {
        let Some(current) = &mut self.current else { return };
        current.facts.unaware.retain(|&seat| indexes.iter().all(|&index| self.viewers[index].seat != Some(seat)));
        let outcome = current.engine.progress.outcome.clone();
        past.extend(outcome.map(|outcome| HostMessage::MatchOver { match_id: current.facts.id, outcome }));
        let text: Arc<str> = past.iter().map(Message::encode).collect::<Vec<_>>().join(",").into();
        for &index in indexes {
            if !past.is_empty() {
                self.send(index, Outgoing::Text(text.clone()));
            }
            self.viewers[index].flow = Flow::Live;
        }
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

fn to_wire(StreamItem { n, news, is_skip, .. }: StreamItem) -> HostMessage {
    match news {
        News::Message { body, seq, .. } => HostMessage::Game(GameMessage { n: Some(n), seq, message: body }),
        News::Acknowledged(seq) => HostMessage::Ack { seq },
        News::Refused { seq, reason } => {
            let code = if is_skip { ErrorCode::ModuleFailed } else { ErrorCode::Refused };
            HostMessage::Error(code.because(reason).about_action(seq))
        }
    }
}
