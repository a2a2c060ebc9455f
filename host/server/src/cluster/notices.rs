//! What hosts tell each other about the present moment. One that is missed is not made up for.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, HostMessage};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, broadcast, mpsc};
use tokio::time::{sleep, timeout};

use super::{ask, peers};
use crate::rooms;
use crate::sessions::{Identity, throw_out};
use crate::shared::Shared;

const LISTENING: Duration = Duration::from_millis(250);
const ANSWER_WAIT: Duration = Duration::from_secs(2);
const TOLD_AT_ONCE: usize = 200;

/// Hosts of two releases hear each other's during an upgrade, and pass over those that they do not know.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Notice {
    /// A document has changed, and need not wait for the next beat.
    LookAgain,
    /// Ends the player's earlier connection.
    SignedIn {
        player: PlayerId,
        sign_ins: u64,
    },
    Announce(String),
    Close(RoomCode),
    ThrowOut(PlayerId, Error),
    Seek(Nick),
    Found(Identity),
}

#[derive(Serialize, Deserialize)]
struct Signed {
    from: i64,
    notice: Notice,
}

pub(super) struct Notices {
    outbox: mpsc::UnboundedSender<String>,
    unsent: Mutex<mpsc::UnboundedReceiver<String>>,
    found: broadcast::Sender<Identity>,
}

impl Default for Notices {
    fn default() -> Self {
        let (outbox, unsent) = mpsc::unbounded_channel();
        Self { outbox, unsent: Mutex::new(unsent), found: broadcast::Sender::new(16) }
    }
}

/// To the other hosts, if there can be any.
pub(crate) fn tell(shared: &Shared, notice: Notice) {
    if let Some(peers) = &shared.peers {
        let text = serde_json::to_string(&Signed { from: peers.id.0, notice }).expect("it has only string keys");
        _ = peers.notices.outbox.send(text);
    }
}

/// Whoever is connected under this nick, to any host.
pub(crate) async fn find_player(shared: &Shared, nick: &Nick) -> Option<Identity> {
    if let Some(own) = shared.sessions.find(nick) {
        return Some(own);
    }
    let mut answers = shared.peers.as_ref()?.notices.found.subscribe();
    tell(shared, Notice::Seek(nick.clone()));
    let answer = async {
        loop {
            match answers.recv().await {
                Ok(found) if found.nick.key() == nick.key() => return found,
                _ => {}
            }
        }
    };
    timeout(ANSWER_WAIT, answer).await.ok()
}

pub(super) async fn speak(shared: Arc<Shared>) {
    let mut unsent = peers(&shared).notices.unsent.lock().await;
    loop {
        let mut notices = Vec::new();
        unsent.recv_many(&mut notices, TOLD_AT_ONCE).await;
        if let Err(error) = ask(&shared, move |cluster| cluster.tell(&notices)).await {
            tracing::warn!(%error, "cannot tell the other hosts something");
        }
    }
}

pub(super) async fn listen(shared: Arc<Shared>) {
    let peers = peers(&shared);
    loop {
        let Ok(texts) = ask(&shared, |cluster| cluster.hear(LISTENING)).await else {
            sleep(LISTENING).await;
            continue;
        };
        for text in texts {
            match serde_json::from_str(&text) {
                Ok(Signed { from, notice }) if from != peers.id.0 => heed(&shared, notice),
                Ok(_own) => {}
                Err(_) => peers.look_again.notify_one(),
            }
        }
    }
}

fn heed(shared: &Arc<Shared>, notice: Notice) {
    match notice {
        Notice::LookAgain => peers(shared).look_again.notify_one(),
        Notice::SignedIn { player, sign_ins } => {
            let mut sessions = shared.sessions.lock();
            if let Some((_, earlier)) = sessions.extract_if(player..=player, |_, it| it.sign_ins < sign_ins).next() {
                earlier.give_way();
                shared.lobby.note_change();
            }
        }
        Notice::Announce(text) => shared.sessions.send_where(|_| true, HostMessage::Announcement { text }),
        Notice::Close(code) => drop(rooms::close(shared, code)),
        Notice::ThrowOut(player, error) => throw_out(shared, player, error),
        Notice::Seek(nick) => shared.sessions.find(&nick).into_iter().for_each(|it| tell(shared, Notice::Found(it))),
        Notice::Found(identity) => _ = peers(shared).notices.found.send(identity),
    }
}
