//! What people see and say outside the rooms.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{ChatText, Nick, limits};
use parlor_protocol::{ChatLine, HostMessage};
use parlor_store::Store;
use tokio::sync::Notify;

use crate::shared::{Shared, read_document, write_document};

const DOCUMENT: &str = "lobby-chat";
const LISTED: usize = 60;
const NEWS_GAP: Duration = Duration::from_millis(500);

pub(crate) struct Lobby {
    chat: Mutex<VecDeque<ChatLine>>,
    /// Held while the chat is written, so that the lines are stored and sent in one order.
    speaking: Mutex<()>,
    changed: Notify,
}

impl Lobby {
    pub(crate) fn load(store: &dyn Store) -> parlor_store::Result<Self> {
        let chat = Mutex::new(read_document(store, DOCUMENT)?);
        Ok(Self { chat, speaking: Mutex::new(()), changed: Notify::new() })
    }

    pub(crate) fn note_change(&self) {
        self.changed.notify_one();
    }

    pub(crate) fn chat_history(&self) -> HostMessage {
        HostMessage::ChatHistory { room: None, lines: self.chat.lock().iter().cloned().collect() }
    }
}

/// Blocks until the line is stored.
pub(crate) fn say(shared: &Shared, nick: Nick, text: ChatText) -> parlor_store::Result<()> {
    let _turn = shared.lobby.speaking.lock();
    let (line, mut chat) = (ChatLine { room: None, nick, text }, shared.lobby.chat.lock().clone());
    if chat.len() >= limits::CHAT_LINES {
        chat.pop_front();
    }
    chat.push_back(line.clone());
    write_document(&*shared.store, DOCUMENT, &chat)?;
    *shared.lobby.chat.lock() = chat;
    shared
        .sessions
        .send_where(|session| session.watches_lobby || session.live_visit().is_none(), HostMessage::Chat(line));
    Ok(())
}

pub(crate) fn describe(shared: &Shared) -> parlor_protocol::Lobby {
    let (rooms, room_count) = shared.rooms.public(LISTED);
    let sessions = shared.sessions.lock();
    let online = sessions.values().take(LISTED).map(|session| session.nick.clone()).collect();
    parlor_protocol::Lobby { rooms, room_count, online, online_count: sessions.len() }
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
