//! Runs a game's screen on the contract's calls.

use crate::contract::bindings::exports::parlor::game::screen as wit;
use crate::game::Heard;
use crate::view::Input;
use crate::{Frame, Game, MatchTime, Screen, ScreenContext, Seat, Table};

pub(crate) struct RunningScreen<G: Game> {
    pub(crate) screen: G::Screen,
    pub(crate) context: ScreenContext<G>,
}

impl<G: Game> RunningScreen<G> {
    pub(crate) fn open(viewer: Option<u8>, table: wit::Table, surroundings: wit::Surroundings) -> Self {
        let context = ScreenContext::new(viewer.map(Seat), Table::new(table), surroundings);
        Self { screen: G::Screen::open(&context), context }
    }

    pub(crate) fn update(&mut self, now: u64, shown_at: u64, events: Vec<wit::Event>) -> wit::Reaction {
        let Self { screen, context } = self;
        context.advance(now);
        context.shown_at = MatchTime(shown_at);
        for event in events {
            match event {
                wit::Event::News(news) => {
                    match context.hear(news) {
                        Some(Heard::Message(message)) => screen.message(message, context),
                        Some(Heard::Refused(action, reason)) => screen.refused(action, &reason, context),
                        None => {}
                    }
                    context.end_news();
                }
                wit::Event::Input(input) => screen.input(Input::from_wit(&input), context),
                wit::Event::Surroundings(surroundings) => context.set_surroundings(surroundings),
            }
        }
        screen.advance(context);
        let wake_at = screen.wake_at(context);
        context.take_reaction(wake_at)
    }

    pub(crate) fn draw(&mut self, aspect: f32) -> Frame {
        self.context.aspect = aspect;
        self.screen.view(&self.context)
    }
}
