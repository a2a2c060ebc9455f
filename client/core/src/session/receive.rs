//! What each message from the host does to the session.

use parlor_protocol::{
    ClientMessage, ClockReading, Error, ErrorCode, HostMessage, Message, RoomInfo, Welcome, decode_frame,
};
use parlor_words::say;
use web_time::{Duration, Instant};

use super::correspondence::goes_from_room;
use super::{Event, Session, enters_room};
use crate::keepalive::Phase;
use crate::stream::Stream;
use crate::{Command, Ending, Status};

/// How long to let the host's allowance refill after it dropped a message.
const HOLD: Duration = Duration::from_millis(250);
/// More than these in a row are going in circles, or to a host that is down.
const QUICK_MOVES: u8 = 3;
pub(crate) const IN_ROOM_ELSEWHERE: &str = "you are in a room on another device now";

impl Session {
    pub fn receive(&mut self, now: Instant, frame: &str) {
        self.keepalive.heard(now);
        for message in decode_frame::<HostMessage>(frame) {
            match (self.keepalive.phase, message.map(crate::words::with_own_refusal)) {
                (Phase::AwaitingProof, Ok(message)) => self.check_proof(now, message),
                (Phase::AwaitingWelcome { since }, Ok(message)) => self.hear_answer_to_hello(now, now - since, message),
                (Phase::Open, Ok(message)) => self.handle(now, message),
                (_, Err(error)) => tracing::warn!("the host sent a message that cannot be read: {error}"),
                (Phase::BackingOff { .. } | Phase::Dialling | Phase::Ended, _) => {}
            }
        }
        if let (Some(time), Some(stream)) = (self.match_time(now), &mut self.stream) {
            stream.notice_time(time);
        }
    }

    fn hear_answer_to_hello(&mut self, now: Instant, round_trip: Duration, message: HostMessage) {
        let may_go_on = self.status != Status::Connecting || self.route.knows_others() || self.hello.holds_seat;
        match message {
            HostMessage::Welcome(welcome) => self.welcomed(now, round_trip, welcome),
            HostMessage::Moved { url } => self.moved(now, &url),
            HostMessage::Error(error)
                if may_go_on && is_temporary(error.code) && !self.has_guessed_too_often(&error) =>
            {
                self.try_another(now, error.text);
            }
            HostMessage::Error(error) => self.end(Ending::Refused(self.explain_refusal(error))),
            _ => {}
        }
    }

    fn welcomed(&mut self, now: Instant, round_trip: Duration, welcome: Welcome) {
        let is_on_another_device = welcome.elsewhere;
        self.keepalive.phase = Phase::Open;
        self.keepalive.burst(now);
        self.route.arrive(&welcome.hosts);
        self.is_room_fresh = false;
        self.clock.read(now, welcome.clock, Some(round_trip));
        self.settle_identity(&welcome);
        self.hold_until = None;
        self.said_loaded.clear();
        self.set_status(Status::Online);
        let named = self.room_to_resume(welcome.room);
        self.plan_return(named);
        self.pass_on(HostMessage::Welcome(welcome));

        // Watching again by itself would take the player out of that device's room.
        if let Some(room) = self.room.as_ref().filter(|room| is_on_another_device && room.days_per_move.is_none()) {
            let reason = Some(IN_ROOM_ELSEWHERE.into());
            self.handle(now, HostMessage::LeftRoom { code: room.code, reason });
        }
        let before = self.room.as_ref().map(|room| (room.code, room.seat));
        let elsewhere = named != before.map(|(code, _)| code);
        if elsewhere && named.is_some() {
            // The room that was asked for is made, though the answer was lost.
            self.entering
                .take_if(|it| matches!(it, ClientMessage::CreateRoom { .. } | ClientMessage::QuickMatch { .. }));
        }
        match before {
            _ if self.correspondence.returning.is_some() => {}
            Some((code, None)) if named.is_none() && self.entering.is_none() => {
                self.entering = Some(ClientMessage::WatchRoom { code });
            }
            Some((code, _)) if elsewhere => {
                let reason = self.entering.is_none().then(|| say!("room-out-too-long").into());
                self.handle(now, HostMessage::LeftRoom { code, reason });
            }
            _ => {}
        }
        if named.is_some() {
            let fresh = ClientMessage::Resume { after: None, match_id: None, hash: None };
            self.commands.push(Command::Send(self.stream.as_ref().map_or(fresh, Stream::resume).encode()));
        }
        if let Some(stream) = &mut self.stream {
            self.reset_asked = stream.needs_reset();
            stream.send_again();
        }
        if let Some(request) = self.entering.clone().filter(|_| !self.requests.iter().any(enters_room)) {
            self.requests.push_front(request);
        }
        if self.watches_lobby && !self.requests.contains(&ClientMessage::WatchLobby) {
            self.requests.push_front(ClientMessage::WatchLobby);
        }
    }

    pub(super) fn handle(&mut self, now: Instant, message: HostMessage) {
        match message {
            HostMessage::Pong { id, clock } => {
                let round_trip = id.and_then(|id| self.keepalive.answered(now, id));
                self.route.settle();
                // A host answers a ping before it sends a request on.
                if !self.is_entering() {
                    self.moves = 0;
                }
                self.read_clock(now, clock, round_trip);
            }
            HostMessage::Clock(clock) => {
                self.read_clock(now, clock, None);
                self.pass_on(message);
            }
            HostMessage::Game(game) => {
                let Some(stream) = &mut self.stream else { return };
                match (stream.admits(&game), self.hello.loads) {
                    (true, true) => stream.keep(game),
                    (true, false) => self.pass_on(HostMessage::Game(game)),
                    (false, _) => {}
                }
            }
            HostMessage::Ack { seq } => self.stream.iter_mut().for_each(|stream| stream.acknowledged(seq)),
            HostMessage::Moved { url } => self.moved(now, &url),
            HostMessage::Error(error) => self.hear_error(now, error),
            HostMessage::Room(room) if self.unconfirmed_leave() == Some(room.code) => {}
            HostMessage::Awaiting { seats } => {
                let Some(room) = &mut self.room else { return };
                if let Some(current) = &mut room.current {
                    current.awaiting = seats;
                }
                self.events.push_back(Event::Message(HostMessage::Room(Box::new(room.clone()))));
            }
            HostMessage::Unknown => {}
            message => {
                self.follow(&message);
                self.pass_on(message);
            }
        }
    }

    fn follow(&mut self, message: &HostMessage) {
        match *message {
            HostMessage::Room(ref room) => self.entered(room),
            HostMessage::Hosts { ref hosts } => self.route.learn(hosts),
            HostMessage::MyMatches { ref matches, .. } => {
                self.list_requests.is_unanswered = false;
                self.has_matches = !matches.is_empty();
            }
            HostMessage::LeftRoom { code, .. } => {
                self.forget_kept_room(code);
                self.leaving.take_if(|leaving| leaving.code == code);
                if self.room.take_if(|room| room.code == code).is_some() {
                    self.stream = None;
                }
            }
            HostMessage::MatchStarted { .. } => self.restart(0, 0),
            HostMessage::Reset { n, seq } => self.restart(n, seq),
            HostMessage::MatchOver { match_id, .. } => {
                self.stream.iter_mut().filter(|stream| stream.info.id == match_id).for_each(Stream::end);
            }
            _ => {}
        }
    }

    fn entered(&mut self, room: &RoomInfo) {
        let new = self.room.as_ref().is_none_or(|old| old.code != room.code);
        let is_return = self.note_return(room);
        self.entering.take_if(|request| match *request {
            ClientMessage::Accept { code, .. }
            | ClientMessage::JoinRoom { code }
            | ClientMessage::WatchRoom { code } => code == room.code,
            _ => new && !is_return,
        });
        if new {
            self.leaving = None;
            self.said_loaded.clear();
        }
        // The host need not remember a module that the room has stopped naming.
        self.said_loaded.retain(|&hash| hash == room.hash || Some(hash) == room.next_hash);
        match (&mut self.stream, &room.current) {
            (Some(stream), Some(info)) if stream.info.id == info.id => stream.info = info.clone(),
            _ => self.stream = None,
        }
        (self.room, self.is_room_fresh) = (Some(room.clone()), true);
    }

    fn restart(&mut self, n: u64, seq: u64) {
        let info = self.room.as_ref().and_then(|room| room.current.clone());
        self.stream = info.map(|info| Stream::new(info, n, seq, self.stream.take()));
        self.inherit_moves(seq);
        self.reset_asked = false;
    }

    fn hear_error(&mut self, now: Instant, error: Error) {
        self.list_requests.is_wanted |= self.list_requests.is_unanswered && is_temporary(error.code);
        match (error.code, error.seq) {
            (
                ErrorCode::DeviceRemoved
                | ErrorCode::Erased
                | ErrorCode::Replaced
                | ErrorCode::Kicked
                | ErrorCode::Banned,
                _,
            ) => self.end(Ending::Refused(error)),
            (ErrorCode::Refused | ErrorCode::ModuleFailed, Some(seq)) => {
                self.stream.iter_mut().for_each(|stream| stream.refused(seq, error.text.clone()));
            }
            (ErrorCode::RateLimited | ErrorCode::OutOfOrder | ErrorCode::Unavailable, Some(_)) => self.hold(now),
            (ErrorCode::NoMatch | ErrorCode::NotSeated | ErrorCode::NotInRoom, Some(_)) => {
                self.stream.iter_mut().filter(|stream| stream.info.outcome.is_some()).for_each(Stream::end);
            }
            // The answer to a resume in a room that has had no match.
            (ErrorCode::NoMatch, None) => {}
            _ if let Some(code) = self.correspondence.returning => self.return_refused(now, code, error),
            (code, _) => {
                if code == ErrorCode::RateLimited {
                    self.hold(now);
                }
                // An error does not say what it answers. If it is the leaving, the room is to come back into view.
                self.leaving = None;
                self.correspondence.is_going &= self.requests.iter().any(goes_from_room);
                let refused = self.entering.take();
                self.pass_on(HostMessage::Error(error));
                if let (ErrorCode::NoSuchRoom, Some(ClientMessage::WatchRoom { code })) = (code, refused) {
                    self.handle(now, HostMessage::LeftRoom { code, reason: None });
                }
            }
        }
    }

    /// The host dropped something, so all that it may lack is said again shortly.
    pub(super) fn hold(&mut self, now: Instant) {
        self.hold_until.get_or_insert(now + HOLD);
        self.reset_asked = false;
        self.said_loaded.clear();
        self.stream.iter_mut().for_each(Stream::send_again);
    }

    fn moved(&mut self, now: Instant, url: &str) {
        let Some(address) = self.route.safe(url) else {
            let text = say!("connection-unsafe-move", url = format_args!("{url:?}"));
            return self.end(Ending::Refused(ErrorCode::BadMessage.because(text)));
        };
        (self.route.target, self.moves) = (address, self.moves.saturating_add(1));
        if self.moves <= QUICK_MOVES {
            self.hop(now)
        } else {
            self.try_again(now, say!("connection-another-host").into())
        }
    }

    fn read_clock(&mut self, now: Instant, reading: ClockReading, round_trip: Option<Duration>) {
        if self.clock.read(now, reading, round_trip) {
            self.keepalive.burst(now);
        }
        // Each change costs the window a frame, so small ones are not shown.
        let differs = |shown: Duration, trip: Duration| shown.abs_diff(trip) > Duration::from_millis(5).max(shown / 5);
        if let Some(trip) = round_trip.filter(|&trip| self.shown_ping.is_none_or(|shown| differs(shown, trip))) {
            self.shown_ping = Some(trip);
            self.events.push_back(Event::Ping(trip));
        }
    }

    fn pass_on(&mut self, message: HostMessage) {
        self.events.push_back(Event::Message(message));
    }
}

/// Whether a hello that got this answer may succeed later.
pub(super) fn is_temporary(code: ErrorCode) -> bool {
    use ErrorCode::{HostFull, RateLimited, TooManyConnections, Unavailable};
    matches!(code, Unavailable | HostFull | TooManyConnections | RateLimited)
}
