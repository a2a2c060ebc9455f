//! Plays a match in simulated time, by the host's rules. The same [`Plan`] always gives the same match.
//!
//! To see a seat at some point of a match:
//! `Playout::start(game, Plan::plain(..)?)?`, then `run_until(time)?`, then `view(viewer, aspect)?`,
//! or `opening(viewer)?` for all that a screen of one's own needs.

mod hands;
mod plan;
mod player;
mod referee;
mod screen;
mod seating;
mod watcher;

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_model::views::View;
use parlor_model::{Event, MatchTime, News, Presence, Seat, Seed, Setup, Step};
use parlor_sandbox::ScreenEvent;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub(crate) use self::plan::{Cast, Choices, Plan, default_settings, parse_options};
pub(crate) use self::referee::{TrackedReferee, describe, describe_step};
use self::seating::Chair;
pub(crate) use self::seating::nick;
pub(crate) use self::watcher::{Opening, Watcher};
use crate::failure::Failure;
use crate::game::Game;

/// Of the area that a view is drawn for, where nothing else is said.
pub(crate) const ASPECT: f32 = 1.5;

pub(crate) struct Playout {
    pub(crate) game: Arc<Game>,
    pub(crate) referee: TrackedReferee,
    pub(crate) setup: Setup,
    pub(crate) first_step: Step,
    pub(crate) history: Vec<Turn>,
    pub(crate) now: MatchTime,
    plan: Plan,
    random: ChaCha8Rng,
    chairs: Vec<Chair>,
    spectator: Watcher,
    /// The comings and goings that are still to happen.
    script: VecDeque<(MatchTime, Event)>,
}

pub(crate) struct Turn {
    pub(crate) now: MatchTime,
    pub(crate) event: Event,
    pub(crate) step: Step,
}

/// In the order in which they happen within one millisecond.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Wake,
    Script,
    Think(Seat),
    Act(Seat),
}

impl Playout {
    pub(crate) fn start(game: Arc<Game>, plan: Plan) -> Result<Self, Failure> {
        let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
        let (manifest, options, now) = (game.module.manifest(), plan.options.clone(), MatchTime(0));
        let setup = Setup { seats: plan.seats, options, seed: Seed(random.random()), rewind: manifest.rewind };
        tracing::debug!(target: "match", "{plan:?}");
        let (referee, first_step) = TrackedReferee::start(&game, &setup)?;
        let script = if plan.rough { seating::script(manifest, plan.seats, &mut random) } else { VecDeque::new() };
        let spectator = Watcher::new(seating::blank_opening(&game, &plan, &setup));
        let (history, chairs) = (Vec::new(), Vec::new());
        let mut playout =
            Self { game, referee, setup, first_step, history, now, plan, random, chairs, spectator, script };
        playout.take_seats()?;
        playout.publish(&playout.first_step.clone(), None);
        Ok(playout)
    }

    /// Does the next thing that is due by `until`. Without one, or after the match's end, it returns false.
    pub(crate) fn step(&mut self, until: MatchTime) -> Result<bool, Failure> {
        let Some((due, task)) = self.next_task().filter(|&(due, _)| due <= until) else { return Ok(false) };
        self.now = self.now.max(due);
        match task {
            Task::Wake => self.handle(Event::Wake)?,
            Task::Script => self.follow_script()?,
            Task::Think(seat) => self.chairs[seat.index()].player.as_mut().map_or(Ok(()), |it| it.think(self.now))?,
            Task::Act(seat) => self.act(seat)?,
        }
        Ok(true)
    }

    /// Plays on to this time. If the match ends sooner, the screens' time still passes.
    pub(crate) fn run_until(&mut self, time: MatchTime) -> Result<(), Failure> {
        while self.step(time)? {}
        self.now = self.now.max(time);
        Ok(())
    }

    /// Whether the match is not over, and yet nothing more will ever happen.
    pub(crate) fn is_stuck(&self) -> bool {
        self.referee.outcome.is_none() && self.next_task().is_none()
    }

    /// The spectator, who is none, and each seat.
    pub(crate) fn viewers(&self) -> Vec<Option<Seat>> {
        [None].into_iter().chain(Seat::all(self.chairs.len()).map(Some)).collect()
    }

    /// What one of the [`viewers`](Self::viewers) sees now.
    pub(crate) fn view(&mut self, viewer: Option<Seat>, aspect: f32) -> Result<View, Failure> {
        let now = self.now;
        self.watcher(viewer).view(now, aspect)
    }

    pub(crate) fn watcher(&mut self, viewer: Option<Seat>) -> &mut Watcher {
        viewer.map_or(&mut self.spectator, |seat| &mut self.chairs[seat.index()].watcher)
    }

    /// Moves the match to another version of the game, and starts every screen and bot again.
    pub(crate) fn swap(&mut self, game: Arc<Game>) -> Result<(), Failure> {
        self.referee = self.referee.restored_in(&game)?;
        self.plan.settings = default_settings(game.module.manifest());
        self.game = game;
        self.viewers().into_iter().try_for_each(|viewer| self.reset(viewer))
    }

    fn next_task(&self) -> Option<(MatchTime, Task)> {
        let players =
            self.chairs.iter().zip(0..).filter_map(|(chair, seat)| Some((chair.player.as_ref()?, Seat(seat))));
        let of_players = players.flat_map(|(player, seat)| {
            [(player.due(), Task::Think(seat)), (player.outbox.front().map(|(at, _)| *at), Task::Act(seat))]
        });
        let of_host = [(self.referee.due(), Task::Wake), (self.script.front().map(|(at, _)| *at), Task::Script)];
        let tasks = of_host.into_iter().chain(of_players).filter_map(|(due, task)| Some((due?.max(self.now), task)));
        tasks.min().filter(|_| self.referee.outcome.is_none())
    }

    fn act(&mut self, seat: Seat) -> Result<(), Failure> {
        let player = self.chairs[seat.index()].player.as_mut();
        let Some((_, mut action)) = player.and_then(|player| player.outbox.pop_front()) else { return Ok(()) };
        // A screen may never be told of an action that it predicted, so the watcher starts again with it pending.
        let mut opening = self.opening(Some(seat))?;
        let chair = &mut self.chairs[seat.index()];
        action.at = action.at.clamp(chair.last_stamp.max(self.now - self.setup.rewind.into()), self.now);
        opening.table.pending = vec![action.clone()];
        (chair.watcher, chair.last_stamp, chair.seq) = (Watcher::new(opening), action.at, chair.seq + 1);
        self.handle(Event::Action { seat, at: action.at, body: action.body })
    }

    fn follow_script(&mut self) -> Result<(), Failure> {
        let Some((_, event)) = self.script.pop_front() else { return Ok(()) };
        match event {
            Event::Joined(_) => self.add_chair(),
            Event::Away(seat) => self.chairs[seat.index()].set_presence(Presence::Away),
            Event::Back(seat) => self.chairs[seat.index()].set_presence(Presence::Here),
            _ => {}
        }
        let surroundings = self.surroundings();
        for viewer in self.viewers() {
            self.tell(viewer, vec![ScreenEvent::Surroundings(surroundings.clone())]);
        }
        self.handle(event.clone())?;
        if let Event::Joined(seat) | Event::Back(seat) = event { self.reset(Some(seat)) } else { Ok(()) }
    }

    fn handle(&mut self, event: Event) -> Result<(), Failure> {
        tracing::debug!(target: "match", "{}", describe(self.now, &event));
        let step = self.referee.handle(self.now, &event)?;
        self.publish(&step, if let Event::Action { seat, .. } = event { Some(seat) } else { None });
        self.history.push(Turn { now: self.now, event, step });
        Ok(())
    }

    fn publish(&mut self, step: &Step, actor: Option<Seat>) {
        tracing::debug!(target: "match", "  {}", describe_step(step));
        for viewer in self.viewers() {
            let seq = viewer.map_or(0, |seat| self.chairs[seat.index()].seq);
            let acted = actor.is_some() && actor == viewer;
            let refusal = step.refusal.clone().filter(|_| acted).map(|reason| News::Refused { seq, reason });
            let news = refusal.into_iter().chain(messages(step, viewer, seq));
            self.tell(viewer, news.chain(acted.then_some(News::Acknowledged(seq))).map(ScreenEvent::News).collect());
        }
    }

    fn tell(&mut self, viewer: Option<Seat>, events: Vec<ScreenEvent>) {
        let now = self.now;
        if let Some(player) = viewer.and_then(|seat| self.chairs[seat.index()].player.as_mut()) {
            player.tell(now, events.clone());
        }
        self.watcher(viewer).tell(now, events);
    }
}

/// Those of a step's messages that a viewer gets.
pub(crate) fn messages(step: &Step, viewer: Option<Seat>, seq: u64) -> impl Iterator<Item = News> {
    let addressed = step.messages.iter().filter(move |(audience, _)| audience.includes(viewer));
    addressed.map(move |(_, body)| News::Message { body: body.clone(), seq, catch_up: false })
}

pub(crate) fn name(viewer: Option<Seat>) -> String {
    viewer.map_or("a spectator".into(), |seat| format!("seat {}", seat.0))
}
