//! A match among bots, in simulated time.

use std::collections::VecDeque;

use parlor_model::{Event, Fault, MatchTime, News, Seat, StampedAction, Step};

use crate::driver::Driver;
use crate::engine::Engine;
use crate::pace::Pace;

/// An instance of a game's bot.
pub trait Bot {
    /// `now` must never decrease.
    fn update(&mut self, now: MatchTime, news: &[News]) -> Result<BotReaction, Fault>;

    /// The fuel that all calls so far have used, failed ones included.
    fn fuel_used(&self) -> u64;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BotReaction {
    pub actions: Vec<StampedAction>,
    /// When to call `update` even without news.
    pub wake_at: Option<MatchTime>,
}

/// An event, with when the referee got it and what it made of it.
#[derive(Clone, Debug)]
pub struct HandledEvent {
    pub now: MatchTime,
    pub event: Event,
    pub step: Step,
}

pub struct BotMatch<B> {
    pub engine: Engine<Driver>,
    now: MatchTime,
    players: Vec<Player<B>>,
}

struct Player<B> {
    bot: B,
    pace: Pace,
    news: Vec<News>,
    wake_at: Option<MatchTime>,
    /// Its actions on their way, with their times of arrival.
    travelling: VecDeque<(MatchTime, StampedAction)>,
}

/// In the order in which they happen within one millisecond.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Referee,
    Arrive(Seat),
    Think(Seat),
}

impl<B: Bot> BotMatch<B> {
    /// Takes a match that has just started, and a bot for each seat.
    pub fn new(engine: Engine<Driver>, bots: impl IntoIterator<Item = B>) -> Self {
        let player = |bot| Player {
            bot,
            pace: Pace::default(),
            news: Vec::new(),
            wake_at: Some(MatchTime(0)),
            travelling: VecDeque::new(),
        };
        let mut started = Self { engine, now: MatchTime(0), players: bots.into_iter().map(player).collect() };
        started.deliver();
        started
    }

    /// Plays up to and including the next event. There is none once the match is over or stands still. `lag` gives
    /// the milliseconds that each action takes to arrive.
    pub fn next_event(&mut self, mut lag: impl FnMut() -> u64) -> Result<Option<HandledEvent>, Fault> {
        while let Some((due, task)) = self.next_task() {
            self.now = due;
            match task {
                Task::Referee => {
                    return self.engine.take_due(due).map(|(now, event)| self.handle_at(now, event)).transpose();
                }
                Task::Arrive(seat) => {
                    if let Some((_, action)) = self.players[seat.index()].travelling.pop_front() {
                        self.engine.enqueue(due, seat, Some(action.at), action.body);
                    }
                }
                Task::Think(seat) => self.players[seat.index()].think(due, &mut lag)?,
            }
        }
        Ok(None)
    }

    /// Tells the referee of a change of presence. A bot plays on while its seat is away, and as its own stand-in.
    pub fn handle(&mut self, event: Event) -> Result<HandledEvent, Fault> {
        // The engine would drop them, and the bot would wait for their answers for ever.
        if let Event::Left(seat) = event
            && let Some(player) = self.players.get_mut(seat.index())
        {
            for action in self.engine.take_waiting(seat).into_iter().rev() {
                player.travelling.push_front((self.now, action));
            }
        }
        self.handle_at(self.now, event)
    }

    fn handle_at(&mut self, now: MatchTime, event: Event) -> Result<HandledEvent, Fault> {
        let step = self.engine.handle(now, &event)?;
        self.deliver();
        Ok(HandledEvent { now, event, step })
    }

    fn deliver(&mut self) {
        for item in self.engine.output.drain(..) {
            if let Some(player) = item.viewer.and_then(|seat| self.players.get_mut(seat.index())) {
                player.news.push(item.news);
            }
        }
    }

    fn next_task(&self) -> Option<(MatchTime, Task)> {
        let seats = Seat::all(self.players.len()).zip(&self.players);
        let seated = seats.filter(|(seat, _)| self.engine.progress.seats[seat.index()].is_played());
        let of_players = seated.flat_map(|(seat, player)| {
            let arrival = player.travelling.front().map(|(at, _)| *at).filter(|_| self.engine.has_room(seat));
            let due = if player.news.is_empty() { player.wake_at } else { Some(self.now) };
            [
                (arrival, Task::Arrive(seat)),
                (due.map(|at| at.max(MatchTime(player.pace.ready_at()))), Task::Think(seat)),
            ]
        });
        let tasks = of_players.chain([(self.engine.next_due(), Task::Referee)]);
        tasks.filter_map(|(due, task)| Some((due?.max(self.now), task))).min().filter(|_| self.engine.is_running())
    }
}

impl<B: Bot> Player<B> {
    fn think(&mut self, now: MatchTime, mut lag: impl FnMut() -> u64) -> Result<(), Fault> {
        let fuel_before = self.bot.fuel_used();
        let reaction = self.bot.update(now, &std::mem::take(&mut self.news))?;
        self.pace.charge(now.0, self.bot.fuel_used() - fuel_before, reaction.actions.len());
        self.wake_at = reaction.wake_at;
        self.travelling.extend(reaction.actions.into_iter().map(|action| (now + lag(), action)));
        Ok(())
    }
}
