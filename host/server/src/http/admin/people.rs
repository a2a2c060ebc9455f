//! The admin's routes for kicks, bans and announcements.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use parlor_model::ChatText;
use parlor_protocol::ErrorCode;

use super::{Answer, failed, refused};
use crate::addresses::parse_ip;
use crate::admin::{Announced, Announcement, BanInfo, Target, TargetKind, ThrownOut, Unbanned};
use crate::http::{Refusal, not_found};
use crate::lobby::Lobby;
use crate::people::{Ban, Moderation};

/// Players are shown the reason, so it has the limits of chat.
fn reason(target: &Target) -> Result<Option<String>, Refusal> {
    let given = target.reason.as_deref().filter(|reason| !reason.trim().is_empty());
    given.map(|reason| Ok(ChatText::new(reason.to_owned()).map_err(refused)?.as_str().into())).transpose()
}

pub(super) async fn kick(State(moderation): State<Arc<Moderation>>, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let reason = reason(&target)?.map_or_else(String::new, |reason| format!(": {reason}"));
    let who = &target.who;
    let named = moderation.find(who).await.map_err(failed)?;
    let nobody = || not_found(format!("nobody with the nick {who:?} is connected or has a seat"));
    let cannot = |cause| failed(format!("cannot remove {who:?}: {cause}"));
    let named = named.ok_or_else(nobody)?;
    let error = ErrorCode::Kicked.because(format!("an admin disconnected you{reason}"));
    let is_present = named.is_connected || named.held_seat.is_some();
    if is_present {
        moderation.remove(&named, error.clone()).await.map_err(cannot)?;
    }
    if !moderation.take_correspondence_seats(named.player, &error.text).await.map_err(cannot)? && !is_present {
        return Err(nobody());
    }
    Ok(Json(ThrownOut { disconnected: vec![named.nick] }))
}

pub(super) async fn list_bans(State(moderation): State<Arc<Moderation>>) -> Json<Vec<BanInfo>> {
    Json(moderation.bans.list())
}

/// Answers with the one who was named, and whoever else this host threw out.
pub(super) async fn ban(State(moderation): State<Arc<Moderation>>, Json(target): Json<Target>) -> Answer<ThrownOut> {
    let reason = reason(&target)?.unwrap_or_else(|| "no reason was given".into());
    let Target { who, kind, .. } = &target;
    let ip = parse_ip(who).filter(|_| *kind != Some(TargetKind::Nick));
    let is_address = *kind == Some(TargetKind::Address);
    let holder = if is_address { None } else { moderation.find(who).await.map_err(failed)? };
    let ban = match (&holder, ip) {
        (Some(holder), None) => {
            Ban { player: Some((holder.player, holder.nick.clone())), address: holder.address, reason }
        }
        (None, Some(ip)) => Ban { player: None, address: Some(ip.into()), reason },
        (Some(_), Some(_)) => return Err(ambiguous(who)),
        (None, None) if who.split_once('/').and_then(|(start, _)| parse_ip(start)).is_some() => {
            return Err(refused(format!("{who:?} is a range; a ban takes one address, which for IPv6 covers its /64")));
        }
        (None, None) if is_address => return Err(refused(format!("{who:?} is no IP address"))),
        (None, None) => return Err(not_found(format!("nobody has the nick {who:?}"))),
    };
    let named = holder.filter(|holder| holder.is_connected).map(|holder| holder.nick);
    let mut gone = moderation.ban(ban).await.map_err(failed)?;
    gone.extend(named.filter(|named| !gone.contains(named)));
    Ok(Json(ThrownOut { disconnected: gone }))
}

pub(super) async fn unban(
    State(moderation): State<Arc<Moderation>>,
    Json(Target { who, kind, .. }): Json<Target>,
) -> Answer<Unbanned> {
    if kind.is_none() && moderation.bans.is_ambiguous(&who) {
        return Err(ambiguous(&who));
    }
    let missing = not_found(format!("{who:?} is not banned"));
    let lifted = moderation.unban(who, kind).await.map_err(failed)?;
    if lifted == 0 { Err(missing) } else { Ok(Json(Unbanned { lifted })) }
}

/// Anyone can take another's address as their nick.
fn ambiguous(who: &str) -> Refusal {
    refused(format!("{who:?} is both a nick and an IP address; say which with --kind nick or --kind address"))
}

pub(super) async fn announce(
    State(lobby): State<Arc<Lobby>>,
    Json(Announcement { text }): Json<Announcement>,
) -> Answer<Announced> {
    Ok(Json(Announced { told: lobby.announce(ChatText::new(text).map_err(refused)?.as_str().into()) }))
}
