//! Which host of the deployment has a room.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parlor_model::{RoomCode, RoomListing};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Location;
use tokio::time::timeout;

use super::Directory;
use crate::peers::Peers;
use crate::tasks::offload;

/// It is shorter than the silence after which a client gives up.
const TAKEOVER_TIMEOUT: Duration = Duration::from_secs(6);

pub(crate) enum Place {
    Here(RoomListing),
    /// The room's listing if that can be read, and its host's URL.
    Elsewhere(Option<RoomListing>, String),
    Nowhere,
}

#[derive(Clone)]
pub(crate) struct Locator {
    pub(crate) directory: Arc<Directory>,
    pub(crate) peers: Option<Arc<Peers>>,
}

impl Locator {
    /// The open rooms of all hosts.
    pub(crate) async fn all_rooms(&self) -> parlor_store::Result<Vec<RoomListing>> {
        match &self.peers {
            Some(peers) => peers.ask(|cluster| cluster.listings()).await,
            None => Ok(offload(&self.directory, |directory| directory.listings()).await),
        }
    }

    /// If the room's host has gone quiet, this waits until it is back or another has the room.
    pub(crate) async fn place_of(&self, code: RoomCode) -> Result<Place, Error> {
        let Some(peers) = &self.peers else {
            return Ok(self.directory.listing(code).map_or(Place::Nowhere, Place::Here));
        };
        let paused =
            |_| ErrorCode::Unavailable.because(format!("room {code} is paused until another host has taken it over"));
        timeout(TAKEOVER_TIMEOUT, self.search(peers, code)).await.map_err(paused)?
    }

    async fn search(&self, peers: &Peers, code: RoomCode) -> Result<Place, Error> {
        let mut views = peers.view.subscribe();
        let mut has_waited = false;
        while peers.is_member() {
            let view = views.borrow_and_update().clone();
            if let Some(listing) = self.directory.listing(code).filter(|_| peers.holds_lease()) {
                return Ok(Place::Here(listing));
            }
            let found = peers.ask_in_line(move |cluster| cluster.locate(&[code])).await?.pop();
            let Some(Location { listing, host, .. }) = found else { return Ok(Place::Nowhere) };
            if let Some(url) = host.filter(|&host| host != peers.id).and_then(|host| view.url_of(host)) {
                return Ok(Place::Elsewhere(listing, url));
            }
            // The room has had time to write its summary anew, and could not.
            if host == Some(peers.id) && listing.is_none() && mem::replace(&mut has_waited, true) {
                return Ok(Place::Nowhere);
            }
            _ = views.changed().await;
            _ = views.wait_for(|view| host.is_none_or(|host| !view.quiet.contains(&host))).await;
        }
        Err(ErrorCode::Unavailable.because("the host is stopping"))
    }
}
