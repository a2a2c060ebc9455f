//! The admin's routes for kicks, bans, mutes, nicks and announcements.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use parlor_model::ChatText;
use parlor_protocol::ErrorCode;

use super::{Answer, done, failed, refusal, refused};
use crate::addresses::{AddressRange, parse_ip};
use crate::admin::{Announced, Announcement, BanInfo, Done, MuteInfo, Rename, Target, TargetKind, ThrownOut, Unbanned};
use crate::audit::{Actor, Deed};
use crate::http::Refusal;
use crate::people::{Ban, Measures, Order};

pub(super) type Acts = State<Arc<Measures>>;

pub(super) fn order(reason: Option<String>, duration: Option<&str>) -> Result<Order, Refusal> {
    Order::new(Actor::Admin, reason, duration).map_err(refusal)
}

/// For all but a ban, which alone can cover an address.
fn order_for(target: &Target) -> Result<Order, Refusal> {
    if target.with_address {
        return Err(refused("only a ban can cover an address"));
    }
    order(target.reason.clone(), target.duration.as_deref())
}

pub(super) async fn kick(State(measures): Acts, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let order = order_for(&target)?;
    let subject = measures.holder(&target.who).await.map_err(|mut error| {
        if error.code == ErrorCode::NoSuchPlayer {
            error.text = format!("nobody with the nick {:?} is connected or has a seat", target.who);
        }
        refusal(error)
    })?;
    Ok(Json(ThrownOut { disconnected: vec![measures.kick(&order, subject).await.map_err(refusal)?], note: None }))
}

pub(super) async fn list_bans(State(measures): Acts) -> Json<Vec<BanInfo>> {
    Json(measures.moderation.bans.list())
}

/// Answers with the one who was named, and whoever else this host threw out.
pub(super) async fn ban(State(measures): Acts, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let Target { who, kind, reason, duration, with_address } = target;
    let order = order(reason, duration.as_deref())?;
    let range = AddressRange::try_from(who.clone());
    let is_meant_as_range = who.split_once('/').and_then(|(start, _)| parse_ip(start)).is_some();
    let banning = match (kind, measures.holder(&who).await, range) {
        (None, Ok(_), Ok(_)) => return Err(ambiguous(&who)),
        (None | Some(TargetKind::Nick), Ok(subject), _) => measures.ban(&order, subject, with_address).await,
        (None, Err(error), _) if error.code != ErrorCode::NoSuchPlayer => Err(error),
        (None | Some(TargetKind::Address), _, Ok(range)) => measures.ban_place(&order, &who, range).await,
        (Some(TargetKind::Address), _, Err(error)) => return Err(refused(error)),
        (None, _, Err(error)) if is_meant_as_range => return Err(refused(error)),
        (_, Err(error), _) => Err(error),
    };
    banning.map(Json).map_err(refusal)
}

pub(super) async fn unban(State(measures): Acts, Json(target): Json<Target>) -> Answer<Unbanned> {
    if target.kind.is_none() && measures.moderation.bans.is_ambiguous(&target.who) {
        return Err(ambiguous(&target.who));
    }
    let lifted = measures.unban(&order_for(&target)?, &target.who, target.kind).await.map_err(refusal)?;
    Ok(Json(Unbanned { lifted }))
}

/// Anyone can take another's address as their nick.
fn ambiguous(who: &str) -> Refusal {
    refused(format!("{who:?} is both a nick and an IP address; say which with --kind nick or --kind address"))
}

pub(super) async fn list_mutes(State(measures): Acts) -> Answer<Vec<MuteInfo>> {
    let mutes = measures.roles.current().await.map_err(failed)?.mutes.into_iter().filter(Ban::is_in_force);
    let info = |mute: Ban| Some(MuteInfo { nick: mute.player?.1, reason: mute.reason, until: mute.until });
    Ok(Json(mutes.filter_map(info).collect()))
}

pub(super) async fn mute(State(measures): Acts, Json(target): Json<Target>) -> Answer<Done> {
    let order = order_for(&target)?;
    done(measures.mute(&order, measures.holder(&target.who).await.map_err(refusal)?).await)
}

pub(super) async fn unmute(State(measures): Acts, Json(target): Json<Target>) -> Answer<Done> {
    done(measures.unmute(&order_for(&target)?, &target.who).await)
}

pub(super) async fn rename(
    State(measures): Acts,
    Json(Rename { nick, new_nick, reason }): Json<Rename>,
) -> Answer<Done> {
    let order = order(reason, None)?;
    done(measures.rename(&order, measures.holder(&nick).await.map_err(refusal)?, &new_nick).await)
}

pub(super) async fn announce(
    State(measures): Acts,
    Json(Announcement { text }): Json<Announcement>,
) -> Answer<Announced> {
    let text = ChatText::new(text).map_err(refused)?;
    let told = measures.reach.lobby.announce(text.as_str().into());
    measures.audit.record(Deed::new(Actor::Admin, "announce").with(text.as_str())).await;
    Ok(Json(Announced { told }))
}
