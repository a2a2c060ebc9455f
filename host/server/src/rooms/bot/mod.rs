//! A bot is a client without a socket: it reads the frames of its seat, and nothing else.

mod state;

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

use self::state::BotState;
use super::{Command, Mailbox, Rooms, throttle};
use crate::outbound::{Outbound, RoomLink};
use crate::tasks::offload;

/// How long a bot rests after a fault, before it starts again from a catch-up.
const RETRY_DELAY: Duration = Duration::from_millis(500);

pub(super) fn start(rooms: &Arc<Rooms>, room: RoomCode, mailbox: Mailbox, level: u8) -> Arc<RoomLink> {
    let link = RoomLink::new(room, Arc::new(Outbound::default()));
    let seat = BotSeat { rooms: rooms.clone(), link: link.clone(), mailbox, state: BotState::new(level) };
    let mailbox = seat.mailbox.clone();
    let leave = link.clone();
    let playing = async move {
        // A match must not wait for a bot that a bug has ended.
        if AssertUnwindSafe(seat.play()).catch_unwind().await.is_err() {
            mailbox.send(Command::request(&leave, ClientMessage::LeaveRoom, 0));
        }
    };
    rooms.tasks.spawn(playing.in_current_span());
    link
}

struct BotSeat {
    rooms: Arc<Rooms>,
    link: Arc<RoomLink>,
    mailbox: Mailbox,
    state: BotState,
}

impl BotSeat {
    async fn play(mut self) {
        let (mut pace, mut last_fuel) = (Pace::default(), 0);
        loop {
            let (frame, remaining) = self.link.outbound.take(true);
            if self.link.is_over() {
                return;
            }
            let messages = frame.into_iter().flat_map(|frame| decode_frame(&frame)).flatten();
            let keeps_up = messages.into_iter().all(|message| self.state.receive(message));
            if remaining.closed || !keeps_up || self.has_struck_out() {
                tracing::warn!("a bot has given up its seat");
                return self.send(ClientMessage::LeaveRoom, 0);
            }
            if mem::take(&mut self.state.needs_reset) {
                sleep(RETRY_DELAY).await;
                self.send(ClientMessage::Resume { after: None, match_id: None, hash: None }, 0);
                continue;
            }
            self.rooms.clock.running().await;
            self.state.read_clock(self.rooms.clock.now());
            if self.state.has_work() {
                let (fuel, actions) = self.run(last_fuel > throttle::HEAVY_COST).await;
                last_fuel = fuel;
                let now = self.rooms.clock.now().0;
                pace.charge(now, fuel, actions);
                if pace.ready_at() > now {
                    sleep(Duration::from_millis(pace.ready_at() - now)).await;
                }
                continue;
            }
            let alarm = self.state.alarm().map(|at| self.rooms.clock.instant_of(at));
            match alarm {
                Some(alarm) => _ = timeout_at(alarm, self.link.outbound.changed()).await,
                None => self.link.outbound.changed().await,
            }
        }
    }

    /// A version on probation costs no bot its seat, since a rollback may mend it.
    fn has_struck_out(&self) -> bool {
        self.state.faults >= limits::STRIKES
            && !self.state.hash().is_some_and(|hash| self.rooms.probations.covers(hash))
    }

    /// Returns the cost in fuel, and how many actions were sent.
    async fn run(&mut self, is_greedy: bool) -> (u64, usize) {
        let mut state = mem::take(&mut self.state);
        let room = self.link.room;
        let running = offload(&self.rooms, move |rooms| {
            let result = rooms.load.count(is_greedy, || run_module(rooms, room, &mut state));
            (state, result)
        });
        let (state, (acts, fuel)) = running.await;
        self.state = state;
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
fn run_module(rooms: &Rooms, room: RoomCode, state: &mut BotState) -> (Vec<Act>, u64) {
    let hash = state.hash();
    let Some(module) = hash.and_then(|hash| rooms.modules.get(hash).ok()) else {
        // The room runs this version, so only the machine can keep it from loading.
        state.ask_for_reset(hash.is_none());
        return (Vec::new(), 0);
    };
    let time_before = time_in_modules();
    let (acts, fuel) = state.run(&module);
    let cost = throttle::cost(fuel, time_in_modules() - time_before);
    rooms.metrics.of_game(&module.manifest().id).add(Usage { calls: 1, fuel, ..Usage::default() });
    match acts {
        Ok(acts) => (acts, cost),
        Err(fault) => {
            rooms.probations.report_fault(room, &*module, &fault, None);
            state.ask_for_reset(fault.kind != FaultKind::Shortage);
            (Vec::new(), cost)
        }
    }
}
