//! What hosts tell each other about the present moment. Any notice can be lost. So each only hastens what the store
//! will show, or is repeated until it is answered, but for an announcement.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, HostMessage};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, broadcast, mpsc};
use tokio::time::{interval, sleep, timeout};

use super::{ask, peers, players};
use crate::rooms;
use crate::sessions::{Identity, throw_out};
use crate::shared::Shared;

const LISTEN_WAIT: Duration = Duration::from_millis(250);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
const REPEAT_GAP: Duration = Duration::from_millis(500);
/// Long enough for a host to notice that its link has gone dark, and listen again.
const ORDER_TIMEOUT: Duration = Duration::from_secs(10);
const TOLD_AT_ONCE: usize = 200;

/// Hosts of two releases hear each other's during an upgrade, and pass over those that they do not know.
#[derive(Clone, Serialize, Deserialize)]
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
    /// Takes the seat of a player who is not connected.
    Expel(RoomCode, PlayerId, String),
    /// The answer to the last two.
    Removed(PlayerId),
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
    answers: broadcast::Sender<Notice>,
}

impl Default for Notices {
    fn default() -> Self {
        let (outbox, unsent) = mpsc::unbounded_channel();
        Self { outbox, unsent: Mutex::new(unsent), answers: broadcast::Sender::new(16) }
    }
}

/// To the other hosts, if there can be any.
pub(crate) fn tell(shared: &Shared, notice: Notice) {
    if let Some(peers) = &shared.peers {
        let text = serde_json::to_string(&Signed { from: peers.id.0, notice }).expect("it has only string keys");
        _ = peers.notices.outbox.send(text);
    }
}

/// The first answer that fits, unless the other hosts have none.
pub(crate) async fn ask_others<T>(shared: &Shared, question: Notice, fits: impl Fn(Notice) -> Option<T>) -> Option<T> {
    timeout(ANSWER_TIMEOUT, repeat(shared, question, fits)).await.ok()?
}

/// Returns whether another host has said that it removed the player.
pub(crate) async fn insist(shared: &Shared, order: Notice, player: PlayerId) -> bool {
    let is_done = |answer| matches!(answer, Notice::Removed(removed) if removed == player).then_some(());
    timeout(ORDER_TIMEOUT, repeat(shared, order, is_done)).await.is_ok_and(|done| done.is_some())
}

/// None at once for a host with a store of its own.
async fn repeat<T>(shared: &Shared, notice: Notice, fits: impl Fn(Notice) -> Option<T>) -> Option<T> {
    let mut answers = shared.peers.as_ref()?.notices.answers.subscribe();
    let mut repeats = interval(REPEAT_GAP);
    loop {
        tokio::select! {
            _ = repeats.tick() => tell(shared, notice.clone()),
            Ok(answer) = answers.recv() => {
                if let Some(fitting) = fits(answer) {
                    return Some(fitting);
                }
            }
        }
    }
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
        let Ok(texts) = ask(&shared, |cluster| cluster.hear(LISTEN_WAIT)).await else {
            sleep(LISTEN_WAIT).await;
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
    let confirm = |player, is_done| {
        if is_done {
            tell(shared, Notice::Removed(player));
        }
    };
    match notice {
        Notice::LookAgain => peers(shared).look_again.notify_one(),
        Notice::SignedIn { player, sign_ins } => players::give_way(shared, player, sign_ins),
        Notice::Announce(text) => shared.sessions.send_where(|_| true, HostMessage::Announcement { text }),
        Notice::Close(code) => drop(rooms::close(shared, code)),
        Notice::ThrowOut(player, error) => confirm(player, throw_out(shared, player, error)),
        Notice::Expel(room, player, reason) => confirm(player, rooms::expel(shared, room, player, reason)),
        Notice::Seek(nick) => {
            let found = shared.sessions.find(&nick).or_else(|| shared.sessions.find_dropout(&nick));
            found.into_iter().for_each(|identity| tell(shared, Notice::Found(identity)));
        }
        Notice::Found(_) | Notice::Removed(_) => _ = peers(shared).notices.answers.send(notice),
    }
}
