//! Each awake room is one task, which owns it and is reached through its mailbox.

mod actor;
mod bot;
mod directory;
mod environment;
mod matchmaking;
mod mind;
mod throttle;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parlor_model::{PlayerId, RoomCode, Rules};
use parlor_protocol::{ClientMessage, Error, ErrorCode};
use parlor_room::{Entrance, Person, SwapMode, SwapResult};
use tokio::sync::{mpsc, oneshot};

pub(crate) use self::directory::{Directory, found, ring_alarms, send};
pub(crate) use self::throttle::leave_network_thread;
use crate::connection::RoomLink;
use crate::shared::Shared;

type Reply = oneshot::Sender<Result<(), Error>>;

/// It comes once the room has handed its output over, so whatever is asked next is heard after it.
pub(crate) type Answer = oneshot::Receiver<Result<(), Error>>;

pub(crate) enum Command {
    /// Without `reply`, a refusal goes to the visitor.
    Enter {
        link: Arc<RoomLink>,
        person: Person,
        how: Entrance,
        reply: Option<Reply>,
    },
    Request {
        link: Arc<RoomLink>,
        message: ClientMessage,
        size: usize,
    },
    /// Without `forfeit` it is refused to someone seated in a running match.
    Leave {
        link: Arc<RoomLink>,
        player: PlayerId,
        forfeit: bool,
        reply: Reply,
    },
    Disconnect(Arc<RoomLink>),
    Offer {
        rules: Arc<dyn Rules>,
        mode: SwapMode,
        reply: oneshot::Sender<SwapResult>,
    },
    Expel {
        player: PlayerId,
        reason: String,
    },
    Close {
        reason: String,
        reply: Reply,
    },
}

impl Command {
    pub(crate) fn request(link: &Arc<RoomLink>, message: ClientMessage, size: usize) -> Self {
        let size = size + size_of::<Self>();
        link.queued.fetch_add(size, Ordering::Relaxed);
        Self::Request { link: link.clone(), message, size }
    }
}

/// Unbounded, so that comings and goings are never dropped. Each link's requests are bounded by its `queued`.
#[derive(Clone)]
pub(crate) struct Mailbox(mpsc::UnboundedSender<Command>);

impl Mailbox {
    /// A room that has gone has told its visitors so.
    pub(crate) fn send(&self, command: Command) {
        _ = self.0.send(command);
    }
}

/// For an admin. None if this host has no such room.
pub(crate) fn close(shared: &Arc<Shared>, code: RoomCode) -> Option<Answer> {
    let (reply, answer) = oneshot::channel();
    send(shared, code, Command::Close { reason: "an admin closed the room".into(), reply }).map(|_| answer)
}

/// Takes a player's seat. Returns whether this host has the room.
pub(crate) fn expel(shared: &Arc<Shared>, code: RoomCode, player: PlayerId, reason: String) -> bool {
    send(shared, code, Command::Expel { player, reason }).is_some()
}

pub(crate) fn no_such_room(code: RoomCode) -> Error {
    ErrorCode::NoSuchRoom.because(format!("there is no room {code} on this host"))
}
