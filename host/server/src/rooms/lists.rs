//! Tells a player that their list of correspondence rooms has changed, on whichever hosts they are connected to.

use std::sync::Arc;

use parlor_model::PlayerId;
use parlor_room::{Outgoing, Recipient};

use crate::notices::{Notice, Notices};
use crate::sessions::Sessions;

/// It hears from a room as a client does, and so only after the commit.
pub(super) struct ListOwner {
    pub(super) player: PlayerId,
    pub(super) sessions: Arc<Sessions>,
    pub(super) notices: Notices,
}

impl Recipient for ListOwner {
    /// Even a commit that has failed may have been kept.
    fn deliver(&self, _: Outgoing) {
        self.sessions.announce_matches_changed(self.player);
        self.notices.tell(Notice::MatchesChanged(self.player));
    }
}
