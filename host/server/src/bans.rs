//! Who may not come in.

use std::sync::Arc;

use parking_lot::Mutex;
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;
use serde::{Deserialize, Serialize};

use crate::addresses::parse_ip;
use crate::admin::{BanInfo, TargetKind};
use crate::cluster::{self, Notice};
use crate::documents::{self, Revised};
use crate::rooms;
use crate::sessions::{Address, throw_out};
use crate::shared::{Shared, store_failed};

const DOCUMENT: &str = "bans";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub(crate) player: Option<(PlayerId, Nick)>,
    pub(crate) address: Option<Address>,
    pub(crate) reason: String,
}

impl Ban {
    fn covers(&self, player: Option<PlayerId>, address: Option<Address>) -> bool {
        self.player.as_ref().is_some_and(|(banned, _)| Some(*banned) == player)
            || self.address.is_some_and(|banned| Some(banned) == address)
    }

    fn refusal(&self) -> Error {
        ErrorCode::Banned.because(format!("you are banned from this host: {}", self.reason))
    }

    fn is_named(&self, who: &str, kind: Option<TargetKind>) -> bool {
        let (key, ip) = (who.parse::<Nick>().ok().map(|nick| nick.key()), parse_ip(who));
        let key = key.filter(|_| kind != Some(TargetKind::Address));
        let ip = ip.filter(|_| kind != Some(TargetKind::Nick));
        self.player.as_ref().is_some_and(|(_, nick)| Some(nick.key()) == key) || self.covers(None, ip.map(Into::into))
    }
}

pub(crate) struct Bans(Mutex<Revised<Vec<Ban>>>);

impl Bans {
    pub(crate) fn load(store: &dyn Store) -> parlor_store::Result<Self> {
        documents::read(store, DOCUMENT).map(|bans| Self(Mutex::new(bans)))
    }

    pub(crate) fn check(&self, player: Option<PlayerId>, address: Option<Address>) -> Result<(), Error> {
        self.0.lock().value.iter().find(|ban| ban.covers(player, address)).map_or(Ok(()), |ban| Err(ban.refusal()))
    }

    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.0.lock().value.iter().filter_map(|ban| Some(ban.player.as_ref()?.0)).collect()
    }

    /// Whether it names some bans as a nick, and others as an address.
    pub(crate) fn is_ambiguous(&self, who: &str) -> bool {
        let bans = self.0.lock();
        let is_only =
            |kind, other| bans.value.iter().any(|ban| ban.is_named(who, Some(kind)) && !ban.is_named(who, Some(other)));
        is_only(TargetKind::Nick, TargetKind::Address) && is_only(TargetKind::Address, TargetKind::Nick)
    }

    pub(crate) fn list(&self) -> Vec<BanInfo> {
        let info = |ban: &Ban| BanInfo {
            nick: ban.player.as_ref().map(|(_, nick)| nick.clone()),
            address: ban.address.map(|address| address.0),
            reason: ban.reason.clone(),
        };
        self.0.lock().value.iter().map(info).collect()
    }
}

/// Returns those whom this host threw out. It blocks, as the next two do.
pub(crate) fn add(shared: &Arc<Shared>, ban: &Ban) -> parlor_store::Result<Vec<Nick>> {
    change(shared, |bans| bans.push(ban.clone()))
}

/// Lifts the bans of a nick or an address, and returns how many there were.
pub(crate) fn lift(shared: &Arc<Shared>, who: &str, kind: Option<TargetKind>) -> parlor_store::Result<usize> {
    let mut lifted = 0;
    change(shared, |bans| lifted = bans.extract_if(.., |ban| ban.is_named(who, kind)).count())?;
    Ok(lifted)
}

/// With what was changed through other hosts.
pub(crate) fn catch_up(shared: &Arc<Shared>) -> parlor_store::Result<()> {
    documents::read(&*shared.store, DOCUMENT).map(|stored| drop(enforce(shared, stored)))
}

fn change(shared: &Arc<Shared>, edit: impl FnMut(&mut Vec<Ban>)) -> parlor_store::Result<Vec<Nick>> {
    let stored = documents::change(&*shared.store, DOCUMENT, edit)?;
    cluster::tell(shared, Notice::LookAgain);
    Ok(enforce(shared, stored))
}

fn enforce(shared: &Arc<Shared>, stored: Revised<Vec<Ban>>) -> Vec<Nick> {
    let mut known = shared.bans.0.lock();
    if stored.revision <= known.revision {
        return Vec::new();
    }
    let is_new = |ban: &&Ban| known.value.iter().all(|old| old.player != ban.player);
    let new: Vec<_> = stored.value.iter().filter(is_new).cloned().collect();
    *known = stored;
    drop(known);
    let online = shared.sessions.lock().clone();
    let banned = online.into_iter().filter_map(|(player, session)| {
        throw_out(shared, player, shared.bans.check(Some(player), session.address).err()?);
        Some(session.nick)
    });
    let banned = banned.collect();
    new.iter().for_each(|ban| take_held_seat(shared, ban));
    banned
}

/// Or the others in the room would wait for someone who cannot come back.
fn take_held_seat(shared: &Arc<Shared>, ban: &Ban) {
    if let Some((player, nick)) = &ban.player
        && let Ok(Some(holder)) = shared.store.nick_holder(nick).map_err(store_failed)
        && let Some(room) = holder.seat.filter(|_| holder.id == *player)
    {
        rooms::expel(shared, room, *player, ban.refusal().text);
    }
}
