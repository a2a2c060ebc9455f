//! Slows the guessing of the password. Past the limit, tries wait in line rather than fail, and a right one costs
//! nothing. So someone who guesses at a school's address delays their classmates, and does not shut them out.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::addresses::Address;
use crate::keyed_lock::KeyedLock;
use crate::quotas::Reservation;
use crate::rates::{Quota, Rates};

/// It is shorter than the silence after which a client gives up.
const LONGEST_WAIT: Duration = Duration::from_secs(6);
const CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Guesses {
    rates: Arc<Rates>,
    lines: KeyedLock<Line>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Address(Option<Address>),
    Host,
}

pub(super) struct Guess {
    pub(super) reservation: Reservation,
    pub(super) has_waited: bool,
}

impl Guesses {
    pub(super) fn new(rates: Arc<Rates>) -> Self {
        Self { rates, lines: KeyedLock::default() }
    }

    /// None if the line is too long.
    pub(super) async fn wait_for(&self, address: Option<Address>) -> Option<Guess> {
        let lines = [
            (Line::Address(address), self.rates.passwords.of(address)),
            (Line::Host, self.rates.all_passwords.clone()),
        ];
        timeout(LONGEST_WAIT, self.pass(lines)).await.ok()?
    }

    /// A place is kept until the end, so an address has one try at most in the host's line.
    async fn pass(&self, lines: [(Line, Quota); 2]) -> Option<Guess> {
        let (mut guess, mut places) = (Guess { reservation: Reservation::default(), has_waited: false }, Vec::new());
        for (line, quota) in lines {
            places.push(self.lines.lock(line, LONGEST_WAIT).await?);
            while !guess.reservation.add(&quota) {
                guess.has_waited = true;
                sleep(CHECK_INTERVAL).await;
            }
        }
        Some(guess)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::{join_all, select};
    use tokio::time::Instant;

    use super::*;
    use crate::fixtures::{address, seconds};

    /// Returns how many wrong passwords this address gets to try in so many seconds.
    async fn keep_guessing(guesses: &Guesses, from: u8, time: u64) -> usize {
        let (end, mut tried) = (Instant::now() + seconds(time), 0);
        while Instant::now() < end {
            tried += guesses.wait_for(address(from)).await.map(|guess| guess.reservation.keep()).iter().count();
        }
        tried
    }

    #[tokio::test(start_paused = true)]
    async fn guesses_are_limited_for_an_address_and_for_the_host() {
        let guesses = Guesses::new(Arc::new(Rates::new(0)));
        assert!((40..=41).contains(&keep_guessing(&guesses, 1, 60).await));
        let all: usize = join_all((2..200).map(|from| keep_guessing(&guesses, from, 60))).await.iter().sum();
        assert!((550..=640).contains(&all), "{all}");
    }

    #[tokio::test(start_paused = true)]
    async fn a_class_comes_in_while_one_of_them_keeps_guessing() {
        let guesses = Guesses::new(Arc::new(Rates::new(0)));
        let class = async {
            sleep(seconds(10)).await;
            let pupils = (0..40).map(|_| async { guesses.wait_for(address(1)).await.is_some() });
            assert_eq!(join_all(pupils).await, [true; 40]);
        };
        select(Box::pin(keep_guessing(&guesses, 1, 3600)), Box::pin(class)).await;
    }
}
