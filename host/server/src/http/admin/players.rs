//! The admin's routes for a player who has lost their devices, holds a nick that they no longer use, or is to be
//! erased.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use super::people::Acts;
use super::{Answer, failed, refusal, refused};
use crate::admin::{Erased, LinkCode, Named};
use crate::audit::{Actor, Audit, Deed};
use crate::people::{Devices, named_player};

pub(super) async fn link(
    State((devices, audit)): State<(Arc<Devices>, Audit)>,
    Json(Named { nick }): Json<Named>,
) -> Answer<LinkCode> {
    let (player, nick) = named_player(&devices.storage, &nick).await.map_err(refusal)?;
    let (code, seconds) = devices.admin_code(player).await.map_err(|error| failed(error.text))?;
    audit.record(Deed::new(Actor::Admin, "link").to(player, &nick)).await;
    Ok(Json(LinkCode { nick, code, seconds }))
}

pub(super) async fn erase(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Erased> {
    measures.erase(&nick).await.map(|matches| Json(Erased { matches })).map_err(refusal)
}

pub(super) async fn free_nick(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Named> {
    let moderation = &measures.moderation;
    let (player, last) = measures.holder(&nick).await.map_err(refusal)?;
    let holder = moderation.find(last.as_str()).await.map_err(failed)?.filter(|holder| holder.player == player);
    let holder = holder.ok_or_else(|| refused(format!("that player no longer holds the nick {:?}", last.as_str())))?;
    if holder.is_connected {
        Err(refused(format!("{nick:?} is connected, and keeps the nick meanwhile")))
    } else if moderation.storage.run(move |store| store.free_nick(player)).await.map_err(failed)? {
        measures.audit.record(Deed::new(Actor::Admin, "free_nick").to(player, &holder.nick)).await;
        Ok(Json(Named { nick: holder.nick.to_string() }))
    } else {
        Err(refused(format!("{nick:?} has a seat, and keeps the nick until that has gone")))
    }
}
