//! Getting a match's messages to each viewer, live or after a gap.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use parlor_engine::StreamItem;
use parlor_model::{HostTime, MatchId, ModuleHash, News, Seat, limits};
use parlor_protocol::{ErrorCode, GameMessage, HostMessage, Message};

use super::Match;
use crate::context::Context;
use crate::environment::Outgoing;
use crate::roster::Who;
use crate::viewers::{StreamState, Viewer};

const SPECTATORS_FUEL_PER_SECOND: u64 = limits::FUEL_PER_SECOND / 4;

/// The spectators who wait for a catch-up.
#[derive(Default)]
pub(super) struct CatchUpQueue {
    waiting: BTreeSet<Who>,
    not_before: HostTime,
}

impl CatchUpQueue {
    pub(super) fn due(&self) -> Option<HostTime> {
        (!self.waiting.is_empty()).then_some(self.not_before)
    }
}

impl Match {
    /// Sends what the engine has said since the last call.
    pub(super) fn send_output(&mut self, context: &mut Context) {
        let viewers = &mut context.viewers;
        for item in self.engine.output.drain(..) {
            let Some(seat) = item.viewer else {
                viewers.send_where(|viewer| viewer.is_live() && viewer.seat().is_none(), || to_wire(item));
                continue;
            };
            match (viewers.in_seat(seat), &item.news) {
                (Some(&Viewer { who, .. }), &News::Acknowledged(seq)) => viewers.send(who, Outgoing::Ack(seq)),
                (Some(viewer @ &Viewer { who, .. }), _) if viewer.is_live() => viewers.send(who, to_wire(item)),
                _ => {}
            }
        }
    }

    pub(crate) fn resume(
        &mut self,
        context: &mut Context,
        who: Who,
        after: Option<u64>,
        match_id: Option<MatchId>,
        hash: Option<ModuleHash>,
    ) {
        if after.is_some() && context.viewers.get(who).is_some_and(|it| it.stream == StreamState::LiveBeforeResume) {
            return context.viewers.set_stream(who, StreamState::Live);
        }
        let seat = context.viewers.seat_of(who);
        let knows_the_match = after == Some(0) || !seat.is_some_and(|seat| self.metadata.unaware.contains(&seat));
        let same_screen = match_id.map_or(knows_the_match, |id| id == self.metadata.id)
            && hash.is_none_or(|hash| hash == self.engine.progress.hash);
        match after.filter(|_| same_screen).and_then(|after| self.engine.stream_since(seat, after)) {
            Some(missed) => {
                let mut missed: Vec<_> = missed.into_iter().map(to_wire).collect();
                let seq = self.engine.progress.counters(seat).1;
                missed.extend((seq > 0).then_some(HostMessage::Ack { seq }));
                self.go_live(context, seat, &[who], missed);
            }
            None => self.reset(context, who),
        }
    }

    /// Has a viewer start again from a catch-up. A seat gets it at once, and a spectator with the next batch.
    pub(crate) fn reset(&mut self, context: &mut Context, who: Who) {
        context.viewers.set_stream(who, StreamState::AwaitingCatchUp);
        match context.viewers.seat_of(who) {
            Some(seat) => _ = self.catch_up(context, Some(seat), &[who]),
            None => _ = self.catch_ups.waiting.insert(who),
        }
    }

    /// It follows the description of a match that has moved to another version.
    pub(crate) fn restart_streams(&mut self, context: &mut Context) {
        context.viewers.send_where(|_| true, || HostMessage::ModuleChanged { hash: self.engine.progress.hash });
        for who in context.viewers.matching(|viewer| viewer.stream != StreamState::AwaitingResume) {
            self.reset(context, who);
        }
    }

    /// The spectators who wait share one catch-up, and these take only a part of the room's budget. So no crowd, and
    /// no spectator who asks again and again, slows the players down.
    pub(super) fn catch_spectators_up(&mut self, context: &mut Context) -> bool {
        if self.catch_ups.due().is_none_or(|due| due > context.now) {
            return false;
        }
        let still_waits = |viewer: &Viewer| viewer.stream == StreamState::AwaitingCatchUp && viewer.seat().is_none();
        let queued = mem::take(&mut self.catch_ups.waiting).into_iter();
        let waiting: Vec<_> = queued.filter(|&who| context.viewers.get(who).is_some_and(still_waits)).collect();
        let cost = self.catch_up(context, None, &waiting);
        self.catch_ups.not_before = context.now + cost * 1000 / SPECTATORS_FUEL_PER_SECOND;
        true
    }

    /// Serves viewers of one stream, and returns the cost in fuel. A failure costs them alone, or any spectator could
    /// end a match by looking at it.
    fn catch_up(&mut self, context: &mut Context, seat: Option<Seat>, viewers: &[Who]) -> u64 {
        let Some(first) = viewers.first() else { return 0 };
        let now = self.time(context.now);
        let before = self.engine.referee.usage.cost();
        let (n, seq) = self.engine.progress.counters(seat);
        match self.engine.referee.catch_up(seat, now) {
            Ok(messages) => {
                let games =
                    messages.into_iter().map(|message| HostMessage::Game(GameMessage { n: None, seq, message }));
                self.go_live(
                    context,
                    seat,
                    viewers,
                    [HostMessage::Reset { n, seq }].into_iter().chain(games).collect(),
                );
            }
            Err(fault) => {
                self.report(context, &fault, first.player());
                let cause = fault.for_players("");
                let error = ErrorCode::ModuleFailed.because(format!("cannot show you the match: {cause}"));
                viewers.iter().for_each(|&who| context.viewers.send(who, HostMessage::Error(error.clone())));
            }
        }
        self.engine.referee.usage.cost() - before
    }

    fn go_live(&mut self, context: &mut Context, seat: Option<Seat>, viewers: &[Who], mut past: Vec<HostMessage>) {
        self.metadata.unaware.retain(|&unaware| Some(unaware) != seat);
        past.extend(self.match_over());
        let text: Arc<str> = past.iter().map(Message::encode).collect::<Vec<_>>().join(",").into();
        for &who in viewers {
            if !past.is_empty() {
                context.viewers.send(who, Outgoing::Text(text.clone()));
            }
            context.viewers.set_stream(who, StreamState::Live);
        }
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
