//! Runs a game's screen on the contract's calls.

use crate::contract::bindings::exports::parlor::game1_0_0::screen as wit;
use crate::contract::bindings::exports::parlor::game1_1_0::staging;
use crate::game::Heard;
use crate::view::Input;
use crate::{Frame, Game, MatchTime, Screen, ScreenContext, Seat, Table};

pub(crate) struct RunningScreen<G: Game> {
    pub(crate) screen: G::Screen,
    pub(crate) context: ScreenContext<G>,
    /// What belongs between the events of the next update.
    pub(crate) staged_input: Vec<staging::Input>,
}

impl<G: Game> RunningScreen<G> {
    pub(crate) fn open(
        viewer: Option<u8>,
        table: wit::Table,
        surroundings: wit::Surroundings,
        conditions: Option<staging::Conditions>,
    ) -> Self {
        let mut context = ScreenContext::new(viewer.map(Seat), Table::new(table), surroundings);
        conditions.into_iter().for_each(|conditions| context.set_conditions(conditions));
        Self { screen: G::Screen::open(&context), context, staged_input: Vec::new() }
    }

    pub(crate) fn update(&mut self, now: u64, shown_at: u64, events: Vec<wit::Event>) -> wit::Reaction {
        let Self { screen, context, staged_input } = self;
        context.advance(now);
        context.shown_at = MatchTime(shown_at);
        let mut staged = staged_input.drain(..).peekable();
        for (event, index) in events.into_iter().zip(0..) {
            while let Some(input) = staged.next_if(|input| input.after <= index) {
                screen.input(Input::from_staging(&input), context);
            }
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
        staged.for_each(|input| screen.input(Input::from_staging(&input), context));
        screen.advance(context);
        let wake_at = screen.wake_at(context);
        context.take_reaction(wake_at)
    }

    pub(crate) fn draw(&mut self, aspect: f32) -> Frame {
        self.context.aspect = aspect;
        self.screen.view(&self.context)
    }
}
