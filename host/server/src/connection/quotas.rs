//! Which rates a connection's messages count against.

use parlor_model::PlayerId;
use parlor_protocol::{ClientMessage, Error, ErrorCode};
use parlor_store::TokenHash;
use tokio::time::Instant;

use super::Connection;
use crate::rates::{Quota, Rates};
use crate::shared::store_failed;

/// Enough to get back into a match.
const FREE_REQUESTS: u8 = 8;

/// From the hello on, they are the player's and not the connection's.
pub(super) struct Quotas {
    pub(super) messages: Quota,
    requests: Quota,
    free_requests: u8,
}

impl Quotas {
    pub(super) fn new(rates: &Rates) -> Self {
        Self {
            messages: rates.messages.anonymous(),
            requests: rates.requests.anonymous(),
            free_requests: FREE_REQUESTS,
        }
    }
}

impl Connection {
    /// Counts a request, unless it is one too many. Someone who has chatted too much can still come back and play.
    pub(super) fn admits(&mut self, now: Instant, request: &ClientMessage) -> bool {
        use ClientMessage::{Challenge, Hello, Loaded, Resume};
        if matches!(request, Hello { .. } | Challenge(_) | Resume { .. } | Loaded { .. })
            && self.quotas.free_requests > 0
        {
            self.quotas.free_requests -= 1;
            return true;
        }
        self.quotas.requests.take(now, 1) && self.shared.rates.admits(self.address)
    }

    pub(super) fn use_quotas_of(&mut self, player: PlayerId) {
        self.quotas.messages = self.shared.rates.messages.of(player);
        self.quotas.requests = self.shared.rates.requests.of(player);
    }

    /// Counts a hello that may make a player. What it returns is to be given back if the hello makes none.
    pub(super) async fn reserve_new_player(&self, token: Option<TokenHash>) -> Result<Reservation, Error> {
        let Some(quota) = self.address.map(|address| self.shared.rates.new_players.of(address)) else {
            return Ok(Reservation(None));
        };
        if quota.take(Instant::now(), 1) {
            return Ok(Reservation(Some(quota)));
        }
        let known = self.shared.offload(move |shared| token.map(|token| shared.store.player(&token)).transpose()).await;
        let text = "too many new players have come from your address; try again in a minute, and keep your token";
        known
            .map_err(store_failed)?
            .flatten()
            .map(|_| Reservation(None))
            .ok_or_else(|| ErrorCode::RateLimited.because(text))
    }
}

/// One of an address's new players. Dropping it gives it back.
pub(super) struct Reservation(Option<Quota>);

impl Reservation {
    pub(super) fn keep_if(mut self, is_new: bool) {
        self.0.take_if(|_| is_new);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.0.iter().for_each(|quota| quota.give_back(1));
    }
}
