//! Who is connected.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::Outgoing;
use parlor_store::TokenHash;
use tokio::time::Instant;

use crate::connection::{Outbound, RoomLink};
use crate::keyed_lock::{KeyGuard, KeyedLock};
use crate::rooms;
use crate::shared::{Shared, store_unavailable};

const TOLD_AT_ONCE: usize = 10;
const REMEMBERED_DROPOUTS: usize = 4096;
/// Less than the silence after which a client gives up.
const TOKEN_TIMEOUT: Duration = Duration::from_secs(7);

pub(crate) type TokenGuard = KeyGuard<[u8; 32]>;

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
    /// See [`parlor_store::Player::sign_ins`].
    pub(crate) sign_ins: u64,
    pub(crate) opened: Instant,
    pub(crate) outbound: Arc<Outbound>,
    pub(crate) link: Option<Arc<RoomLink>>,
    pub(crate) watches_lobby: bool,
}

impl Session {
    /// To a later connection of the same player, on any host.
    pub(crate) fn give_way(self) {
        self.outbound.close(replaced());
    }

    pub(crate) fn live_link(&self) -> Option<&Arc<RoomLink>> {
        self.link.as_ref().filter(|link| !link.is_over())
    }
}

pub(crate) fn replaced() -> Error {
    ErrorCode::Replaced.because("you have connected again from somewhere else")
}

/// Someone who is connected or has dropped out of a room, as an admin needs to know them.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Identity {
    pub(crate) player: PlayerId,
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
    /// None while they are connected.
    pub(crate) dropped_out_of: Option<RoomCode>,
}

/// Takes the seat too, since the client will not come back to it. Returns whether they were connected to this host.
pub(crate) fn throw_out(shared: &Arc<Shared>, player: PlayerId, error: Error) -> bool {
    let Some(session) = shared.sessions.lock().get(&player).cloned() else { return false };
    if let Some(link) = session.live_link() {
        rooms::expel(shared, link.room, player, error.text.clone());
    }
    tracing::info!(nick = ?session.nick.as_str(), reason = ?error.text, "threw a player out");
    session.outbound.close(error);
    true
}

#[derive(Default)]
pub(crate) struct Sessions {
    online: Mutex<BTreeMap<PlayerId, Session>>,
    /// The latest first. Addresses are never stored, so only this tells where they came from.
    dropouts: Mutex<VecDeque<Identity>>,
    tokens: KeyedLock<[u8; 32]>,
    pub(crate) per_address: Tally,
}

impl Sessions {
    /// Taken before the directory's lock, never after.
    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<PlayerId, Session>> {
        self.online.lock()
    }

    /// Does nothing if another connection has replaced this one.
    pub(crate) fn update(&self, player: PlayerId, outbound: &Arc<Outbound>, change: impl FnOnce(&mut Session)) {
        if let Some(session) = self.lock().get_mut(&player).filter(|session| Arc::ptr_eq(&session.outbound, outbound)) {
            change(session);
        }
    }

    pub(crate) fn find(&self, nick: &Nick) -> Option<Identity> {
        let (key, online) = (nick.key(), self.lock());
        let (&player, session) = online.iter().find(|(_, session)| session.nick.key() == key)?;
        Some(Identity { player, nick: session.nick.clone(), address: session.address, dropped_out_of: None })
    }

    pub(crate) fn find_dropout(&self, nick: &Nick) -> Option<Identity> {
        let key = nick.key();
        self.dropouts.lock().iter().find(|dropout| dropout.nick.key() == key).cloned()
    }

    pub(crate) fn note_dropout(&self, player: PlayerId, session: Session, room: RoomCode) {
        let mut dropouts = self.dropouts.lock();
        dropouts.truncate(REMEMBERED_DROPOUTS - 1);
        dropouts.push_front(Identity {
            player,
            nick: session.nick,
            address: session.address,
            dropped_out_of: Some(room),
        });
    }

    /// Held through a hello, and from an entry into a room until its commit. So each sees where the last has left the
    /// player, on whichever connection.
    pub(crate) async fn lock_token(&self, token: TokenHash) -> Result<TokenGuard, Error> {
        self.tokens.lock(token.0, TOKEN_TIMEOUT).await.ok_or_else(store_unavailable)
    }

    /// A few at a time, since thousands of writes at once would hold every match up.
    pub(crate) async fn tell_everyone_gently(&self, message: HostMessage) {
        let everyone: Vec<_> = self.lock().values().map(|session| session.outbound.clone()).collect();
        let outgoing = Outgoing::from(message);
        for few in everyone.chunks(TOLD_AT_ONCE) {
            few.iter().for_each(|outbound| outbound.push(outgoing.clone()));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }

    /// The message is encoded once.
    pub(crate) fn send_where(&self, wanted: impl Fn(&Session) -> bool, message: HostMessage) {
        let outgoing = Outgoing::from(message);
        self.lock()
            .values()
            .filter(|session| wanted(session))
            .for_each(|session| session.outbound.push(outgoing.clone()));
    }
}

/// What limits and bans count by: an IPv4 address, or the /64 that one IPv6 subscriber has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct Address(pub(crate) IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// How many of something each address has.
#[derive(Default)]
pub(crate) struct Tally(Arc<Mutex<BTreeMap<Address, u32>>>);

/// Counts until it is dropped.
pub(crate) struct Counted(Option<(Tally, Address)>);

impl Tally {
    /// A loopback peer has no address, and no limit.
    pub(crate) fn count(&self, address: Option<Address>, limit: u32) -> Option<Counted> {
        let Some(address) = address else { return Some(Counted(None)) };
        let mut counts = self.0.lock();
        let count = counts.get(&address).copied().unwrap_or_default();
        (count < limit).then(|| {
            counts.insert(address, count + 1);
            Counted(Some((Self(self.0.clone()), address)))
        })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let Some((tally, address)) = &self.0 else { return };
        let mut counts = tally.0.lock();
        if let Some(count) = counts.remove(address).filter(|&count| count > 1) {
            counts.insert(*address, count - 1);
        }
    }
}
