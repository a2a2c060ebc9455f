//! What a bot has been told, and the instance that acts on it.

use std::collections::VecDeque;
use std::mem;

use parlor_model::{Fault, FaultKind, HostTime, MatchTime, ModuleHash, News, Seed, StampedAction, Table, limits};
use parlor_protocol::{Act, Error, ErrorCode, HostMessage, MatchInfo};
use parlor_sandbox::{Bot, Module};

use crate::secrets;

#[derive(Default)]
pub(super) struct BotState {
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
    pub(super) faults: u8,
    pub(super) needs_reset: bool,
}

impl BotState {
    pub(super) fn new(level: u8) -> Self {
        Self { level, ..Self::default() }
    }

    /// The version that its match is on.
    pub(super) fn hash(&self) -> Option<ModuleHash> {
        self.info.as_ref().map(|info| info.hash)
    }

    /// Returns false if the room has dropped something that the bot cannot do without.
    pub(super) fn receive(&mut self, message: HostMessage) -> bool {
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
            HostMessage::Error(Error { code: ErrorCode::ModuleFailed, .. }) => self.ask_for_reset(true),
            HostMessage::ModuleChanged { .. } => self.faults = 0,
            HostMessage::Error(_) => return false,
            _ => {}
        }
        self.pending.len() <= limits::WAITING_ACTIONS
    }

    pub(super) fn ask_for_reset(&mut self, is_at_fault: bool) {
        self.faults = self.faults.saturating_add(is_at_fault.into());
        self.is_following = false;
        self.needs_reset = true;
    }

    pub(super) fn read_clock(&mut self, now: HostTime) {
        self.now = self.info.as_ref().map_or_else(MatchTime::default, |info| info.time_at(now)).max(self.now);
    }

    pub(super) fn has_work(&self) -> bool {
        let is_due = self.wake_at.is_some_and(|at| at <= self.now);
        self.is_following && (self.instance.is_none() || !self.news.is_empty() || is_due)
    }

    /// When it wants to run even without news.
    pub(super) fn alarm(&self) -> Option<HostTime> {
        let info = self.info.as_ref().filter(|info| info.paused_at.is_none())?;
        self.wake_at.map(|at| info.origin + at.0)
    }

    /// Returns the actions to send, and the fuel that was used, also by a fault.
    pub(super) fn run(&mut self, module: &Module) -> (Result<Vec<Act>, Fault>, u64) {
        let fuel_before = self.instance.as_ref().map_or(0, Bot::fuel_used);
        let mut bot = match self.instance.take().map_or_else(|| self.instantiate(module), Ok) {
            Ok(bot) => bot,
            // No instance is left to say what it used.
            Err(fault) if fault.kind == FaultKind::Fuel => return (Err(fault), limits::CALL_FUEL),
            Err(fault) => return (Err(fault), 0),
        };
        let acts = self.update(&mut bot);
        let fuel = bot.fuel_used() - fuel_before;
        self.instance = acts.is_ok().then_some(bot);
        (acts, fuel)
    }

    fn begin(&mut self, seq: u64) {
        self.settle(seq);
        self.news.clear();
        self.is_following = true;
        self.instance = None;
        self.opened_at = seq;
    }

    fn settle(&mut self, seq: u64) {
        self.pending.drain(..(seq.saturating_sub(self.settled) as usize).min(self.pending.len()));
        self.settled = self.settled.max(seq);
    }

    fn instantiate(&self, module: &Module) -> Result<Bot, Fault> {
        let seated = self.info.as_ref().and_then(|info| Some((info, info.seat?)));
        let (info, seat) = seated.ok_or_else(|| Fault::new(FaultKind::Invalid, "the bot has no seat"))?;
        let pending = self.pending.iter().cloned().collect();
        let table = Table { options: info.options.clone(), rewind: info.rewind, seq: self.opened_at, pending };
        // A stand-in asks for the strongest, and a later version may have fewer levels.
        let strongest = module.manifest().bot_levels.len().saturating_sub(1) as u8;
        module.bot(seat, self.level.min(strongest), Seed(secrets::random()), &table)
    }

    fn update(&mut self, bot: &mut Bot) -> Result<Vec<Act>, Fault> {
        let news = mem::take(&mut self.news);
        let acknowledged =
            news.iter().filter_map(|news| if let News::Acknowledged(seq) = news { Some(*seq) } else { None });
        self.settle(acknowledged.max().unwrap_or_default());
        let reaction = bot.update(self.now, &news)?;
        self.wake_at = reaction.wake_at;
        Ok(reaction.actions.into_iter().map(|action| self.number(action)).collect())
    }

    fn number(&mut self, action: StampedAction) -> Act {
        self.pending.push_back(action.clone());
        let seq = self.settled + self.pending.len() as u64;
        let match_id = self.info.as_ref().map(|info| info.id);
        Act { seq, at: Some(action.at), action: action.body, match_id }
    }
}
