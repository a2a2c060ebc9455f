//! Plays a match in simulated time, on the host's engine. The same [`Plan`] always gives the same match.
//!
//! To see a seat at some point of a match:
//! `Playout::start(game, Plan::plain(..)?)?`, then `run_until(time)?`, then `view(viewer, display)?`,
//! or `opening(viewer)?` for all that a screen of one's own needs.

mod deed;
mod directing;
mod display;
mod plan;
mod player;
mod random_input;
mod referee;
mod screen;
mod seating;
mod watcher;

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_engine::{Bytes, HandledEvent, History, Transition};
use parlor_model::views::View;
use parlor_model::{Event, MatchTime, ModuleHash, Presence, Rules, Seat, Seed, Setup, StampedAction, Step};
use parlor_sandbox::ScreenEvent;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub(crate) use self::deed::Deed;
pub(crate) use self::display::Display;
pub(crate) use self::plan::{Choices, Lineup, Plan, default_settings, parse_options};
pub(crate) use self::random_input::{TEXTS, cells, targets};
pub(crate) use self::referee::{TrackedReferee, describe, describe_step};
use self::seating::SeatState;
pub(crate) use self::seating::nick;
pub(crate) use self::watcher::{Opening, Watcher};
use crate::failure::{Failure, Kind};
use crate::game::Game;

pub(crate) struct Playout {
    pub(crate) game: Arc<Game>,
    pub(crate) referee: TrackedReferee,
    pub(crate) setup: Setup,
    pub(crate) first_step: Step,
    pub(crate) history: Vec<HandledEvent>,
    pub(crate) now: MatchTime,
    /// What all bots have used since the start or the swap.
    bot_fuel: u64,
    has_weak_bots: bool,
    plan: Plan,
    random: ChaCha8Rng,
    seats: Vec<SeatState>,
    spectator: Watcher,
    /// The comings and goings that are still to happen.
    script: VecDeque<(MatchTime, Event)>,
    swap: Option<Swap>,
}

struct Swap {
    from: ModuleHash,
    at: MatchTime,
    transition: Transition,
    after_events: usize,
}

/// What can be due, in the order in which these happen within one millisecond.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Script,
    Referee,
    Arrive(Seat),
    Think(Seat),
}

impl Playout {
    pub(crate) fn start(game: Arc<Game>, plan: Plan) -> Result<Self, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
        let manifest = game.module.manifest();
        let options = plan.options.clone();
        let now = MatchTime(0);
        let setup = Setup { seats: plan.seats, options, seed: Seed(random.random()), rewind: manifest.rewind };
        tracing::debug!(target: "match", "{plan:?}");
        let (referee, first_step) = TrackedReferee::start(&game, &setup)?;
        let script = if plan.rough { seating::script(manifest, &plan, &mut random) } else { VecDeque::new() };
        let spectator = Watcher::new(seating::blank_opening(&game, &plan, &setup));
        let mut playout = Self {
            game,
            referee,
            setup,
            first_step,
            history: Vec::new(),
            now,
            bot_fuel: 0,
            has_weak_bots: false,
            plan,
            random,
            seats: Vec::new(),
            spectator,
            script,
            swap: None,
        };
        playout.take_seats()?;
        playout.deliver(&playout.first_step.clone());
        Ok(playout)
    }

    /// Does the next thing that is due by `until`. Without one, or once the match has ended or is
    /// [spent](Self::is_spent), it returns false.
    pub(crate) fn step(&mut self, until: MatchTime) -> Result<bool, Failure> {
        if self.bot_fuel > self.plan.bot_fuel / 2 {
            self.weaken_bots()?;
        }
        let next = self.next_task().filter(|&(due, _)| due <= until && !self.is_spent());
        let Some((due, task)) = next else { return Ok(false) };
        self.now = self.now.max(due);
        match task {
            Task::Referee => self.run_due_event()?,
            // On a host, a wake-up that is due comes before a seat is left.
            Task::Script if self.referee.wake_due().is_some_and(|due| due <= self.now) => self.run_due_event()?,
            Task::Script => self.follow_script()?,
            Task::Think(seat) => {
                self.bot_fuel += self.seats[seat.index()].player.as_mut().map_or(Ok(0), |it| it.think(self.now))?;
            }
            Task::Arrive(seat) => self.arrive(seat),
        }
        Ok(true)
    }

    /// Plays on to this time. If the match ends sooner, the screens' time still passes.
    pub(crate) fn run_until(&mut self, time: MatchTime) -> Result<(), Failure> {
        while self.step(time)? {}
        self.now = self.now.max(time);
        Ok(())
    }

    /// Whether the bots have used up the plan's fuel.
    pub(crate) fn is_spent(&self) -> bool {
        self.bot_fuel > self.plan.bot_fuel
    }

    /// Whether the match is not over, and yet nothing more will ever happen.
    pub(crate) fn is_stuck(&self) -> bool {
        self.referee.is_running() && self.next_task().is_none()
    }

    /// The spectator, who is none, and each seat.
    pub(crate) fn viewers(&self) -> Vec<Option<Seat>> {
        [None].into_iter().chain(Seat::all(self.seats.len()).map(Some)).collect()
    }

    /// What one of the [`viewers`](Self::viewers) sees now.
    pub(crate) fn view(&mut self, viewer: Option<Seat>, display: Display) -> Result<View, Failure> {
        let now = self.now;
        self.watcher(viewer).view(now, Some(display))
    }

    pub(crate) fn watcher(&mut self, viewer: Option<Seat>) -> &mut Watcher {
        viewer.map_or(&mut self.spectator, |seat| &mut self.seats[seat.index()].watcher)
    }

    /// The snapshot with which a host would move the match to this version now, or why it would not.
    pub(crate) fn state_for(&mut self, game: &Game) -> Result<Vec<u8>, String> {
        let rules: Arc<dyn Rules> = game.module.clone();
        let present = self.game.module.clone();
        let history = || {
            // A match is swapped once, and only what follows that is run again.
            let Swap { from, at, transition, after_events } =
                self.swap.as_ref().ok_or("the match was never swapped")?;
            let events = self.history[*after_events..].iter().map(|it| (it.now, Transition::Event(it.event.clone())));
            Ok(History {
                first_hash: *from,
                transitions: [(*at, transition.clone())].into_iter().chain(events).collect(),
            })
        };
        self.referee.engine.state_for(&rules, self.now, history, &|_| Ok(present.clone()))
    }

    /// Moves the match to another version of the game, and starts every screen and bot again.
    pub(crate) fn swap(&mut self, game: Arc<Game>) -> Result<(), Failure> {
        let now = self.referee.now();
        let failed = |cause| Failure::new(Kind::Swap, cause, format!("the swap at {} ms", now.0));
        let transition =
            Transition::Swapped { hash: game.module.hash(), snapshot: Bytes(self.state_for(&game).map_err(failed)?) };
        self.referee
            .engine
            .apply(now, &transition, |_| Ok(game.module.clone()))
            .map_err(|fault| failed(fault.cause))?;
        self.swap = Some(Swap { from: self.game.module.hash(), at: now, transition, after_events: self.history.len() });
        self.plan.settings = default_settings(game.module.manifest());
        (self.game, self.bot_fuel) = (game, 0);
        self.viewers().into_iter().try_for_each(|viewer| self.reset(viewer))
    }

    fn next_task(&self) -> Option<(MatchTime, Task)> {
        let engine = &self.referee.engine;
        let players = self.seats.iter().zip(0..).filter_map(|(state, seat)| Some((state.player.as_ref()?, Seat(seat))));
        let of_players = players.flat_map(|(player, seat)| {
            let arrival = player.outbox.front().map(|(at, _)| *at).filter(|_| engine.has_room(seat));
            [(player.due(), Task::Think(seat)), (arrival, Task::Arrive(seat))]
        });
        let of_host = [(engine.next_due(), Task::Referee), (self.script.front().map(|(at, _)| *at), Task::Script)];
        let tasks = of_host.into_iter().chain(of_players).filter_map(|(due, task)| Some((due?.max(self.now), task)));
        tasks.min().filter(|_| engine.is_running())
    }

    fn arrive(&mut self, seat: Seat) {
        if let Some((_, action)) = self.seats[seat.index()].player.as_mut().and_then(|it| it.outbox.pop_front()) {
            self.referee.engine.enqueue(self.now, seat, Some(action.at), action.body);
        }
    }

    fn run_due_event(&mut self) -> Result<(), Failure> {
        let Some((now, event)) = self.referee.engine.take_due(self.now) else { return Ok(()) };
        if let Event::Action { seat, at, body } = &event {
            // A screen may never be told of an action that it predicted, so the watcher starts again with it pending.
            let mut opening = self.opening(Some(*seat))?;
            opening.table.pending = vec![StampedAction { at: *at, body: body.clone() }];
            self.seats[seat.index()].watcher = Watcher::new(opening);
        }
        self.handle(now, event)
    }

    fn follow_script(&mut self) -> Result<(), Failure> {
        let Some((_, event)) = self.script.pop_front() else { return Ok(()) };
        match event {
            Event::Away(seat) | Event::Back(seat) if self.seats[seat.index()].presence == Presence::Left => Ok(()),
            // Nobody leaves where that would only end the match.
            Event::Left(_) if self.referee.restored_in(&self.game)?.handle(self.now, &event)?.outcome.is_some() => {
                Ok(())
            }
            _ => self.change_presence(event),
        }
    }

    /// Someone joins, drops out, comes back or leaves.
    pub(crate) fn change_presence(&mut self, event: Event) -> Result<(), Failure> {
        match event {
            Event::Left(seat) => self.seats[seat.index()].set_presence(Presence::Left),
            Event::Joined(_) => self.add_chair(),
            Event::Away(seat) => self.seats[seat.index()].set_presence(Presence::Away),
            Event::Back(seat) => self.seats[seat.index()].set_presence(Presence::Here),
            _ => {}
        }
        let surroundings = self.surroundings();
        for viewer in self.viewers() {
            self.tell(viewer, vec![ScreenEvent::Surroundings(surroundings.clone())]);
        }
        self.handle(self.now, event.clone())?;
        if let Event::Joined(seat) | Event::Back(seat) = event { self.reset(Some(seat)) } else { Ok(()) }
    }

    fn handle(&mut self, now: MatchTime, event: Event) -> Result<(), Failure> {
        tracing::debug!(target: "match", "{}", describe(now, &event));
        let step = self.referee.handle(now, &event)?;
        self.deliver(&step);
        self.history.push(HandledEvent { now, event, step });
        self.take_over()
    }

    /// Sends what the engine has made of this step.
    fn deliver(&mut self, step: &Step) {
        tracing::debug!(target: "match", "  {}", describe_step(step));
        for viewer in self.viewers() {
            self.tell(viewer, self.referee.news_for(viewer));
        }
    }

    fn tell(&mut self, viewer: Option<Seat>, events: Vec<ScreenEvent>) {
        let now = self.now;
        if let Some(player) = viewer.and_then(|seat| self.seats[seat.index()].player.as_mut()) {
            player.tell(now, events.clone());
        }
        self.watcher(viewer).tell(now, events);
    }
}

pub(crate) fn name(viewer: Option<Seat>) -> String {
    viewer.map_or("a spectator".into(), |seat| format!("seat {}", seat.0))
}
