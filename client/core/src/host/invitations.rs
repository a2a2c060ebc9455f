//! Challenges: asking one player to a room of two, and being asked.

use parlor_model::{Nick, RoomCode};
use parlor_protocol::{ClientMessage, RoomInvitation};
use parlor_words::say;

use super::{HostState, Plan};
use crate::{Session, Severity};

/// Older invitations give way, so that nobody can fill the window with them.
const KEPT_INVITATIONS: usize = 3;

impl HostState {
    /// Makes a private room with the game's default options, and invites this player to it.
    pub fn challenge(
        &mut self,
        session: &mut Session,
        nick: Nick,
        game: &str,
        casual: bool,
        days_per_move: Option<u32>,
    ) {
        self.plan = Some(Plan::Invite(nick));
        session.send(ClientMessage::CreateRoom {
            game: game.into(),
            options: None,
            private: true,
            casual,
            days_per_move,
        });
    }

    pub fn answer_invitation(&mut self, session: &mut Session, invitation: &RoomInvitation, accepts: bool) {
        self.invitations.retain(|other| other != invitation);
        session.send(match accepts {
            true => ClientMessage::Accept { code: invitation.room.code, terms: invitation.room.terms },
            false => ClientMessage::Decline { nick: invitation.nick.to_string() },
        });
    }

    pub(super) fn hear_invitation(&mut self, invitation: RoomInvitation) {
        self.invitations.retain(|earlier| earlier.nick != invitation.nick);
        self.invitations.insert(0, invitation);
        self.invitations.truncate(KEPT_INVITATIONS);
    }

    /// `nick` is the other side, whichever of the two asked.
    pub(super) fn end_invitation(&mut self, nick: &Nick, code: RoomCode, reason: &str) {
        self.invitations.retain(|invitation| invitation.nick != *nick || invitation.room.code != code);
        if self.code() == Some(code) && self.challenged.take_if(|it| it.key() == nick.key()).is_some() {
            self.notice(Severity::Info, say!("challenge-ended", reason));
        }
    }

    /// The news of their end may have been lost with the connection.
    pub(super) fn forget_invitations(&mut self) {
        self.invitations.clear();
        self.challenged = None;
    }
}
