//! Whom an admin means by a nick, and removing them from whichever host has them.

use std::sync::Arc;

use parlor_model::{Nick, PlayerId, RoomCode};
use parlor_protocol::Error;

use crate::cluster::{self, Notice};
use crate::rooms;
use crate::sessions::{Address, Identity, throw_out};
use crate::shared::Shared;

/// The holder of a nick.
pub(crate) struct Named {
    pub(crate) player: PlayerId,
    pub(crate) nick: Nick,
    pub(crate) is_connected: bool,
    /// The room that holds a seat for one who is not connected.
    pub(crate) held_seat: Option<RoomCode>,
    /// Known while they are connected, or have dropped out of that room since its host started.
    address: Option<Address>,
}

pub(crate) async fn find(shared: &Arc<Shared>, who: &str) -> parlor_store::Result<Option<Named>> {
    let Ok(nick) = who.parse::<Nick>() else { return Ok(None) };
    if let Some(Identity { player, nick, address, .. }) = shared.sessions.find(&nick) {
        return Ok(Some(Named { player, nick, is_connected: true, held_seat: None, address }));
    }
    let Some(holder) = shared.offload(move |shared| shared.store.nick_holder(&nick)).await? else { return Ok(None) };
    let is_current = |seen: &Identity| {
        seen.player == holder.id && (seen.dropped_out_of.is_none() || seen.dropped_out_of == holder.seat)
    };
    let mut seen = shared.sessions.find_dropout(&holder.nick).filter(is_current);
    if seen.is_none() {
        let fits = |answer| if let Notice::Found(seen) = answer { Some(seen).filter(is_current) } else { None };
        seen = cluster::ask_others(shared, Notice::Seek(holder.nick.clone()), fits).await;
    }
    let is_connected = seen.as_ref().is_some_and(|seen| seen.dropped_out_of.is_none());
    let held_seat = holder.seat.filter(|_| !is_connected);
    Ok(Some(Named {
        player: holder.id,
        nick: holder.nick,
        is_connected,
        held_seat,
        address: seen.and_then(|it| it.address),
    }))
}

impl Named {
    /// None for this machine's or a proxy's, which stands for everyone who comes that way.
    pub(crate) fn own_address(&self, shared: &Shared) -> Option<Address> {
        let is_proxy = |address| shared.config.trusted_proxies.iter().any(|range| range.overlaps(address));
        self.address.filter(|&address| !address.0.is_loopback() && !address.0.is_unspecified() && !is_proxy(address))
    }

    /// Ends their connection and takes their seat. Returns whether a host has done so.
    pub(crate) async fn remove(&self, shared: &Arc<Shared>, error: Error) -> bool {
        let Self { player, held_seat, .. } = *self;
        match held_seat {
            _ if throw_out(shared, player, error.clone()) => true,
            Some(room) if rooms::expel(shared, room, player, error.text.clone()) => true,
            Some(room) => cluster::insist(shared, Notice::Expel(room, player, error.text), player).await,
            None => cluster::insist(shared, Notice::ThrowOut(player, error), player).await,
        }
    }
}
