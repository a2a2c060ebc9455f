//! How fast each player and each address may ask. A rate outlives a connection, or a flood would only connect again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{PlayerId, limits};
use tokio::sync::Semaphore;
use tokio::time::Instant;

use crate::addresses::{Address, Widths};
use crate::bucket::Bucket;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(24 * 3600);
const FORGET_INTERVAL: Duration = Duration::from_secs(10);
const OVERSIZED_READERS: usize = 8;
/// Wrong device codes in a minute. It takes more than 100 addresses to use up the host's.
const GUESSES_PER_ADDRESS: u64 = 10;
const GUESSES_PER_HOST: u64 = 1200;
/// Wrong passwords in a minute.
const PASSWORDS_PER_ADDRESS: u64 = 20;
const PASSWORDS_PER_HOST: u64 = 300;

pub(crate) struct Rates {
    pub(crate) messages: Limiter<PlayerId>,
    pub(crate) requests: Limiter<PlayerId>,
    pub(crate) aborts: Limiter<PlayerId>,
    pub(crate) new_players: AddressLimiter,
    pub(crate) address_bytes: AddressLimiter,
    /// This machine counts as an address, since a tunnel may end there.
    pub(crate) guesses: Limiter<Option<Address>>,
    pub(crate) all_guesses: Quota,
    address_requests: AddressLimiter,
    pub(crate) widths: Widths,
    pub(crate) passwords: Limiter<Option<Address>>,
    pub(crate) all_passwords: Quota,
    /// A connection needs a permit to read a frame that is far too large, since its buffer then stays that large.
    pub(crate) oversized_readers: Arc<Semaphore>,
}

impl Rates {
    /// An address that may have more connections is shared by more people, and may ask for more.
    pub(crate) fn new(connections_per_address: u32) -> Self {
        let people = u64::from(connections_per_address.max(limits::CONNECTIONS_PER_ADDRESS));
        let for_all = |each: u32| people * u64::from(each);
        let new_players = for_all(limits::NEW_PLAYERS_PER_HOUR);
        Self {
            messages: Limiter::new(limits::MESSAGES_PER_SECOND.into(), SECOND, limits::MESSAGE_BURST.into()),
            requests: Limiter::new(limits::REQUESTS_PER_SECOND.into(), SECOND, limits::REQUEST_BURST.into()),
            aborts: Limiter::new(limits::ABORTS_PER_DAY.into(), DAY, limits::ABORTS_PER_DAY.into()),
            new_players: Limiter::new(new_players, HOUR, new_players),
            guesses: Limiter::new(GUESSES_PER_ADDRESS, MINUTE, GUESSES_PER_ADDRESS),
            all_guesses: Limiter::<()>::new(GUESSES_PER_HOST, MINUTE, GUESSES_PER_HOST).anonymous(),
            passwords: Limiter::new(PASSWORDS_PER_ADDRESS, MINUTE, PASSWORDS_PER_ADDRESS),
            all_passwords: Limiter::<()>::new(PASSWORDS_PER_HOST, MINUTE, PASSWORDS_PER_HOST).anonymous(),
            address_bytes: Limiter::new(
                people * limits::ADDRESS_PER_SECOND_BYTES as u64,
                SECOND,
                people * limits::ADDRESS_BURST_BYTES as u64,
            ),
            address_requests: Limiter::new(
                for_all(limits::ADDRESS_REQUESTS_PER_SECOND),
                SECOND,
                for_all(limits::ADDRESS_REQUEST_BURST),
            ),
            widths: Widths::default(),
            oversized_readers: Arc::new(Semaphore::new(OVERSIZED_READERS)),
        }
    }

    /// Counts a request, unless it is one too many. This machine has no address, and no limit.
    pub(crate) fn admits(&self, address: Option<Address>) -> bool {
        address.is_none_or(|address| self.address_requests.at(address, &self.widths).take(Instant::now(), 1))
    }

    pub(crate) async fn keep_forgetting_the_idle(self: Arc<Self>) {
        loop {
            tokio::time::sleep(FORGET_INTERVAL).await;
            self.messages.forget_the_idle();
            self.requests.forget_the_idle();
            self.aborts.forget_the_idle();
            self.new_players.forget_the_idle();
            self.guesses.forget_the_idle();
            self.passwords.forget_the_idle();
            self.address_bytes.forget_the_idle();
            self.address_requests.forget_the_idle();
        }
    }
}

/// One rate, for each of many.
pub(crate) struct Limiter<K> {
    full: Bucket,
    quotas: Mutex<BTreeMap<K, Quota>>,
}

/// An address begins afresh when its width changes.
pub(crate) type AddressLimiter = Limiter<(Address, u32)>;

impl AddressLimiter {
    pub(crate) fn at(&self, address: Address, widths: &Widths) -> Quota {
        let times = widths.of(address);
        let fresh = || Quota(Arc::new(Mutex::new(self.full.widened(times))));
        self.quotas.lock().entry((address, times)).or_insert_with(fresh).clone()
    }
}

/// How much someone may still send.
#[derive(Clone)]
pub(crate) struct Quota(Arc<Mutex<Bucket>>);

impl<K: Ord> Limiter<K> {
    fn new(tokens: u64, every: Duration, burst: u64) -> Self {
        Self { full: Bucket::refilling(tokens, every, burst), quotas: Mutex::default() }
    }

    pub(crate) fn of(&self, key: K) -> Quota {
        self.quotas.lock().entry(key).or_insert_with(|| self.anonymous()).clone()
    }

    /// The quota of a connection that has yet to say whose it is.
    pub(crate) fn anonymous(&self) -> Quota {
        Quota(Arc::new(Mutex::new(self.full.clone())))
    }

    pub(crate) fn pass_time(&self, time: Duration) {
        self.quotas.lock().values().for_each(|quota| quota.0.lock().pass_time(time));
    }

    /// Only a full quota is forgotten, so that forgetting gives nothing back.
    fn forget_the_idle(&self) {
        let now = Instant::now();
        self.quotas.lock().retain(|_, quota| Arc::strong_count(&quota.0) > 1 || !quota.0.lock().is_full(now));
    }
}

impl Quota {
    pub(crate) fn take(&self, now: Instant, tokens: u64) -> bool {
        self.0.lock().take(now, tokens)
    }

    pub(crate) fn has(&self, now: Instant, tokens: u64) -> bool {
        self.0.lock().clone().take(now, tokens)
    }

    pub(crate) fn give_back(&self, tokens: u64) {
        self.0.lock().give_back(tokens);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quota_is_remembered_until_it_is_full_again() {
        let limiter = Limiter::new(1, HOUR, 2);
        let take = |key| limiter.of(key).take(Instant::now(), 1);
        assert_eq!([take(1), take(1), take(2)], [true; 3]);
        limiter.of(2).give_back(1);
        limiter.forget_the_idle();
        assert_eq!(limiter.quotas.lock().keys().collect::<Vec<_>>(), [&1]);
        assert!(!take(1));
    }
}
