//! What a room's task can be asked, and the queue that brings it there.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parlor_model::{PlayerId, Rules};
use parlor_protocol::{ClientMessage, Error, HostMessage};
use parlor_room::{ChatEntry, Edit, Entrance, Outgoing, Person, Recipient, SwapMode, SwapResult};
use tokio::sync::{mpsc, oneshot};

use crate::outbound::RoomLink;

pub(super) type Reply = oneshot::Sender<Result<(), Error>>;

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
    /// Without `forfeit` it is refused to someone seated in a running match, but a correspondence room keeps the seat.
    Leave {
        link: Arc<RoomLink>,
        player: PlayerId,
        forfeit: bool,
        reply: Reply,
    },
    /// The same without `forfeit`, asked by a device that is not in the room.
    LeaveElsewhere {
        player: PlayerId,
        reply: Reply,
    },
    Disconnect(Arc<RoomLink>),
    /// The clock has leapt, so the room's timer is wrong.
    ReadClock,
    Offer {
        rules: Arc<dyn Rules>,
        mode: SwapMode,
        reply: oneshot::Sender<SwapResult>,
    },
    Expel {
        player: PlayerId,
        reason: String,
        /// It is used only if the seat has to stay.
        failure: oneshot::Sender<Error>,
    },
    ReadChat(oneshot::Sender<Vec<ChatEntry>>),
    ReadRatedPlayers(oneshot::Sender<Vec<PlayerId>>),
    Edit {
        edit: Edit,
        reply: Option<Reply>,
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

/// It is unbounded, so that comings and goings are never dropped. Each link's requests are bounded by its `queued`.
#[derive(Clone)]
pub(crate) struct Mailbox(mpsc::UnboundedSender<Command>);

impl Mailbox {
    /// A room that has gone has told its visitors so.
    pub(crate) fn send(&self, command: Command) {
        _ = self.0.send(command);
    }
}

/// The task's end of a [`Mailbox`].
pub(super) struct Inbox {
    receiver: mpsc::UnboundedReceiver<Command>,
    /// It has been received, and not yet taken.
    first: Option<Command>,
}

pub(super) fn channel() -> (Mailbox, Inbox) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (Mailbox(sender), Inbox { receiver, first: None })
}

impl Inbox {
    pub(super) fn is_empty(&self) -> bool {
        self.first.is_none() && self.receiver.is_empty()
    }

    pub(super) async fn has_command(&mut self) {
        if self.first.is_none() {
            self.first = self.receiver.recv().await;
        }
    }

    pub(super) fn take(&mut self) -> Option<Command> {
        self.first.take().or_else(|| self.receiver.try_recv().ok())
    }

    pub(super) fn take_if(&mut self, is_wanted: impl FnOnce(&mut Command) -> bool) -> Option<Command> {
        self.first = self.take();
        self.first.take_if(is_wanted)
    }

    /// Answers all that waits, for a room that is gone or cannot be opened.
    pub(super) fn refuse_all(&mut self, error: &Error, has_match: bool) {
        while let Some(command) = self.take() {
            match command {
                Command::Enter { link, reply: None, .. } => refuse_return(&link, error),
                Command::Enter { reply: Some(reply), .. }
                | Command::Edit { reply: Some(reply), .. }
                | Command::Close { reply, .. } => _ = reply.send(Err(error.clone())),
                Command::Leave { reply, .. } | Command::LeaveElsewhere { reply, .. } => _ = reply.send(Ok(())),
                Command::Offer { reply, .. } if has_match => _ = reply.send(SwapResult::Stayed(error.text.clone())),
                Command::Offer { reply, .. } => _ = reply.send(SwapResult::NoMatch),
                Command::Expel { failure, .. } if has_match => _ = failure.send(error.clone()),
                Command::Request { .. }
                | Command::Disconnect(_)
                | Command::ReadClock
                | Command::ReadChat(_)
                | Command::ReadRatedPlayers(_)
                | Command::Edit { .. }
                | Command::Expel { .. } => {}
            }
        }
    }
}

/// The welcome has named the room already, so the client is told that it has left.
pub(super) fn refuse_return(link: &RoomLink, error: &Error) {
    link.deliver(HostMessage::LeftRoom { code: link.room, reason: Some(error.text.clone()) }.into());
    link.deliver(Outgoing::Dismissed);
}
