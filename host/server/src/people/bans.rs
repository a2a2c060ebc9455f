//! Who may not come in.

use parking_lot::Mutex;
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;
use serde::{Deserialize, Serialize};

use crate::addresses::{Address, parse_ip};
use crate::admin::{BanInfo, TargetKind};
use crate::documents::{self, Revised};

pub(super) const DOCUMENT: &str = "bans";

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

    pub(super) fn refusal(&self) -> Error {
        ErrorCode::Banned.because(format!("you are banned from this host: {}", self.reason))
    }

    pub(super) fn is_named(&self, who: &str, kind: Option<TargetKind>) -> bool {
        let key = who.parse::<Nick>().ok().map(|nick| nick.key()).filter(|_| kind != Some(TargetKind::Address));
        let ip = parse_ip(who).filter(|_| kind != Some(TargetKind::Nick));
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

    /// Whether `who` names some bans as a nick, and others as an address.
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

    /// Takes a later revision, and returns its bans of players who had none. Returns none for any other revision.
    pub(super) fn update(&self, stored: Revised<Vec<Ban>>) -> Option<Vec<Ban>> {
        let mut known = self.0.lock();
        if stored.revision <= known.revision {
            return None;
        }
        let is_new = |ban: &&Ban| known.value.iter().all(|old| old.player != ban.player);
        let new = stored.value.iter().filter(is_new).cloned().collect();
        *known = stored;
        Some(new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::address;

    #[test]
    fn a_ban_covers_its_token_and_its_address_and_an_older_list_lifts_none() {
        let ann = Ban {
            player: Some((PlayerId(1), "192.0.2.9".parse().unwrap())),
            address: address(1),
            reason: "spam".into(),
        };
        let stranger = Ban { player: None, address: address(9), reason: "flood".into() };
        let bans = Bans(Mutex::default());
        assert_eq!(bans.update(Revised { value: vec![ann.clone()], revision: 1 }).unwrap().len(), 1);
        assert!(!bans.is_ambiguous("192.0.2.9"));
        assert_eq!(bans.update(Revised { value: vec![ann, stranger], revision: 3 }).unwrap().len(), 1);
        assert!(bans.is_ambiguous("192.0.2.9"));
        assert!(bans.update(Revised { value: Vec::new(), revision: 2 }).is_none());
        let is_banned = |(player, from)| bans.check(Some(PlayerId(player)), from).is_err();
        assert_eq!(
            [(1, None), (2, address(1)), (2, address(9)), (2, address(2)), (2, None)].map(is_banned),
            [true, true, true, false, false]
        );
    }
}
