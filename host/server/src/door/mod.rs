//! The door of a host with a password. It asks only newcomers, since a token shows that its holder has been let in.

mod guesses;
mod links;

use std::sync::Arc;

use parlor_protocol::{Error, ErrorCode, Password};
use subtle::ConstantTimeEq;

use self::guesses::Guesses;
pub(crate) use self::links::Links;
use crate::addresses::Address;
use crate::live_config::LiveConfig;
use crate::secrets::hash_token;
use crate::storage::store_failed;

pub(crate) struct Door {
    pub(crate) config: LiveConfig,
    pub(crate) links: Links,
    guesses: Guesses,
}

/// What has let a newcomer in.
pub(crate) enum Pass {
    /// The password, or a host that has none.
    Free,
    /// One use of the invitation link with this id.
    Link(u64),
}

impl Door {
    pub(crate) fn new(config: LiveConfig, links: Links, rates: Arc<crate::rates::Rates>) -> Self {
        Self { config, links, guesses: Guesses::new(rates) }
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.config.now().password.is_some()
    }

    pub(crate) async fn admit(&self, address: Option<Address>, given: Option<&Password>) -> Result<Pass, Error> {
        let Some(password) = self.config.now().password.clone() else { return Ok(Pass::Free) };
        let given = given.map(|given| given.0.trim()).filter(|given| !given.is_empty()).ok_or_else(password_needed)?;
        // A key is too long to guess, so it works however many wrong passwords have been tried.
        let is_key = Links::is_key(given);
        if is_key && let Some(found) = self.links.use_once(hash_token(given)).await.map_err(store_failed)? {
            return found.map(Pass::Link).map_err(|text| ErrorCode::PasswordNeeded.because(text));
        }
        let too_many = |text| ErrorCode::RateLimited.because(text);
        let guess = self.guesses.wait_for(address).await;
        let guess = guess.ok_or_else(|| too_many("too many wrong passwords have been tried; try again soon"))?;
        // Hashes have one length, so the time does not tell the password's either.
        if hash_token(given).0.ct_eq(&hash_token(&password.0).0).into() {
            return Ok(Pass::Free);
        }
        guess.reservation.keep();
        Err(match (guess.has_waited, is_key) {
            (true, _) => too_many("that password is wrong, as too many have been; each try takes a few seconds now"),
            (false, true) => ErrorCode::PasswordNeeded.because("this host does not know that invitation"),
            (false, false) => ErrorCode::PasswordNeeded.because("that password is wrong"),
        })
    }

    /// For a hello that has got no token after all.
    pub(crate) async fn take_back(&self, pass: Pass) {
        if let Pass::Link(id) = pass {
            _ = self.links.give_use_back(id).await.map_err(store_failed);
        }
    }
}

pub(crate) fn password_needed() -> Error {
    ErrorCode::PasswordNeeded.because("this host is closed; it takes its password or an invitation link")
}
