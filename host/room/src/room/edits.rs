//! What admins and moderators change in a room. None of it is in the log, so each change takes a snapshot.

use parlor_model::{HostTime, Nick, PlayerId};
use serde::{Deserialize, Serialize};

use super::Room;
use crate::chat::Chat;
use crate::erasure::Erasure;
use crate::roster::Who;

/// Making one a second time changes nothing more.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    DeleteLine(u64),
    Rename(PlayerId, Nick),
    /// The player is kept out, for this reason, through no fault of their own. The running match no longer counts for
    /// them. They keep a correspondence seat, since they may get in from elsewhere.
    Excuse(PlayerId, String),
    Erase(Erasure),
}

impl Edit {
    pub fn apply_to(&self, chat: &mut Chat) {
        match self {
            Self::DeleteLine(id) => chat.delete(*id),
            Self::Rename(player, nick) => chat.rename(*player, nick),
            Self::Excuse(..) => {}
            Self::Erase(erasure) => chat.erase(|line| erasure.covers(line)),
        }
    }
}

impl Room {
    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    /// Those whose rating is at stake in the running match.
    pub fn rated_players(&self) -> Vec<PlayerId> {
        self.running().map(|running| running.rated_players()).unwrap_or_default()
    }

    pub fn edit(&mut self, now: HostTime, edit: &Edit) {
        self.context.advance_to(now);
        let before = self.chat.clone();
        edit.apply_to(&mut self.chat);
        if self.chat != before {
            self.needs_snapshot = true;
            self.context.viewers.send_where(|viewer| !viewer.who.is_bot(), || self.chat.history(Some(self.code)));
        }
        match edit {
            Edit::DeleteLine(_) => {}
            Edit::Rename(player, nick) => self.rename(Who::Person(*player), nick),
            Edit::Excuse(player, reason) => self.excuse(Who::Person(*player), reason),
            Edit::Erase(erasure) => self.erase(Who::Person(erasure.player)),
        }
    }

    pub(super) fn rename(&mut self, who: Who, nick: &Nick) {
        self.context.viewers.rename(who, nick);
        if self.roster.member(who).is_some_and(|member| member.occupant.nick != *nick) {
            self.change_roster(|roster| {
                roster.member_mut(who).into_iter().for_each(|member| member.occupant.nick = nick.clone());
            });
        }
        if self.current.as_mut().is_some_and(|current| current.rename(who, nick)) {
            self.needs_snapshot = true;
            self.note_change();
        }
    }

    /// The stored snapshot may name them even if the room no longer does.
    fn erase(&mut self, who: Who) {
        self.rename(who, &Erasure::no_name());
        if self.roster.member(who).is_some() || self.context.viewers.get(who).is_some() {
            self.remove(who, Some("an admin has erased you from this host"));
        }
        (self.needs_snapshot, self.summary_is_stale) = (true, true);
    }

    fn excuse(&mut self, who: Who, reason: &str) {
        let leaves = !self.is_correspondence();
        self.needs_snapshot |= self.running().is_some();
        self.with_running(|running, context, _| running.excuse(context, who, leaves));
        if leaves {
            self.remove(who, Some(reason));
        }
    }
}
