//! Changing one's nick, which takes a new connection, and which a host may refuse.

use parlor_model::Nick;
use parlor_protocol::ErrorCode;

use crate::{Ending, HostState, Notices, Settings, Status};

#[derive(Default)]
pub struct Renaming {
    /// The settings' nicks from before, while the host that knew those has yet to answer.
    before: Option<(Option<Nick>, Vec<Nick>)>,
}

impl Renaming {
    /// The face connects again after this.
    pub fn begin(&mut self, settings: &mut Settings, nick: Nick, host: Option<&HostState>) {
        self.before =
            host.filter(|host| host.is_inside()).map(|_| (settings.nick.clone(), settings.former_nicks.clone()));
        // A nick that the host has refused is someone else's.
        if host.is_some_and(|host| host.nick.is_none()) {
            settings.nick = None;
        }
        settings.rename(nick);
    }

    /// Takes a refused nick back, so that the player stays in. Tells whether the face is to connect again.
    pub fn follow(&mut self, settings: &mut Settings, host: &HostState, notices: &mut Notices) -> bool {
        let Some(before) = self.before.take_if(|_| host.status != Status::Connecting) else { return false };
        if let Some(kept) = host.nick.as_ref().filter(|&kept| Some(kept) != settings.nick.as_ref()) {
            notices.warn(format!("You stay {kept} while you have a seat. Rename again when you have left the room"));
        }
        let Status::Ended(Ending::Refused(error)) = &host.status else { return false };
        let is_about_nick = matches!(error.code, ErrorCode::NickTaken | ErrorCode::BadNick);
        if is_about_nick {
            (settings.nick, settings.former_nicks) = before;
            notices.warn(error);
        }
        is_about_nick
    }
}
