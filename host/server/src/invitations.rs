//! Carries one player's invitation to another, on whichever host, and the refusal back. Nothing of it is kept.

use std::sync::Arc;

use parlor_model::{Nick, RoomListing};
use parlor_protocol::{Error, ErrorCode, HostMessage, RoomInvitation};

use crate::notices::{Notice, Notices};
use crate::sessions::Sessions;

pub(crate) struct Invitations {
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) notices: Notices,
}

impl Invitations {
    pub(crate) async fn invite(&self, from: Nick, to: Nick, room: RoomListing) -> Result<(), Error> {
        if room.free_seats == 0 {
            return Err(ErrorCode::RoomFull.because(format!("room {} has no free seat for {to}", room.code)));
        }
        let absent = ErrorCode::NoSuchPlayer.because(format!("{to} is not online"));
        self.send(to, HostMessage::Invited(RoomInvitation { nick: from, room })).await.ok_or(absent)
    }

    /// It is no error that the inviter has gone meanwhile.
    pub(crate) async fn decline(&self, from: Nick, to: Nick) {
        self.send(to, HostMessage::Declined { nick: from }).await;
    }

    /// None if nobody with this nick is online.
    async fn send(&self, to: Nick, message: HostMessage) -> Option<()> {
        match self.sessions.find(&to) {
            Some(found) => self.sessions.send_to(found.player, message),
            None => {
                let found = self.notices.seek(to, |found| found.dropped_out_of.is_none()).await?;
                self.notices.tell(Notice::Forward(found.player, Box::new(message)));
            }
        }
        Some(())
    }
}
