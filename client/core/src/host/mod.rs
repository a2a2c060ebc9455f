//! What one host has told a client, and what follows from it.

mod chat;
mod correspondence;
mod devices;
mod invitations;
mod leaderboard;
mod moderation;
mod my_matches;
mod profile;
mod ratings;
mod records;
mod summary;
mod translation;

use std::time::Duration;

use parlor_model::{MatchId, ModuleHash, Nick, RoomCode};
use parlor_protocol::{
    ClientMessage, Error, ErrorCode, GameInfo, HostMessage, Lobby, Rights, RoomInfo, RoomInvitation, Token,
};
use parlor_words::say;

pub use self::chat::{Chat, ChatEntry, ChatEvent};
pub use self::correspondence::{Onward, TurnStatus};
pub use self::devices::{DeviceLine, Devices};
pub use self::leaderboard::{Board, BoardLine};
pub use self::moderation::{ModerationField, ModerationForm};
pub use self::my_matches::{MatchGroup, MatchLine, MyMatches};
pub use self::profile::ProfileLine;
use self::ratings::Profile;
pub use self::ratings::Ratings;
pub use self::records::Records;
pub use self::summary::Person;
use crate::session::IN_ROOM_ELSEWHERE;
use crate::{Address, BotMatchChoice, Event, NextMatch, Origin, Session, Severity, Status};

/// The reasons of a `left_room` that the player has brought about on another device. The wire has no code for that.
const TAKEOVERS: [&str; 3] =
    ["you are in this room on another device now", "you went to another room on another device", IN_ROOM_ELSEWHERE];

/// Its methods take the session through which it hears of the host and asks things of it.
pub struct HostState {
    /// Where the connection is now, which a `moved` or a takeover can change.
    pub address: Address,
    /// Where to send a friend.
    pub entrance: Address,
    pub status: Status,
    pub ping: Option<Duration>,
    /// False while the host's store stalls.
    pub clock_runs: bool,
    pub host_name: String,
    /// What its admin says to those who arrive. The lobby shows it.
    pub message: Option<String>,
    pub nick: Option<Nick>,
    pub token: Option<Token>,
    /// The deployment's hosts, until they have been noted in the profile.
    pub new_hosts: Option<Vec<String>>,
    /// Their manifests are in the player's language, as it was at the welcome.
    pub games: Vec<GameInfo>,
    pub lobby: Lobby,
    pub room: Option<RoomInfo>,
    /// The room in which the last welcome said that the player is, until the host has described it.
    pub awaited_room: Option<RoomCode>,
    /// The room's, or else the lobby's.
    pub chat: Chat,
    pub rights: Rights,
    /// A face shows it as a dialog, and takes it away if that is dismissed.
    pub moderation: Option<ModerationForm>,
    pub my_matches: MyMatches,
    pub records: Records,
    pub ratings: Ratings,
    /// None on a host of 1.0.0, which knows nothing of them.
    pub devices: Option<Devices>,
    /// Those that the player has yet to answer, newest first.
    pub invitations: Vec<RoomInvitation>,
    /// The player who has yet to answer this one's challenge.
    pub challenged: Option<Nick>,
    /// The host's, which says what it can be asked.
    pub revision: u32,
    /// What a browser subscribes to Web Push with. It is empty if the host has that turned off.
    pub push_key: String,
    /// Whether the host takes the player to be looking.
    is_looking: bool,
    /// The match that fills the window: from when it is seen running until the player goes back to the room.
    pub on_stage: Option<MatchId>,
    /// By seat, the moves that were made while the player was not in the room. It is empty once the turn has passed.
    moves_missed: Vec<u32>,
    /// For the correspondence rooms that the player has stepped out of, how many lines they left unread.
    left_unread: Vec<(RoomCode, u32)>,
    plan: Option<Plan>,
    /// What the host last said of being unavailable.
    trouble: Option<String>,
    updates: Vec<Update>,
}

/// What is to follow the answer to a request for a room.
enum Plan {
    FillWithBots(BotMatchChoice),
    Invite(Nick),
    WatchIfFull(RoomCode),
}

/// What the rest of the client acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    Welcomed,
    /// The player has just arrived, is in no room, and has matches. A face that shows the games turns to those.
    HoldsSeats,
    /// The player is out of a correspondence room, and not on the way to another. A face that shows it turns to the list.
    SteppedOut,
    EnteredRoom,
    /// Everyone else is ready for the next match.
    Awaited,
    OwnMatchStarted,
    Ended,
}

/// What a face must do besides showing the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update {
    Milestone(Milestone),
    /// Downloads that have failed may succeed now.
    StatusChanged,
    /// The open screen belongs to a room that the player is no longer in.
    CloseScreen,
    Notice(Severity, String),
    /// The notice with this text is no longer true.
    Withdraw(String),
}

impl HostState {
    pub fn new(session: &mut Session) -> Self {
        session.send(ClientMessage::WatchLobby);
        let address = session.address().clone();
        Self {
            entrance: address.clone(),
            address,
            status: Status::Connecting,
            ping: None,
            clock_runs: true,
            host_name: String::new(),
            message: None,
            nick: None,
            token: None,
            new_hosts: None,

            games: Vec::new(),
            lobby: Lobby::default(),
            room: None,
            awaited_room: None,
            chat: Chat::default(),
            rights: Rights::default(),
            moderation: None,
            my_matches: MyMatches::default(),
            records: Records::default(),
            ratings: Ratings::default(),
            devices: None,
            invitations: Vec::new(),
            challenged: None,
            revision: 0,
            push_key: String::new(),
            is_looking: true,
            on_stage: None,
            moves_missed: Vec::new(),
            left_unread: Vec::new(),
            plan: None,
            trouble: None,
            updates: Vec::new(),
        }
    }

    /// Whether there is a lobby to show, even if the connection is down for the moment.
    pub fn is_inside(&self) -> bool {
        matches!(self.status, Status::Online | Status::Reconnecting { .. })
    }

    pub fn game(&self, id: &str) -> Option<&GameInfo> {
        self.games.iter().find(|game| game.manifest.id == id)
    }

    pub fn title<'a>(&'a self, id: &'a str) -> &'a str {
        self.game(id).map_or(id, |game| &game.manifest.title)
    }

    /// Whether the player has a seat in a running match.
    pub fn is_playing(&self) -> bool {
        let running = self.room.as_ref().and_then(|room| room.current.as_ref()).filter(|it| it.outcome.is_none());
        running.is_some_and(|running| running.seat.is_some())
    }

    /// Whether the room's match changes ratings.
    pub fn is_rated(&self) -> bool {
        self.room.as_ref().and_then(|room| room.current.as_ref()).is_some_and(|current| current.rated)
    }

    /// The room with its game, unless the host no longer has that.
    pub fn next_match(&self) -> Option<NextMatch<'_>> {
        let room = self.room.as_ref()?;
        Some(NextMatch { room, manifest: &self.game(&room.game)?.manifest })
    }

    /// The modules that the room needs now or next.
    pub fn needed_modules(&self) -> impl Iterator<Item = ModuleHash> {
        self.room.iter().flat_map(|room| [Some(room.hash), room.next_hash]).flatten()
    }

    pub fn origin(&self) -> Origin {
        Origin { address: self.address.clone(), token: self.token.clone() }
    }

    /// The host's message, once, for a newcomer whom a link takes past the lobby. It is an `UntilMatch` notice.
    pub fn greeting(&self, session: &mut Session) -> Option<String> {
        let message = self.message.as_ref().filter(|_| std::mem::take(&mut session.is_newcomer))?;
        Some(say!("lobby-from-host", text = message))
    }

    /// Takes a seat, or watches if there is none.
    pub fn join(&mut self, session: &mut Session, code: RoomCode) {
        self.plan = Some(Plan::WatchIfFull(code));
        session.send(ClientMessage::JoinRoom { code });
    }

    /// Starts the match in a private room.
    pub fn play_bots(&mut self, session: &mut Session, choice: BotMatchChoice) {
        let request = choice.create_room();
        // A double click makes one room.
        if !matches!(self.plan.replace(Plan::FillWithBots(choice)), Some(Plan::FillWithBots(_))) {
            session.send(request);
        }
    }

    /// Takes in what the host has said.
    pub fn advance(&mut self, session: &mut Session) -> Vec<Update> {
        while let Some(event) = session.next_event() {
            match event {
                Event::Status(status) => {
                    self.updates.push(Update::StatusChanged);
                    if matches!(status, Status::Ended(_)) {
                        self.reach(Milestone::Ended);
                    }
                    self.status = status;
                }
                Event::Ping(ping) => self.ping = Some(ping),
                Event::Message(message) => self.hear(session, message),
            }
        }
        if self.new_hosts.is_some() {
            self.entrance = session.entrance().clone();
        }
        std::mem::take(&mut self.updates)
    }

    fn hear(&mut self, session: &mut Session, mut message: HostMessage) {
        self.translate(&mut message);
        match message {
            HostMessage::Welcome(welcome) => {
                self.token = Some(welcome.token);
                self.nick = Some(welcome.nick);
                self.games = welcome.games;
                self.awaited_room = welcome.room.filter(|&code| session.unconfirmed_leave() != Some(code));
                self.host_name = welcome.name;
                self.message = welcome.message;
                self.clock_runs = welcome.clock.running;
                self.new_hosts = Some(welcome.hosts);
                self.address = session.address().clone();
                self.records = Records::default();
                self.chat.note_outage();
                self.rights = Rights::default();
                self.moderation.iter_mut().for_each(|form| form.is_waiting = false);
                self.ratings.expire();
                self.updates.extend(self.trouble.take().map(Update::Withdraw));
                self.forget_invitations();
                self.revision = welcome.revision;
                self.devices = (self.revision > 0).then(|| self.devices.take().unwrap_or_default());
                self.devices.iter_mut().for_each(Devices::expire);
                self.push_key = welcome.push_key.unwrap_or_default();
                self.is_looking = true;
                if self.revision > 0 {
                    session.send(ClientMessage::MissedResult);
                    session.send(ClientMessage::MyMatches);
                }
                self.reach(Milestone::Welcomed);
            }
            HostMessage::Hosts { hosts } => self.new_hosts = Some(hosts),
            HostMessage::Games { games } => self.games = games,
            HostMessage::Lobby(lobby) => {
                if self.room.is_none() {
                    self.chat.see_lobby(&lobby);
                    if self.revision > 0 && !session.is_entering() {
                        self.ratings.follow_lobby(session, &lobby, &self.games);
                    }
                }
                self.lobby = lobby;
            }
            HostMessage::Room(room) => self.enter(session, *room),
            HostMessage::LeftRoom { code, reason } if [self.code(), self.awaited_room].contains(&Some(code)) => {
                if self.keeps_seat() && !session.is_entering() && session.room().is_none() {
                    self.reach(Milestone::SteppedOut);
                }
                self.keep_unread();
                self.awaited_room = None;
                (self.room, self.on_stage, self.chat) = Default::default();
                self.updates.push(Update::CloseScreen);
                session.send(ClientMessage::WatchLobby);
                self.records.expire();
                self.ratings.expire();
                match reason {
                    Some(reason) if TAKEOVERS.contains(&reason.as_str()) => {
                        self.notice(Severity::Info, say!("room-taken-over"));
                    }
                    Some(reason) => self.notice(Severity::Warning, say!("room-out", code, reason)),
                    None => {}
                }
            }
            HostMessage::MatchStarted { .. } if self.is_playing() => self.reach(Milestone::OwnMatchStarted),
            HostMessage::MatchOver { .. } => self.records.expire(),
            HostMessage::ModuleChanged { .. } => {
                self.notice(Severity::Info, say!("match-updated"));
            }
            HostMessage::Chat(line) if line.room == self.code() => self.chat.hear(line),
            HostMessage::ChatHistory { room, lines } if room == self.code() => self.chat.catch_up(lines),
            HostMessage::Announcement { text } => self.notice(Severity::Lasting, say!("lobby-from-host", text)),
            HostMessage::Rights(rights) => self.rights = rights,
            HostMessage::Note { text, unasked: true } => self.notice(Severity::UntilMatch, text),
            HostMessage::Note { text, .. } => {
                self.moderation.take_if(|form| form.is_waiting);
                self.notice(Severity::Info, text);
            }
            HostMessage::Profile { nick, ratings, bests } => {
                self.ratings.hear_profile(&nick, Profile { ratings, bests })
            }
            HostMessage::MatchResult { record: Some(record) } => self.ratings.hear_result(record),
            // A player whose connection was down only for a moment has the result in front of them.
            HostMessage::MissedResult { record: Some(record) } if self.on_stage != Some(record.id) => {
                self.notice(Severity::UntilMatch, crate::words::missed_result(&record));
            }
            HostMessage::MyMatches { matches, live } => self.hear_my_matches(session, matches, live),
            HostMessage::MyMatchesChanged => session.send(ClientMessage::MyMatches),
            HostMessage::WhileAway { moves, lines } => {
                self.moves_missed = moves;
                self.restore_unread(lines);
            }
            HostMessage::Invited(invitation) => self.hear_invitation(invitation),
            HostMessage::InvitationEnded { nick, code, reason } => self.end_invitation(&nick, code, &reason),
            HostMessage::Declined { nick } if self.challenged.take_if(|it| it.key() == nick.key()).is_some() => {
                self.notice(Severity::Info, say!("challenge-declined", nick))
            }
            HostMessage::DeviceCode { .. } | HostMessage::RecoveryCode { .. } | HostMessage::Devices { .. } => {
                if let Some(devices) = &mut self.devices {
                    devices.hear(message);
                }
            }
            HostMessage::Clock(clock) => self.clock_runs = clock.running,
            HostMessage::Error(error) => self.refused(session, &error),
            other => self.records.hear(other),
        }
    }

    /// Call it after each `advance`, and when this changes. The host sends no push to a player who is looking.
    pub fn set_looking(&mut self, session: &mut Session, looking: bool) {
        if self.revision > 0 && self.status == Status::Online && looking != self.is_looking {
            self.is_looking = looking;
            session.send(ClientMessage::Looking { looking });
        }
    }

    fn code(&self) -> Option<RoomCode> {
        self.room.as_ref().map(|room| room.code)
    }

    fn enter(&mut self, session: &mut Session, mut room: RoomInfo) {
        self.awaited_room = None;
        self.see_days(&mut room);
        if self.code() != Some(room.code) {
            self.keep_unread();
            self.chat = Chat::default();
            self.updates.push(Update::CloseScreen);
            self.reach(Milestone::EnteredRoom);
            session.send(ClientMessage::UnwatchLobby);
            self.ratings = Ratings::default();
            self.challenged = None;
            self.invitations.retain(|invitation| invitation.room.code != room.code);
            match (self.plan.take(), self.game(&room.game)) {
                (Some(Plan::FillWithBots(choice)), Some(game)) => {
                    choice.fill_room(&game.manifest).for_each(|request| session.send(request));
                }
                (Some(Plan::Invite(nick)), _) => {
                    session.send(ClientMessage::Invite { nick: nick.to_string() });
                    self.challenged = Some(nick);
                }
                _ => {}
            }
        }
        // The player may have asked for the room that they were in.
        self.plan
            .take_if(|plan| matches!(plan, Plan::WatchIfFull(code) if *code == room.code) && !session.is_entering());
        // A result does not show the new terms, to which its Rematch would agree.
        if self.room.as_ref().is_some_and(|old| old.code == room.code && old.terms != room.terms) {
            self.on_stage = None;
        }
        let current = room.current.as_ref().filter(|it| it.outcome.is_none() || self.on_stage == Some(it.id));
        self.on_stage = current.map(|current| current.id);
        self.chat.see_room(&room);
        self.challenged.take_if(|_| room.seats.len() > 1);
        if self.revision > 0 {
            self.ratings.follow(session, &room);
        }
        let was_awaited = self.next_match().is_some_and(NextMatch::is_awaited);
        self.room = Some(room);
        if !was_awaited && self.next_match().is_some_and(NextMatch::is_awaited) {
            self.reach(Milestone::Awaited);
        }
    }

    fn refused(&mut self, session: &mut Session, error: &Error) {
        self.records.stop_waiting();
        if let Some(form) = self.moderation.as_mut().filter(|form| form.is_waiting) {
            (form.is_waiting, form.fault) = (false, crate::words::sentence(error));
            return;
        }
        if error.code == ErrorCode::Unavailable {
            self.trouble = Some(crate::words::sentence(error));
        }
        self.challenged.take_if(|_| error.code == ErrorCode::NoSuchPlayer);
        match (error.code, self.plan.take()) {
            (ErrorCode::RoomFull, Some(Plan::WatchIfFull(code))) => {
                session.send(ClientMessage::WatchRoom { code });
                self.notice(Severity::Info, say!("room-full-so-watching"));
            }
            (ErrorCode::InMatch, Some(_)) => {
                self.notice(Severity::Warning, say!("room-in-match"));
            }
            _ => self.notice(Severity::Warning, error),
        }
    }

    fn reach(&mut self, milestone: Milestone) {
        self.updates.push(Update::Milestone(milestone));
    }

    fn notice(&mut self, severity: Severity, text: impl ToString) {
        self.updates.push(Update::Notice(severity, text.to_string()));
    }
}
