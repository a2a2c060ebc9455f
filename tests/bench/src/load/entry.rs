//! Getting a room's two players to their seats, on each kind of server.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;

use anyhow::Context;
use futures_util::SinkExt;
use parlor_model::{RoomCode, StartRule};
use parlor_protocol::{ClientMessage, HostMessage, Token, VERSION, Welcome};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message as Frame;

use super::wire::{Dialect, Socket};
use crate::play::Workload;

const COLYSEUS_JOINED: u8 = 10;

#[derive(Clone)]
pub(crate) enum Target {
    Relay(SocketAddr),
    Colyseus(SocketAddr),
    Boardgame(SocketAddr),
    /// The rooms take the hosts in turn. A host that others use gets private rooms, which stay out of its lobby.
    Parlor {
        urls: Vec<String>,
        private: bool,
    },
}

pub(super) struct Seated {
    pub(super) socket: Socket,
    pub(super) token: Option<Token>,
    /// Whether this player must start the match once the room is full.
    pub(super) starts: bool,
}

impl Target {
    pub(super) fn dialect(&self) -> Dialect {
        match self {
            Self::Relay(_) => Dialect::Relay,
            Self::Colyseus(_) => Dialect::Colyseus,
            Self::Boardgame(_) => Dialect::Boardgame,
            Self::Parlor { .. } => Dialect::Parlor,
        }
    }

    pub(super) async fn open_room(
        &self,
        room: u32,
        workload: &Workload,
    ) -> anyhow::Result<([Seated; 2], Option<RoomCode>)> {
        let plain = |socket| Seated { socket, token: None, starts: false };
        match self {
            Self::Relay(address) => {
                let url = format!("ws://{address}/{room}");
                Ok(([Socket::open(&url).await?, Socket::open(&url).await?].map(plain), None))
            }
            Self::Colyseus(address) => {
                let (first, id) = join_colyseus(*address, "create/relay".into()).await?;
                Ok(([first, join_colyseus(*address, format!("joinById/{id}")).await?.0].map(plain), None))
            }
            Self::Boardgame(address) => {
                let join = |player| join_boardgame(*address, room, player);
                Ok(([join(0).await?, join(1).await?].map(plain), None))
            }
            Self::Parlor { urls, private } => {
                let url = &urls[room as usize % urls.len()];
                let (game, greet) = (workload.game, || greet_with(url, None, workload.revision));
                let ((mut owner, welcome), (mut guest, guest_welcome)) = (greet().await?, greet().await?);
                let create = ClientMessage::CreateRoom {
                    game: game.into(),
                    options: Some(workload.options(room)),
                    private: *private,
                    casual: false,
                    days_per_move: None,
                };
                owner.send(create).await?;
                let made = |message| if let HostMessage::Room(room) = message { Some(room.code) } else { None };
                let code = owner.expect(made).await?;
                guest.send(ClientMessage::JoinRoom { code }).await?;
                let mut manifests = welcome.games.iter().map(|game| &game.manifest);
                let starts = manifests.any(|manifest| manifest.id == game && manifest.start == StartRule::ByOwner);
                let owner = Seated { socket: owner, token: Some(welcome.token), starts };
                Ok(([owner, Seated { socket: guest, token: Some(guest_welcome.token), starts: false }], Some(code)))
            }
        }
    }
}

/// Connects as a new player.
pub(crate) async fn greet(url: &str) -> anyhow::Result<(Socket, Welcome)> {
    greet_with(url, None, 0).await
}

pub(crate) async fn greet_with(url: &str, token: Option<Token>, revision: u32) -> anyhow::Result<(Socket, Welcome)> {
    let mut socket = say_hello(url, token, revision).await?;
    let welcomed = |message| if let HostMessage::Welcome(welcome) = message { Some(welcome) } else { None };
    let welcome = socket.expect(welcomed).await?;
    Ok((socket, welcome))
}

/// Without a token it is a new player's.
async fn say_hello(url: &str, token: Option<Token>, revision: u32) -> anyhow::Result<Socket> {
    let mut socket = Socket::open(url).await?;
    let nick = token.is_none().then(|| format!("bench-{:012x}", RandomState::new().hash_one(()) >> 16));
    let (device_code, device, password) = (None, None, None);
    let hello =
        ClientMessage::Hello { protocol: VERSION, nick, token, loads: false, revision, device_code, device, password };
    socket.send(hello).await?;
    Ok(socket)
}

pub(super) enum Return {
    Seated(Box<Socket>),
    Moved(String),
    RoomIsGone,
}

pub(super) async fn come_back(url: &str, token: Option<Token>) -> anyhow::Result<Return> {
    let mut socket = say_hello(url, token, 0).await?;
    let answer = |message| match message {
        HostMessage::Moved { url } => Some(Some(Return::Moved(url))),
        HostMessage::Welcome(Welcome { room: None, .. }) => Some(Some(Return::RoomIsGone)),
        HostMessage::Room(_) => Some(None),
        _ => None,
    };
    Ok(socket.expect_without_games(answer).await?.unwrap_or_else(|| Return::Seated(socket.into())))
}

/// Returns once the catch-up has come.
pub(crate) async fn watch(socket: &mut Socket, code: RoomCode) -> anyhow::Result<()> {
    socket.send(ClientMessage::WatchRoom { code }).await?;
    socket.expect(|message| matches!(message, HostMessage::Reset { .. }).then_some(())).await
}

/// Each step waits for the packet that the one before has asked for.
async fn join_boardgame(address: SocketAddr, room: u32, player: u8) -> anyhow::Result<Socket> {
    let mut socket = Socket::open(&format!("ws://{address}/socket.io/?EIO=4&transport=websocket")).await?;
    let sync = format!(r#"42/marks,["sync","{room}","{player}",null,2]"#);
    for (awaited, request) in [("0", Some("40/marks,")), ("40", Some(&sync)), (r#"42/marks,["sync""#, None)] {
        while !socket.receive().await?.to_text()?.starts_with(awaited) {}
        if let Some(request) = request {
            socket.0.send(Frame::text(request)).await?;
        }
    }
    Ok(socket)
}

/// Also returns the room's id.
async fn join_colyseus(address: SocketAddr, method: String) -> anyhow::Result<(Socket, String)> {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let request = agent.post(format!("http://{address}/matchmake/{method}"));
    let seat: Value = tokio::task::spawn_blocking(|| request.send_json(json!({}))?.body_mut().read_json()).await??;
    let field = |key| seat[key].as_str().with_context(|| format!("Colyseus reserved no seat: {seat}"));
    let (process, room, session) = (field("processId")?, field("roomId")?, field("sessionId")?);
    let mut socket = Socket::open(&format!("ws://{address}/{process}/{room}?sessionId={session}")).await?;
    while socket.receive().await?.into_data().first() != Some(&COLYSEUS_JOINED) {}
    socket.0.send(Frame::binary(vec![COLYSEUS_JOINED])).await?;
    Ok((socket, room.into()))
}
