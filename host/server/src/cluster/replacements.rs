//! Ends the sessions of devices that have connected to another host since, or have been removed or renamed there.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::{DeviceId, PlayerId};

use crate::peers::Peers;
use crate::sessions::{Session, Sessions, device_removed, renamed};

/// A connection outlives its replacement on another host by this long at most, if the notice is lost.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn watch_for_replacements(peers: Arc<Peers>, sessions: Arc<Sessions>) {
    loop {
        tokio::time::sleep(CHECK_INTERVAL).await;
        let online = Vec::from_iter(sessions.lock().keys().copied());
        if !online.is_empty()
            && let Err(error) = end_replaced_sessions(&peers, &sessions, online).await
        {
            tracing::debug!(%error, "cannot tell who has connected to another host");
        }
    }
}

pub(crate) async fn end_replaced_sessions(
    peers: &Peers,
    sessions: &Sessions,
    online: Vec<(PlayerId, DeviceId)>,
) -> parlor_store::Result<()> {
    let ids = Vec::from_iter(online.iter().map(|&(_, device)| device));
    let states = peers.ask(move |cluster| cluster.device_states(&ids)).await?;
    for (player, device) in online {
        let Ok(index) = states.binary_search_by_key(&device, |state| state.id) else {
            sessions.end_if(player, device, |_| Some(device_removed()));
            continue;
        };
        let state = &states[index];
        if state.is_elsewhere {
            sessions.end_if_replaced(player, device, state.sign_ins);
        } else {
            // A session that has begun since the store was read may have a later nick.
            let is_renamed = |it: &Session| it.sign_ins <= state.sign_ins && it.nick != state.nick;
            sessions.end_if(player, device, |session| is_renamed(session).then(renamed));
        }
    }
    Ok(())
}
