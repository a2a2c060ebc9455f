//! What people see and say outside the rooms.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use parlor_model::{ChatText, Nick, PlayerId};
use parlor_protocol::{Error, HostMessage, Lobby as Overview};
use parlor_room::{ChatEntry, Person};
use parlor_store::Store;
use tokio::sync::Notify;

use crate::documents::{self, Revised};
use crate::notices::{Notice, Notices};
use crate::outbound::Outbound;
use crate::peers::Peers;
use crate::rooms::Directory;
use crate::sessions::{Session, Sessions};
use crate::storage::{Storage, store_failed};
use crate::tasks::offload;

const DOCUMENT: &str = "lobby-chat";
const LISTED: usize = 60;
const UPDATE_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) type Chat = Revised<parlor_room::Chat>;

pub(crate) fn read_chat(store: &dyn Store) -> parlor_store::Result<Chat> {
    documents::read(store, DOCUMENT)
}

pub(crate) struct Lobby {
    pub(crate) chat: Mutex<Chat>,
    /// It is held while the chat is written, so that this host's speakers do not make each other try again.
    pub(crate) writing: Mutex<()>,
    /// Whoever changes what the lobby shows notifies it.
    pub(crate) changed: Arc<Notify>,
    pub(crate) directory: Arc<Directory>,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) storage: Storage,
    pub(crate) peers: Option<Arc<Peers>>,
    pub(crate) notices: Notices,
}

impl Lobby {
    pub(crate) fn set_watching(&self, player: PlayerId, outbound: &Arc<Outbound>, watches: bool) {
        self.sessions.update(player, outbound, |session| session.watches_lobby = watches);
        if watches {
            outbound.send(HostMessage::Lobby(self.describe()));
            // The lock keeps a later line from overtaking these, which would make it seem deleted.
            let chat = self.chat.lock();
            outbound.send(chat.value.history(None));
        }
    }

    pub(crate) async fn say(self: &Arc<Self>, speaker: Person, text: ChatText) -> Result<(), Error> {
        let id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        let entry = ChatEntry { id, player: Some(speaker.id), nick: speaker.nick, text };
        self.change(move |chat| chat.push(entry.clone())).await
    }

    /// Stores a change of the chat, and then sends it.
    pub(crate) async fn change(
        self: &Arc<Self>,
        edit: impl Fn(&mut parlor_room::Chat) + Send + 'static,
    ) -> Result<(), Error> {
        let writing = offload(self, |lobby| {
            let _writing = lobby.writing.lock();
            documents::change(&*lobby.storage, DOCUMENT, edit).map(|(stored, ())| lobby.send_changes(stored))
        });
        writing.await.map_err(store_failed)?;
        self.notices.tell(Notice::LookAgain);
        Ok(())
    }

    /// Sends what was said on other hosts.
    pub(crate) async fn catch_up(&self) -> parlor_store::Result<()> {
        self.storage.run(read_chat).await.map(|stored| self.send_changes(stored))
    }

    fn send_changes(&self, stored: Chat) {
        let mut chat = self.chat.lock();
        if stored.revision <= chat.revision {
            return;
        }
        let listens = |session: &Session| session.watches_lobby || session.room().is_none();
        let first_new = chat.value.next_id();
        for entry in stored.value.entries().filter(|entry| entry.id >= first_new) {
            chat.value.push(entry.clone());
            self.sessions.send_where(listens, HostMessage::Chat(entry.line(None)));
        }
        // A moderator has changed what was said before.
        if chat.value != stored.value {
            self.sessions.send_where(listens, stored.value.history(None));
        }
        *chat = stored;
    }

    /// Shows everyone on every host an admin's text, and returns how many they are.
    pub(crate) fn announce(&self, text: String) -> usize {
        self.sessions.broadcast(HostMessage::Announcement { text: text.clone() });
        self.notices.tell(Notice::Announce(text));
        self.describe().online_count
    }

    pub(crate) fn describe_own(&self) -> Overview {
        let (rooms, room_count) = self.directory.public(LISTED);
        let sessions = self.sessions.lock();
        // A player's devices are next to each other.
        let mut last = None;
        let mut players = sessions.iter().filter(|((player, _), _)| last.replace(*player) != Some(*player));
        let online = Vec::from_iter(players.by_ref().take(LISTED).map(|(_, session)| session.nick.clone()));
        Overview { rooms, room_count, online_count: online.len() + players.count(), online }
    }

    /// Describes all hosts together.
    fn describe(&self) -> Overview {
        let view = self.peers.as_deref().map(Peers::view);
        merge(self.describe_own(), view.iter().flat_map(|view| view.others()).map(|peer| &peer.presence.lobby))
    }

    /// However many rooms change, each watcher gets at most one message of bounded size in each interval.
    pub(crate) async fn keep_watchers_informed(self: Arc<Self>) {
        loop {
            self.changed.notified().await;
            if self.sessions.lock().values().any(|session| session.watches_lobby) {
                self.sessions.send_where(|session| session.watches_lobby, HostMessage::Lobby(self.describe()));
            }
            tokio::time::sleep(UPDATE_INTERVAL).await;
        }
    }
}

fn merge<'a>(mut all: Overview, others: impl Iterator<Item = &'a Overview>) -> Overview {
    for other in others {
        all.rooms.extend_from_slice(&other.rooms);
        all.online.extend_from_slice(&other.online);
        all.room_count += other.room_count;
        all.online_count += other.online_count;
    }
    // What is on its way from one host to another can be in both lists, as can a player with two devices.
    all.rooms.sort_by_key(|room| (room.free_seats == 0, room.days_per_move.is_some(), room.code));
    all.rooms.dedup_by_key(|room| room.code);
    all.rooms.truncate(LISTED);
    all.online.sort_by_cached_key(Nick::key);
    let listed = all.online.len();
    all.online.dedup();
    all.online_count = all.online_count.saturating_sub(listed - all.online.len());
    all.online.truncate(LISTED);
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{code, listing};

    #[test]
    fn the_hosts_show_one_lobby_with_free_seats_first_and_nothing_twice() {
        let overview = |rooms: [_; 2], online: [&str; 2]| Overview {
            rooms: rooms.into(),
            room_count: 2,
            online: online.map(|nick| nick.parse().unwrap()).into(),
            online_count: 2,
        };
        let own = overview([listing(1, 0), listing(3, 1)], ["Cy", "ann"]);
        let all = merge(own, [overview([listing(3, 1), listing(2, 1)], ["Bob", "Cy"])].iter());
        assert_eq!(all.rooms.iter().map(|room| room.code).collect::<Vec<_>>(), [2, 3, 1].map(code));
        assert_eq!(all.online.iter().map(Nick::as_str).collect::<Vec<_>>(), ["ann", "Bob", "Cy"]);
        assert_eq!(all.online_count, 3);
    }
}
