//! A game's screen.

use std::time::Duration;

use parlor_model::{Fault, FaultKind, MatchTime, Seat, Table, limits};

use crate::budget::Budget;
use crate::instance::Instance;
use crate::{Frame, ScreenEvent, ScreenReaction, Surroundings, checks, time_in_modules};

/// An instance of a game's screen.
pub struct Screen {
    instance: Instance,
    lag: Lag,
}

/// By how much a screen's recent calls were slow. They hold the player's window, so slow ones share one deadline.
#[derive(Default)]
struct Lag(Duration);

impl Screen {
    pub(crate) fn open(
        mut instance: Instance,
        viewer: Option<Seat>,
        table: &Table,
        around: &Surroundings,
    ) -> Result<Self, Fault> {
        instance.call(Budget::CALL, |game, store| game.open_screen(store, viewer, table, around), checks::nothing)?;
        Ok(Self { instance, lag: Lag::default() })
    }

    /// `now` must never decrease. `shown_at` is the time of the view that the player was looking at.
    pub fn update(
        &mut self,
        now: MatchTime,
        shown_at: MatchTime,
        events: &[ScreenEvent],
    ) -> Result<ScreenReaction, Fault> {
        let news = events.iter().filter_map(|event| if let ScreenEvent::News(it) = event { Some(it) } else { None });
        self.timed(|instance| {
            instance.call(
                Budget::REACTION.for_news(news),
                |game, store| game.update_screen(store, now, shown_at, events),
                checks::reaction,
            )
        })
    }

    /// The view at the time of the last `update`, for an area of this width over height.
    ///
    /// It is a tree within the limits. Its numbers are finite and bounded, though a length may be negative; its grids
    /// have whole rows of known looks; its controls have labels and unique ids. It may name an image that is missing.
    pub fn draw(&mut self, aspect: f32) -> Result<Frame, Fault> {
        self.timed(|instance| {
            instance.call(
                Budget::VIEW,
                |game, store| game.draw(store, aspect),
                |frame, usage| checks::view(&frame.view, usage),
            )
        })
    }

    /// The fuel that all calls so far have used, failed ones included.
    pub fn fuel_used(&self) -> u64 {
        self.instance.fuel_used()
    }

    fn timed<T>(&mut self, call: impl FnOnce(&mut Instance) -> Result<T, Fault>) -> Result<T, Fault> {
        let before = time_in_modules();
        let answer = call(&mut self.instance)?;
        self.lag.add(time_in_modules() - before).map_err(|fault| self.instance.fail(fault))?;
        Ok(answer)
    }
}

impl Lag {
    /// One call counts for half of this at most, since a large catch-up may honestly take longer.
    const MOST: Duration = Duration::from_millis(limits::CALL_MILLIS);
    /// What each quick call takes off. It is small, so that a quick update does not excuse a slow draw.
    const FORGIVEN: Duration = Duration::from_millis(10);

    fn add(&mut self, call: Duration) -> Result<(), Fault> {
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
