//! A person at a table: the real client's session on a socket, with the game's own bot in place of the screen.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use parlor_connection::{Command, Ending, Event, Hello, Session, Status};
use parlor_model::{MatchId, MatchTime, Seed};
use parlor_protocol::{ClientMessage, ErrorCode, HostMessage, RoomInfo, Token, Welcome};
use parlor_sandbox::{Bot, Module};
use rand::RngExt;
use tokio::sync::mpsc::{self, error::TryRecvError};
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::{self, Message};

use super::witness::Witness;
use crate::Random;

pub(super) struct Client {
    pub(super) witness: Witness,
    module: Arc<Module>,
    proxy: SocketAddr,
    session: Session,
    socket: Option<Socket>,
    token: Option<Token>,
    hosts: Vec<String>,
    is_in_room: bool,
    is_founding: bool,
    player: Option<Player>,
    random: Random,
}

struct Player {
    bot: Bot,
    match_id: MatchId,
    wake_at: Option<MatchTime>,
}

struct Socket {
    outgoing: mpsc::UnboundedSender<String>,
    incoming: mpsc::UnboundedReceiver<Heard>,
    _running: JoinSet<Result<(), tungstenite::Error>>,
}

enum Heard {
    Opened,
    Frame(String),
}

impl Client {
    pub(super) fn new(module: Arc<Module>, proxy: SocketAddr, mut random: Random) -> Result<Self> {
        let session = open_session(&module, proxy, None, Vec::new(), &mut random)?;
        let witness = Witness::default();
        Ok(Self {
            witness,
            module,
            proxy,
            session,
            socket: None,
            token: None,
            hosts: Vec::new(),
            is_in_room: false,
            is_founding: false,
            player: None,
            random,
        })
    }

    /// As when the program is closed and opened again: it keeps its token and the hosts' addresses, and nothing else.
    pub(super) fn start_afresh(&mut self) -> Result<()> {
        self.session =
            open_session(&self.module, self.proxy, self.token.clone(), self.hosts.clone(), &mut self.random)?;
        (self.socket, self.player, self.is_founding) = (None, None, false);
        Ok(())
    }

    pub(super) fn is_online(&self) -> bool {
        *self.session.status() == Status::Online
    }

    pub(super) fn room(&self) -> Option<&RoomInfo> {
        self.session.room()
    }

    /// Whether it is in no room, and is not making one. Asking twice would make two.
    pub(super) fn has_no_room(&self) -> bool {
        !self.is_in_room && !self.is_founding && self.session.unconfirmed_leave().is_none()
    }

    pub(super) fn send(&mut self, request: ClientMessage) {
        self.is_founding |= matches!(request, ClientMessage::CreateRoom { .. });
        self.is_founding &= request != ClientMessage::LeaveRoom;
        self.session.send(request);
    }

    /// Does all that is due, without waiting.
    pub(super) fn tick(&mut self) -> Result<()> {
        self.listen()?;
        while let Some(event) = self.session.next_event() {
            self.notice(event)?;
        }
        self.play()?;
        for command in self.session.poll(Instant::now()) {
            match (command, &self.socket) {
                (Command::Connect(address), _) => self.socket = Some(Socket::open(address.socket_url())),
                (Command::Disconnect, _) => self.socket = None,
                (Command::Send(frame), socket) => {
                    self.witness.sent(&frame)?;
                    // If the socket has closed, the next tick finds out.
                    socket.iter().for_each(|socket| drop(socket.outgoing.send(frame.clone())));
                }
            }
        }
        Ok(())
    }

    fn listen(&mut self) -> Result<()> {
        while let Some(socket) = &mut self.socket {
            match socket.incoming.try_recv() {
                Ok(Heard::Opened) => self.session.socket_opened(Instant::now()),
                Ok(Heard::Frame(frame)) => {
                    self.witness.received(&frame)?;
                    self.session.receive(Instant::now(), &frame);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.socket = None;
                    self.session.socket_lost(Instant::now(), "the socket closed".into());
                }
            }
        }
        Ok(())
    }

    fn notice(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Message(HostMessage::Welcome(Welcome { token, room, hosts, .. })) => {
                (self.is_in_room, self.hosts) = (room.is_some(), hosts);
                ensure!(*self.token.get_or_insert_with(|| token.clone()) == token, "lost: a player's token");
            }
            Event::Message(HostMessage::Room(_)) => (self.is_in_room, self.is_founding) = (true, false),
            Event::Message(HostMessage::Error(_)) => self.is_founding = false,
            Event::Message(HostMessage::LeftRoom { .. }) => self.is_in_room = false,
            // A hello that was stalled for long can replace the connection that came after it.
            Event::Status(Status::Ended(Ending::Refused(error)))
                if !matches!(error.code, ErrorCode::Replaced | ErrorCode::Unavailable | ErrorCode::HelloFirst) =>
            {
                bail!("the host sent a client away: {error}")
            }
            Event::Status(Status::Ended(_)) => self.start_afresh()?,
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        if let Some(opening) = self.session.open_screen() {
            let level = self.module.manifest().bot_levels.len() as u8 - 1;
            let seed = Seed(self.random.random());
            let bot = opening.viewer.map(|seat| self.module.bot(seat, level, seed, &opening.table)).transpose()?;
            self.player = bot.map(|bot| Player { bot, match_id: opening.match_id, wake_at: Some(MatchTime(0)) });
        }
        let (Some(feed), Some(player)) = (self.session.feed(Instant::now()), &mut self.player) else { return Ok(()) };
        if !feed.news.is_empty() || player.wake_at.is_some_and(|at| at <= feed.now) {
            let reaction = player.bot.update(feed.now, &feed.news)?;
            player.wake_at = reaction.wake_at;
            reaction.actions.into_iter().for_each(|action| self.session.act(player.match_id, action));
        }
        Ok(())
    }
}

fn open_session(
    module: &Module,
    proxy: SocketAddr,
    token: Option<Token>,
    hosts: Vec<String>,
    random: &mut Random,
) -> Result<Session> {
    // If a first welcome is lost, so is its token, and the nick with it.
    let nick = token.is_none().then(|| format!("{:x}", random.random::<u64>()));
    let hello = Hello { nick, token, hosts, loads: true, ..Hello::default() };
    let mut session = Session::new(Instant::now(), proxy.to_string().parse()?, hello, random.random());
    session.module_ready(module.hash());
    Ok(session)
}

impl Socket {
    fn open(url: String) -> Self {
        let ((outgoing, mut to_send), (hear, incoming)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let mut running = JoinSet::new();
        running.spawn(async move {
            let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, None, true).await?;
            let mut heard = Some(Heard::Opened);
            while heard.take().is_none_or(|heard| hear.send(heard).is_ok()) {
                tokio::select! {
                    Some(frame) = to_send.recv() => socket.send(Message::text(frame)).await?,
                    message = socket.next() => match message.transpose()? {
                        Some(Message::Text(frame)) => heard = Some(Heard::Frame(frame.to_string())),
                        Some(_) => {}
                        None => break,
                    },
                }
            }
            Ok(())
        });
        Self { outgoing, incoming, _running: running }
    }
}
