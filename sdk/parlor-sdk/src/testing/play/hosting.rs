//! The host's side of a match.

use serde_json::Value;

use super::{Match, Viewer};
use crate::glue::bindings::exports::parlor::game::referee::{Action, Event, Step};
use crate::glue::bindings::exports::parlor::game::screen::{self, Player, Presence, Surroundings};
use crate::glue::bindings::parlor::game::types::{News, Refusal, Table};
use crate::glue::{RunningBot, RunningScreen};
use crate::testing::client::{Client, Part, bindings};
use crate::testing::host::{Sent, check_size, checked_outcome, restored};
use crate::testing::{MatchBuilder, fields};
use crate::{Game, MatchTime, Random, Seat};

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
            None => Part::Screen(RunningScreen::open(seat.map(|seat| seat.0), table, self.surroundings(seat))),
        }
    }

    pub(super) fn catch_up(&mut self, viewer: Viewer) {
        let now = self.now;
        let messages = self.referee.catch_up(self.client(viewer).seat.map(|seat| seat.0), now.0);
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

    pub(super) fn set_presence(&mut self, seat: Seat, presence: Presence, event: Event) {
        self.players[seat.index()].presence = presence;
        let changes: Vec<_> = self.clients().map(|client| self.surroundings(client.seat)).collect();
        for (client, surroundings) in self.seats.iter_mut().chain(&mut self.spectators).zip(changes) {
            client.local.push(screen::Event::Surroundings(surroundings));
        }
        if self.outcome.is_none() {
            let step = self.handle(event);
            self.publish(step);
        }
    }

    /// Gives the referee every event that is due, a wake-up before any action.
    pub(super) fn run_host(&mut self) {
        let (now, rewind) = (self.now, self.setup.manifest.rewind.into());
        for client in &mut self.seats {
            while let Some(sent) = client.up.receive(now) {
                client.inbox.arrive(now, sent);
            }
        }
        while self.outcome.is_none() {
            if self.alarm.ring(now) {
                let step = self.handle(Event::Wake);
                self.publish(step);
                continue;
            }
            let due = self.seats.iter_mut().find_map(|it| Some((it.seat?, it.inbox.take_due(now, rewind)?)));
            let Some((seat, (at, sent))) = due else { return };
            self.act(seat, at, sent);
        }
    }

    fn act(&mut self, seat: Seat, at: MatchTime, Sent { seq, body, .. }: Sent) {
        let mut step = self.handle(Event::Action(Action { seat: seat.0, at: at.0, body }));
        if let Some(reason) = step.refusal.take() {
            let client = &mut self.seats[seat.index()];
            client.transcript.refusals.push(reason.clone());
            if let Some(seq) = seq {
                client.down.send(self.now, News::Refused(Refusal { seq, reason }));
            }
        }
        self.publish(step);
        if let Some(seq) = seq {
            self.seats[seat.index()].down.send(self.now, News::Acknowledged(seq));
        }
    }

    fn handle(&mut self, event: Event) -> Step {
        if self.setup.restores_at_every_event {
            self.referee = restored(&self.referee);
            assert_eq!(self.referee.wake_at(), self.alarm.asked, "the restored referee asks for another wake-up");
        }
        self.referee.handle(self.now.0, event)
    }

    pub(super) fn publish(&mut self, step: Step) {
        check_size(&step);
        for message in step.messages {
            for client in self.seats.iter_mut().chain(&mut self.spectators) {
                if client.seat.map_or(message.to.spectators, |seat| message.to.seats >> seat.0 & 1 == 1) {
                    let news = client.message(&message.body, false);
                    client.down.send(self.now, news);
                }
            }
        }
        self.alarm.asked = step.wake_at;
        self.outcome = step.outcome.map(|outcome| checked_outcome(outcome, self.players.len()));
    }
}

pub(super) fn player<G>(seat: Seat, setup: &MatchBuilder<G>) -> Player {
    Player { nick: format!("Player {}", seat.0 + 1), bot: setup.bots.contains_key(&seat), presence: Presence::Here }
}

pub(super) fn seed(random: &mut Random) -> Vec<u8> {
    (0..32).map(|_| random.range(0..256) as u8).collect()
}
