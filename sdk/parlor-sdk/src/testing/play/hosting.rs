//! The host's side of a match.

use parlor_model as model;
use serde_json::Value;

use super::{Match, Viewer};
use crate::contract::bindings::exports::parlor::game1_0_0::screen::{self, Player, Presence, Surroundings};
use crate::contract::bindings::parlor::game1_0_0::types::{News, Refusal, Table};
use crate::glue::{RunningBot, RunningScreen};
use crate::testing::client::{Client, Part, bindings};
use crate::testing::{MatchBuilder, fields};
use crate::{Game, Random, Seat};

impl<G: Game> Match<G> {
    pub(super) fn clients(&self) -> impl Iterator<Item = &Client<G>> {
        self.seats.iter().chain(&self.spectators)
    }

    pub(super) fn client(&self, viewer: Viewer) -> &Client<G> {
        match viewer {
            Viewer::Seat(seat) => &self.seats[seat.index()],
            Viewer::Spectator(index) => &self.spectators[index],
        }
    }

    pub(super) fn client_mut(&mut self, viewer: Viewer) -> &mut Client<G> {
        match viewer {
            Viewer::Seat(seat) => &mut self.seats[seat.index()],
            Viewer::Spectator(index) => &mut self.spectators[index],
        }
    }

    pub(super) fn connect(&mut self, seat: Option<Seat>) -> Client<G> {
        Client::new(seat, self.open(seat, 0, Vec::new()), self.setup.lag, self.now, &mut self.random)
    }

    pub(super) fn open(&mut self, seat: Option<Seat>, seq: u64, pending: Vec<screen::StampedAction>) -> Part<G> {
        let table = Table { options: self.public_options.clone(), rewind: self.setup.manifest.rewind, seq, pending };
        match seat.and_then(|seat| self.setup.bots.get_key_value(&seat)) {
            Some((seat, &level)) => Part::Bot(RunningBot::open(seat.0, level, &seed(&mut self.random), table)),
            None => {
                let conditions = self.setup.conditions.clone();
                let aspect = conditions.width / conditions.height;
                let mut screen =
                    RunningScreen::open(seat.map(|it| it.0), table, self.surroundings(seat), Some(conditions));
                screen.context.aspect = aspect;
                Part::Screen(screen)
            }
        }
    }

    pub(super) fn catch_up(&mut self, viewer: Viewer) {
        let now = self.now;
        let messages = self.engine.referee.catch_up(self.client(viewer).seat.map(|seat| seat.0), now.0);
        let client = self.client_mut(viewer);
        let news = messages.iter().map(|body| client.message(body, true)).collect();
        client.update(now, news);
        self.run_host();
    }

    fn surroundings(&self, seat: Option<Seat>) -> Surroundings {
        let manifest = &self.setup.manifest;
        let given = seat.and_then(|seat| self.setup.settings.get(&seat)).map_or("{}", String::as_str);
        let settings = fields::complete(given, &manifest.settings).expect("the default settings are valid");
        let settings = Value::Object(settings).to_string();
        Surroundings { players: self.players.clone(), settings, bindings: bindings(manifest) }
    }

    pub(super) fn set_presence(&mut self, seat: Seat, presence: Presence, event: fn(model::Seat) -> model::Event) {
        self.players[seat.index()].presence = presence;
        self.tell_players();
        if self.engine.is_running() {
            self.handle(model::MatchTime(self.now.0), &event(model::Seat(seat.0)));
        }
    }

    fn tell_players(&mut self) {
        let changes: Vec<_> = self.clients().map(|client| self.surroundings(client.seat)).collect();
        for (client, surroundings) in self.seats.iter_mut().chain(&mut self.spectators).zip(changes) {
            client.local.push(screen::Event::Surroundings(surroundings));
        }
    }

    /// Gives the engine each action that has arrived, and the referee every event that is due.
    pub(super) fn run_host(&mut self) {
        let now = model::MatchTime(self.now.0);
        self.run_due_events(now);
        for seat in model::Seat::all(self.seats.len()) {
            while self.engine.is_running()
                && self.engine.has_room(seat)
                && let Some(sent) = self.seats[seat.index()].up.receive(self.now)
            {
                self.engine.enqueue(now, seat, sent.at.map(|at| model::MatchTime(at.0)), sent.body.clone());
                self.seats[seat.index()].waiting.push_back(sent);
                self.run_due_events(now);
            }
        }
    }

    fn run_due_events(&mut self, now: model::MatchTime) {
        while let Some((then, event)) = self.engine.take_due(now) {
            self.handle(then, &event);
        }
    }

    fn handle(&mut self, now: model::MatchTime, event: &model::Event) {
        let mut seq = None;
        if let model::Event::Action { seat, .. } = event {
            let client = &mut self.seats[seat.index()];
            seq = client.waiting.pop_front().and_then(|sent| sent.seq);
            client.handled = seq.unwrap_or(client.handled);
        }
        self.engine.handle(now, event).unwrap_or_else(|fault| panic!("{}", fault.cause));
        self.deliver(seq);
        self.take_over();
    }

    /// Sends the engine's output. `seq` is the client's own number for the action that caused it, if it has one.
    pub(super) fn deliver(&mut self, seq: Option<u64>) {
        for item in self.engine.output.drain(..) {
            let clients = self.seats.iter_mut().chain(&mut self.spectators);
            for client in clients.filter(|client| client.seat == item.viewer.map(|seat| Seat(seat.0))) {
                let news = match &item.news {
                    model::News::Message { body, .. } => Some(client.message(body, false)),
                    model::News::Acknowledged(_) => seq.map(News::Acknowledged),
                    model::News::Refused { reason, .. } => {
                        client.transcript.refusals.push(reason.clone());
                        seq.map(|seq| News::Refused(Refusal { seq, reason: reason.clone() }))
                    }
                };
                if let Some(news) = news {
                    client.down.send(self.now, news);
                }
            }
        }
        let seats = Seat::all(self.seats.len());
        let quitters = seats.filter(|seat| self.engine.progress.seats[seat.index()].is_taken_over).collect();
        self.outcome = self.engine.referee.running.outcome.clone().map(|outcome| outcome.with_last(quitters));
    }

    /// Opens a bot in each seat that the referee has just handed to one.
    fn take_over(&mut self) {
        for seat in Seat::all(self.seats.len()).filter(|_| self.engine.is_running()).collect::<Vec<_>>() {
            if self.engine.progress.seats[seat.index()].is_taken_over && !self.setup.bots.contains_key(&seat) {
                let strongest = self.setup.manifest.bot_levels.len().checked_sub(1);
                self.setup.bots.insert(seat, strongest.expect("a game that hands a seat to a bot has one") as u8);
                self.players[seat.index()].bot = true;
                self.players[seat.index()].presence = Presence::Here;
                self.tell_players();
                self.seats[seat.index()] = self.connect(Some(seat));
                self.catch_up(seat.into());
            }
        }
    }
}

pub(super) fn player<G>(seat: Seat, setup: &MatchBuilder<G>) -> Player {
    Player { nick: format!("Player {}", seat.0 + 1), bot: setup.bots.contains_key(&seat), presence: Presence::Here }
}

pub(super) fn seed(random: &mut Random) -> [u8; 32] {
    std::array::from_fn(|_| random.range(0..256) as u8)
}
