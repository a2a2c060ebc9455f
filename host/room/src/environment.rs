//! What a room needs from its host, and what it hands back.

use std::sync::Arc;

use parlor_model::storage::Append;
use parlor_model::{Fault, ModuleHash, PlayerId, Rules};
use parlor_protocol::{HostMessage, Message};

/// None of these calls may block.
pub trait Environment: Send {
    fn policy(&self) -> Policy;

    /// The version that new matches of a game use.
    fn active(&self, game: &str) -> Option<Arc<dyn Rules>>;

    /// Whether a version is so new that its failures are more likely its own fault than a player's.
    fn on_probation(&self, hash: ModuleHash) -> bool;

    /// From the operating system.
    fn random(&mut self) -> [u8; 32];

    /// Seconds since 1970.
    fn wall_clock(&self) -> u64;

    /// Starts a bot, which hears from the room and answers it as any client does. A level that the game does not have
    /// stands for its strongest.
    fn start_bot(&mut self, level: u8) -> Arc<dyn Recipient>;

    /// Where to tell a player, on whichever devices, that their list of correspondence rooms has changed.
    fn connections_of(&self, player: PlayerId) -> Arc<dyn Recipient>;

    /// Whether a player may get out of one more rated match without a loss.
    fn may_abort(&self, player: PlayerId) -> bool;

    fn count_abort(&mut self, player: PlayerId);

    /// `cause` is the player whose request the referee failed on.
    fn report_fault(&mut self, rules: &dyn Rules, fault: &Fault, cause: Option<PlayerId>);
}

/// The host's choices. Times are in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// How long an absent player's seat is held in a match, in place of what the game asks for.
    pub match_hold: Option<u64>,
    /// The same between matches.
    pub waiting_hold: u64,
    /// How long a recovered real-time match waits for its players.
    pub recovery_grace: u64,
    /// How long it waits once they are back. Unless that is 0, people at screens get a whole countdown.
    pub resume_delay: u64,
    /// Past this a match is void. The seats and the referee each have an equal share, past which a seat is removed.
    pub match_log_bytes: u64,
}

/// Where a room's output goes for one client, from when it enters until it leaves.
pub trait Recipient: Send + Sync {
    fn deliver(&self, outgoing: Outgoing);

    /// Delivers what may wait for more. Returns true if the caller now owes it a [`Self::flush`].
    fn hold(&self, outgoing: Outgoing) -> bool {
        self.deliver(outgoing);
        false
    }

    fn flush(&self) {}
}

#[derive(Clone, Debug)]
pub enum Outgoing {
    /// Encoded messages with commas between them, which must share a frame.
    Text(Arc<str>),
    /// It may wait a little to ride with something else.
    Ack(u64),
    /// The client is no longer in the room.
    Dismissed,
    /// A commit failed, so what the room has taken from this client may be gone. A client must connect again and resume.
    Lost,
}

impl Outgoing {
    pub fn size(&self) -> usize {
        if let Self::Text(text) = self { text.len() } else { 0 }
    }
}

impl From<HostMessage> for Outgoing {
    fn from(message: HostMessage) -> Self {
        Self::Text(message.encode().into())
    }
}

pub type Delivery = (Arc<dyn Recipient>, Outgoing);

/// Nothing may be delivered until this append, and every earlier one, is committed.
#[derive(Default)]
pub struct Output {
    pub append: Option<Append>,
    pub deliveries: Vec<Delivery>,
}
