//! A bot is a client without a socket: it reads the frames of its seat, and nothing else.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Fault, FaultKind, MatchTime, News, RoomCode, Seed, StampedAction, Table, limits};
use parlor_protocol::{Act, ClientMessage, Error, ErrorCode, HostMessage, MatchInfo, decode_frame};
use parlor_room::Usage;
use parlor_sandbox::{Bot, BotReaction, Module};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Instrument;

use super::{Command, Mailbox};
use crate::bucket::Bucket;
use crate::connection::{Outbound, Visit};
use crate::shared::Shared;
use crate::{modules, secrets};

/// What a call and an action cost at least, so that a bot that floods is held to a client's rate.
const FUEL_PER_CALL: u64 = limits::FUEL_PER_SECOND / 1000;
const FUEL_PER_ACTION: u64 = limits::FUEL_PER_SECOND / limits::MESSAGES_PER_SECOND as u64;
/// After a fault, before the bot starts again from a catch-up.
const RETRY_GAP: Duration = Duration::from_millis(500);

pub(super) fn hire(shared: &Arc<Shared>, room: RoomCode, mailbox: Mailbox, level: u8) -> Arc<Visit> {
    let visit = Visit::new(room, Arc::new(Outbound::default()));
    let seat = BotSeat { shared: shared.clone(), visit: visit.clone(), mailbox, mind: Mind::new(level) };
    shared.spawn(seat.play().in_current_span());
    visit
}

struct BotSeat {
    shared: Arc<Shared>,
    visit: Arc<Visit>,
    mailbox: Mailbox,
    mind: Mind,
}

/// What the bot has been told, and the instance that thinks about it.
#[derive(Default)]
struct Mind {
    level: u8,
    info: Option<MatchInfo>,
    /// Whether the stream has begun, or begun again after a fault.
    is_following: bool,
    instance: Option<Bot>,
    /// What a new instance starts from: the number of the last action that its catch-up accounts for.
    opened_at: u64,
    news: Vec<News>,
    settled: u64,
    pending: VecDeque<StampedAction>,
    now: MatchTime,
    wake_at: Option<MatchTime>,
    faults: u8,
    needs_reset: bool,
}

impl BotSeat {
    async fn play(mut self) {
        let mut budget = Bucket::new(limits::FUEL_PER_SECOND, limits::FUEL_PER_SECOND);
        loop {
            let (frame, left) = self.visit.outbound.take(true);
            if self.visit.is_over() {
                return;
            }
            let messages = frame.into_iter().flat_map(|frame| decode_frame(&frame)).flatten();
            let keeps_up = messages.into_iter().all(|message| self.mind.hear(message));
            let is_suspect = || self.mind.info.as_ref().is_some_and(|info| self.shared.modules.on_probation(info.hash));
            if left.closed || !keeps_up || (self.mind.faults >= limits::STRIKES && !is_suspect()) {
                tracing::warn!("a bot has given up its seat");
                return self.send(ClientMessage::LeaveRoom, 0);
            }
            if mem::take(&mut self.mind.needs_reset) {
                sleep(RETRY_GAP).await;
                self.send(ClientMessage::Resume { after: None, match_id: None, hash: None }, 0);
                continue;
            }
            self.shared.clock.running().await;
            let info = self.mind.info.as_ref();
            self.mind.now =
                info.map_or_else(MatchTime::default, |info| info.time_at(self.shared.clock.now())).max(self.mind.now);
            if self.mind.has_work() {
                let cost = self.think().await;
                if let Some(debt) = budget.spend(Instant::now(), cost) {
                    sleep(debt).await;
                }
                continue;
            }
            let alarm = info.filter(|info| info.paused_at.is_none()).zip(self.mind.wake_at);
            match alarm.map(|(info, at)| self.shared.clock.instant_of(info.origin + at.0)) {
                Some(alarm) => _ = timeout_at(alarm, self.visit.outbound.changed()).await,
                None => self.visit.outbound.changed().await,
            }
        }
    }

    /// Returns the cost in fuel.
    async fn think(&mut self) -> u64 {
        let (mut mind, room) = (mem::take(&mut self.mind), self.visit.room);
        let (mind, thought) = (self.shared.offload(move |shared| {
            let thought = mind.think(shared, room);
            (mind, thought)
        }))
        .await;
        self.mind = mind;
        let (BotReaction { actions, wake_at }, fuel) = match thought {
            Ok(thought) => thought,
            Err(kind) => {
                self.mind.lose_track(kind != FaultKind::Shortage);
                return 0;
            }
        };
        self.mind.wake_at = wake_at;
        let cost = fuel.max(FUEL_PER_CALL) + FUEL_PER_ACTION * actions.len() as u64;
        for action in actions {
            self.mind.pending.push_back(action.clone());
            let (seq, size) = (self.mind.settled + self.mind.pending.len() as u64, action.body.as_str().len());
            let match_id = self.mind.info.as_ref().map(|info| info.id);
            self.send(ClientMessage::Act(Act { seq, at: Some(action.at), action: action.body, match_id }), size);
        }
        cost
    }

    fn send(&self, message: ClientMessage, size: usize) {
        self.mailbox.send(Command::request(&self.visit, message, size));
    }
}

impl Mind {
    fn new(level: u8) -> Self {
        Self { level, ..Self::default() }
    }

    /// Returns false if the room has dropped something that the bot cannot do without.
    fn hear(&mut self, message: HostMessage) -> bool {
        match message {
            HostMessage::Room(room) => self.info = room.current,
            HostMessage::MatchStarted { .. } => self.begin(0),
            HostMessage::Reset { seq, .. } => self.begin(seq),
            HostMessage::Game(game) => {
                self.news.push(News::Message { body: game.message, seq: game.seq, catch_up: game.n.is_none() });
            }
            HostMessage::Ack { seq } => self.news.push(News::Acknowledged(seq)),
            HostMessage::Error(Error { code: ErrorCode::Refused | ErrorCode::ModuleFailed, text, seq: Some(seq) }) => {
                self.news.push(News::Refused { seq, reason: text });
            }
            HostMessage::Error(Error { code: ErrorCode::ModuleFailed, .. }) => self.lose_track(true),
            HostMessage::ModuleChanged { .. } => self.faults = 0,
            HostMessage::Error(_) => return false,
            _ => {}
        }
        self.pending.len() <= limits::WAITING_ACTIONS
    }

    fn lose_track(&mut self, is_at_fault: bool) {
        self.faults = self.faults.saturating_add(is_at_fault.into());
        (self.is_following, self.needs_reset) = (false, true);
    }

    fn begin(&mut self, seq: u64) {
        self.settle(seq);
        self.news.clear();
        (self.is_following, self.instance, self.opened_at) = (true, None, seq);
    }

    fn settle(&mut self, seq: u64) {
        self.pending.drain(..(seq.saturating_sub(self.settled) as usize).min(self.pending.len()));
        self.settled = self.settled.max(seq);
    }

    fn has_work(&self) -> bool {
        let is_due = self.wake_at.is_some_and(|at| at <= self.now);
        self.is_following && (self.instance.is_none() || !self.news.is_empty() || is_due)
    }

    /// Returns the reaction and its fuel.
    fn think(&mut self, shared: &Arc<Shared>, room: RoomCode) -> Result<(BotReaction, u64), FaultKind> {
        let hash = self.info.as_ref().ok_or(FaultKind::Invalid)?.hash;
        // The room runs this version, so only the machine can keep it from loading.
        let module = shared.modules.get(hash).map_err(|_| FaultKind::Shortage)?;
        let thought = self.update(&module);
        let fuel = thought.as_ref().map_or(0, |(_, fuel)| *fuel);
        shared.metrics.of_game(&module.manifest().id).add(Usage { calls: 1, fuel, ..Usage::default() });
        thought.inspect_err(|fault| modules::report_fault(shared, room, &*module, fault, None)).map_err(|f| f.kind)
    }

    fn update(&mut self, module: &Module) -> Result<(BotReaction, u64), Fault> {
        let mut bot = self.instance.take().map_or_else(|| self.open(module), Ok)?;
        let (news, fuel) = (mem::take(&mut self.news), bot.fuel_used());
        let acknowledged =
            news.iter().filter_map(|news| if let News::Acknowledged(seq) = news { Some(*seq) } else { None });
        self.settle(acknowledged.max().unwrap_or_default());
        let reaction = bot.update(self.now, &news)?;
        let fuel = bot.fuel_used() - fuel;
        self.instance = Some(bot);
        Ok((reaction, fuel))
    }

    fn open(&self, module: &Module) -> Result<Bot, Fault> {
        let seated = self.info.as_ref().and_then(|info| Some((info, info.seat?)));
        let (info, seat) = seated.ok_or_else(|| Fault::new(FaultKind::Invalid, "the bot has no seat"))?;
        let pending = self.pending.iter().cloned().collect();
        let table = Table { options: info.options.clone(), rewind: info.rewind, seq: self.opened_at, pending };
        // A later version may have fewer levels.
        let strongest = module.manifest().bot_levels.len().saturating_sub(1) as u8;
        module.bot(seat, self.level.min(strongest), Seed(secrets::random()), &table)
    }
}
