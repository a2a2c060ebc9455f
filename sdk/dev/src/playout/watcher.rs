//! A screen that only follows a viewer's messages.

use std::sync::Arc;

use parlor_model::views::View;
use parlor_model::{Body, MatchTime, News, Seat, Table};
use parlor_sandbox::{ScreenEvent, Surroundings};

use super::Display;
use super::screen::TrackedScreen;
use crate::failure::Failure;
use crate::game::Game;

/// All that a new screen or bot is given.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) game: Arc<Game>,
    pub(crate) viewer: Option<Seat>,
    pub(crate) at: MatchTime,
    pub(crate) table: Table,
    pub(crate) surroundings: Surroundings,
    pub(crate) catch_up: Vec<Body>,
}

impl Opening {
    pub(super) fn news(&self) -> Vec<ScreenEvent> {
        let message = |body: &Body| News::Message { body: body.clone(), seq: self.table.seq, catch_up: true };
        self.catch_up.iter().map(message).map(ScreenEvent::News).collect()
    }
}

/// A screen that gets no input, as in a replay. It keeps what it is told, and runs only when it is looked at.
pub(crate) struct Watcher {
    opening: Opening,
    told: Vec<(MatchTime, Vec<ScreenEvent>)>,
    screen: Option<TrackedScreen>,
    /// How much of `told` the screen has had.
    passed_on: usize,
    /// Whether the screen has made actions of its own, which went nowhere.
    pub(crate) has_acted: bool,
}

impl Watcher {
    pub(crate) fn new(opening: Opening) -> Self {
        Self { told: vec![(opening.at, opening.news())], opening, screen: None, passed_on: 0, has_acted: false }
    }

    pub(crate) fn tell(&mut self, now: MatchTime, events: Vec<ScreenEvent>) {
        match self.told[self.passed_on..].last_mut() {
            Some((at, batch)) if *at == now => batch.extend(events),
            _ if events.is_empty() => {}
            _ => self.told.push((now, events)),
        }
    }

    /// Another that has been told the same, and can be run into the future without harm to this one.
    pub(crate) fn twin(&self) -> Self {
        Self { told: self.told.clone(), ..Self::new(self.opening.clone()) }
    }

    /// Without a display, it stays on the one that it has.
    pub(crate) fn view(&mut self, now: MatchTime, display: Option<Display>) -> Result<View, Failure> {
        let Opening { game, viewer, table, surroundings, .. } = &self.opening;
        let screen = match &mut self.screen {
            Some(screen) => screen,
            None => self.screen.insert(TrackedScreen::open(game, *viewer, table, surroundings)?),
        };
        for (at, events) in self.told[self.passed_on..].iter().chain([&(now, Vec::new())]) {
            while let Some(due) = screen.due.filter(|due| due < at) {
                self.has_acted |= !screen.update(due, &[])?.is_empty();
            }
            self.has_acted |= !screen.update(*at, events)?.is_empty();
        }
        self.passed_on = self.told.len();
        if let Some(event) = display.and_then(|display| screen.move_to(display)) {
            self.has_acted |= !screen.update(now, &[event])?.is_empty();
        }
        screen.draw()
    }
}
