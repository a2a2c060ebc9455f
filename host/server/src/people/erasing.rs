//! Erasing a player for an admin. After a failure at any point, the same command does the rest.

use std::collections::BTreeSet;

use parlor_model::{Nick, PlayerId};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::{Edit, Erasure};
use parlor_store::{HostId, ListedPlayer};

use super::Measures;
use super::measures::not_allowed;
use super::naming::{nobody, write_id};
use super::term::describe_time;
use crate::audit::{Actor, Deed};
use crate::notices::{Question, Reply};
use crate::storage::store_failed;

const MOST_NAMED: usize = 10;

impl Measures {
    /// Returns how many finished matches have lost the name.
    pub(crate) async fn erase(&self, who: &str) -> Result<usize, Error> {
        let player = self.only_one_called(who).await?;
        let storage = &self.moderation.storage;
        storage.run(move |store| store.shut_out(player)).await.map_err(store_failed)?;
        let unfinished = |error: Error| {
            error.code.because(format!("{error}. {who:?} is shut out, but not yet erased; run the command again"))
        };
        let matches = self.erase_the_rest(player).await.map_err(unfinished)?;
        // A hello may have been under way at the start.
        self.moderation.sessions.erase(player);
        self.audit.record(Deed::new(Actor::Admin, "erase").about(Erasure::no_name())).await;
        Ok(matches)
    }

    /// A nick can lapse, so its present holder need not be the one who has asked to be erased.
    async fn only_one_called(&self, who: &str) -> Result<PlayerId, Error> {
        let Ok(key) = who.parse::<Nick>().map(|nick| nick.key()) else { return Ok(self.holder(who).await?.0) };
        let finding = self.moderation.storage.run(move |store| {
            let mut all = store.players(&key, "", 1)?;
            all.extend(store.former_holders(&key)?.into_iter().rev());
            all.retain(|player| player.nick.key() == key);
            Ok(all)
        });
        let all: Vec<ListedPlayer> = finding.await.map_err(store_failed)?;
        if all.len() < 2 {
            return all.first().map(|player| player.id).ok_or_else(|| nobody(who));
        }
        let describe = |it: &ListedPlayer| {
            let holds = if it.holds_nick { ", has it now" } else { "" };
            format!("{} (last seen {}{holds})", write_id(it.id), describe_time(it.seen_at))
        };
        let named = Vec::from_iter(all.iter().take(MOST_NAMED).map(describe)).join(", ");
        let rest = if all.len() > MOST_NAMED { ", and the others in `player list`" } else { "" };
        Err(not_allowed(format!(
            "{} players have had the nick {who:?}; name one by their id: {named}{rest}",
            all.len()
        )))
    }

    async fn erase_the_rest(&self, player: PlayerId) -> Result<usize, Error> {
        let erasure = self.erase_in_rooms(player).await?;
        self.reach.edit(None, Edit::Erase(erasure.clone())).await?;
        self.moderation.unban(move |ban| ban.player_id() == Some(player)).await.map_err(store_failed)?;
        let roles = self.roles.change(move |roles| {
            roles.moderators.retain(|&moderator| moderator != player);
            roles.mutes.retain(|mute| mute.player_id() != Some(player));
        });
        roles.await.map_err(store_failed)?;
        let finishing = self.moderation.storage.run(move |store| {
            erasure.erase_in_logs(|rewrite| store.rewrite_logs(rewrite))?;
            store.delete_player(player, &Erasure::no_name())
        });
        finishing.await.map_err(store_failed)
    }

    async fn erase_in_rooms(&self, player: PlayerId) -> Result<Erasure, Error> {
        let others = self.other_hosts()?;
        let asking = self.reach.notices.ask(Question::Erase(player), others.len());
        let (erasure, replies) = tokio::join!(self.reach.rooms.erase(player), asking);
        if let Some(Reply::Failed(error)) = replies.iter().find(|reply| !matches!(reply, Reply::Done)) {
            return Err(error.clone());
        }
        if replies.len() < others.len() {
            return Err(ErrorCode::Unavailable.because("another host does not answer, or runs an earlier release"));
        }
        if self.other_hosts()? == others { erasure } else { Err(unsettled()) }
    }

    /// A room that is between two hosts would be passed over.
    fn other_hosts(&self) -> Result<BTreeSet<HostId>, Error> {
        let Some(view) = self.reach.locator.peers.as_ref().map(|peers| peers.view()) else {
            return Ok(BTreeSet::new());
        };
        let others = view.others().map(|peer| peer.id).chain(view.quiet.iter().copied());
        if view.has_orphans || !view.expired.is_empty() { Err(unsettled()) } else { Ok(others.collect()) }
    }
}

fn unsettled() -> Error {
    ErrorCode::Unavailable.because("a host has just come or gone")
}
