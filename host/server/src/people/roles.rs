//! Who moderates, who is muted and which ranges have wider limits, and telling each player what they may do.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::PlayerId;
use parlor_protocol::{HostMessage, Rights};
use parlor_store::{Result, Store};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::bans::{Ban, wall_seconds};
use crate::addresses::{AddressRange, Widths};
use crate::documents::{self, Revised};
use crate::live_config::LiveConfig;
use crate::notices::{Notice, Notices};
use crate::sessions::{Session, Sessions};
use crate::storage::Storage;

const DOCUMENT: &str = "roles";
/// So often the date is read while a mute runs, since it can leap.
const LONGEST_WAIT_SECONDS: u64 = 60;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RoleList {
    pub(crate) moderators: Vec<PlayerId>,
    /// Each names a player, and no address.
    pub(crate) mutes: Vec<Ban>,
    pub(crate) ranges: Vec<WideRange>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WideRange {
    pub(crate) range: AddressRange,
    pub(crate) times: u32,
    pub(crate) note: Option<String>,
}

impl RoleList {
    pub(crate) fn mute_of(&self, player: PlayerId) -> Option<&Ban> {
        self.mutes.iter().find(|mute| mute.covers(Some(player), None))
    }
}

pub(crate) struct Roles {
    pub(crate) known: Mutex<Revised<RoleList>>,
    pub(crate) changed: Notify,
    pub(crate) widths: Widths,
    pub(crate) config: LiveConfig,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) storage: Storage,
    pub(crate) notices: Notices,
}

impl Roles {
    /// It blocks.
    pub(crate) fn load(&self) -> Result<()> {
        documents::read(&*self.storage, DOCUMENT).map(|stored| drop(self.take(stored)))
    }

    /// Whether a host could load them from this store. It blocks.
    pub(crate) fn check(store: &dyn Store) -> Result<()> {
        documents::read::<RoleList>(store, DOCUMENT).map(drop)
    }

    /// Reads them from the store, with all that has been done through other hosts.
    pub(crate) async fn current(&self) -> Result<RoleList> {
        Ok(self.take(self.storage.run(|store| documents::read(store, DOCUMENT)).await?))
    }

    /// Returns what the edit has returned.
    pub(crate) async fn change<T: Send + 'static>(
        &self,
        edit: impl Fn(&mut RoleList) -> T + Send + 'static,
    ) -> Result<T> {
        let write = move |store: &dyn Store| {
            documents::change(store, DOCUMENT, |roles: &mut RoleList| {
                roles.mutes.retain(Ban::is_in_force);
                edit(roles)
            })
        };
        let (stored, answer) = self.storage.run(write).await?;
        self.notices.tell(Notice::LookAgain);
        self.take(stored);
        Ok(answer)
    }

    fn take(&self, stored: Revised<RoleList>) -> RoleList {
        let mut known = self.known.lock();
        if stored.revision > known.revision {
            self.widths.set(stored.value.ranges.iter().map(|wide| (wide.range, wide.times)).collect());
            *known = stored;
            self.changed.notify_one();
        }
        known.value.clone()
    }

    /// These must not be forgotten, however long they stay away.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        let RoleList { moderators, mutes, .. } = &self.known.lock().value;
        moderators.iter().copied().chain(mutes.iter().filter_map(Ban::player_id)).collect()
    }

    pub(crate) fn rights_of(&self, player: PlayerId) -> Rights {
        let roles = &self.known.lock().value;
        let silenced = match roles.mute_of(player) {
            _ if !self.config.now().chat => Some("chat is turned off on this host".into()),
            mute => mute.map(|mute| mute.explain("you are muted")),
        };
        Rights { moderator: roles.moderators.contains(&player), silenced }
    }

    /// Sends a session its rights, unless it knows them.
    pub(crate) fn tell(&self, player: PlayerId, session: &mut Session) {
        let rights = self.rights_of(player);
        if session.revision > 0 && session.rights != rights {
            session.outbound.send(HostMessage::Rights(rights.clone()));
            session.rights = rights;
        }
    }

    pub(crate) async fn keep_telling(self: Arc<Self>) {
        let mut configs = self.config.changes();
        loop {
            let now = wall_seconds();
            let ends = self.known.lock().value.mutes.iter().filter_map(|it| it.until).filter(|&end| end > now).min();
            self.sessions.lock().iter_mut().for_each(|((player, _), session)| self.tell(*player, session));
            let wait = Duration::from_secs(ends.map_or(0, |end| LONGEST_WAIT_SECONDS.min(end - now)));
            tokio::select! {
                () = self.changed.notified() => {}
                _ = configs.changed() => {}
                () = tokio::time::sleep(wait), if ends.is_some() => {}
            }
        }
    }
}
