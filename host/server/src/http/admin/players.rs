//! The admin's routes for a player who has lost their devices, holds a nick that they no longer use, or is to be
//! erased.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;

use super::people::Acts;
use super::{Answer, failed, refusal, refused};
use crate::admin::{Erased, LinkCode, Named};
use crate::audit::{Actor, Audit, Deed};
use crate::http::{Refusal, not_found};
use crate::people::Devices;

fn nobody(nick: &str) -> Refusal {
    not_found(format!("nobody has the nick {nick:?}"))
}

pub(super) async fn link(
    State((devices, audit)): State<(Arc<Devices>, Audit)>,
    Json(Named { nick }): Json<Named>,
) -> Answer<LinkCode> {
    let wanted = nick.parse().map_err(refused)?;
    let holder = devices.storage.run(move |store| store.nick_holder(&wanted)).await.map_err(failed)?;
    let holder = holder.ok_or_else(|| nobody(&nick))?;
    let (code, seconds) = devices.admin_code(holder.id).await.map_err(|error| failed(error.text))?;
    audit.record(Deed::new(Actor::Admin, "link").to(holder.id, &holder.nick)).await;
    Ok(Json(LinkCode { nick: holder.nick, code, seconds }))
}

pub(super) async fn erase(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Erased> {
    measures.erase(&nick).await.map(|matches| Json(Erased { matches })).map_err(refusal)
}

pub(super) async fn free_nick(State(measures): Acts, Json(Named { nick }): Json<Named>) -> Answer<Named> {
    let moderation = &measures.moderation;
    let holder = moderation.find(&nick).await.map_err(failed)?.ok_or_else(|| nobody(&nick))?;
    let player = holder.player;
    if holder.is_connected {
        Err(refused(format!("{nick:?} is connected, and keeps the nick meanwhile")))
    } else if moderation.storage.run(move |store| store.free_nick(player)).await.map_err(failed)? {
        measures.audit.record(Deed::new(Actor::Admin, "free_nick").to(player, &holder.nick)).await;
        Ok(Json(Named { nick: holder.nick.to_string() }))
    } else {
        Err(refused(format!("{nick:?} has a seat, and keeps the nick until that has gone")))
    }
}
