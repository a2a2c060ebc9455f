//! The admin's routes for a closed host's invitation links.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use parlor_model::printable;

use super::{Answer, NoBody, failed, refused};
use crate::admin::{InvitationInfo, MadeInvitation, NewInvitation};
use crate::audit::{Actor, Audit, Deed};
use crate::door::{Door, Links};
use crate::http::not_found;
use crate::people::read_duration;

const LABEL_CHARS: usize = 64;
const USUAL_SECONDS: u64 = 7 * 86_400;

type Parts = State<(Arc<Door>, Audit)>;

pub(super) async fn list(State((door, _)): Parts) -> Answer<Vec<InvitationInfo>> {
    door.links.list().await.map(Json).map_err(failed)
}

pub(super) async fn make(State((door, audit)): Parts, Json(wanted): Json<NewInvitation>) -> Answer<MadeInvitation> {
    let label = wanted.label.trim();
    if label.is_empty() || label.chars().count() > LABEL_CHARS || printable(label) != label {
        return Err(refused(format!("a label has 1 to {LABEL_CHARS} characters, and no control characters")));
    }
    if wanted.uses == Some(0) {
        return Err(refused("an invitation needs at least one use; leave the number out for any"));
    }
    let typed = wanted.duration.as_deref().filter(|typed| !typed.trim().is_empty());
    let seconds = typed.map_or(Ok(Some(USUAL_SECONDS)), read_duration).map_err(refused)?;
    let seconds = seconds.ok_or_else(|| refused("an invitation has to expire; try 1 year"))?;
    let made = door.links.make(label.into(), seconds, wanted.uses).await.map_err(failed)?;
    let too_many = || refused(format!("{} invitations are open, which is the most; withdraw one first", Links::MOST));
    let (key, info) = made.ok_or_else(too_many)?;
    audit.record(Deed::new(Actor::Admin, "invite").about(format!("invitation {}", info.id))).await;
    let config = door.config.now();
    Ok(Json(MadeInvitation {
        key,
        address: config.named_url(),
        encrypted: config.has_tls(),
        closed: door.is_closed(),
        info,
    }))
}

pub(super) async fn withdraw(State((door, audit)): Parts, Path(id): Path<u64>, _: NoBody) -> Answer<InvitationInfo> {
    let info = door.links.withdraw(id).await.map_err(failed)?;
    let info = info.ok_or_else(|| not_found(format!("there is no invitation {id}")))?;
    audit.record(Deed::new(Actor::Admin, "withdraw").about(format!("invitation {id}"))).await;
    Ok(Json(info))
}
