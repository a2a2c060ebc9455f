//! Who the player is on a host. A new nick or a code changes that, by a new connection that the host may refuse.

mod password;
mod sign_in_form;

use parlor_model::Nick;
use parlor_protocol::{ErrorCode, Password};
use parlor_words::say;

pub use self::password::PasswordPrompt;
pub use self::sign_in_form::SignInForm;
use crate::words::sentence;
use crate::{Address, Ending, Hello, HostState, KnownHosts, Notices, Settings, Status};

/// A host's `known_as` is its name in [`KnownHosts`].
#[derive(Default)]
pub struct Identity {
    /// What the hello calls this device.
    device: String,
    change: Option<Change>,
    /// A nick that the host has put off because of a seat. It is the second choice at the next rename, and is not said
    /// before then, since another device may rename the player meanwhile.
    put_off: Option<Nick>,
    /// With the host that it is for.
    password: Option<(String, Password)>,
    /// While "I already play here" is open.
    pub form: Option<SignInForm>,
}

/// What the host has yet to answer.
enum Change {
    /// With the settings' nicks from before, if the host knew those.
    Nick(Option<(Option<Nick>, Vec<Nick>)>),
    Player {
        known_as: String,
        code: String,
    },
}

impl Identity {
    pub fn new(device: String) -> Self {
        Self { device, ..Self::default() }
    }

    /// The face connects again after this.
    pub fn rename(&mut self, settings: &mut Settings, nick: Nick, host: Option<&HostState>) {
        let before =
            host.filter(|host| host.is_inside()).map(|_| (settings.nick.clone(), settings.former_nicks.clone()));
        self.change = Some(Change::Nick(before));
        // A nick that the host has refused is someone else's.
        if host.is_some_and(|host| host.nick.is_none() && host.signed_out().is_none()) {
            settings.nick = None;
        }
        settings.rename(nick);
    }

    /// Goes ahead with what the form has [read](SignInForm::read). The face connects to that host after this.
    pub fn sign_in(&mut self, known_as: &str) {
        let code = self.form.as_mut().and_then(SignInForm::take_code);
        self.change = code.map(|code| Change::Player { known_as: known_as.into(), code });
    }

    pub fn is_signing_in(&self) -> bool {
        matches!(self.change, Some(Change::Player { .. }))
    }

    /// None while there is neither a nick nor a code.
    pub fn hello(
        &mut self,
        hosts: &KnownHosts,
        settings: &Settings,
        known_as: &str,
        address: &Address,
    ) -> Option<Hello> {
        // The player has gone elsewhere meanwhile.
        self.change.take_if(|change| matches!(change, Change::Player { known_as: meant, .. } if meant != known_as));
        let mut hello = match &self.change {
            // With no token and no other hosts, it can become only that player, and only there.
            Some(Change::Player { code, .. }) => {
                Hello { device_code: Some(code.clone()), loads: true, ..Hello::default() }
            }
            _ => hosts.hello(settings, settings.nick.as_ref()?, known_as, address),
        };
        if self.change.is_some() {
            hello.settled_at.clear();
        }
        hello.device = Some(self.device.clone());
        self.password.take_if(|(meant, _)| meant != known_as);
        hello.password = self.password.as_ref().map(|(_, password)| password.clone());
        Some(hello)
    }

    /// Keeps what the host has made of the player. Call it whenever the host's state has changed, and say if a
    /// welcome did that. It takes back a change that was refused,
    /// and then tells the face to connect again as before.
    pub fn follow(
        &mut self,
        hosts: &mut KnownHosts,
        settings: &mut Settings,
        known_as: &str,
        (host, is_welcomed): (&HostState, bool),
        notices: &mut Notices,
    ) -> bool {
        let change = self.change.take_if(|_| host.status != Status::Connecting);
        let ending = if let Status::Ended(ending) = &host.status { Some(ending) } else { None };
        let refusal = if let Some(Ending::Refused(error)) = ending { Some(error) } else { None };
        if refusal.is_some_and(|error| error.code.ends_the_token()) {
            hosts.tokens.retain(|_, token| Some(&*token) != host.token.as_ref());
            settings.last_host.take_if(|last| last == known_as);
            settings.holds_seat = false;
        } else if let Some((token, nick)) = host.token.as_ref().zip(host.nick.as_ref()) {
            let has_other_token =
                hosts.tokens_for(known_as).iter().any(|it| it.host_id() == token.host_id() && it != token);
            match change {
                Some(Change::Player { .. }) => {
                    settings.nick.get_or_insert_with(|| nick.clone());
                    (self.form, self.put_off) = (None, None);
                    notices.tell(say!("sign-in-done", nick));
                }
                Some(Change::Nick(_)) => {
                    self.put_off = settings.nick.clone().filter(|wanted| wanted != nick);
                    if self.put_off.is_some() {
                        notices.warn(say!("settings-nick-kept", nick));
                    }
                }
                None if is_welcomed && has_other_token => {
                    notices.insist(say!("signed-out-new-player"));
                }
                _ => {}
            }
            if is_welcomed {
                self.password.take_if(|(meant, _)| meant == known_as);
                hosts.keep_player(known_as, token, nick, settings);
            }
            return false;
        }
        match (change, ending, refusal.map(|error| error.code)) {
            (Some(Change::Player { .. }), Some(ending), _) => match &mut self.form {
                Some(form) => form.fault = sentence(ending),
                None => notices.warn(ending),
            },
            (Some(Change::Nick(Some(before))), Some(ending), Some(ErrorCode::NickTaken | ErrorCode::BadNick)) => {
                (settings.nick, settings.former_nicks) = before.clone();
                if let Some(nick) = self.put_off.take() {
                    settings.rename(nick);
                    self.change = Some(Change::Nick(Some(before)));
                }
                notices.warn(ending);
            }
            _ => return false,
        }
        true
    }
}
