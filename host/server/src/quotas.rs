//! Which rates a connection's messages count against.

use std::sync::Arc;

use parlor_model::PlayerId;
use parlor_protocol::ClientMessage;
use tokio::time::Instant;

use crate::addresses::Address;
use crate::rates::{Quota, Rates};

/// These are enough to get back into a match.
const FREE_REQUESTS: u8 = 8;

/// From the hello on, they are the player's and not the connection's.
pub(crate) struct Quotas {
    rates: Arc<Rates>,
    address: Option<Address>,
    pub(crate) messages: Quota,
    requests: Quota,
    address_bytes: Option<Quota>,
    free_requests: u8,
}

impl Quotas {
    pub(crate) fn new(rates: Arc<Rates>, address: Option<Address>) -> Self {
        let messages = rates.messages.anonymous();
        let requests = rates.requests.anonymous();
        let address_bytes = address.map(|address| rates.address_bytes.at(address, &rates.widths));
        Self { rates, address, messages, requests, address_bytes, free_requests: FREE_REQUESTS }
    }

    /// Counts a frame by its size, since the host parses all of it and stores even an action that the game refuses.
    pub(crate) fn admits_frame(&self, now: Instant, bytes: usize) -> bool {
        self.messages.take(now, 1 + bytes as u64 / 1024)
            && self.address_bytes.as_ref().is_none_or(|quota| quota.take(now, bytes as u64))
    }

    /// Counts a request, unless it is one too many. Someone who has chatted too much can still come back and play.
    pub(crate) fn admits(&mut self, now: Instant, request: &ClientMessage) -> bool {
        use ClientMessage::{Challenge, Hello, Loaded, Resume};
        if matches!(request, Hello { .. } | Challenge(_) | Resume { .. } | Loaded { .. }) && self.free_requests > 0 {
            self.free_requests -= 1;
            return true;
        }
        self.requests.take(now, 1) && self.rates.admits(self.address)
    }

    pub(crate) fn use_those_of(&mut self, player: PlayerId) {
        self.messages = self.rates.messages.of(player);
        self.requests = self.rates.requests.of(player);
    }

    /// Counts a hello that may make a player, unless the address has made too many.
    pub(crate) fn reserve_new_player(&self) -> Option<Reservation> {
        Reservation::of(self.address.map(|address| self.rates.new_players.at(address, &self.rates.widths)))
    }

    /// Counts a device code that may be wrong. However many strangers guess, the long codes still work.
    pub(crate) fn reserve_guess(&self, is_short: bool) -> Option<Reservation> {
        let of_host = is_short.then(|| self.rates.all_guesses.clone());
        Reservation::of([self.rates.guesses.of(self.address)].into_iter().chain(of_host))
    }
}

/// One token of each of some quotas. Dropping it gives them back.
#[derive(Default)]
pub(crate) struct Reservation(Vec<Quota>);

impl Reservation {
    fn of(quotas: impl IntoIterator<Item = Quota>) -> Option<Self> {
        let mut taken = Self::default();
        quotas.into_iter().all(|quota| taken.add(&quota)).then_some(taken)
    }

    /// Returns whether the quota had a token.
    pub(crate) fn add(&mut self, quota: &Quota) -> bool {
        quota.take(Instant::now(), 1).then(|| self.0.push(quota.clone())).is_some()
    }

    pub(crate) fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.0.iter().for_each(|quota| quota.give_back(1));
    }
}

#[cfg(test)]
mod tests {
    use parlor_model::limits;

    use super::*;
    use crate::fixtures::address;

    #[tokio::test(start_paused = true)]
    async fn a_player_who_has_asked_too_much_gains_nothing_by_connecting_again_but_can_resume() {
        let rates = Arc::new(Rates::new(0));
        let connect = || {
            let mut quotas = Quotas::new(rates.clone(), None);
            quotas.use_those_of(PlayerId(1));
            quotas
        };
        let mut first = connect();
        let admitted = (0..1000).filter(|_| first.admits(Instant::now(), &ClientMessage::WatchLobby)).count();
        assert_eq!(admitted, limits::REQUEST_BURST as usize);
        let mut second = connect();
        assert!(!second.admits(Instant::now(), &ClientMessage::WatchLobby));
        let resume = ClientMessage::Resume { after: None, match_id: None, hash: None };
        assert_eq!((0..99).filter(|_| second.admits(Instant::now(), &resume)).count(), usize::from(FREE_REQUESTS));
    }

    #[tokio::test(start_paused = true)]
    async fn many_players_at_one_address_send_no_more_bytes_than_its_share() {
        let rates = Arc::new(Rates::new(0));
        let flood = |address, player| {
            let mut quotas = Quotas::new(rates.clone(), address);
            quotas.use_those_of(PlayerId(player));
            (0..1000).filter(|_| quotas.admits_frame(Instant::now(), 8192)).count() * 8192
        };
        let share = limits::ADDRESS_BURST_BYTES * limits::CONNECTIONS_PER_ADDRESS as usize;
        assert_eq!((0..64).map(|player| flood(address(1), player)).sum::<usize>(), share);
        assert_eq!(flood(address(2), 64), flood(None, 65));
    }

    #[tokio::test(start_paused = true)]
    async fn many_addresses_together_stop_only_short_codes_and_only_while_they_guess() {
        let rates = Arc::new(Rates::new(0));
        let guess = |from, is_short| Quotas::new(rates.clone(), address(from)).reserve_guess(is_short);
        let wrong = (0..200).flat_map(|from| [from; 20]).filter_map(|from| guess(from, true).map(Reservation::keep));
        assert_eq!(wrong.count(), 1200);
        assert!(guess(255, true).is_none() && guess(255, false).is_some());
        tokio::time::advance(std::time::Duration::from_millis(100)).await;
        assert!(guess(255, true).is_some() && guess(0, true).is_none());
    }

    #[tokio::test(start_paused = true)]
    async fn only_the_hellos_that_make_a_player_count_against_an_address() {
        let quotas = Quotas::new(Arc::new(Rates::new(0)), address(1));
        assert!((0..1000).all(|_| quotas.reserve_new_player().is_some()));
        let made = (0..1000).filter_map(|_| quotas.reserve_new_player().map(Reservation::keep)).count();
        assert_eq!(made as u32, limits::CONNECTIONS_PER_ADDRESS * limits::NEW_PLAYERS_PER_HOUR);
        quotas.rates.widths.set(vec![("192.0.2.0/24".to_owned().try_into().unwrap(), 3)]);
        let wider = (0..9000).filter_map(|_| quotas.reserve_new_player().map(Reservation::keep)).count();
        assert_eq!(wider, 3 * made);
    }
}
