//! What a connection asks of the deployment.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{PlayerId, RoomCode, RoomListing};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::{Cluster, Location};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::{ask, wait_in_line};
use crate::shared::{Shared, store_failed, store_unavailable};

/// Less than the silence after which a client gives up.
const TAKEOVER_WAIT: Duration = Duration::from_secs(6);

pub(crate) enum Place {
    Here(RoomListing),
    Elsewhere(RoomListing, String),
    Nowhere,
}

/// If the room's host has gone quiet, this waits until it is back or another has the room.
pub(crate) async fn place_of(shared: &Arc<Shared>, code: RoomCode) -> Result<Place, Error> {
    let Some(peers) = &shared.peers else { return Ok(shared.rooms.listing(code).map_or(Place::Nowhere, Place::Here)) };
    let mut views = peers.view.subscribe();
    let searching = async {
        while peers.is_member() {
            let view = views.borrow_and_update().clone();
            if let Some(listing) = shared.rooms.listing(code).filter(|_| peers.holds_lease()) {
                return Ok(Place::Here(listing));
            }
            let found = ask_in_line(shared, move |cluster| cluster.locate(&[code])).await.map_err(store_failed)?.pop();
            let Some(Location { listing, host }) = found else { return Ok(Place::Nowhere) };
            if let Some(url) = host.filter(|&host| host != peers.id).and_then(|host| view.url_of(host)) {
                return Ok(Place::Elsewhere(listing, url.into()));
            }
            _ = views.changed().await;
            _ = views.wait_for(|view| host.is_none_or(|host| !view.quiet.contains(&host))).await;
        }
        Err(ErrorCode::Unavailable.because("the host is stopping"))
    };
    let waiting =
        || ErrorCode::Unavailable.because(format!("room {code} is paused until another host has taken it over"));
    timeout(TAKEOVER_WAIT, searching).await.map_err(|_| waiting())?
}

/// For a player whose room did not let them back in, and so will never note that they have left.
pub(crate) async fn forget_place(shared: &Arc<Shared>, player: PlayerId) -> Result<(), Error> {
    ask_in_line(shared, move |cluster| cluster.forget_place(player)).await.map_err(store_failed)
}

async fn ask_in_line<T: Send + 'static>(
    shared: &Arc<Shared>,
    question: impl FnOnce(&dyn Cluster) -> T + Send + 'static,
) -> T {
    let _place = wait_in_line(shared).await;
    ask(shared, question).await
}

/// No other host has a turn of this name until it is dropped.
pub(crate) struct Turn {
    _release: oneshot::Sender<()>,
}

pub(crate) async fn take_turn(shared: &Arc<Shared>, name: String) -> Result<Turn, Error> {
    let ((release, released), (grant, granted), store) = (oneshot::channel(), oneshot::channel(), shared.store.clone());
    shared.runtime.spawn_blocking(move || match store.cluster().map(|cluster| cluster.take_turn(&name)).transpose() {
        Ok(_turn) => _ = (grant.send(Ok(())), released.blocking_recv()),
        Err(error) => _ = grant.send(Err(store_failed(error))),
    });
    granted.await.map_err(|_| store_unavailable())?.map(|()| Turn { _release: release })
}
