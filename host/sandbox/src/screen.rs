//! A game's screen.

use parlor_checks::{self as checks, Lag};
use parlor_model::{Fault, MatchTime, Seat, Table};

use crate::budget::Budget;
use crate::instance::Instance;
use crate::{Frame, ScreenEvent, ScreenReaction, Surroundings, time_in_modules};

/// An instance of a game's screen.
pub struct Screen {
    instance: Instance,
    lag: Lag,
}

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
            instance.call_and_read(
                Budget::VIEW,
                |game, store| game.draw(store, aspect),
                |(view, redraw_at, notes), usage| checks::frame(view, redraw_at, notes, usage),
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
