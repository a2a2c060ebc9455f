//! How fast a bot may think and act.

use parlor_model::limits;

const FUEL_PER_MILLISECOND: u64 = limits::FUEL_PER_SECOND / 1000;
/// What a call and an action cost at least, so that a bot that floods is held to a client's rate.
const FUEL_PER_CALL: u64 = FUEL_PER_MILLISECOND;
const FUEL_PER_ACTION: u64 = limits::FUEL_PER_SECOND / limits::MESSAGES_PER_SECOND as u64;
const BURST_MILLIS: u64 = 1000;

/// One bot's budget of [`limits::FUEL_PER_SECOND`], which it may overdraw and then rest off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    /// When all that it has spent is earned, counted in fuel since time 0.
    paid_at: u64,
}

impl Pace {
    /// Charges a call that was made at this millisecond, of any clock that never goes back.
    pub fn charge(&mut self, now: u64, fuel: u64, actions: usize) {
        let cost = fuel.max(FUEL_PER_CALL) + FUEL_PER_ACTION * actions as u64;
        self.paid_at = self.paid_at.max(now.saturating_mul(FUEL_PER_MILLISECOND)).saturating_add(cost);
    }

    /// The first millisecond at which the bot may be called again.
    pub fn ready_at(self) -> u64 {
        self.paid_at.div_ceil(FUEL_PER_MILLISECOND).saturating_sub(BURST_MILLIS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_may_spend_a_second_at_once_and_then_rests_for_what_it_spends() {
        let mut pace = Pace::default();
        pace.charge(5000, limits::FUEL_PER_SECOND, 0);
        assert_eq!(pace.ready_at(), 5000);
        pace.charge(5000, limits::FUEL_PER_SECOND / 2, 0);
        assert_eq!(pace.ready_at(), 5500);
        pace.charge(5500, 0, limits::MESSAGES_PER_SECOND as usize);
        assert_eq!(pace.ready_at(), 6501);
    }
}
