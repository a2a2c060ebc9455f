//! Getting into a closed host, by its password or an invitation link's key. Neither is kept past the welcome.

use parlor_protocol::{ErrorCode, Password};
use parlor_words::say;

use super::Identity;
use crate::words::{Message, sentence};
use crate::{Ending, HostState, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PasswordPrompt {
    pub words: Message,
    /// What was wrong with the last try. It is empty before the first.
    pub fault: String,
}

impl Identity {
    /// It goes to that host and no other. The face connects after this.
    pub fn use_password(&mut self, known_as: &str, password: Password) {
        self.password = Some((known_as.into(), password));
    }

    /// The same for what the player has typed, which may be a whole invitation link. Tells whether there was anything.
    pub fn submit_password(&mut self, known_as: &str, typed: &str) -> bool {
        // That is enough to be wrong, and a paste of any size must not end as another error.
        let typed_password = || Password(typed.trim().chars().take(Password::MOST_CHARS + 1).collect());
        let link_key = typed.contains("://").then(|| crate::Invitation::key_in(typed)).flatten();
        let password = link_key.unwrap_or_else(typed_password);
        (!password.0.is_empty()).then(|| self.use_password(known_as, password)).is_some()
    }

    /// There is one while the host keeps this device out for want of its password.
    pub fn password_prompt(&self, host: &HostState) -> Option<PasswordPrompt> {
        let Status::Ended(Ending::Refused(error)) = &host.status else { return None };
        (error.code == ErrorCode::PasswordNeeded).then(|| PasswordPrompt {
            words: Message::new(say!("arrival-closed"), say!("arrival-closed-help")),
            fault: self.password.as_ref().map(|_| sentence(error)).unwrap_or_default(),
        })
    }
}
