//! The client's state machine. It takes frames and the time, and says what to send.

mod correspondence;
mod identity;
mod leaving;
mod list_requests;
mod receive;

use std::collections::VecDeque;

use parlor_model::{HostTime, MatchId, MatchTime, ModuleHash, RoomCode, StampedAction, limits};
use parlor_protocol::{ClientMessage, HostMessage, Message, Password, RoomInfo, Token, encode_frame};
use parlor_words::say;
use web_time::{Duration, Instant};

use self::correspondence::Correspondence;
pub(crate) use self::correspondence::keeps_seat;

use self::identity::Trust;
use self::leaving::Leaving;
use self::list_requests::ListRequests;
pub(crate) use self::receive::IN_ROOM_ELSEWHERE;
use crate::clock::Clock;
use crate::keepalive::{Due, Keepalive, Phase};
use crate::route::Route;
use crate::stream::Stream;
use crate::{Address, Command, Ending, Feed, Opening, Status};

/// Requests that wait for the connection to return. The oldest give way.
const WAITING_REQUESTS: usize = 32;

/// Who connects.
#[derive(Clone, Debug, Default)]
pub struct Hello {
    pub nick: Option<String>,
    /// The ids of the hosts that are not told the nick along with a token, since another device may have changed it.
    pub settled_at: Vec<String>,
    /// What the player's list of devices calls this one. A program has no name, and always says its nick.
    pub device: Option<String>,
    /// It goes to the address that was named and to no other, until there is a welcome.
    pub device_code: Option<String>,
    /// So does this.
    pub password: Option<Password>,
    pub token: Option<Token>,
    /// Those of other hosts that have had this address. A host that names itself gets only its own.
    pub other_tokens: Vec<Token>,
    /// Those that were given at other addresses, the likeliest first. A host gets its own only if it proves itself.
    pub tokens_from_elsewhere: Vec<Token>,
    /// What an earlier session was told of the deployment's hosts. They are tried if the one that is named is down.
    pub hosts: Vec<String>,
    /// Whether this client runs screens. If not, game messages come as [`Event::Message`], each once and in order.
    pub loads: bool,
    /// Whether an earlier session had a seat here. If so, a host that is down is tried until it is back.
    pub holds_seat: bool,
    /// The [`Session::unconfirmed_leave`] of an earlier session.
    pub leaving: Option<RoomCode>,
    /// An earlier session's entry in [`Settings::unsent_moves`](crate::Settings::unsent_moves).
    pub unsent_moves: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Status(Status),
    /// The round trip has changed enough to show.
    Ping(Duration),
    /// Whatever the session does not use up itself, as it does pongs, acks and errors about actions.
    Message(HostMessage),
}

pub struct Session {
    route: Route,
    trust: Trust,
    hello: Hello,
    status: Status,
    keepalive: Keepalive,
    clock: Clock,
    shown_ping: Option<Duration>,
    room: Option<RoomInfo>,
    /// Whether this connection has described the room. Until then its match may count from another host's clock.
    is_room_fresh: bool,
    stream: Option<Stream>,
    reset_asked: bool,
    /// After the host dropped a message, nothing of the match is sent until then.
    hold_until: Option<Instant>,
    /// The request for a room that has no answer yet.
    entering: Option<ClientMessage>,
    leaving: Option<Leaving>,
    correspondence: Correspondence,
    list_requests: ListRequests,
    /// Whether the last list of the player's matches had any.
    pub(crate) has_matches: bool,
    /// Whether a welcome has brought a token that the hello did not have.
    pub(crate) is_newcomer: bool,
    /// How often hosts have sent this client on since one answered a ping.
    moves: u8,
    watches_lobby: bool,
    /// Whether the player was last said not to be looking.
    is_unseen: bool,
    loaded: Vec<ModuleHash>,
    said_loaded: Vec<ModuleHash>,
    requests: VecDeque<ClientMessage>,
    commands: Vec<Command>,
    events: VecDeque<Event>,
}

impl Session {
    /// The seed must be random, since it makes the nonces of challenges. It also varies the back-off.
    pub fn new(now: Instant, address: Address, hello: Hello, seed: u64) -> Self {
        Self {
            route: Route::new(address, &hello.hosts),
            trust: Trust::default(),
            leaving: hello.leaving.map(Leaving::new),
            correspondence: Correspondence::new(&hello.unsent_moves),
            list_requests: ListRequests::default(),
            has_matches: false,
            is_newcomer: false,
            hello,
            status: Status::Connecting,
            keepalive: Keepalive::new(now, seed),
            clock: Clock::new(now),
            shown_ping: None,
            room: None,
            is_room_fresh: false,
            stream: None,
            reset_asked: false,
            hold_until: None,
            entering: None,
            moves: 0,
            watches_lobby: false,
            is_unseen: false,
            loaded: Vec::new(),
            said_loaded: Vec::new(),
            requests: VecDeque::new(),
            commands: Vec::new(),
            events: VecDeque::new(),
        }
    }

    /// A session that could not begin.
    pub fn failed(now: Instant, address: Address, cause: String) -> Self {
        let mut session = Self::new(now, address, Hello::default(), 0);
        session.end(Ending::Failed(cause));
        session
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The host that serves this client now, and so has its room's modules.
    pub fn address(&self) -> &Address {
        &self.route.connected
    }

    /// Where to send a friend.
    pub fn entrance(&self) -> &Address {
        self.route.entrance()
    }

    pub fn room(&self) -> Option<&RoomInfo> {
        self.room.as_ref()
    }

    /// Whether a request for a room has no answer yet.
    pub fn is_entering(&self) -> bool {
        self.entering.is_some() || self.correspondence.returning.is_some()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Sends a request, now or once connected. Actions go through [`Self::act`].
    pub fn send(&mut self, request: ClientMessage) {
        match request {
            ClientMessage::WatchLobby => self.watches_lobby = true,
            ClientMessage::UnwatchLobby => self.watches_lobby = false,
            ClientMessage::MyMatches => return self.list_requests.is_wanted = true,
            ClientMessage::StepOut | ClientMessage::LeaveRoom if self.kept_room().is_some() => {
                if std::mem::replace(&mut self.correspondence.is_going, true) && self.entering.is_none() {
                    return;
                }
                self.entering = None;
                self.requests.retain(|request| !enters_room(request));
            }
            ClientMessage::StepOut => return,
            ClientMessage::Looking { looking } => self.is_unseen = !looking,
            ClientMessage::LeaveRoom => {
                self.entering = None;
                self.leaving = self.leaving.take().or(self.room.as_ref().map(|room| Leaving::new(room.code)));
            }
            _ if enters_room(&request) => self.entering = Some(request.clone()),
            _ => {}
        }
        if self.requests.len() == WAITING_REQUESTS && self.keepalive.phase != Phase::Open {
            self.requests.pop_front();
        }
        self.requests.push_back(request);
    }

    /// Notes that this module is compiled. The host is told whenever a room names it.
    pub fn module_ready(&mut self, hash: ModuleHash) {
        self.module_dropped(hash);
        self.loaded.push(hash);
    }

    /// Takes back [`Self::module_ready`].
    pub fn module_dropped(&mut self, hash: ModuleHash) {
        self.loaded.retain(|&other| other != hash);
    }

    /// The module of the screen that is to be opened, in place of any that is open.
    pub fn wanted_screen(&self) -> Option<ModuleHash> {
        self.stream.as_ref()?.wanted()
    }

    /// Call it when the module of [`Self::wanted_screen`] is ready. Until then the news is kept.
    pub fn open_screen(&mut self) -> Option<Opening> {
        let opening = self.stream.as_mut()?.open()?;
        self.clock.settle();
        Some(opening)
    }

    /// Asks for a new screen of the same match, as after the open one has failed.
    pub fn reopen_screen(&mut self) {
        if let Some(stream) = &mut self.stream {
            stream.give_up();
        }
    }

    /// The time and the news for the screen that was last opened, or none if that screen is out of date.
    pub fn feed(&mut self, now: Instant) -> Option<Feed> {
        let time = self.match_time(now);
        self.stream.as_mut()?.feed(time, self.clock.is_running())
    }

    /// The host may be down, and then its clock stands. A screen that ran on would make moves for its player.
    fn match_time(&self, now: Instant) -> Option<MatchTime> {
        let stream = self.stream.as_ref().filter(|_| self.keepalive.phase == Phase::Open && self.is_room_fresh)?;
        Some(stream.info.time_at(self.clock.time(now)))
    }

    /// The best estimate of the host's clock, by which a room's deadlines are given.
    pub fn host_time(&self, now: Instant) -> HostTime {
        self.clock.time(now)
    }

    /// Whether the player has made an action in the room's match.
    pub fn has_moved(&self) -> bool {
        self.stream.as_ref().is_some_and(|stream| stream.last_seq() > 0)
    }

    /// Numbers an action of the screen that was last opened, and sends it until it is acknowledged.
    pub fn act(&mut self, match_id: MatchId, action: StampedAction) {
        if let Some(stream) = self.stream.as_mut().filter(|stream| stream.info.id == match_id) {
            stream.act(action);
        }
    }

    /// Ends the session after what is waiting has been sent. A seat stays held.
    pub fn close(&mut self) {
        self.flush();
        self.end(Ending::Closed);
    }

    /// The device has woken or changed its network, so the socket may be dead, or a new one may work at last.
    pub fn check_connection(&mut self, now: Instant) {
        self.keepalive.doubt(now);
    }

    /// The socket has closed, or did not open.
    pub fn socket_lost(&mut self, now: Instant, cause: String) {
        match self.keepalive.phase {
            Phase::BackingOff { .. } | Phase::Ended => {}
            Phase::Open => self.try_again(now, cause),
            Phase::Dialling | Phase::AwaitingProof | Phase::AwaitingWelcome { .. } => self.try_another(now, cause),
        }
    }

    /// Does what is due, and returns what the socket is to do. Call it after every other call, and at the deadline.
    pub fn poll(&mut self, now: Instant) -> Vec<Command> {
        match self.keepalive.due(now) {
            Some(Due::Dial) => self.commands.push(Command::Connect(self.route.target.clone())),
            Some(Due::Ping(id)) => self.commands.push(Command::Send(ClientMessage::Ping { id: Some(id) }.encode())),
            Some(Due::Silence) => self.try_another(now, say!("connection-silent").into()),
            None => {}
        }
        self.leave_unanswered(now);
        self.step_out_offline(now);
        if self.keepalive.phase == Phase::Open && self.list_requests.take_due(now) {
            self.commands.push(Command::Send(ClientMessage::MyMatches.encode()));
        }
        self.hold_until.take_if(|until| *until <= now);
        self.flush();
        std::mem::take(&mut self.commands)
    }

    /// None once the session has ended.
    pub fn deadline(&self) -> Option<Instant> {
        let deadline = self.keepalive.deadline()?;
        let list = self.list_requests.deadline().filter(|_| self.keepalive.phase == Phase::Open);
        [self.hold_until, self.leave_deadline(), list, Some(deadline)].into_iter().flatten().min()
    }

    /// Whether there is an event, a screen to open or news for the open one.
    pub fn has_something(&self) -> bool {
        self.has_events() || self.wanted_screen().is_some() || self.stream.as_ref().is_some_and(Stream::has_news)
    }

    fn flush(&mut self) {
        if self.keepalive.phase != Phase::Open {
            return;
        }
        if self.correspondence.returning.is_some() {
            return self.flush_for_return();
        }
        let mut messages = Vec::new();
        if self.hold_until.is_none() {
            let named = self.room.iter().flat_map(|room| [Some(room.hash), room.next_hash]).flatten();
            for hash in named {
                if self.loaded.contains(&hash) && !self.said_loaded.contains(&hash) {
                    self.said_loaded.push(hash);
                    messages.push(ClientMessage::Loaded { hash });
                }
            }
            if let Some(stream) = &mut self.stream {
                if stream.needs_reset() && !std::mem::replace(&mut self.reset_asked, true) {
                    messages.push(stream.resume());
                }
                messages.extend(stream.take_unsent());
            }
        }
        let free = self.free_requests();
        messages.extend(self.requests.drain(..free));
        self.commands.extend(frames(&messages).into_iter().map(Command::Send));
    }

    fn try_again(&mut self, now: Instant, cause: String) {
        self.commands.push(Command::Disconnect);
        self.keepalive.back_off(now);
        self.set_status(Status::Reconnecting { cause });
    }

    /// Goes round the deployment's hosts, and rests after each round. Before the first welcome there is only one round,
    /// unless a seat is at stake.
    fn try_another(&mut self, now: Instant, cause: String) {
        self.route.advance();
        match (self.route.hop(), &self.status) {
            (true, Status::Connecting) if self.hello.holds_seat => {
                self.commands.push(Command::Disconnect);
                self.keepalive.back_off(now);
            }
            (true, Status::Connecting) => self.end(Ending::Unreachable { address: self.address().clone(), cause }),
            (true, _) => self.try_again(now, cause),
            (false, Status::Online) => {
                self.set_status(Status::Reconnecting { cause });
                self.hop(now);
            }
            (false, _) => self.hop(now),
        }
    }

    fn hop(&mut self, now: Instant) {
        self.commands.push(Command::Disconnect);
        self.keepalive.dial_again(now);
    }

    /// For good. What has not been sent is dropped.
    pub fn end(&mut self, ending: Ending) {
        if self.keepalive.phase != Phase::Ended {
            self.keepalive.phase = Phase::Ended;
            self.set_status(Status::Ended(ending));
        }
    }

    fn set_status(&mut self, status: Status) {
        if self.status != status {
            self.status = status.clone();
            self.events.push_back(Event::Status(status));
        }
    }
}

fn enters_room(request: &ClientMessage) -> bool {
    use ClientMessage::{Accept, CreateRoom, JoinRoom, QuickMatch, WatchRoom};
    matches!(request, Accept { .. } | CreateRoom { .. } | JoinRoom { .. } | WatchRoom { .. } | QuickMatch { .. })
}

/// As few frames as the host's limit on their size allows.
fn frames(messages: &[ClientMessage]) -> Vec<String> {
    let mut runs: Vec<String> = Vec::new();
    for message in messages.iter().map(Message::encode) {
        match runs.last_mut() {
            Some(run) if run.len() + message.len() + "[,]".len() <= limits::FRAME_BYTES => run.extend([",", &message]),
            _ => runs.push(message),
        }
    }
    runs.into_iter().map(|run| encode_frame([run])).collect()
}
