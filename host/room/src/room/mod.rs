//! The room around a match: it routes requests, does what is due, and acts on what its match reports.

mod correspondence;
mod edits;
mod owner;
mod people;
mod playing;
mod start;
mod storage;

use std::sync::Arc;

use parlor_engine::Usage;
use parlor_model::storage::{Lease, RoomSummary};
use parlor_model::{ChatText, HostTime, RoomCode, Rules, Seat};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage};

use self::correspondence::Listed;
pub use self::edits::Edit;
pub use self::people::{Entrance, Person};
pub use self::storage::check_stored;
use crate::chat::{Chat, ChatEntry};
use crate::context::{Context, Effect};
use crate::description::{Description, NAMED_SPECTATORS};
use crate::environment::{Environment, Recipient};
use crate::history::{HistoryRequest, MatchHistory};
use crate::log::Entry;
use crate::log_writer::LogWriter;
use crate::matches::{Match, SwapMode, SwapResult};
use crate::roster::{Roster, Who};
use crate::settings::Settings;
use crate::viewers::Viewer;

/// In a crowded room, spectators who come and go are announced this often. Else the traffic would grow as its square.
const AUDIENCE_NEWS_MILLIS: u64 = 2000;

/// After anything else, call [`Room::step`] until it returns false, then [`Room::flush`], and then answer its
/// [`Room::history_request`] if it has one.
pub struct Room {
    code: RoomCode,
    context: Context,
    settings: Settings,
    /// The version that the next match would use.
    rules: Arc<dyn Rules>,
    roster: Roster,
    chat: Chat,
    /// The running match, or the last one, which stays on show until the next.
    current: Option<Match>,
    /// When the viewers are next told what the room looks like.
    announce_at: Option<HostTime>,
    stored_summary: Option<RoomSummary>,
    summary_is_stale: bool,
    stored_listed: Listed,
    /// Something has changed that is not in the log.
    needs_snapshot: bool,
    swap_result: Option<SwapResult>,
    closed: bool,
}

impl Room {
    /// An empty room, which closes at its first step unless someone has entered.
    pub fn create(
        code: RoomCode,
        rules: Arc<dyn Rules>,
        settings: Settings,
        environment: Box<dyn Environment>,
        now: HostTime,
    ) -> Self {
        let context = Context::new(environment, LogWriter::new(Lease::FOUNDER, 0, &[]), now, 0);
        let mut room = Self::new(code, rules, settings, context);
        room.snapshot();
        room
    }

    fn new(code: RoomCode, rules: Arc<dyn Rules>, settings: Settings, context: Context) -> Self {
        Self {
            code,
            context,
            settings,
            rules,
            roster: Roster::default(),
            chat: Chat::default(),
            current: None,
            announce_at: None,
            stored_summary: None,
            summary_is_stale: true,
            stored_listed: Listed::default(),
            needs_snapshot: false,
            swap_result: None,
            closed: false,
        }
    }

    /// Handles a message that concerns this room. What is wrong with it goes to its sender.
    pub fn request(&mut self, now: HostTime, sender: &Arc<dyn Recipient>, message: ClientMessage) {
        self.context.advance_to(now);
        let stranger = || ErrorCode::NotInRoom.because("you are no longer in that room");
        let who = self.context.viewers.behind(sender).ok_or_else(stranger);
        if let Err(error) = who.and_then(|who| self.route(who, message)) {
            self.context.viewers.reply(sender, HostMessage::Error(error));
        }
    }

    fn route(&mut self, who: Who, message: ClientMessage) -> Result<(), Error> {
        match message {
            ClientMessage::Act(act) => match &mut self.current {
                Some(current) => current.act(&mut self.context, who, act)?,
                None => return Err(ErrorCode::NoMatch.because("the match has not started").about_action(act.seq)),
            },
            ClientMessage::Resume { after, match_id, hash } => {
                self.with_match(|current, context, _| current.resume(context, who, after, match_id, hash));
            }
            ClientMessage::Loaded { hash } => self.note_loaded(who, hash),
            ClientMessage::Chat { text } => self.say(who, ChatText::new(text)?),
            ClientMessage::LeaveRoom => self.remove(who, None),
            ClientMessage::Rematch => self.ask_for_rematch(who)?,
            ClientMessage::Ready { terms } => self.set_ready(who, true, terms)?,
            ClientMessage::NotReady => self.set_ready(who, false, None)?,
            ClientMessage::Abort => self.abort(who)?,
            ClientMessage::Resign => self.resign(who)?,
            ClientMessage::Pause => self.set_paused(who, true)?,
            ClientMessage::Unpause => self.set_paused(who, false)?,
            ClientMessage::Restart => self.restart(who)?,
            ClientMessage::Start => self.ask_to_start(who)?,
            ClientMessage::AddBot { level } => self.add_bot(who, level)?,
            ClientMessage::Kick { seat, nick } => self.kick(who, seat, nick.as_deref())?,
            ClientMessage::Configure { game, options, private, casual } => {
                self.configure(who, game, options, private, casual)?
            }
            _ => return Err(ErrorCode::BadMessage.because("that message is not for a room")),
        }
        Ok(())
    }

    fn say(&mut self, who: Who, text: ChatText) {
        let Some(viewer) = self.context.viewers.get(who) else { return };
        let id = self.chat.next_id().max(self.context.now.0);
        let entry = ChatEntry { id, player: who.player(), nick: viewer.nick.clone(), text };
        // A line that is not logged is kept by the next snapshot.
        let is_logged = self.log_beside_match(&Entry::Chat(entry.clone()));
        // Over weeks, comings and goings alone can use the match's share up.
        self.needs_snapshot |= !is_logged && self.is_correspondence();
        self.context
            .viewers
            .send_where(|viewer| !viewer.who.is_bot(), || HostMessage::Chat(entry.line(Some(self.code))));
        self.keep_line(entry);
    }

    fn keep_line(&mut self, entry: ChatEntry) {
        self.chat.push(entry);
        self.roster.absences().for_each(|missed| missed.lines = missed.lines.saturating_add(1));
    }

    /// Does the most urgent thing that is due, if any. It handles at most one event, so the host can pace the room.
    pub fn step(&mut self, now: HostTime) -> bool {
        self.context.advance_to(now);
        !(self.closed || self.is_out_of_memory() || self.history_request().is_some())
            && (self.with_match(Match::end_pause) == Some(true)
                || self.release_expired_seat()
                || self.start_when_ready()
                || self.end_days()
                || self.with_match(Match::step) == Some(true)
                || self.close_when_empty())
    }

    /// When there is next something to do, even if no request comes.
    pub fn next_due(&self) -> Option<HostTime> {
        let expiry = self.next_expiry().map(|(_, at)| at);
        let due = [
            self.announce_at,
            expiry,
            self.days_end_at(),
            self.description().start_deadline(),
            self.current.as_ref().and_then(Match::next_due),
        ];
        due.into_iter().flatten().min().map(|due| self.context.on_host_clock(due))
    }

    /// The host has been frozen or asleep. Its clients have probably given their connections up, though it has yet to
    /// hear of that.
    pub fn pause_after_gap(&mut self, now: HostTime) {
        self.context.advance_to(now);
        self.with_running(|running, context, _| running.wait_for_players(context, true));
    }

    /// Tells the room of a game's new active version. The result comes from [`Room::take_swap_result`], now or later.
    pub fn offer(&mut self, now: HostTime, rules: Arc<dyn Rules>, mode: SwapMode) {
        self.context.advance_to(now);
        let concerns_us = rules.manifest().id == self.settings.game;
        if concerns_us && mode != SwapMode::DryRun && rules.hash() != self.settings.hash {
            self.adopt_unasked(rules.clone(), self.settings.carried_to(&*rules));
        }
        self.swap_result = (!concerns_us || self.running().is_none()).then_some(SwapResult::NoMatch);
        if concerns_us {
            self.with_running(|running, context, roster| running.offer(context, roster, rules, mode));
        }
    }

    pub fn take_swap_result(&mut self) -> Option<SwapResult> {
        self.swap_result.take()
    }

    /// While there is one the room stands still, and is to be given nothing but the answer.
    pub fn history_request(&self) -> Option<HistoryRequest> {
        self.current.as_ref()?.history_request()
    }

    /// Answers the [`Room::history_request`]. It can run a whole match again.
    pub fn supply_history(&mut self, now: HostTime, history: &MatchHistory) {
        self.context.advance_to(now);
        if let Some(failed) = self.with_running(|running, context, _| running.roll_back(context, history)).flatten() {
            self.with_running(|running, context, _| running.retry(context, failed));
            self.bring_bots_in();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The machine was short of memory for a call, so what the room made of that must not be kept. It gives no more
    /// output, and is to be abandoned and restored.
    pub fn is_out_of_memory(&self) -> bool {
        self.context.is_out_of_memory
    }

    /// Each restore would begin a pause again, and nothing would wake a correspondence room for its bot's move.
    pub fn must_stay_awake(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.resumes_at().is_some() || current.awaits_a_bot())
    }

    /// Whether a match runs whose players would feel a short wait.
    pub fn is_real_time(&self) -> bool {
        self.running().is_some_and(|running| running.rules().manifest().real_time)
    }

    /// Whether any person is connected.
    pub fn has_viewers(&self) -> bool {
        self.context.viewers.iter().any(|viewer| !viewer.who.is_bot())
    }

    /// Whether no bot is at work either.
    pub fn is_deserted(&self) -> bool {
        self.context.viewers.len() == 0
    }

    pub fn game(&self) -> &str {
        &self.settings.game
    }

    /// The module of the current match, and what its referee has used since the last call.
    pub fn take_usage(&mut self) -> Option<(&dyn Rules, Usage)> {
        self.current.as_mut().map(Match::take_usage)
    }

    fn running(&self) -> Option<&Match> {
        self.current.as_ref().filter(|current| current.is_running())
    }

    fn with_running<T>(&mut self, call: impl FnOnce(&mut Match, &mut Context, &Roster) -> T) -> Option<T> {
        self.running()?;
        self.with_match(call)
    }

    /// Calls into the current match, if there is one, and acts on what that has caused.
    fn with_match<T>(&mut self, call: impl FnOnce(&mut Match, &mut Context, &Roster) -> T) -> Option<T> {
        let current = self.current.as_mut()?;
        let result = call(current, &mut self.context, &self.roster);
        if let Some(result) = current.take_swap_result() {
            self.swap_result = Some(result);
        }
        self.apply_effects();
        Some(result)
    }

    fn apply_effects(&mut self) {
        // The calls that follow from one effect must not see the next.
        for effect in std::mem::take(&mut self.context.effects) {
            match effect {
                Effect::Changed => self.note_change(),
                Effect::TurnPassed => self.announce_turn(None),
                Effect::TurnKept(seat) => self.announce_turn(Some(seat)),
                Effect::StandInsChanged => {
                    self.bring_bots_in();
                    self.note_change();
                    self.announce();
                }
                Effect::Swapped => {
                    self.note_change();
                    self.announce();
                    self.with_match(|current, context, _| current.restart_streams(context));
                }
                Effect::Expel(who, reason) => self.remove(who, Some(reason)),
                Effect::Finished => self.finish_match(),
            }
        }
    }

    fn description(&self) -> Description<'_> {
        Description {
            code: self.code,
            context: &self.context,
            settings: &self.settings,
            next_rules: &*self.rules,
            roster: &self.roster,
            current: self.current.as_ref(),
        }
    }

    fn note_change(&mut self) {
        self.announce_at = Some(self.context.now);
        self.summary_is_stale = true;
    }

    fn note_audience_change(&mut self) {
        let is_crowded = self.context.viewers.len() > NAMED_SPECTATORS;
        let at = self.context.now + if is_crowded { AUDIENCE_NEWS_MILLIS } else { 0 };
        self.announce_at = Some(self.announce_at.map_or(at, |earlier| earlier.min(at)));
    }

    /// Sends everyone the room, if that is due.
    fn announce(&mut self) -> bool {
        let is_due = self.announce_at.take_if(|at| *at <= self.context.now).is_some();
        if is_due {
            for (who, message) in self.description().for_each(|_| true) {
                self.context.viewers.send(who, message);
            }
        }
        is_due
    }

    /// A whole room with every move would be most of a match's traffic, so it goes only to those who know no better.
    fn announce_turn(&mut self, only_to: Option<Seat>) {
        let is_told = |viewer: &Viewer| !viewer.who.is_bot() && (only_to.is_none() || viewer.seat() == only_to);
        let rooms = self.description().for_each(|viewer| is_told(viewer) && !viewer.knows_awaiting);
        let Some(current) = self.current.as_mut().filter(|current| current.is_running()) else { return };
        let encoded = rooms.len().min(self.roster.members.len() + 1);
        current.count_output(rooms.first().map_or(0, |(_, room)| room.size() * encoded));
        let awaiting = || HostMessage::Awaiting { seats: current.awaiting() };
        self.context.viewers.before_ack(|viewers| {
            rooms.into_iter().for_each(|(who, room)| viewers.send(who, room));
            viewers.send_where(|viewer| is_told(viewer) && viewer.knows_awaiting, awaiting);
        });
    }

    fn describe_to(&mut self, who: Who) {
        let message = self.description().for_viewer(who);
        self.context.viewers.send(who, message);
    }
}
