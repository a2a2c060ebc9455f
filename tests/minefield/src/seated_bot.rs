//! Drives the bot, and measures its time and fuel.

use std::time::{Duration, Instant};

use parlor_model::{News, Seat, Seed};
use parlor_sandbox::Bot;
use serde_json::Value;

use crate::{Duel, MODULE};

/// The component's bot in a seat of a [`Duel`], with what its thinking has cost.
pub struct SeatedBot {
    bot: Bot,
    seat: Seat,
    news: Vec<News>,
    messages_heard: usize,
    actions_made: u64,
    pub time: Duration,
    pub longest_call: Duration,
    pub most_fuel_in_a_call: u64,
}

impl SeatedBot {
    /// It starts from the catch-up.
    pub fn join(duel: &mut Duel, seat: Seat) -> Self {
        Self {
            bot: MODULE.bot(seat, 0, Seed([seat.0; 32]), &duel.table).expect("the bot opens"),
            seat,
            news: duel.catch_up(Some(seat)),
            messages_heard: duel.messages(Some(seat)).count(),
            actions_made: 0,
            time: Duration::ZERO,
            longest_call: Duration::ZERO,
            most_fuel_in_a_call: 0,
        }
    }

    /// Wakes the bot as it asks until it has made its move, which it returns.
    pub fn play(&mut self, duel: &mut Duel) -> Value {
        let unheard = duel.messages(Some(self.seat)).skip(self.messages_heard).cloned();
        self.news.extend(unheard.map(|body| News::Message { body, seq: self.actions_made, catch_up: false }));
        self.messages_heard = duel.messages(Some(self.seat)).count();
        loop {
            let started = Instant::now();
            let fuel = self.fuel();
            let reaction = self.bot.update(duel.now, &std::mem::take(&mut self.news)).expect("the bot works");
            self.time += started.elapsed();
            self.longest_call = self.longest_call.max(started.elapsed());
            self.most_fuel_in_a_call = self.most_fuel_in_a_call.max(self.fuel() - fuel);
            if let [action] = &reaction.actions[..] {
                let action = serde_json::from_str(action.body.as_str()).expect("JSON");
                self.actions_made += 1;
                duel.play(self.seat, &action);
                return action;
            }
            duel.now = duel.now.max(reaction.wake_at.expect("a bot that has not moved asks to be woken"));
        }
    }

    pub fn fuel(&self) -> u64 {
        self.bot.fuel_used()
    }
}
