//! A stay at one host: the connection, and what that host has said.

mod chat;
mod live;
mod records;

use std::time::Duration;

use egui::Context;
use parlor_connection::{Address, Connection, Event, Hello, Loading, Status};
use parlor_model::{Manifest, MatchId, Nick, Options, RoomCode, StartRule};
use parlor_protocol::{ClientMessage, Error, ErrorCode, GameInfo, HostMessage, Lobby, RoomInfo, Token};
use tokio::runtime::Handle;

pub(crate) use self::chat::Chat;
pub(crate) use self::live::{Cues, Live};
pub(crate) use self::records::Records;
use crate::library::Library;
use crate::notices::Notices;

pub(crate) struct Visit {
    connection: Connection,
    /// Where the connection is now, which a `moved` or a takeover can change.
    pub(crate) address: Address,
    /// Where to send a friend.
    pub(crate) entrance: Address,
    pub(crate) status: Status,
    pub(crate) ping: Option<Duration>,
    /// False while the host's store stalls.
    pub(crate) clock_runs: bool,
    pub(crate) host_name: String,
    pub(crate) nick: Option<Nick>,
    pub(crate) token: Option<Token>,
    /// The deployment's hosts, until they have been noted in the profile.
    pub(crate) new_hosts: Option<Vec<String>>,
    pub(crate) games: Vec<GameInfo>,
    pub(crate) lobby: Lobby,
    pub(crate) room: Option<RoomInfo>,
    /// The room's, or else the lobby's.
    pub(crate) chat: Chat,
    pub(crate) records: Records,
    pub(crate) live: Live,
    /// The match that fills the window: from when it is seen running until the player goes back to the room.
    pub(crate) on_stage: Option<MatchId>,
    plan: Option<Plan>,
}

/// What is to follow the answer to a request for a room.
enum Plan {
    FillWithBots { level: Option<u8> },
    WatchIfFull(RoomCode),
}

/// What the rest of the client acts on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Milestone {
    Welcomed,
    EnteredRoom,
    OwnMatchStarted,
    Ended,
}

impl Visit {
    pub(crate) fn new(context: &Context, runtime: &Handle, address: Address, hello: Hello) -> Self {
        let context = context.clone();
        let connection = Connection::open(runtime, address.clone(), hello, move || context.request_repaint());
        connection.send(ClientMessage::WatchLobby);
        Self {
            connection,
            entrance: address.clone(),
            address,
            status: Status::Connecting,
            ping: None,
            clock_runs: true,
            host_name: String::new(),
            nick: None,
            token: None,
            new_hosts: None,
            games: Vec::new(),
            lobby: Lobby::default(),
            room: None,
            chat: Chat::default(),
            records: Records::default(),
            live: Live::default(),
            on_stage: None,
            plan: None,
        }
    }

    pub(crate) fn send(&self, request: ClientMessage) {
        self.connection.send(request);
    }

    pub(crate) fn withheld_token(&self) -> Option<Token> {
        self.connection.with(|session| session.withheld_token().cloned())
    }

    /// Call it after each frame. What that frame did not ask for goes, unless this host is likely to need it again.
    pub(crate) fn drop_unused_modules(&self, library: &Library) {
        // Until the welcome, nobody knows what the host has.
        if self.status != Status::Connecting {
            for hash in library.modules.sweep(|hash| self.games.iter().any(|game| game.hash == hash)) {
                self.connection.with(|session| session.module_dropped(hash));
            }
        }
    }

    /// Whether there is a lobby to show, even if the connection is down for the moment.
    pub(crate) fn is_inside(&self) -> bool {
        matches!(self.status, Status::Online | Status::Reconnecting { .. })
    }

    pub(crate) fn game(&self, id: &str) -> Option<&GameInfo> {
        self.games.iter().find(|game| game.manifest.id == id)
    }

    pub(crate) fn title<'a>(&'a self, id: &'a str) -> &'a str {
        self.game(id).map_or(id, |game| &game.manifest.title)
    }

    /// Whether the player has a seat in a running match.
    pub(crate) fn is_playing(&self) -> bool {
        let running = self.room.as_ref().and_then(|room| room.current.as_ref()).filter(|it| it.outcome.is_none());
        running.is_some_and(|running| running.seat.is_some())
    }

    /// Takes a seat, or watches if there is none.
    pub(crate) fn join(&mut self, code: RoomCode) {
        self.plan = Some(Plan::WatchIfFull(code));
        self.send(ClientMessage::JoinRoom { code });
    }

    /// Starts a match in a private room, with as few bots as make a game.
    pub(crate) fn play_bots(&mut self, game: &str, options: Option<Options>, level: Option<u8>) {
        // A double click makes one room.
        if !matches!(self.plan.replace(Plan::FillWithBots { level }), Some(Plan::FillWithBots { .. })) {
            self.send(ClientMessage::CreateRoom { game: game.into(), options, private: true });
        }
    }

    /// Takes in what the host has said, and loads what the room needs.
    pub(crate) fn advance(&mut self, library: &Library, notices: &mut Notices) -> Vec<Milestone> {
        let mut milestones = Vec::new();
        while let Some(event) = self.connection.with(|session| session.next_event()) {
            match event {
                Event::Status(status) => {
                    milestones.extend(matches!(status, Status::Ended(_)).then_some(Milestone::Ended));
                    self.status = status;
                    library.modules.forget_failed_downloads();
                }
                Event::Ping(ping) => self.ping = Some(ping),
                Event::Message(message) => milestones.extend(self.hear(message, notices)),
            }
        }
        if self.new_hosts.is_some() {
            self.entrance = self.connection.with(|session| session.entrance().clone());
        }
        for hash in self.room.iter().flat_map(|room| [Some(room.hash), room.next_hash]).flatten() {
            if let Loading::Ready(_) = library.modules.get(hash, Some(&self.address)) {
                self.connection.with(|session| session.module_ready(hash));
            }
        }
        milestones
    }

    fn hear(&mut self, message: HostMessage, notices: &mut Notices) -> Option<Milestone> {
        match message {
            HostMessage::Welcome(welcome) => {
                (self.token, self.nick) = (Some(welcome.token), Some(welcome.nick));
                (self.games, self.host_name, self.clock_runs) = (welcome.games, welcome.name, welcome.clock.running);
                self.address = self.connection.with(|session| session.address().clone());
                (self.records, self.new_hosts) = (Records::default(), Some(welcome.hosts));
                return Some(Milestone::Welcomed);
            }
            HostMessage::Hosts { hosts } => self.new_hosts = Some(hosts),
            HostMessage::Games { games } => self.games = games,
            HostMessage::Lobby(lobby) => self.lobby = lobby,
            HostMessage::Room(room) => return self.enter(*room),
            HostMessage::LeftRoom { code, reason } if self.code() == Some(code) => {
                (self.room, self.on_stage, self.live, self.chat) = Default::default();
                self.send(ClientMessage::WatchLobby);
                self.records.expire();
                reason.inspect(|reason| notices.warn(format!("You are out of room {code}: {reason}")));
            }
            HostMessage::MatchStarted { .. } => return self.is_playing().then_some(Milestone::OwnMatchStarted),
            HostMessage::MatchOver { .. } => self.records.expire(),
            HostMessage::ModuleChanged { .. } => notices.tell("The game has been updated, and the match goes on"),
            HostMessage::Chat(line) if line.room == self.code() => self.chat.lines.push(line),
            HostMessage::ChatHistory { room, lines } if room == self.code() => self.chat.replace(lines),
            HostMessage::Announcement { text } => notices.insist(format!("From the host: {text}")),
            HostMessage::Clock(clock) => self.clock_runs = clock.running,
            HostMessage::Error(error) => self.refused(&error, notices),
            other => self.records.hear(other),
        }
        self.chat.trim();
        None
    }

    fn code(&self) -> Option<RoomCode> {
        self.room.as_ref().map(|room| room.code)
    }

    fn enter(&mut self, room: RoomInfo) -> Option<Milestone> {
        let is_new = self.code() != Some(room.code);
        if is_new {
            (self.live, self.chat) = Default::default();
            self.send(ClientMessage::UnwatchLobby);
            if let (Some(Plan::FillWithBots { level }), Some(game)) = (self.plan.take(), self.game(&room.game)) {
                self.fill_with_bots(&game.manifest, level);
            }
        }
        let current = room.current.as_ref().filter(|it| it.outcome.is_none() || self.on_stage == Some(it.id));
        self.on_stage = current.map(|current| current.id);
        self.room = Some(room);
        is_new.then_some(Milestone::EnteredRoom)
    }

    fn fill_with_bots(&self, manifest: &Manifest, level: Option<u8>) {
        let seats = match manifest.start {
            _ if manifest.bot_levels.is_empty() => 1,
            StartRule::WhenFull => manifest.max_seats,
            StartRule::ByOwner => manifest.min_seats.max(2).min(manifest.max_seats),
        };
        let level = level.filter(|&level| usize::from(level) < manifest.bot_levels.len());
        (1..seats).for_each(|_| self.send(ClientMessage::AddBot { level }));
        if manifest.start == StartRule::ByOwner || seats < manifest.max_seats {
            self.send(ClientMessage::Start);
        }
    }

    fn refused(&mut self, error: &Error, notices: &mut Notices) {
        self.records.stop_waiting();
        match (error.code, self.plan.take()) {
            (ErrorCode::RoomFull, Some(Plan::WatchIfFull(code))) => {
                self.send(ClientMessage::WatchRoom { code });
                notices.tell("That room has no free seat, so you are watching");
            }
            (ErrorCode::InMatch, Some(_)) => notices.warn("Finish or leave your match before you go to another room"),
            _ => notices.warn(error),
        }
    }
}
