//! What people see and say outside the rooms.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{ChatText, Nick, limits};
use parlor_protocol::{ChatLine, HostMessage};
use parlor_store::Store;
use tokio::sync::Notify;

use crate::cluster::{self, Notice, Peers};
use crate::documents::{self, Revised};
use crate::shared::Shared;

const DOCUMENT: &str = "lobby-chat";
const LISTED: usize = 60;
const NEWS_GAP: Duration = Duration::from_millis(500);

/// Each revision adds one line.
type Chat = Revised<VecDeque<ChatLine>>;

pub(crate) struct Lobby {
    chat: Mutex<Chat>,
    /// Held while the chat is written, so that this host's speakers do not make each other try again.
    speaking: Mutex<()>,
    changed: Notify,
}

impl Lobby {
    pub(crate) fn load(store: &dyn Store) -> parlor_store::Result<Self> {
        let chat = Mutex::new(documents::read(store, DOCUMENT)?);
        Ok(Self { chat, speaking: Mutex::new(()), changed: Notify::new() })
    }

    pub(crate) fn note_change(&self) {
        self.changed.notify_one();
    }

    pub(crate) fn chat_history(&self) -> HostMessage {
        HostMessage::ChatHistory { room: None, lines: self.chat.lock().value.iter().cloned().collect() }
    }
}

/// Blocks until the line is stored.
pub(crate) fn say(shared: &Shared, nick: Nick, text: ChatText) -> parlor_store::Result<()> {
    let (_turn, line) = (shared.lobby.speaking.lock(), ChatLine { room: None, nick, text });
    let add = |lines: &mut VecDeque<ChatLine>| {
        lines.push_back(line.clone());
        lines.drain(..lines.len().saturating_sub(limits::CHAT_LINES));
    };
    pass_on(shared, documents::change(&*shared.store, DOCUMENT, add)?);
    cluster::tell(shared, Notice::LookAgain);
    Ok(())
}

/// With what was said on other hosts. It blocks.
pub(crate) fn catch_up(shared: &Shared) -> parlor_store::Result<()> {
    documents::read(&*shared.store, DOCUMENT).map(|stored| pass_on(shared, stored))
}

fn pass_on(shared: &Shared, stored: Chat) {
    let mut chat = shared.lobby.chat.lock();
    let Some(new) = stored.revision.checked_sub(chat.revision) else { return };
    for line in stored.value.range(stored.value.len().saturating_sub(new as usize)..) {
        let line = HostMessage::Chat(line.clone());
        shared.sessions.send_where(|session| session.watches_lobby || session.live_link().is_none(), line);
    }
    *chat = stored;
}

pub(crate) fn describe_own(shared: &Shared) -> parlor_protocol::Lobby {
    let (rooms, room_count) = shared.rooms.public(LISTED);
    let sessions = shared.sessions.lock();
    let online = sessions.values().take(LISTED).map(|session| session.nick.clone()).collect();
    parlor_protocol::Lobby { rooms, room_count, online, online_count: sessions.len() }
}

/// Of all hosts together.
pub(crate) fn describe(shared: &Shared) -> parlor_protocol::Lobby {
    let mut all = describe_own(shared);
    for other in shared.peers.iter().flat_map(Peers::lobbies) {
        all.rooms.extend(other.rooms);
        all.online.extend(other.online);
        all.room_count += other.room_count;
        all.online_count += other.online_count;
    }
    // What is on its way from one host to another can be in both lists.
    all.rooms.sort_by_key(|room| (room.free_seats == 0, room.code));
    all.rooms.dedup_by_key(|room| room.code);
    all.rooms.truncate(LISTED);
    all.online.sort_by_cached_key(Nick::key);
    all.online.dedup();
    all.online.truncate(LISTED);
    all
}

/// However many rooms change, each watcher gets at most one message of bounded size in each `NEWS_GAP`.
pub(crate) async fn keep_watchers_informed(shared: Arc<Shared>) {
    loop {
        shared.lobby.changed.notified().await;
        if shared.sessions.lock().values().any(|session| session.watches_lobby) {
            shared.sessions.send_where(|session| session.watches_lobby, HostMessage::Lobby(describe(&shared)));
        }
        tokio::time::sleep(NEWS_GAP).await;
    }
}
