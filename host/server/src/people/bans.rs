//! Who may not come in.

use std::time::SystemTime;

use parking_lot::Mutex;
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;
use serde::{Deserialize, Serialize};

use super::term::describe_term;
use crate::addresses::{Address, AddressRange};
use crate::admin::{BanInfo, TargetKind};
use crate::documents::{self, Revised};

pub(super) const DOCUMENT: &str = "bans";

/// This is a stored format, which mutes have too.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub(crate) player: Option<(PlayerId, Nick)>,
    pub(crate) address: Option<Address>,
    pub(crate) range: Option<AddressRange>,
    pub(crate) reason: String,
    /// In seconds since 1970.
    pub(crate) until: Option<u64>,
    #[serde(default)]
    pub(crate) by_moderator: bool,
}

pub(super) fn wall_seconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Ban {
    pub(crate) fn is_in_force(&self) -> bool {
        self.until.is_none_or(|until| wall_seconds() < until)
    }

    pub(crate) fn player_id(&self) -> Option<PlayerId> {
        self.player.as_ref().map(|&(id, _)| id)
    }

    pub(super) fn covers(&self, player: Option<PlayerId>, address: Option<Address>) -> bool {
        let is_there = |address| self.address == Some(address) || self.range.is_some_and(|it| it.overlaps(address));
        ((player.is_some() && self.player_id() == player) || address.is_some_and(is_there)) && self.is_in_force()
    }

    pub(super) fn refusal(&self) -> Error {
        ErrorCode::Banned.because(self.explain("you are banned from this host"))
    }

    /// Adds until when, and why.
    pub(super) fn explain(&self, what: &str) -> String {
        let term = if self.until.is_some() { format!(" {}", describe_term(self.until)) } else { String::new() };
        format!("{what}{term}: {}", self.reason)
    }

    /// Whether it is about the same people, so that one takes the other's place.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let whom = |ban: &Self| (ban.player_id(), ban.address, ban.range.map(AddressRange::trimmed));
        whom(self) == whom(other)
    }

    fn is_named(&self, who: &str, kind: Option<TargetKind>) -> bool {
        let key = who.parse::<Nick>().ok().map(|nick| nick.key()).filter(|_| kind != Some(TargetKind::Address));
        let range = AddressRange::try_from(who.to_owned()).ok().filter(|_| kind != Some(TargetKind::Nick));
        let is_place = |range: AddressRange| match range.as_address() {
            Some(address) => self.address == Some(address),
            None => self.range.map(AddressRange::trimmed) == Some(range.trimmed()),
        };
        self.player.as_ref().is_some_and(|(_, nick)| Some(nick.key()) == key) || range.is_some_and(is_place)
    }

    /// `holder` has the nick `who` now, and may have had another then.
    pub(super) fn is_lifted_by(
        &self,
        who: &str,
        kind: Option<TargetKind>,
        holder: Option<PlayerId>,
        spared: &[PlayerId],
    ) -> bool {
        ((self.is_in_force() && self.is_named(who, kind)) || self.covers(holder, None))
            && self.player_id().is_none_or(|player| !spared.contains(&player))
    }
}

pub(crate) struct Bans(Mutex<Revised<Vec<Ban>>>);

impl Bans {
    pub(crate) fn load(store: &dyn Store) -> parlor_store::Result<Self> {
        documents::read(store, DOCUMENT).map(|bans| Self(Mutex::new(bans)))
    }

    pub(crate) fn check(&self, player: Option<PlayerId>, address: Option<Address>) -> Result<(), Error> {
        self.check_among(|_| true, player, address)
    }

    /// The same, but by the admin's bans alone.
    pub(crate) fn check_admins(&self, player: Option<PlayerId>, address: Option<Address>) -> Result<(), Error> {
        self.check_among(|ban| !ban.by_moderator, player, address)
    }

    /// A ban of the player comes before one of their address.
    fn check_among(
        &self,
        counts: fn(&Ban) -> bool,
        player: Option<PlayerId>,
        address: Option<Address>,
    ) -> Result<(), Error> {
        let bans = &self.0.lock().value;
        if let Some(own) = bans.iter().find(|ban| counts(ban) && ban.covers(player, None)) {
            return Err(own.refusal());
        }
        let refusal = |ban: &Ban| ErrorCode::Banned.because(ban.explain("your address is banned from this host"));
        bans.iter().find(|ban| counts(ban) && ban.covers(None, address)).map_or(Ok(()), |ban| Err(refusal(ban)))
    }

    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.0.lock().value.iter().filter(|ban| ban.is_in_force()).filter_map(Ban::player_id).collect()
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
            range: ban.range.map(|range| range.trimmed().into()),
            reason: ban.reason.clone(),
            until: ban.until,
        };
        self.0.lock().value.iter().filter(|ban| ban.is_in_force()).map(info).collect()
    }

    /// Takes a later revision, and returns its new bans. Returns none for any other revision.
    pub(super) fn update(&self, stored: Revised<Vec<Ban>>) -> Option<Vec<Ban>> {
        let mut known = self.0.lock();
        if stored.revision <= known.revision {
            return None;
        }
        let is_new = |ban: &&Ban| ban.is_in_force() && !known.value.contains(ban);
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
        // These are as Parlor 1.0.0 stored them.
        let stored = r#"[{"player": [1, "192.0.2.9"], "address": "192.0.2.1", "reason": "spam"},
                         {"player": null, "address": "192.0.2.9", "reason": "flood"}]"#;
        let [ann, stranger]: [Ban; 2] = serde_json::from_str(stored).unwrap();
        let over = Ban { range: "192.0.2.0/24".to_owned().try_into().ok(), until: Some(1), ..stranger.clone() };
        let bans = Bans(Mutex::default());
        assert_eq!(bans.update(Revised { value: vec![ann.clone()], revision: 1 }).unwrap().len(), 1);
        assert!(!bans.is_ambiguous("192.0.2.9"));
        assert_eq!(bans.update(Revised { value: vec![ann, stranger, over], revision: 3 }).unwrap().len(), 1);
        assert!(bans.is_ambiguous("192.0.2.9"));
        assert!(bans.update(Revised { value: Vec::new(), revision: 2 }).is_none());
        let is_banned = |(player, from)| bans.check(Some(PlayerId(player)), from).is_err();
        assert_eq!(
            [(1, None), (2, address(1)), (2, address(9)), (2, address(2)), (2, None)].map(is_banned),
            [true, true, true, false, false]
        );
    }
}
