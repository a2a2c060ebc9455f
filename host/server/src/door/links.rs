//! Invitation links. They are read from the store each time, so every host knows of one at once.

use std::sync::Arc;

use parlor_store::{Result, TokenHash};
use serde::{Deserialize, Serialize};

use crate::admin::{InvitationInfo, InvitationState};
use crate::clock::Clock;
use crate::documents;
use crate::secrets::{hash_token, random};
use crate::storage::Storage;

const DOCUMENT: &str = "invitation-links";
const KEY_BYTES: usize = 16;

pub(crate) struct Links {
    pub(crate) storage: Storage,
    pub(crate) clock: Arc<Clock>,
}

/// This is a stored format. One that lets nobody in any more stays, to say why, until a new one needs its place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Link {
    id: u64,
    key_hash: String,
    label: String,
    expires_at: u64,
    uses: Option<u32>,
    used: u32,
    is_withdrawn: bool,
}

impl Link {
    fn info(&self, now: u64) -> InvitationInfo {
        let Self { id, expires_at, uses, used, .. } = *self;
        let state = if self.is_withdrawn {
            InvitationState::Withdrawn
        } else if uses.is_some_and(|uses| used >= uses) {
            InvitationState::UsedUp
        } else if now >= expires_at {
            InvitationState::Expired
        } else {
            InvitationState::Open
        };
        InvitationInfo { id, label: self.label.clone(), state, expires_at, uses, used }
    }
}

impl Links {
    pub(crate) const MOST: usize = 500;

    pub(super) fn is_key(text: &str) -> bool {
        // A link that has lost its end is still told apart from a password.
        (KEY_BYTES..=2 * KEY_BYTES).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    /// Returns its key too. None if as many are open as may be.
    pub(crate) async fn make(
        &self,
        label: String,
        seconds: u64,
        uses: Option<u32>,
    ) -> Result<Option<(String, InvitationInfo)>> {
        let key = hex::encode(random::<KEY_BYTES>());
        let made = self.change(move |links, now| {
            let id = links.last().map_or(1, |last| last.id + 1);
            if links.len() >= Self::MOST {
                links.remove(links.iter().position(|link| link.info(now).state != InvitationState::Open)?);
            }
            let (key_hash, expires_at) = (hex::encode(hash_token(&key).0), now.saturating_add(seconds));
            links.push(Link { id, key_hash, label: label.clone(), expires_at, uses, used: 0, is_withdrawn: false });
            Some((key.clone(), links.last()?.info(now)))
        });
        made.await
    }

    /// The newest is first.
    pub(crate) async fn list(&self) -> Result<Vec<InvitationInfo>> {
        let links = self.storage.run(|store| documents::read::<Vec<Link>>(store, DOCUMENT)).await?.value;
        Ok(links.iter().rev().map(|link| link.info(self.clock.wall_seconds())).collect())
    }

    pub(crate) async fn withdraw(&self, id: u64) -> Result<Option<InvitationInfo>> {
        let withdrawn = self.change(move |links, now| {
            let link = links.iter_mut().find(|link| link.id == id)?;
            link.is_withdrawn = true;
            Some(link.info(now))
        });
        withdrawn.await
    }

    /// Gives the link's id, or why it lets nobody in. None if no link has this key.
    pub(super) async fn use_once(&self, key: TokenHash) -> Result<Option<Result<u64, &'static str>>> {
        let key_hash = hex::encode(key.0);
        let used = self.change(move |links, now| {
            let link = links.iter_mut().find(|link| link.key_hash == key_hash)?;
            Some(match link.info(now).state {
                InvitationState::Open => {
                    link.used = link.used.saturating_add(1);
                    Ok(link.id)
                }
                InvitationState::Expired => Err("that invitation has expired"),
                InvitationState::UsedUp => Err("that invitation has been used up"),
                InvitationState::Withdrawn => Err("that invitation has been withdrawn"),
            })
        });
        used.await
    }

    pub(super) async fn give_use_back(&self, id: u64) -> Result<()> {
        let give_back = |link: &mut Link| link.used = link.used.saturating_sub(1);
        self.change(move |links, _| links.iter_mut().filter(|link| link.id == id).for_each(give_back)).await
    }

    async fn change<T: Send + 'static>(&self, edit: impl Fn(&mut Vec<Link>, u64) -> T + Send + 'static) -> Result<T> {
        let now = self.clock.wall_seconds();
        let changing = self.storage.run(move |store| documents::change(store, DOCUMENT, |links| edit(links, now)));
        changing.await.map(|(_, answer)| answer)
    }
}
