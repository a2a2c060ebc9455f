//! Ends the sessions of players who have connected to another host since.

use std::sync::Arc;
use std::time::Duration;

use parlor_model::PlayerId;

use crate::peers::Peers;
use crate::sessions::Sessions;

/// A connection outlives its replacement on another host by this long at most, if the notice is lost.
const CHECK_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn watch_for_replacements(peers: Arc<Peers>, sessions: Arc<Sessions>) {
    loop {
        tokio::time::sleep(CHECK_INTERVAL).await;
        let online: Vec<_> = sessions.players();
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
    players: Vec<PlayerId>,
) -> parlor_store::Result<()> {
    let elsewhere = peers.ask(move |cluster| cluster.connected_elsewhere(&players)).await?;
    elsewhere.into_iter().for_each(|(player, sign_ins)| sessions.end_if_replaced(player, sign_ins));
    Ok(())
}
