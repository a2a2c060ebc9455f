//! A game's screen. `wit/game.wit` documents the fields.

use parlor_model::{Fault, MatchTime, News, Options, Presence, Seat, StampedAction, Table};

use crate::checks;
use crate::instance::{Budget, Instance};
use crate::views::{Input, View};

/// An instance of a game's screen.
pub struct Screen(Instance);

/// What can change around a screen without the referee's doing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// By seat.
    pub players: Vec<Player>,
    /// Complete, with the defaults filled in.
    pub settings: Options,
    pub bindings: Vec<KeyNames>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub nick: String,
    pub bot: bool,
    pub presence: Presence,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyNames {
    pub control: String,
    /// As the player would read them.
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScreenEvent {
    News(News),
    Input(Input),
    Surroundings(Surroundings),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScreenReaction {
    pub actions: Vec<StampedAction>,
    pub sounds: Vec<Sound>,
    pub wake_at: Option<MatchTime>,
    pub attention: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// The module may have no such asset.
    pub asset: String,
    /// From 0 to 1.
    pub volume: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub view: View,
    pub redraw_at: Option<MatchTime>,
}

impl Screen {
    pub(crate) fn open(
        mut instance: Instance,
        viewer: Option<Seat>,
        table: &Table,
        around: &Surroundings,
    ) -> Result<Self, Fault> {
        instance.call(Budget::CALL, |game, store| game.open_screen(store, viewer, table, around), checks::nothing)?;
        Ok(Self(instance))
    }

    /// `now` must never decrease. `shown_at` is the time of the view that the player was looking at.
    pub fn update(
        &mut self,
        now: MatchTime,
        shown_at: MatchTime,
        events: &[ScreenEvent],
    ) -> Result<ScreenReaction, Fault> {
        self.0.call(Budget::CALL, |game, store| game.update_screen(store, now, shown_at, events), checks::reaction)
    }

    /// The view at the time of the last `update`, for an area of this width over height.
    ///
    /// It is a tree within the limits. Its numbers are finite and bounded, though a length may be negative; its grids
    /// have whole rows of known looks; its controls have labels and unique ids. It may name an image that is missing.
    pub fn draw(&mut self, aspect: f32) -> Result<Frame, Fault> {
        self.0.call(
            Budget::CALL,
            |game, store| game.draw(store, aspect),
            |frame, usage| checks::view(&frame.view, usage),
        )
    }

    /// The fuel that all calls so far have used, failed ones included.
    pub fn fuel_used(&self) -> u64 {
        self.0.fuel_used()
    }
}
