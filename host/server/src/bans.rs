use std::net::IpAddr;

use parking_lot::Mutex;
use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;
use serde::{Deserialize, Serialize};

use crate::admin::BanInfo;
use crate::sessions::Address;
use crate::shared::{read_document, write_document};

const DOCUMENT: &str = "bans";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ban {
    pub(crate) player: Option<(PlayerId, Nick)>,
    pub(crate) address: Option<Address>,
    pub(crate) reason: String,
}

impl Ban {
    pub(crate) fn covers(&self, player: Option<PlayerId>, address: Option<Address>) -> bool {
        self.player.as_ref().is_some_and(|(banned, _)| Some(*banned) == player)
            || self.address.is_some_and(|banned| Some(banned) == address)
    }

    pub(crate) fn refusal(&self) -> Error {
        ErrorCode::Banned.because(format!("you are banned from this host: {}", self.reason))
    }

    fn is_named(&self, who: &str) -> bool {
        let (key, ip) = (who.parse::<Nick>().ok().map(|nick| nick.key()), who.trim().parse::<IpAddr>().ok());
        self.player.as_ref().is_some_and(|(_, nick)| Some(nick.key()) == key) || self.covers(None, ip.map(Into::into))
    }
}

pub(crate) struct Bans {
    list: Mutex<Vec<Ban>>,
    /// Held through a write, which the hellos that read the list must not wait for.
    changing: Mutex<()>,
}

impl Bans {
    pub(crate) fn load(store: &dyn Store) -> parlor_store::Result<Self> {
        read_document(store, DOCUMENT).map(|bans| Self { list: Mutex::new(bans), changing: Mutex::new(()) })
    }

    pub(crate) fn check(&self, player: Option<PlayerId>, address: Option<Address>) -> Result<(), Error> {
        self.list.lock().iter().find(|ban| ban.covers(player, address)).map_or(Ok(()), |ban| Err(ban.refusal()))
    }

    pub(crate) fn add(&self, store: &dyn Store, ban: Ban) -> parlor_store::Result<()> {
        self.change(store, |bans| bans.push(ban))
    }

    /// Lifts the bans of a nick or an address, and returns how many there were.
    pub(crate) fn lift(&self, store: &dyn Store, who: &str) -> parlor_store::Result<usize> {
        self.change(store, |bans| bans.extract_if(.., |ban| ban.is_named(who)).count())
    }

    pub(crate) fn list(&self) -> Vec<BanInfo> {
        let info = |ban: &Ban| BanInfo {
            nick: ban.player.as_ref().map(|(_, nick)| nick.clone()),
            address: ban.address.map(|address| address.0),
            reason: ban.reason.clone(),
        };
        self.list.lock().iter().map(info).collect()
    }

    fn change<T>(&self, store: &dyn Store, change: impl FnOnce(&mut Vec<Ban>) -> T) -> parlor_store::Result<T> {
        let _turn = self.changing.lock();
        let mut changed = self.list.lock().clone();
        let result = change(&mut changed);
        write_document(store, DOCUMENT, &changed)?;
        *self.list.lock() = changed;
        Ok(result)
    }
}
