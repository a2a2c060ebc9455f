//! Whoever acts for a seat: a bot, or a screen with random or given input.

use std::collections::VecDeque;

use parlor_engine::Pace;
use parlor_model::views::{Input, View};
use parlor_model::{MatchTime, Seat, Seed, StampedAction};
use parlor_sandbox::{Bot, ScreenEvent};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::name;
use super::random_input::RandomInput;
use super::screen::TrackedScreen;
use super::watcher::Opening;
use crate::failure::{Failure, Kind};

/// Whoever makes one seat's actions, and their line to the host.
pub(super) struct Player {
    role: Role,
    /// Each way, in milliseconds.
    lag: u64,
    opened_at: MatchTime,
    /// Both with their times of arrival.
    inbox: VecDeque<(MatchTime, Vec<ScreenEvent>)>,
    pub(super) outbox: VecDeque<(MatchTime, StampedAction)>,
}

enum Role {
    Bot {
        bot: Bot,
        seat: Seat,
        due: Option<MatchTime>,
        pace: Pace,
    },
    /// Without random input, it does only what it is told.
    Person {
        screen: Box<TrackedScreen>,
        input: Option<Box<RandomInput>>,
    },
}

impl Player {
    pub(super) fn bot(opening: &Opening, seat: Seat, level: u8, random: &mut ChaCha8Rng) -> Result<Self, Failure> {
        let bot = opening.game.module.bot(seat, level, Seed(random.random()), &opening.table);
        let during = || format!("opening the bot of {} at level {level}", name(Some(seat)));
        let bot = bot.map_err(|fault| Failure::of(fault, Kind::Answer, during()))?;
        Ok(Self::new(Role::Bot { bot, seat, due: None, pace: Pace::default() }, 0, opening))
    }

    pub(super) fn person(opening: &Opening, lag: u64, input: Option<RandomInput>) -> Result<Self, Failure> {
        let screen = TrackedScreen::open(&opening.game, opening.viewer, &opening.table, &opening.surroundings)?;
        Ok(Self::new(Role::Person { screen: screen.into(), input: input.map(Box::new) }, lag, opening))
    }

    fn new(role: Role, lag: u64, opening: &Opening) -> Self {
        let outbox = opening.table.pending.iter().map(|action| (opening.at + lag, action.clone())).collect();
        Self { role, lag, opened_at: opening.at, inbox: [(opening.at, opening.news())].into(), outbox }
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.role, Role::Bot { .. })
    }

    pub(super) fn tell(&mut self, now: MatchTime, events: Vec<ScreenEvent>) {
        match self.inbox.back_mut() {
            // The start's messages come in the frame that opens the screen, whatever the lag.
            Some((_, batch)) if now == self.opened_at => batch.extend(events),
            _ if events.is_empty() => {}
            _ => self.inbox.push_back((now + self.lag, events)),
        }
    }

    /// When it next needs to [`think`](Self::think).
    pub(super) fn due(&self) -> Option<MatchTime> {
        let arrival = self.inbox.front().map(|(at, _)| *at).into_iter();
        match &self.role {
            Role::Bot { due, pace, .. } => arrival.chain(*due).min().map(|at| at.max(MatchTime(pace.ready_at()))),
            Role::Person { screen, input } => arrival.chain(screen.due).chain(input.as_ref().map(|it| it.due)).min(),
        }
    }

    /// Returns the fuel that a bot has used on it.
    pub(super) fn think(&mut self, now: MatchTime) -> Result<u64, Failure> {
        let mut fuel = 0;
        let arrived = std::iter::from_fn(|| self.inbox.pop_front_if(|(at, _)| *at <= now));
        let events: Vec<ScreenEvent> = arrived.flat_map(|(_, events)| events).collect();
        let actions = match &mut self.role {
            Role::Bot { bot, seat, due, pace } => {
                let news = events.into_iter().filter_map(|e| if let ScreenEvent::News(n) = e { Some(n) } else { None });
                let fuel_before = bot.fuel_used();
                let during = || format!("the bot of {} at {} ms", name(Some(*seat)), now.0);
                let reaction = bot.update(now, &Vec::from_iter(news));
                let reaction = reaction.map_err(|fault| Failure::of(fault, Kind::Answer, during()))?;
                fuel = bot.fuel_used() - fuel_before;
                pace.charge(now.0, fuel, reaction.actions.len());
                *due = reaction.wake_at;
                reaction.actions
            }
            Role::Person { screen, input } => {
                let mut actions = screen.update(now, &events)?;
                match input {
                    Some(input) if input.due <= now => {
                        let inputs = input.touch(now, &screen.draw()?).into_iter().map(ScreenEvent::Input);
                        actions.extend(screen.update(now, &Vec::from_iter(inputs))?);
                    }
                    Some(input) if !events.is_empty() => input.notice_news(now),
                    _ => {}
                }
                actions
            }
        };
        // Nothing is instant, so that time passes even for a screen that answers each message with an action.
        self.outbox.extend(actions.into_iter().map(|action| (now + self.lag.max(1), action)));
        Ok(fuel)
    }

    /// Gives a person's screen this input, and returns what it then shows. A bot has no screen.
    pub(super) fn touch(&mut self, now: MatchTime, inputs: Vec<Input>) -> Result<Option<View>, Failure> {
        if self.is_bot() {
            return Ok(None);
        }
        // Input does not wait behind news that is still on its way.
        let arrived = self.inbox.partition_point(|(at, _)| *at <= now);
        self.inbox.insert(arrived, (now, inputs.into_iter().map(ScreenEvent::Input).collect()));
        self.think(now)?;
        if let Role::Person { screen, .. } = &mut self.role { screen.draw().map(Some) } else { Ok(None) }
    }
}
