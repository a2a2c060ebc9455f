//! The store decides which host a player is connected to, and that only this one lets them into a room.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::PlayerId;
use parlor_protocol::Error;
use parlor_store::{Admission, Player};
use tokio::time::sleep;

use super::{Place, ask, ask_in_line, peers, place_of, wait_in_line};
use crate::clock::wall_clock;
use crate::shared::{Shared, store_failed, store_unavailable};

/// So often a hello looks whether another host has finished letting the player into a room.
const ENTRY_CHECKS: u32 = 20;
const ENTRY_CHECK_GAP: Duration = Duration::from_millis(50);
const RETRY_GAP: Duration = Duration::from_millis(200);
/// A connection outlives its replacement on another host by this long at most, if the notice is lost.
const REPLACEMENT_CHECK_GAP: Duration = Duration::from_secs(2);

pub(crate) enum Connected {
    Here,
    /// The player belongs to the host at this URL.
    Elsewhere(String),
    NickTaken,
    /// The store failed, and may have connected the player here and held their nick.
    Perhaps,
}

/// The second step of a hello, which brings `player` up to date. After an error it has changed nothing.
pub(crate) async fn connect(shared: &Arc<Shared>, player: &mut Player) -> Result<Connected, Error> {
    let Some(peers) = &shared.peers else { return Ok(Connected::Here) };
    for checks_left in (0..ENTRY_CHECKS).rev() {
        if let Some(code) = player.room
            && let Place::Elsewhere(_, url) = place_of(shared, code).await?
        {
            return Ok(Connected::Elsewhere(url));
        }
        let place_in_line = wait_in_line(shared).await?;
        // A host that has been paused may come to a hello that its sender has long given up.
        peers.holds_lease().then_some(()).ok_or_else(store_unavailable)?;
        let asker = player.clone();
        let held_until = wall_clock() + shared.config.nick_hold();
        let admission = ask(shared, move |cluster| cluster.connect(&asker, held_until)).await;
        drop(place_in_line);
        match admission.map_err(store_failed) {
            Ok(Admission::Connected { sign_ins }) => {
                player.sign_ins = sign_ins;
                return Ok(Connected::Here);
            }
            Ok(Admission::RoomChanged(room)) => player.room = Some(room),
            Ok(Admission::Entering(host)) if checks_left == 0 => {
                player.room = None;
                return peers
                    .view()
                    .url_of(host)
                    .map(|url| Connected::Elsewhere(url.into()))
                    .ok_or_else(store_unavailable);
            }
            Ok(Admission::Entering(_)) => sleep(ENTRY_CHECK_GAP).await,
            Ok(Admission::NickTaken) => return Ok(Connected::NickTaken),
            Err(_) => return Ok(Connected::Perhaps),
        }
    }
    Err(store_unavailable())
}

/// Returns false if the player has connected to another host since, which ends their connection here.
pub(crate) async fn begin_entry(shared: &Arc<Shared>, player: PlayerId) -> Result<bool, Error> {
    let has_begun = ask_in_line(shared, move |cluster| cluster.begin_entry(player)).await?;
    if !has_begun {
        end_replaced_connections(shared, vec![player]).await.map_err(store_failed)?;
    }
    Ok(has_begun)
}

/// It waits for the store, since until then other hosts send the player here.
pub(crate) async fn end_entry(shared: &Arc<Shared>, player: PlayerId) {
    while !peers(shared).holds_lease() || ask_in_line(shared, move |cluster| cluster.end_entry(player)).await.is_err() {
        sleep(RETRY_GAP).await;
    }
}

pub(crate) async fn forget_room(shared: &Arc<Shared>, player: PlayerId) -> Result<(), Error> {
    ask_in_line(shared, move |cluster| cluster.forget_room(player)).await
}

pub(super) async fn watch_for_replacements(shared: Arc<Shared>) {
    loop {
        sleep(REPLACEMENT_CHECK_GAP).await;
        let online: Vec<_> = shared.sessions.lock().keys().copied().collect();
        if !online.is_empty()
            && let Err(error) = end_replaced_connections(&shared, online).await
        {
            tracing::debug!(%error, "cannot tell who has connected to another host");
        }
    }
}

async fn end_replaced_connections(shared: &Arc<Shared>, players: Vec<PlayerId>) -> parlor_store::Result<()> {
    let elsewhere = ask(shared, move |cluster| cluster.connected_elsewhere(&players)).await?;
    elsewhere.into_iter().for_each(|(player, sign_ins)| give_way(shared, player, sign_ins));
    Ok(())
}

/// Ends the player's connection here, unless it is later than the one that another host has.
pub(super) fn give_way(shared: &Shared, player: PlayerId, sign_ins: u64) {
    let mut sessions = shared.sessions.lock();
    if let Some((_, earlier)) = sessions.extract_if(player..=player, |_, it| it.sign_ins <= sign_ins).next() {
        earlier.give_way();
        shared.lobby.note_change();
    }
}
