//! What hosts tell each other about the present moment. Any notice can be lost. So each only hastens what the store
//! will show, or is repeated until it is answered, but for an announcement or an invitation.

use std::collections::BTreeMap;
use std::time::Duration;

use parlor_model::{DeviceId, Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, HostMessage};
use parlor_room::{ChatEntry, Edit};
use serde::{Deserialize, Serialize};
use tokio::sync::{broadcast, mpsc};
use tokio::time::{interval, timeout};

use crate::secrets::random;
use crate::sessions::Identity;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
/// It is long enough for a host to notice that its link to the store is dead, and listen again.
const REMOVAL_TIMEOUT: Duration = Duration::from_secs(10);
/// A host reads the snapshots of all its rooms.
const ERASURE_TIMEOUT: Duration = Duration::from_secs(120);
const REPEAT_INTERVAL: Duration = Duration::from_millis(500);

/// Hosts of two releases hear each other's during an upgrade, and pass over those that they do not know.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Notice {
    /// A document has changed, and need not wait for the next beat.
    LookAgain,
    /// Ends the device's earlier connection.
    SignedIn {
        player: PlayerId,
        /// A host of Parlor 1.0.0 names none, and knows only the player's first.
        #[serde(default)]
        device: Option<DeviceId>,
        sign_ins: u64,
    },
    /// This device has joined the player's, removed one or made a recovery code.
    DevicesChanged {
        player: PlayerId,
        by: DeviceId,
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
    /// The player's list of correspondence rooms has changed.
    MatchesChanged(PlayerId),
    /// A message from one player for another, who may have devices on any host.
    Forward(PlayerId, Box<HostMessage>),
    /// A moderator has given the player this nick, and they are told so in these words.
    Renamed {
        player: PlayerId,
        nick: Nick,
        text: String,
    },
    Ask {
        number: u64,
        question: Question,
    },
    Answer {
        number: u64,
        host: i64,
        reply: Reply,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    /// As many of the lines after this one as fit into a notice.
    Chat {
        room: RoomCode,
        after: u64,
    },
    Edit {
        room: RoomCode,
        edit: Edit,
    },
    /// Whose rating is at stake in this room.
    Rated(RoomCode),
    /// Which of these players are connected, and for the next, which are looking at a device.
    Online(Vec<PlayerId>),
    Looking(Vec<PlayerId>),
    /// Each host does its part.
    Erase(PlayerId),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reply {
    Lines(Vec<ChatEntry>),
    Done,
    Failed(Error),
    Players(Vec<PlayerId>),
}

#[derive(Clone)]
pub(crate) struct Notices {
    outbox: mpsc::UnboundedSender<Notice>,
    answers: broadcast::Sender<Notice>,
}

impl Notices {
    /// The receiver has what is to be sent. A host with a store of its own drops it.
    pub(crate) fn new() -> (Self, mpsc::UnboundedReceiver<Notice>) {
        let (outbox, unsent) = mpsc::unbounded_channel();
        (Self { outbox, answers: broadcast::Sender::new(16) }, unsent)
    }

    pub(crate) fn tell(&self, notice: Notice) {
        _ = self.outbox.send(notice);
    }

    /// Passes another host's answer to whoever waits for it.
    pub(crate) fn deliver(&self, answer: Notice) {
        _ = self.answers.send(answer);
    }

    /// Asks the other hosts for the holder of a nick, and returns the first answer that fits.
    pub(crate) async fn seek(&self, nick: Nick, fits: impl Fn(&Identity) -> bool) -> Option<Identity> {
        let read = |answer| if let Notice::Found(seen) = answer { Some(seen).filter(&fits) } else { None };
        timeout(ANSWER_TIMEOUT, self.repeat(Notice::Seek(nick), read)).await.ok()?
    }

    /// Returns whether another host has said that it removed the player.
    pub(crate) async fn order_removal(&self, order: Notice, player: PlayerId) -> bool {
        let is_done = |answer| matches!(answer, Notice::Removed(removed) if removed == player).then_some(());
        timeout(REMOVAL_TIMEOUT, self.repeat(order, is_done)).await.is_ok_and(|done| done.is_some())
    }

    /// The players whom so many other hosts name, as far as they answer in time.
    pub(crate) async fn ask_for_players(&self, question: Question, hosts: usize) -> Vec<PlayerId> {
        let named = |reply| if let Reply::Players(players) = reply { players } else { Vec::new() };
        self.ask(question, hosts).await.into_iter().flat_map(named).collect()
    }

    /// Returns the replies of so many other hosts, or of those that have answered in time.
    pub(crate) async fn ask(&self, question: Question, hosts: usize) -> Vec<Reply> {
        let asked = u64::from_le_bytes(random());
        let patience = match question {
            Question::Erase(_) => ERASURE_TIMEOUT,
            // A room may have to wake first.
            Question::Chat { .. } | Question::Edit { .. } | Question::Rated(_) => 2 * ANSWER_TIMEOUT,
            Question::Online(_) | Question::Looking(_) => ANSWER_TIMEOUT,
        };
        let mut replies = BTreeMap::new();
        let collect = |answer| match answer {
            Notice::Answer { number, host, reply } if number == asked => {
                replies.insert(host, reply);
                (replies.len() >= hosts).then_some(())
            }
            _ => None,
        };
        if hosts > 0 {
            _ = timeout(patience, self.repeat(Notice::Ask { number: asked, question }, collect)).await;
        }
        replies.into_values().collect()
    }

    async fn repeat<T>(&self, notice: Notice, mut read: impl FnMut(Notice) -> Option<T>) -> Option<T> {
        let mut answers = self.answers.subscribe();
        let mut repeats = interval(REPEAT_INTERVAL);
        while !self.outbox.is_closed() {
            tokio::select! {
                _ = repeats.tick() => self.tell(notice.clone()),
                Ok(answer) = answers.recv() => {
                    if let Some(fitting) = read(answer) {
                        return Some(fitting);
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;
    use crate::fixtures::code;

    #[tokio::test(start_paused = true)]
    async fn an_order_is_repeated_until_a_host_confirms_that_very_one() {
        let (notices, mut unsent) = Notices::new();
        let order = || notices.order_removal(Notice::Expel(code(1), PlayerId(1), String::new()), PlayerId(1));
        let other_host = async {
            for player in [3, 2, 1] {
                unsent.recv().await;
                notices.deliver(Notice::Removed(PlayerId(player)));
            }
        };
        let start = Instant::now();
        assert!(tokio::join!(order(), other_host).0);
        assert_eq!(start.elapsed(), 2 * REPEAT_INTERVAL);
        assert!(!order().await);
        assert_eq!(start.elapsed(), 2 * REPEAT_INTERVAL + REMOVAL_TIMEOUT);
    }

    #[tokio::test(start_paused = true)]
    async fn a_host_on_its_own_waits_for_no_answer() {
        let notices = Notices::new().0;
        let start = Instant::now();
        assert!(notices.seek("Ann".parse().unwrap(), |_| true).await.is_none());
        assert_eq!(start.elapsed(), Duration::ZERO);
    }
}
