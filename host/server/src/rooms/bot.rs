//! A bot is a client without a socket: it reads the frames of its seat, and nothing else.

use std::mem;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_engine::Pace;
use parlor_model::{FaultKind, RoomCode, limits};
use parlor_protocol::{Act, ClientMessage, decode_frame};
use parlor_room::Usage;
use parlor_sandbox::time_in_modules;
use tokio::time::{sleep, timeout_at};
use tracing::Instrument;

use super::mind::Mind;
use super::throttle;
use super::{Command, Mailbox};
use crate::connection::{Outbound, RoomLink};
use crate::modules;
use crate::shared::Shared;

/// After a fault, before the bot starts again from a catch-up.
const RETRY_GAP: Duration = Duration::from_millis(500);

pub(super) fn hire(shared: &Arc<Shared>, room: RoomCode, mailbox: Mailbox, level: u8) -> Arc<RoomLink> {
    let link = RoomLink::new(room, Arc::new(Outbound::default()));
    let seat = BotSeat { shared: shared.clone(), link: link.clone(), mailbox, mind: Mind::new(level) };
    let (mailbox, leave) = (seat.mailbox.clone(), link.clone());
    let playing = async move {
        // A match must not wait for a bot that a bug has ended.
        if AssertUnwindSafe(seat.play()).catch_unwind().await.is_err() {
            mailbox.send(Command::request(&leave, ClientMessage::LeaveRoom, 0));
        }
    };
    shared.spawn(playing.in_current_span());
    link
}

struct BotSeat {
    shared: Arc<Shared>,
    link: Arc<RoomLink>,
    mailbox: Mailbox,
    mind: Mind,
}

impl BotSeat {
    async fn play(mut self) {
        let mut pace = Pace::default();
        loop {
            let (frame, left) = self.link.outbound.take(true);
            if self.link.is_over() {
                return;
            }
            let messages = frame.into_iter().flat_map(|frame| decode_frame(&frame)).flatten();
            let keeps_up = messages.into_iter().all(|message| self.mind.hear(message));
            if left.closed || !keeps_up || self.has_struck_out() {
                tracing::warn!("a bot has given up its seat");
                return self.send(ClientMessage::LeaveRoom, 0);
            }
            if mem::take(&mut self.mind.needs_reset) {
                sleep(RETRY_GAP).await;
                self.send(ClientMessage::Resume { after: None, match_id: None, hash: None }, 0);
                continue;
            }
            self.shared.clock.running().await;
            self.mind.read_clock(self.shared.clock.now());
            if self.mind.has_work() {
                let (fuel, actions) = self.think().await;
                let now = self.shared.clock.now().0;
                pace.charge(now, fuel, actions);
                if pace.ready_at() > now {
                    sleep(Duration::from_millis(pace.ready_at() - now)).await;
                }
                continue;
            }
            let alarm = self.mind.alarm().map(|at| self.shared.clock.instant_of(at));
            match alarm {
                Some(alarm) => _ = timeout_at(alarm, self.link.outbound.changed()).await,
                None => self.link.outbound.changed().await,
            }
        }
    }

    /// A version on probation costs no bot its seat, since a rollback may mend it.
    fn has_struck_out(&self) -> bool {
        self.mind.faults >= limits::STRIKES
            && !self.mind.hash().is_some_and(|hash| self.shared.modules.on_probation(hash))
    }

    /// Returns the cost in fuel, and how many actions were sent.
    async fn think(&mut self) -> (u64, usize) {
        let (mut mind, room) = (mem::take(&mut self.mind), self.link.room);
        let (mind, (acts, fuel)) = (self.shared.offload(move |shared| {
            let thought = shared.strain.count(|| run_module(shared, room, &mut mind));
            (mind, thought)
        }))
        .await;
        self.mind = mind;
        let cost = (fuel, acts.len());
        for act in acts {
            let size = act.action.as_str().len();
            self.send(ClientMessage::Act(act), size);
        }
        cost
    }

    fn send(&self, message: ClientMessage, size: usize) {
        self.mailbox.send(Command::request(&self.link, message, size));
    }
}

/// Returns the actions to send, and the cost in fuel. It blocks.
fn run_module(shared: &Arc<Shared>, room: RoomCode, mind: &mut Mind) -> (Vec<Act>, u64) {
    let hash = mind.hash();
    let Some(module) = hash.and_then(|hash| shared.modules.get(hash).ok()) else {
        // The room runs this version, so only the machine can keep it from loading.
        mind.lose_track(hash.is_none());
        return (Vec::new(), 0);
    };
    let time_before = time_in_modules();
    let (acts, fuel) = mind.think(&module);
    let cost = throttle::cost(fuel, time_in_modules() - time_before);
    shared.metrics.of_game(&module.manifest().id).add(Usage { calls: 1, fuel, ..Usage::default() });
    match acts {
        Ok(acts) => (acts, cost),
        Err(fault) => {
            modules::report_fault(shared, room, &*module, &fault, None);
            mind.lose_track(fault.kind != FaultKind::Shortage);
            (Vec::new(), cost)
        }
    }
}
