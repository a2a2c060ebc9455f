//! Stops a screen that is slow in call after call.

use std::time::Duration;

use parlor_model::{Fault, FaultKind, limits};

/// By how much a screen's recent calls were slow. They hold the player's window, so slow ones share one deadline.
#[derive(Default)]
pub struct Lag(Duration);

impl Lag {
    /// One call counts for half of this at most, since a large catch-up may honestly take longer.
    const MOST: Duration = Duration::from_millis(limits::CALL_MILLIS);
    /// What each quick call takes off. It is small, so that a quick update does not excuse a slow draw.
    const FORGIVEN: Duration = Duration::from_millis(10);

    pub fn add(&mut self, call: Duration) -> Result<(), Fault> {
        self.0 = match call.checked_sub(Duration::from_millis(limits::SLOW_SCREEN_MILLIS)) {
            Some(excess) => self.0 + excess.min(Self::MOST / 2),
            None => self.0.saturating_sub(Self::FORGIVEN),
        };
        if self.0 <= Self::MOST {
            return Ok(());
        }
        let cause =
            format!("its calls keep taking more than the {} ms of SLOW_SCREEN_MILLIS", limits::SLOW_SCREEN_MILLIS);
        Err(Fault::new(FaultKind::Fuel, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_may_be_slow_now_and_then_but_not_in_every_frame() {
        let play = |quick_calls| {
            let mut lag = Lag::default();
            let period = std::iter::repeat_n(Duration::ZERO, quick_calls).chain([Duration::from_secs(1)]);
            period.cycle().take(10_000).try_for_each(|call| lag.add(call))
        };
        assert_eq!(play(120), Ok(()));
        assert!(play(1).unwrap_err().cause.contains("SLOW_SCREEN_MILLIS"));
    }
}
