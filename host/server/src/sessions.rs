//! Which devices are connected to this host, and who has lately dropped out of a room.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{DeviceId, Nick, PlayerId, RoomCode};
use parlor_protocol::{Error, ErrorCode, HostMessage, Rights};
use parlor_room::Outgoing;
use parlor_store::TokenHash;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::addresses::Address;
use crate::clock::Clock;
use crate::keyed_lock::{KeyGuard, KeyedLock};
use crate::outbound::{Outbound, RoomLink};
use crate::storage::store_unavailable;

const BROADCAST_BATCH: usize = 10;
const REMEMBERED_DROPOUTS: usize = 4096;
/// It is shorter than the silence after which a client gives up.
const LOCK_TIMEOUT: Duration = Duration::from_secs(7);

pub(crate) type TokenGuard = KeyGuard<[u8; 32]>;
pub(crate) type PlayerGuard = KeyGuard<PlayerId>;
type Key = (PlayerId, DeviceId);

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) device: DeviceId,
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
    /// As its hello gave it.
    pub(crate) revision: u32,
    /// See [`parlor_store::Player::sign_ins`].
    pub(crate) sign_ins: u64,
    pub(crate) opened: Instant,
    pub(crate) outbound: Arc<Outbound>,
    pub(crate) link: Option<Arc<RoomLink>>,
    pub(crate) watches_lobby: bool,
    /// Whether the player can see this client.
    pub(crate) is_looking: bool,
    /// What the client has been told.
    pub(crate) rights: Rights,
}

impl Session {
    pub(crate) fn room(&self) -> Option<RoomCode> {
        self.link.as_ref().filter(|link| !link.is_over()).map(|link| link.room)
    }
}

pub(crate) fn replaced() -> Error {
    ErrorCode::Replaced.because("you have connected again from somewhere else")
}

pub(crate) fn device_removed() -> Error {
    ErrorCode::DeviceRemoved.because("this device has been removed from its player's devices")
}

/// A client learns its nick only from a welcome.
pub(crate) fn renamed() -> Error {
    ErrorCode::Unavailable.because("your nick has changed; connect again")
}

fn devices_of(player: PlayerId) -> RangeInclusive<Key> {
    (player, DeviceId(0))..=(player, DeviceId(u64::MAX))
}

/// Someone who is connected or has dropped out of a room, as an admin needs to know them.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) player: PlayerId,
    pub(crate) nick: Nick,
    pub(crate) address: Option<Address>,
    /// It is empty while they are connected.
    pub(crate) dropped_out_of: Option<RoomCode>,
    /// The rooms that their connected devices are in.
    #[serde(default)]
    pub(crate) rooms: Vec<RoomCode>,
}

#[derive(Default)]
pub(crate) struct Sessions {
    online: Mutex<BTreeMap<Key, Session>>,
    /// The latest is first. Addresses are never stored, so only this tells where they came from.
    dropouts: Mutex<VecDeque<Identity>>,
    tokens: KeyedLock<[u8; 32]>,
    players: KeyedLock<PlayerId>,
    lobby_changed: Arc<Notify>,
}

impl Sessions {
    pub(crate) fn new(lobby_changed: Arc<Notify>) -> Self {
        Self { lobby_changed, ..Self::default() }
    }

    /// This lock is taken before the directory's, never after.
    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<Key, Session>> {
        self.online.lock()
    }

    /// Each comes once.
    pub(crate) fn players<C: FromIterator<PlayerId>>(&self) -> C {
        let mut last = None;
        self.lock().keys().map(|&(player, _)| player).filter(|&player| last.replace(player) != Some(player)).collect()
    }

    /// One for each of the player's devices that is connected to this host.
    pub(crate) fn of(&self, player: PlayerId) -> Vec<Session> {
        self.lock().range(devices_of(player)).map(|(_, session)| session.clone()).collect()
    }

    /// None unless the player is looking at a device that is connected to this host.
    pub(crate) fn rooms_in_sight(&self, player: PlayerId) -> Option<Vec<RoomCode>> {
        let online = self.lock();
        let mut seen =
            online.range(devices_of(player)).map(|(_, session)| session).filter(|it| it.is_looking).peekable();
        seen.peek().is_some().then(|| seen.filter_map(Session::room).collect())
    }

    /// Begins a session in place of the device's earlier one. `welcome` is given the room of that one, and returns the
    /// link of the new. It runs under the lock, so that of two connections with one token the same one wins everywhere.
    /// Returns false if the other has won.
    pub(crate) fn begin(
        &self,
        player: PlayerId,
        session: Session,
        welcome: impl FnOnce(Option<RoomCode>) -> Option<Arc<RoomLink>>,
    ) -> bool {
        let key = (player, session.device);
        let mut online = self.lock();
        // A hello that was slow on its way must not end the connection that its sender has made since.
        if let Some(later) = online.get_mut(&key).filter(|other| other.opened > session.opened) {
            later.sign_ins = later.sign_ins.max(session.sign_ins);
            session.outbound.close(replaced());
            return false;
        }
        let earlier = online.remove(&key);
        let room = earlier.as_ref().and_then(Session::room);
        if let Some(earlier) = earlier {
            earlier.outbound.close(replaced());
        }
        online.insert(key, Session { link: welcome(room), ..session });
        self.lobby_changed.notify_one();
        true
    }

    /// Does nothing if another connection has replaced this one.
    pub(crate) fn update(&self, player: PlayerId, outbound: &Arc<Outbound>, change: impl FnOnce(&mut Session)) {
        let mut online = self.lock();
        let mut sessions = online.range_mut(devices_of(player)).map(|(_, session)| session);
        if let Some(session) = sessions.find(|session| Arc::ptr_eq(&session.outbound, outbound)) {
            change(session);
        }
    }

    /// Ends the session of a connection that has closed in this room, and returns its count of sign-ins. Does nothing
    /// if another connection has replaced this one.
    pub(crate) fn end(&self, player: PlayerId, outbound: &Arc<Outbound>, room: Option<RoomCode>) -> Option<u64> {
        let Session { nick, address, sign_ins, .. } =
            self.remove_if(player, |session| Arc::ptr_eq(&session.outbound, outbound))?;
        if room.is_some() {
            let mut dropouts = self.dropouts.lock();
            dropouts.truncate(REMEMBERED_DROPOUTS - 1);
            dropouts.push_front(Identity { player, nick, address, dropped_out_of: room, rooms: Vec::new() });
        }
        Some(sign_ins)
    }

    /// Ends the device's connection here, unless it is later than the one that another host has.
    pub(crate) fn end_if_replaced(&self, player: PlayerId, device: DeviceId, sign_ins_elsewhere: u64) {
        self.end_if(player, device, |session| (session.sign_ins <= sign_ins_elsewhere).then(replaced));
    }

    /// Ends the device's connection here, if `reason` gives one.
    pub(crate) fn end_if(&self, player: PlayerId, device: DeviceId, reason: impl Fn(&Session) -> Option<Error>) {
        let ended = self.remove_if(player, |session| session.device == device && reason(session).is_some());
        if let Some(session) = ended
            && let Some(error) = reason(&session)
        {
            session.outbound.close(error);
        }
    }

    /// Ends the player's connections here, and forgets where they came from.
    pub(crate) fn erase(&self, player: PlayerId) {
        while let Some(session) = self.remove_if(player, |_| true) {
            // A client of Parlor 1.0.0 would come back by itself after any other, as a new player with the same nick.
            let code = if session.revision > 0 { ErrorCode::Erased } else { ErrorCode::Kicked };
            session.outbound.close(code.because("an admin has erased you from this host"));
        }
        self.dropouts.lock().retain(|dropout| dropout.player != player);
    }

    fn remove_if(&self, player: PlayerId, is_meant: impl Fn(&Session) -> bool) -> Option<Session> {
        let (_, session) = self.lock().extract_if(devices_of(player), |_, session| is_meant(session)).next()?;
        self.lobby_changed.notify_one();
        Some(session)
    }

    /// The address is that of the device which connected last.
    pub(crate) fn find(&self, nick: &Nick) -> Option<Identity> {
        let key = nick.key();
        let player = self.lock().iter().find(|(_, session)| session.nick.key() == key).map(|(key, _)| key.0)?;
        let sessions = self.of(player);
        let rooms = sessions.iter().filter_map(Session::room).collect();
        let Session { nick, address, .. } = sessions.into_iter().max_by_key(|session| session.opened)?;
        Some(Identity { player, nick, address, dropped_out_of: None, rooms })
    }

    pub(crate) fn find_dropout(&self, nick: &Nick) -> Option<Identity> {
        let key = nick.key();
        self.dropouts.lock().iter().find(|dropout| dropout.nick.key() == key).cloned()
    }

    /// Those who have dropped out of a room, if they last came from such an address and are not back.
    pub(crate) fn dropouts_from(&self, is_meant: impl Fn(Address) -> bool) -> Vec<Identity> {
        let mut seen = BTreeSet::new();
        let is_wanted = |it: &&Identity| seen.insert(it.player) && it.address.is_some_and(&is_meant);
        let all = Vec::from_iter(self.dropouts.lock().iter().filter(is_wanted).cloned());
        all.into_iter().filter(|dropout| self.of(dropout.player).is_empty()).collect()
    }

    /// The guard is held through a hello, and from an entry into a room until its commit. So each sees where the last
    /// has left the player, on whichever connection.
    pub(crate) async fn lock_token(&self, token: TokenHash) -> Result<TokenGuard, Error> {
        self.tokens.lock(token.0, LOCK_TIMEOUT).await.ok_or_else(store_unavailable)
    }

    /// The same across a player's devices. It is taken after a token's, never before.
    pub(crate) async fn lock_player(&self, player: PlayerId) -> Result<PlayerGuard, Error> {
        self.players.lock(player, LOCK_TIMEOUT).await.ok_or_else(store_unavailable)
    }

    /// Tells everyone each time that the clock stops, starts or skips.
    pub(crate) async fn keep_announcing(self: Arc<Self>, clock: Arc<Clock>) {
        let mut changes = clock.changes();
        while changes.changed().await.is_ok() {
            self.broadcast(HostMessage::Clock(clock.reading()));
        }
    }

    /// It reaches those of the player's devices that are connected to this host.
    pub(crate) fn send_to(&self, player: PlayerId, message: HostMessage) {
        let outgoing = Outgoing::from(message);
        self.lock().range(devices_of(player)).for_each(|(_, session)| session.outbound.push(outgoing.clone()));
    }

    /// Only a client with a revision knows the message.
    pub(crate) fn announce_matches_changed(&self, player: PlayerId) {
        for (_, session) in self.lock().range(devices_of(player)).filter(|(_, session)| session.revision > 0) {
            session.outbound.send(HostMessage::MyMatchesChanged);
        }
    }

    pub(crate) fn broadcast(&self, message: HostMessage) {
        self.send_where(|_| true, message);
    }

    /// Sends to a few at a time, since thousands of writes at once would hold every match up.
    pub(crate) async fn broadcast_slowly(&self, message: HostMessage) {
        let everyone: Vec<_> = self.lock().values().map(|session| session.outbound.clone()).collect();
        let outgoing = Outgoing::from(message);
        for few in everyone.chunks(BROADCAST_BATCH) {
            few.iter().for_each(|outbound| outbound.push(outgoing.clone()));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    }

    /// The message is encoded once.
    pub(crate) fn send_where(&self, wanted: impl Fn(&Session) -> bool, message: HostMessage) {
        let outgoing = Outgoing::from(message);
        for session in self.lock().values().filter(|session| wanted(session)) {
            session.outbound.push(outgoing.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{address, code, seconds, session};

    const ANN: PlayerId = PlayerId(1);

    #[test]
    fn the_connection_that_opened_last_wins_and_inherits_the_room() {
        let sessions = Sessions::default();
        let first = session("Ann", None);
        let opened_after = |delay| Session { opened: first.opened + seconds(delay), ..session("Ann", None) };
        let [slow, last] = [1, 2].map(opened_after);
        assert!(sessions.begin(ANN, first.clone(), |_| Some(RoomLink::new(code(1), first.outbound.clone()))));
        let mut inherited = None;
        assert!(sessions.begin(ANN, last.clone(), |room| {
            inherited = room;
            None
        }));
        assert_eq!(inherited, Some(code(1)));
        assert!(!sessions.begin(ANN, Session { sign_ins: 5, ..slow.clone() }, |_| unreachable!("it gets no welcome")));
        assert_eq!([&first, &slow, &last].map(|session| session.outbound.is_closed()), [true, true, false]);
        assert_eq!(sessions.end(ANN, &first.outbound, None), None);
        assert_eq!(sessions.end(ANN, &last.outbound, None), Some(5));
    }

    #[test]
    fn a_late_notice_of_an_earlier_sign_in_elsewhere_or_of_another_device_ends_nothing() {
        let sessions = Sessions::default();
        let here = Session { sign_ins: 3, ..session("Ann", None) };
        sessions.begin(ANN, here.clone(), |_| None);
        sessions.end_if_replaced(ANN, here.device, 2);
        sessions.end_if_replaced(ANN, DeviceId(9), 4);
        assert!(!here.outbound.is_closed());
        sessions.end_if_replaced(ANN, here.device, 4);
        assert!(here.outbound.is_closed() && sessions.find(&here.nick).is_none());
    }

    #[test]
    fn an_address_is_remembered_only_for_someone_who_dropped_out_of_a_room() {
        for room in [None, Some(code(1))] {
            let sessions = Sessions::default();
            let ann = session("Ann", address(7));
            sessions.begin(ANN, ann.clone(), |_| None);
            sessions.end(ANN, &ann.outbound, room);
            let found = sessions.find_dropout(&"ANN".parse().unwrap());
            assert_eq!(found.and_then(|found| found.address), room.and(address(7)));
        }
    }
}
