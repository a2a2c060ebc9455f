//! What the host knows of one connected client, apart from its socket.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use parlor_model::{DeviceId, RoomCode, limits};
use parlor_protocol::{ClientMessage, Error, ErrorCode};
use parlor_room::Person;
use parlor_store::TokenHash;
use tokio::time::Instant;

use crate::addresses::Address;
use crate::outbound::{Outbound, RoomLink};
use crate::quotas::Quotas;
use crate::rates::Rates;
use crate::rooms::{Command, Mailbox};

pub(crate) struct Client {
    pub(crate) address: Option<Address>,
    /// This host's end of the socket.
    pub(crate) local: Option<SocketAddr>,
    pub(crate) opened: Instant,
    pub(crate) outbound: Arc<Outbound>,
    pub(crate) quotas: Quotas,
    /// It is known from the hello on.
    pub(crate) account: Option<Account>,
    /// Whether the client has shown that it keeps its token, so that its nick is worth holding.
    pub(crate) keeps_token: bool,
    /// The last room that it entered, which may have dismissed it since.
    pub(crate) last_room: Option<CurrentRoom>,
}

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) person: Person,
    pub(crate) device: DeviceId,
    pub(crate) token: TokenHash,
}

pub(crate) struct CurrentRoom {
    pub(crate) link: Arc<RoomLink>,
    pub(crate) mailbox: Mailbox,
}

impl Client {
    pub(crate) fn new(
        outbound: Arc<Outbound>,
        address: Option<Address>,
        local: Option<SocketAddr>,
        rates: Arc<Rates>,
    ) -> Self {
        let quotas = Quotas::new(rates, address);
        Self {
            address,
            local,
            opened: Instant::now(),
            outbound,
            quotas,
            account: None,
            keeps_token: false,
            last_room: None,
        }
    }

    pub(crate) fn room(&self) -> Option<&CurrentRoom> {
        self.last_room.as_ref().filter(|room| !room.link.is_over())
    }

    pub(crate) fn room_code(&self) -> Option<RoomCode> {
        self.room().map(|room| room.link.room)
    }

    /// Passes a message to the client's room. `size` is what it counts for in the room's mailbox.
    pub(crate) fn forward(&self, message: ClientMessage, size: usize) -> Result<(), Error> {
        let CurrentRoom { link, mailbox } = self.room().ok_or_else(not_in_room)?;
        if link.queued.load(Ordering::Relaxed) > limits::UNCOMMITTED_BYTES {
            return Err(ErrorCode::RateLimited.because("the room is behind with your messages, and this was dropped"));
        }
        mailbox.send(Command::request(link, message, size));
        Ok(())
    }
}

pub(crate) fn not_in_room() -> Error {
    ErrorCode::NotInRoom.because("you are not in a room; make or join one first")
}
