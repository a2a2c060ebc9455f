//! The room itself. Each file beside this one holds one part of its behaviour.

mod actions;
mod chat;
mod describing;
mod matches;
mod owner;
mod pause;
mod people;
mod storage;
mod streaming;
mod swap;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;

use parlor_engine::{Driver, Engine};
use parlor_model::{HostTime, MatchTime, ModuleHash, Nick, Presence, RoomCode, Rules, Seat};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage};
use parlor_store::{Lease, RoomSummary};

pub use self::people::{Entrance, Person};
pub use self::storage::{RestoreError, check_stored};
pub use self::swap::{SwapMode, SwapResult};
use crate::journal::Journal;
use crate::log::{Facts, Said};
use crate::roster::{Roster, Who};
use crate::{Delivery, Environment, Link, Outgoing, Settings, Usage};

/// After anything else, call [`Room::step`] until it returns false, and then [`Room::flush`].
pub struct Room {
    code: RoomCode,
    environment: Box<dyn Environment>,
    /// The room keeps its own time, which runs with its host's clock and is this far ahead of it.
    clock_offset: i64,
    now: HostTime,
    settings: Settings,
    /// The version that the next match would use.
    rules: Arc<dyn Rules>,
    roster: Roster,
    chat: VecDeque<Said>,
    /// The running match, or the last one, which stays on show until the next.
    current: Option<Match>,
    viewers: Vec<Viewer>,
    stragglers: streaming::Stragglers,
    journal: Journal,
    outbox: Vec<Delivery>,
    /// When the viewers are next told what the room looks like.
    announce_at: Option<HostTime>,
    stored_summary: Option<RoomSummary>,
    summary_is_stale: bool,
    /// Something has changed that is not in the log.
    needs_snapshot: bool,
    swap_result: Option<SwapResult>,
    closed: bool,
    is_stranded: bool,
}

struct Match {
    facts: Facts,
    engine: Engine<Driver>,
    log_bytes: u64,
    /// The part of those that is chat, comings and goings.
    aside_bytes: u64,
    /// Addresses are never stored, so this begins anew when the room wakes.
    late_joiners: Vec<(Seat, IpAddr)>,
    pause: pause::Pause,
    pending_swap: Option<swap::PendingSwap>,
}

/// A connection or a bot that hears from the room.
struct Viewer {
    link: Arc<dyn Link>,
    who: Who,
    nick: Nick,
    /// In the current match.
    seat: Option<Seat>,
    flow: Flow,
    /// The last two modules that it has said are ready, or none if it runs no screens.
    loaded: Option<[Option<ModuleHash>; 2]>,
}

/// What a viewer gets of the current match.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    /// Nothing, until it says `resume`.
    Held,
    /// Everything, since a match started while it was held. Its `resume` may still be on the way.
    Overtaken,
    Live,
    /// Nothing, until it has had a catch-up, which has yet to come or has failed.
    Behind,
}

impl Viewer {
    fn is_streaming(&self) -> bool {
        matches!(self.flow, Flow::Live | Flow::Overtaken)
    }

    fn lacks(&self, hash: ModuleHash) -> bool {
        self.loaded.is_some_and(|loaded| !loaded.contains(&Some(hash)))
    }
}

impl Match {
    fn new(facts: Facts, engine: Engine<Driver>, log_bytes: u64) -> Self {
        Self {
            facts,
            engine,
            log_bytes,
            aside_bytes: 0,
            late_joiners: Vec::new(),
            pause: pause::Pause::default(),
            pending_swap: None,
        }
    }

    fn time(&self, now: HostTime) -> MatchTime {
        self.facts.clock.read(now).max(self.engine.progress.now)
    }

    /// The seats that nobody has left, with who is in them and what the referee believes of them.
    fn seats(&self) -> impl Iterator<Item = (Seat, Who, Presence)> {
        let seats = Seat::all(self.facts.occupants.len()).zip(&self.facts.occupants).zip(&self.engine.progress.seats);
        let seats = seats.map(|((seat, occupant), progress)| (seat, occupant.who, progress.presence));
        seats.filter(|(_, _, presence)| *presence != Presence::Left)
    }

    fn seat_of(&self, who: Who) -> Option<Seat> {
        self.seats().find(|(_, occupant, _)| *occupant == who).map(|(seat, ..)| seat)
    }
}

impl Room {
    /// An empty room, which closes at its first step unless someone has entered.
    pub fn found(
        code: RoomCode,
        rules: Arc<dyn Rules>,
        settings: Settings,
        environment: Box<dyn Environment>,
        now: HostTime,
    ) -> Self {
        let mut room = Self::new(code, rules, settings, environment, Journal::new(Lease::FOUNDER, 0, &[]), now);
        room.snapshot();
        room
    }

    fn new(
        code: RoomCode,
        rules: Arc<dyn Rules>,
        settings: Settings,
        environment: Box<dyn Environment>,
        journal: Journal,
        now: HostTime,
    ) -> Self {
        Self {
            code,
            environment,
            clock_offset: 0,
            now,
            settings,
            rules,
            roster: Roster::default(),
            chat: VecDeque::new(),
            current: None,
            viewers: Vec::new(),
            stragglers: streaming::Stragglers::default(),
            journal,
            outbox: Vec::new(),
            announce_at: None,
            stored_summary: None,
            summary_is_stale: true,
            needs_snapshot: false,
            swap_result: None,
            closed: false,
            is_stranded: false,
        }
    }

    /// Handles a message that concerns this room. What is wrong with it goes to its sender.
    pub fn request(&mut self, now: HostTime, link: &Arc<dyn Link>, message: ClientMessage) {
        self.advance_to(now);
        let result = self.viewer_index(link).and_then(|index| {
            let who = self.viewers[index].who;
            match message {
                ClientMessage::Act(act) => self.act(index, act),
                ClientMessage::Resume { after, match_id, hash } => self.resume(index, after, match_id, hash),
                ClientMessage::Loaded { hash } => self.note_loaded(index, hash),
                ClientMessage::Chat { text } => self.say(index, text),
                ClientMessage::LeaveRoom => self.leave(who),
                ClientMessage::Rematch => self.ask_for_rematch(who),
                ClientMessage::Start => self.ask_to_start(who),
                ClientMessage::AddBot { level } => self.add_bot(who, level),
                ClientMessage::Kick { seat, nick } => self.kick(who, seat, nick.as_deref()),
                ClientMessage::Configure { game, options, private } => self.configure(who, game, options, private),
                _ => Err(ErrorCode::BadMessage.because("that message is not for a room")),
            }
        });
        if let Err(error) = result {
            self.outbox.push((link.clone(), HostMessage::Error(error).into()));
        }
    }

    /// Does the most urgent thing that is due, if any. It handles at most one event, so the host can pace the room.
    pub fn step(&mut self, now: HostTime) -> bool {
        self.advance_to(now);
        !(self.closed || self.is_stranded)
            && (self.end_pause()
                || self.release_expired_seat()
                || self.start_when_loaded()
                || self.swap_when_loaded()
                || self.report_presence()
                || self.catch_spectators_up()
                || self.run_next_event()
                || self.close_when_empty())
    }

    /// When there is next something to do, even if no request comes.
    pub fn next_due(&self) -> Option<HostTime> {
        let running = self.running();
        [
            self.announce_at,
            self.stragglers.due(),
            self.next_expiry().map(|(_, at)| at),
            self.start_deadline(),
            running.and_then(Match::next_event_due),
            running.and_then(|running| running.facts.clock.paused_at.map(|_| running.pause.ends)),
            running.and_then(|running| running.pending_swap.as_ref().map(|swap| swap.deadline)),
        ]
        .into_iter()
        .flatten()
        .min()
        .map(|due| self.on_host_clock(due))
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The machine was short of memory for a call, so what the room made of that must not be kept. It gives no more
    /// output, and is to be abandoned and restored.
    pub fn is_stranded(&self) -> bool {
        self.is_stranded
    }

    /// It must not hibernate meanwhile, since each restore would begin the pause again.
    pub fn is_paused(&self) -> bool {
        self.running().is_some_and(|running| running.facts.clock.paused_at.is_some())
    }

    /// Whether any person is connected.
    pub fn is_visited(&self) -> bool {
        self.viewers.iter().any(|viewer| !viewer.who.is_bot())
    }

    /// Whether no bot is at work either.
    pub fn is_deserted(&self) -> bool {
        self.viewers.is_empty()
    }

    pub fn game(&self) -> &str {
        &self.settings.game
    }

    /// The module of the current match, and what its referee has used since the last call.
    pub fn take_usage(&mut self) -> Option<(&dyn Rules, Usage)> {
        let driver = &mut self.current.as_mut()?.engine.referee;
        Some((&*driver.rules, std::mem::take(&mut driver.usage)))
    }

    fn advance_to(&mut self, now: HostTime) {
        self.now = self.now.max(now.shifted(self.clock_offset));
    }

    fn on_host_clock(&self, own: HostTime) -> HostTime {
        own.shifted(-self.clock_offset)
    }

    fn running(&self) -> Option<&Match> {
        self.current.as_ref().filter(|current| current.engine.is_running())
    }

    fn unpaused_mut(&mut self) -> Option<&mut Match> {
        self.running_mut().filter(|running| running.facts.clock.paused_at.is_none())
    }

    fn running_mut(&mut self) -> Option<&mut Match> {
        self.current.as_mut().filter(|current| current.engine.is_running())
    }

    fn viewer_index(&self, link: &Arc<dyn Link>) -> Result<usize, Error> {
        let index = self.viewers.iter().position(|viewer| Arc::ptr_eq(&viewer.link, link));
        index.ok_or_else(|| ErrorCode::NotInRoom.because("you are no longer in that room"))
    }

    fn send(&mut self, index: usize, outgoing: impl Into<Outgoing>) {
        self.outbox.push((self.viewers[index].link.clone(), outgoing.into()));
    }

    /// The message is encoded once, however many get it.
    fn send_where(&mut self, wanted: impl Fn(&Viewer) -> bool, message: impl FnOnce() -> HostMessage) {
        let mut recipients = self.viewers.iter().filter(|viewer| wanted(viewer)).peekable();
        if recipients.peek().is_some() {
            let outgoing = Outgoing::from(message());
            self.outbox.extend(recipients.map(|viewer| (viewer.link.clone(), outgoing.clone())));
        }
    }
}
