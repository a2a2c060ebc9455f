//! "I already play here": reading a code or a link, and what is asked before it takes effect.

use parlor_words::say;

use crate::words::{Confirmation, sentence};
use crate::{Address, DeviceLink, HostState};

#[derive(Default)]
pub struct SignInForm {
    /// A code, or a link that has one.
    pub typed: String,
    /// What is wrong with it. It may be empty.
    pub fault: String,
    /// While it waits for a yes.
    pub question: Option<Confirmation>,
    code: Option<String>,
}

impl SignInForm {
    pub fn with(typed: String) -> Self {
        Self { typed, ..Self::default() }
    }

    /// The host that a link names. A code is for the one that the face knows or asks for.
    pub fn linked_address(&self) -> Option<Address> {
        DeviceLink::parse(&self.typed).map(|link| link.address)
    }

    /// Checks what is typed, for the host at `address`. `host` is its state if the player is there, and `has_token` says
    /// whether this device has played there. Tells whether to go ahead. If not, there is a fault or a question.
    pub fn read(&mut self, address: &Address, host: Option<&HostState>, has_token: bool) -> bool {
        let link = DeviceLink::parse(&self.typed);
        let code = match &link {
            Some(link) if link.address != *address => Err(say!("sign-in-other-address")),
            _ if host.is_some_and(|host| host.is_inside() && host.devices.is_none()) => Err(say!("device-only-one")),
            _ => DeviceLink::plain_code(link.as_ref().map_or(&self.typed, |link| &link.code)),
        };
        self.fault = code.as_ref().err().map(sentence).unwrap_or_default();
        self.code = code.ok();
        let gives_up = has_token && host.is_none_or(|host| host.signed_out().is_none());
        // Anyone can send a link, to have a player's matches count for them.
        self.question = (self.code.is_some() && (gives_up || link.is_some())).then(|| {
            let loss = match host.and_then(|host| host.nick.as_ref()) {
                _ if !gives_up => String::new(),
                Some(nick) => say!("sign-in-gives-up", nick),
                None => say!("sign-in-gives-up-another").into(),
            };
            let text = crate::words::sentences(&[&say!("sign-in-warning", address), &loss]);
            Confirmation { title: say!("sign-in-question"), text, yes: say!("sign-in"), no: say!("button-cancel") }
        });
        self.code.is_some() && self.question.is_none()
    }

    pub(super) fn take_code(&mut self) -> Option<String> {
        self.question = None;
        self.code.take()
    }
}
