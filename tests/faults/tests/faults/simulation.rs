//! A match among a game's own bots in simulated time, with lag and absences.

use anyhow::Result;
use parlor_model::{
    Body, Event, MatchTime, News, Presence, Referee, Rules, Seat, Seed, Setup, StampedAction, Step, Table,
};
use parlor_sandbox::{Bot, Module};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::Random;
use crate::games::random_options;

pub(crate) struct Played {
    pub(crate) setup: Setup,
    pub(crate) turns: Vec<Turn>,
}

pub(crate) struct Turn {
    pub(crate) now: MatchTime,
    pub(crate) event: Event,
    pub(crate) step: Step,
}

impl Played {
    pub(crate) fn actions(&self) -> Vec<&Body> {
        let events = self.turns.iter().map(|turn| &turn.event);
        events.filter_map(|event| if let Event::Action { body, .. } = event { Some(body) } else { None }).collect()
    }
}

struct Player {
    bot: Bot,
    wake_at: Option<MatchTime>,
    news: Vec<News>,
    seq: u64,
    last_stamp: MatchTime,
    presence: Presence,
}

struct Simulation {
    referee: Box<dyn Referee>,
    players: Vec<Player>,
    random: Random,
    now: MatchTime,
    last: Step,
    played: Played,
}

/// Plays until the outcome. After `length` events the players begin to leave.
pub(crate) fn play(module: &Module, seed: u64, length: usize) -> Result<Played> {
    let (manifest, mut random) = (module.manifest(), Random::seed_from_u64(seed));
    let seats = random.random_range(manifest.min_seats..=manifest.max_seats.min(manifest.min_seats + 3));
    let options = manifest.complete_options(&random_options(manifest, &mut random))?;
    let table = Table { options: options.clone(), rewind: manifest.rewind, ..Table::default() };
    let players = Seat::all(seats.into()).map(|seat| {
        let level = random.random_range(0..manifest.bot_levels.len()) as u8;
        let bot = module.bot(seat, level, Seed(random.random()), &table)?;
        let (wake_at, last_stamp) = (Some(MatchTime(0)), MatchTime(0));
        Ok(Player { bot, wake_at, news: Vec::new(), seq: 0, last_stamp, presence: Presence::Here })
    });
    let players = players.collect::<Result<_>>()?;
    let setup = Setup { seats, options, seed: Seed(random.random()), rewind: manifest.rewind };
    let mut referee = module.referee()?;
    let last = referee.start(&setup)?;
    let played = Played { setup, turns: Vec::new() };
    let mut simulation = Simulation { referee, players, random, now: MatchTime(0), last, played };
    simulation.deliver();
    while simulation.last.outcome.is_none() && simulation.advance(length)? {}
    Ok(simulation.played)
}

impl Simulation {
    /// Returns whether anyone is left.
    fn advance(&mut self, length: usize) -> Result<bool> {
        let seated: Vec<_> = Seat::all(self.players.len())
            .filter(|seat| self.players[seat.index()].presence != Presence::Left)
            .collect();
        let Some(&anyone) = seated.choose(&mut self.random) else { return Ok(false) };
        let due = |&seat: &Seat| {
            let player = &self.players[seat.index()];
            Some((if player.news.is_empty() { player.wake_at? } else { self.now }, Some(seat)))
        };
        let wake = self.last.wake_at.map(|at| (at, None));
        match seated.iter().filter_map(due).chain(wake).min() {
            Some((at, who)) if self.played.turns.len() < length => {
                self.now = self.now.max(at);
                match who {
                    Some(seat) => self.let_bot_play(seat)?,
                    None => self.handle(Event::Wake)?,
                }
                self.interfere(anyone)?;
            }
            _ => self.set_presence(anyone, Presence::Left)?,
        }
        Ok(true)
    }

    fn let_bot_play(&mut self, seat: Seat) -> Result<()> {
        let player = &mut self.players[seat.index()];
        let reaction = player.bot.update(self.now, &std::mem::take(&mut player.news))?;
        player.wake_at = reaction.wake_at.map(|at| at.max(self.now + 1));
        for action in reaction.actions {
            self.act(seat, action)?;
            let player = &mut self.players[seat.index()];
            player.news.push(News::Acknowledged(player.seq));
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, StampedAction { at, body }: StampedAction) -> Result<()> {
        // The action is on its way for a while, but a wake-up that is due comes first.
        let arrival = self.now.max(at) + self.random.random_range(0..60);
        while let Some(wake_at) = self.last.wake_at.filter(|&at| at <= arrival && self.last.outcome.is_none()) {
            self.now = wake_at.max(self.now + 1);
            self.handle(Event::Wake)?;
        }
        self.now = self.now.max(arrival);
        let player = &mut self.players[seat.index()];
        player.last_stamp = at.max(player.last_stamp).max(self.now - self.played.setup.rewind.into());
        player.seq += 1;
        let at = player.last_stamp;
        self.handle(Event::Action { seat, at, body })
    }

    fn interfere(&mut self, seat: Seat) -> Result<()> {
        match (self.random.random_range(0..100), self.players[seat.index()].presence) {
            (0, Presence::Here) => self.set_presence(seat, Presence::Away),
            (0..20, Presence::Away) => self.set_presence(seat, Presence::Here),
            _ => Ok(()),
        }
    }

    fn set_presence(&mut self, seat: Seat, presence: Presence) -> Result<()> {
        self.players[seat.index()].presence = presence;
        self.handle(match presence {
            Presence::Here => Event::Back(seat),
            Presence::Away => Event::Away(seat),
            Presence::Left => Event::Left(seat),
        })
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        if self.last.outcome.is_none() {
            self.last = self.referee.handle(self.now, &event)?;
            if let (Event::Action { seat, .. }, Some(reason)) = (&event, self.last.refusal.clone()) {
                let player = &mut self.players[seat.index()];
                player.news.push(News::Refused { seq: player.seq, reason });
            }
            self.deliver();
            self.played.turns.push(Turn { now: self.now, event, step: self.last.clone() });
        }
        Ok(())
    }

    fn deliver(&mut self) {
        for (seat, player) in Seat::all(self.players.len()).zip(&mut self.players) {
            let messages = self.last.messages.iter().filter(|(audience, _)| audience.includes(Some(seat)));
            let seq = player.seq;
            player.news.extend(messages.map(|(_, body)| News::Message { body: body.clone(), seq, catch_up: false }));
        }
    }
}
