//! Who is connected.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode, HostMessage};
use parlor_room::Outgoing;
use tokio::time::Instant;

use crate::connection::{Outbound, Visit};
use crate::rooms::{self, Command};
use crate::shared::Shared;

const TOLD_AT_ONCE: usize = 10;

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
    /// See [`parlor_store::Player::sign_ins`].
    pub(crate) sign_ins: u64,
    pub(crate) opened: Instant,
    pub(crate) outbound: Arc<Outbound>,
    pub(crate) visit: Option<Arc<Visit>>,
    pub(crate) watches_lobby: bool,
}

impl Session {
    /// To a later connection of the same player, on any host.
    pub(crate) fn give_way(self) {
        self.outbound.close(replaced());
    }

    pub(crate) fn live_visit(&self) -> Option<&Arc<Visit>> {
        self.visit.as_ref().filter(|visit| !visit.is_over())
    }
}

pub(crate) fn replaced() -> Error {
    ErrorCode::Replaced.because("you have connected again from somewhere else")
}

/// Someone who is connected, as an admin needs to know them.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Identity {
    pub(crate) player: PlayerId,
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
}

/// Takes the seat too, since the client will not come back to it. Does nothing unless they are connected to this host.
pub(crate) fn throw_out(shared: &Arc<Shared>, player: PlayerId, error: Error) {
    let Some(session) = shared.sessions.lock().get(&player).cloned() else { return };
    if let Some(visit) = session.live_visit() {
        rooms::send(shared, visit.room, Command::Expel { player, reason: error.text.clone() });
    }
    tracing::info!(nick = ?session.nick.as_str(), reason = ?error.text, "threw a player out");
    session.outbound.close(error);
}

#[derive(Default)]
pub(crate) struct Sessions {
    online: Mutex<BTreeMap<PlayerId, Session>>,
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
        Some(Identity { player, nick: session.nick.clone(), address: session.address })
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
