//! Reads and edits a chat or a room, and finds who is online, on whichever host.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::{PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::{ChatEntry, Edit};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::lobby::Lobby;
use crate::notices::{Notice, Notices, Question, Reply};
use crate::rooms::{Command, Locator, Place, Rooms, no_such_room};
use crate::storage::{store_failed, store_unavailable};

const ROOM_TIMEOUT: Duration = Duration::from_secs(5);
/// A notice holds 8000 bytes, and a line can take half of that.
const PAGE_BYTES: usize = 7000;

pub(crate) struct Reach {
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) locator: Locator,
    pub(crate) notices: Notices,
    /// It is held while another host's erasure is worked on, since the question comes again and again.
    pub(crate) erasing: tokio::sync::Mutex<()>,
}

impl Reach {
    /// The lines of a room, or else of the lobby.
    pub(crate) async fn chat(&self, room: Option<RoomCode>) -> Result<Vec<ChatEntry>, Error> {
        let Some(room) = room else {
            self.lobby.catch_up().await.map_err(store_failed)?;
            return Ok(self.lobby.chat.lock().value.entries().cloned().collect());
        };
        if self.is_here(room).await? {
            return self.chat_here(room).await;
        }
        let mut lines: Vec<ChatEntry> = Vec::new();
        loop {
            match self.ask_its_host(Question::Chat { room, after: lines.last().map_or(0, |last| last.id) }).await? {
                Reply::Lines(page) if !page.is_empty() => lines.extend(page),
                _ => return Ok(lines),
            }
        }
    }

    /// It returns when the edit has been stored.
    pub(crate) async fn edit(&self, room: Option<RoomCode>, edit: Edit) -> Result<(), Error> {
        match room {
            None => self.lobby.change(move |chat| edit.apply_to(chat)).await,
            Some(room) if self.is_here(room).await? => self.edit_here(room, edit).await,
            Some(room) => self.ask_its_host(Question::Edit { room, edit }).await.map(drop),
        }
    }

    /// Those whose rating is at stake in a room's running match.
    pub(crate) async fn rated_players(&self, room: RoomCode) -> Result<Vec<PlayerId>, Error> {
        if self.is_here(room).await? {
            return self.command(room, Command::ReadRatedPlayers).await;
        }
        match self.ask_its_host(Question::Rated(room)).await? {
            Reply::Players(players) => Ok(players),
            _ => Ok(Vec::new()),
        }
    }

    /// Those of these players who are connected. A host that does not answer counts as having none.
    pub(crate) async fn online(&self, players: Vec<PlayerId>) -> BTreeSet<PlayerId> {
        let mut online = BTreeSet::from_iter(self.online_here(&players));
        let others = self.locator.peers.as_ref().map_or(0, |peers| peers.view().others().count());
        online.extend(self.notices.ask_for_players(Question::Online(players), others).await);
        online
    }

    /// Answers another host, unless the question is about a room that this one does not have.
    pub(crate) async fn answer(&self, number: u64, question: Question) {
        let Some(peers) = &self.locator.peers else { return };
        let reply = match question {
            Question::Online(players) => Ok(Reply::Players(self.online_here(&players))),
            Question::Looking(mut players) => {
                players.retain(|&player| self.rooms.sessions.rooms_in_sight(player).is_some());
                Ok(Reply::Players(players))
            }
            Question::Erase(player) => {
                let Ok(_erasing) = self.erasing.try_lock() else { return };
                Ok(self.rooms.erase(player).await.map_or_else(Reply::Failed, |_| Reply::Done))
            }
            Question::Rated(room) => self.command(room, Command::ReadRatedPlayers).await.map(Reply::Players),
            Question::Edit { room, edit } => self.edit_here(room, edit).await.map(|()| Reply::Done),
            Question::Chat { room, after } => self.chat_here(room).await.map(|lines| Reply::Lines(page(lines, after))),
        };
        if let Ok(reply) = reply {
            self.notices.tell(Notice::Answer { number, host: peers.id.0, reply });
        }
    }

    async fn is_here(&self, room: RoomCode) -> Result<bool, Error> {
        match self.locator.place_of(room).await? {
            Place::Nowhere => Err(no_such_room(room)),
            place => Ok(matches!(place, Place::Here(_))),
        }
    }

    async fn ask_its_host(&self, question: Question) -> Result<Reply, Error> {
        let silent = || ErrorCode::Unavailable.because("the host that has the room does not answer; try again");
        self.notices.ask(question, 1).await.pop().ok_or_else(silent)
    }

    fn online_here(&self, players: &[PlayerId]) -> Vec<PlayerId> {
        players.iter().copied().filter(|&player| !self.rooms.sessions.of(player).is_empty()).collect()
    }

    async fn chat_here(&self, room: RoomCode) -> Result<Vec<ChatEntry>, Error> {
        self.command(room, Command::ReadChat).await
    }

    async fn edit_here(&self, room: RoomCode, edit: Edit) -> Result<(), Error> {
        self.command(room, |reply| Command::Edit { edit, reply: Some(reply) }).await??;
        self.rooms.committer.settled().await.then_some(()).ok_or_else(store_unavailable)
    }

    async fn command<T>(&self, room: RoomCode, make: impl FnOnce(oneshot::Sender<T>) -> Command) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.rooms.send(room, make(reply)).ok_or_else(|| no_such_room(room))?;
        let silent = || ErrorCode::Unavailable.because(format!("room {room} does not answer; try again"));
        timeout(ROOM_TIMEOUT, answer).await.ok().and_then(Result::ok).ok_or_else(silent)
    }
}

fn page(lines: Vec<ChatEntry>, after: u64) -> Vec<ChatEntry> {
    let mut bytes = 0;
    let fits = |line: &ChatEntry| {
        bytes += serde_json::to_vec(line).map_or(0, |json| json.len() + 1);
        bytes <= PAGE_BYTES
    };
    lines.into_iter().filter(|line| line.id > after).take_while(fits).collect()
}
