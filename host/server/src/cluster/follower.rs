//! Carries notices between hosts, and does here what was done through the others.

use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::HostMessage;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::lobby::Lobby;
use crate::notices::{Notice, Notices};
use crate::peers::Peers;
use crate::people::{Devices, Moderation, Roles};
use crate::reach::Reach;
use crate::rollout::Rollout;
use crate::rooms::Rooms;
use crate::sessions::Sessions;
use crate::tasks::Tasks;

const LISTEN_TIMEOUT: Duration = Duration::from_millis(250);
const SENT_AT_ONCE: usize = 200;

#[derive(Serialize, Deserialize)]
struct Envelope {
    from: i64,
    notice: Notice,
}

pub(crate) async fn send_notices(peers: Arc<Peers>, mut unsent: mpsc::UnboundedReceiver<Notice>) {
    let encode =
        |notice| serde_json::to_string(&Envelope { from: peers.id.0, notice }).expect("it has only string keys");
    let mut notices = Vec::new();
    while unsent.recv_many(&mut notices, SENT_AT_ONCE).await > 0 {
        let texts: Vec<_> = notices.drain(..).map(encode).collect();
        if let Err(error) = peers.ask(move |cluster| cluster.tell(&texts)).await {
            tracing::warn!(%error, "cannot tell the other hosts something");
        }
    }
}

pub(crate) struct Follower {
    pub(crate) peers: Arc<Peers>,
    pub(crate) notices: Notices,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) moderation: Arc<Moderation>,
    pub(crate) roles: Arc<Roles>,
    pub(crate) reach: Arc<Reach>,
    pub(crate) devices: Arc<Devices>,
    pub(crate) rollout: Arc<Rollout>,
    pub(crate) tasks: Tasks,
}

impl Follower {
    pub(crate) async fn run(self) {
        let documents = self.follow(|| async { self.lobby.catch_up().await.and(self.moderation.catch_up().await) });
        let roles = self.follow(|| async { self.roles.current().await.map(drop) });
        // The catalog is followed apart from the other documents, since compiling a module takes long.
        tokio::join!(self.listen(), documents, roles, self.follow(|| self.rollout.catch_up()));
    }

    async fn follow<E: ToString, F: Future<Output = Result<(), E>>>(&self, catch_up: impl Fn() -> F) {
        let mut views = self.peers.view.subscribe();
        let mut known = None;
        loop {
            let revisions = Some(views.borrow_and_update().revisions);
            if revisions != known {
                match catch_up().await {
                    Ok(()) => known = revisions,
                    Err(error) => tracing::warn!(error = error.to_string(), "cannot follow another host's change yet"),
                }
            }
            _ = views.changed().await;
        }
    }

    async fn listen(&self) {
        loop {
            let Ok(texts) = self.peers.ask(|cluster| cluster.hear(LISTEN_TIMEOUT)).await else {
                sleep(LISTEN_TIMEOUT).await;
                continue;
            };
            for text in texts {
                match serde_json::from_str(&text) {
                    Ok(Envelope { from, notice }) if from != self.peers.id.0 => self.handle(notice),
                    Ok(_own) => {}
                    Err(_) => self.peers.renew_now.notify_one(),
                }
            }
        }
    }

    fn handle(&self, notice: Notice) {
        let confirm = |player, is_done| {
            if is_done {
                self.notices.tell(Notice::Removed(player));
            }
        };
        match notice {
            Notice::LookAgain => self.peers.renew_now.notify_one(),
            Notice::SignedIn { player, device, sign_ins } => {
                if let Some(device) = device.or_else(|| Some(self.sessions.of(player).first()?.device)) {
                    self.sessions.end_if_replaced(player, device, sign_ins);
                }
            }
            Notice::DevicesChanged { player, by } => {
                let devices = self.devices.clone();
                self.tasks.spawn(async move { devices.follow_change(player, by).await });
            }
            Notice::Announce(text) => self.sessions.broadcast(HostMessage::Announcement { text }),
            Notice::Close(code) => drop(self.rooms.close(code)),
            Notice::ThrowOut(player, error) => confirm(player, self.moderation.throw_out(player, error)),
            Notice::Expel(room, player, reason) => confirm(player, self.rooms.expel(room, player, reason).is_some()),
            Notice::Seek(nick) => {
                if let Some(found) = self.sessions.find(&nick).or_else(|| self.sessions.find_dropout(&nick)) {
                    self.notices.tell(Notice::Found(found));
                }
            }
            Notice::MatchesChanged(player) => self.sessions.announce_matches_changed(player),
            Notice::Forward(player, message) => self.sessions.send_to(player, *message),
            Notice::Renamed { player, nick, text } => self.moderation.follow_rename(player, &nick, &text),
            Notice::Ask { number, question } => {
                let reach = self.reach.clone();
                self.tasks.spawn(async move { reach.answer(number, question).await });
            }
            Notice::Found(_) | Notice::Removed(_) | Notice::Answer { .. } => self.notices.deliver(notice),
        }
    }
}
