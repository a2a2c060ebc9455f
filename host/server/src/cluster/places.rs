//! What a connection asks of the deployment.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{RoomCode, RoomListing};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Location;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::ask_in_line;
use crate::shared::{Shared, store_failed, store_unavailable};

/// Less than the silence after which a client gives up.
const TAKEOVER_TIMEOUT: Duration = Duration::from_secs(6);

pub(crate) enum Place {
    Here(RoomListing),
    /// With its listing if that can be read, and its host's URL.
    Elsewhere(Option<RoomListing>, String),
    Nowhere,
}

/// If the room's host has gone quiet, this waits until it is back or another has the room.
pub(crate) async fn place_of(shared: &Arc<Shared>, code: RoomCode) -> Result<Place, Error> {
    let Some(peers) = &shared.peers else { return Ok(shared.rooms.listing(code).map_or(Place::Nowhere, Place::Here)) };
    let mut views = peers.view.subscribe();
    let mut has_waited = false;
    let searching = async {
        while peers.is_member() {
            let view = views.borrow_and_update().clone();
            if let Some(listing) = shared.rooms.listing(code).filter(|_| peers.holds_lease()) {
                return Ok(Place::Here(listing));
            }
            let found = ask_in_line(shared, move |cluster| cluster.locate(&[code])).await?.pop();
            let Some(Location { listing, host, .. }) = found else { return Ok(Place::Nowhere) };
            if let Some(url) = host.filter(|&host| host != peers.id).and_then(|host| view.url_of(host)) {
                return Ok(Place::Elsewhere(listing, url.into()));
            }
            // The room has had time to write its summary anew, and could not.
            if host == Some(peers.id) && listing.is_none() && std::mem::replace(&mut has_waited, true) {
                return Ok(Place::Nowhere);
            }
            _ = views.changed().await;
            _ = views.wait_for(|view| host.is_none_or(|host| !view.quiet.contains(&host))).await;
        }
        Err(ErrorCode::Unavailable.because("the host is stopping"))
    };
    let waiting =
        || ErrorCode::Unavailable.because(format!("room {code} is paused until another host has taken it over"));
    timeout(TAKEOVER_TIMEOUT, searching).await.map_err(|_| waiting())?
}

/// No other host has the lock of this name until it is dropped.
pub(crate) struct Lock {
    _release: oneshot::Sender<()>,
}

pub(crate) async fn lock(shared: &Arc<Shared>, name: String) -> Result<Lock, Error> {
    let ((release, released), (grant, granted), store) = (oneshot::channel(), oneshot::channel(), shared.store.clone());
    shared.runtime.spawn_blocking(move || match store.cluster().map(|cluster| cluster.lock(&name)).transpose() {
        Ok(_lock) => _ = (grant.send(Ok(())), released.blocking_recv()),
        Err(error) => _ = grant.send(Err(store_failed(error))),
    });
    granted.await.map_err(|_| store_unavailable())?.map(|()| Lock { _release: release })
}
