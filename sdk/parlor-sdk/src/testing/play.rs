use serde_json::Value;

use super::client::{Client, Part, bindings};
use super::host::{Alarm, Sent, checked_outcome, has_type, restored};
use super::link::Lag;
use super::{MatchBuilder, Transcript, fields};
use crate::glue::bindings::exports::parlor::game::referee::{Action, Event, Setup, Step};
use crate::glue::bindings::exports::parlor::game::screen::{self, Player, Presence, Surroundings};
use crate::glue::bindings::parlor::game::types::{News, Refusal, Table};
use crate::glue::{RunningBot, RunningReferee, RunningScreen, to_json};
use crate::view::{Input, View};
use crate::{Frame, Game, MatchTime, Outcome, Random, Seat};

/// How long [`Match::run_until`] waits: two hours.
const PATIENCE: u64 = 2 * 60 * 60 * 1_000;

/// Someone who is sent messages. A [`Seat`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A player or a bot.
    Seat(Seat),
    /// One from [`Match::watch`].
    Spectator(usize),
}

impl From<Seat> for Viewer {
    fn from(seat: Seat) -> Self {
        Self::Seat(seat)
    }
}

/// A simulated match. Time stands still between calls, and all clocks agree. See the [module](super) for an example.
///
/// Methods panic when given a viewer that the match does not have.
pub struct Match<G: Game> {
    setup: MatchBuilder<G>,
    public_options: String,
    random: Random,
    now: MatchTime,
    referee: RunningReferee<G>,
    alarm: Alarm,
    outcome: Option<Outcome>,
    players: Vec<Player>,
    seats: Vec<Client<G>>,
    spectators: Vec<Client<G>>,
}

/// Starting, and the passing of time.
impl<G: Game> Match<G> {
    /// Describes a match to start.
    pub fn builder() -> MatchBuilder<G> {
        MatchBuilder::new()
    }

    pub(super) fn start(setup: MatchBuilder<G>) -> Result<Self, String> {
        let manifest = &setup.manifest;
        let mut options = fields::complete(&setup.options, manifest.options.iter().map(|option| &option.field))?;
        for settings in setup.settings.values() {
            fields::complete(settings, &manifest.settings)?;
        }
        let mut random = Random::from_number(setup.seed);
        let (seats, seed) = (setup.seats, seed(&mut random));
        let start = Setup { seats: seats as u8, options: to_json(&options), seed, rewind: manifest.rewind };
        let (referee, step) = RunningReferee::start(start)?;
        options.retain(|key, _| manifest.options.iter().any(|option| option.field.key == *key && !option.secret));
        let mut game = Self {
            public_options: to_json(&options),
            random,
            now: MatchTime::ZERO,
            referee,
            alarm: Alarm::default(),
            outcome: None,
            players: Seat::all(seats).map(|seat| player(seat, &setup)).collect(),
            seats: Vec::new(),
            spectators: Vec::new(),
            setup,
        };
        game.seats = Seat::all(seats).map(|seat| game.connect(Some(seat))).collect();
        game.publish(step);
        game.tick();
        Ok(game)
    }

    /// The present.
    pub fn now(&self) -> MatchTime {
        self.now
    }

    /// Lets this many milliseconds pass.
    pub fn advance(&mut self, millis: u64) {
        self.advance_to(self.now + millis);
    }

    /// Lets time pass until `time`, unless that is in the past.
    pub fn advance_to(&mut self, time: MatchTime) {
        while self.now < time {
            self.tick_by(time);
        }
    }

    /// Lets time pass until the condition holds. It is asked now, and whenever something has happened.
    ///
    /// # Panics
    /// After two simulated hours.
    #[track_caller]
    pub fn run_until(&mut self, mut condition: impl FnMut(&Self) -> bool) {
        let limit = self.now + PATIENCE;
        while !condition(self) {
            assert!(self.now < limit, "still waiting after two simulated hours");
            self.tick_by(limit);
        }
    }

    /// Lets time pass until the match is over and every connected viewer has had its last message.
    ///
    /// # Panics
    /// After two simulated hours.
    #[track_caller]
    pub fn run_to_end(&mut self) -> Outcome {
        self.run_until(|game| game.outcome.is_some() && game.clients().all(|it| it.down.next_arrival().is_none()));
        self.outcome.clone().expect("the match is over")
    }

    /// Moves to the next moment at which something happens, or to `limit`.
    fn tick_by(&mut self, limit: MatchTime) {
        let updates = self.clients().map(|client| client.next_update(self.setup.frame_interval));
        let actions = self.seats.iter().flat_map(|client| [client.up.next_arrival(), client.inbox.next_due()]);
        let events = actions.chain([self.alarm.due()]).filter(|_| self.outcome.is_none());
        self.now = updates.chain(events).flatten().fold(limit, MatchTime::min).max(self.now + 1);
        self.tick();
    }

    fn tick(&mut self) {
        self.run_host();
        for client in self.seats.iter_mut().chain(&mut self.spectators) {
            if client.next_update(self.setup.frame_interval).is_some_and(|time| time <= self.now) {
                client.update(self.now, Vec::new());
            }
        }
        self.run_host();
    }
}

/// What people do.
impl<G: Game> Match<G> {
    /// Gives a screen a frame now, with the messages that have arrived and then these inputs. The player was looking
    /// at the frame before, which is the one that [`view`](Self::view) gave.
    ///
    /// # Panics
    /// If a key is not a control of the manifest, or the seat is a bot's.
    #[track_caller]
    pub fn input<'a>(&mut self, viewer: impl Into<Viewer>, inputs: impl IntoIterator<Item = Input<'a>>) {
        let (viewer, now) = (viewer.into(), self.now);
        self.running_screen(viewer);
        for input in inputs {
            if let Input::Pressed(id) | Input::Released(id) = input {
                let known = self.setup.manifest.controls.iter().any(|control| control.id == id);
                assert!(known, "the manifest has no control `{id}`");
            }
            self.client_mut(viewer).local.push(screen::Event::Input(super::input::to_wit(input)));
        }
        self.client_mut(viewer).update(now, Vec::new());
        self.run_host();
    }

    /// Presses and releases a control's key within one frame.
    #[track_caller]
    pub fn tap(&mut self, viewer: impl Into<Viewer>, control: &str) {
        self.input(viewer, [Input::Pressed(control), Input::Released(control)]);
    }

    /// Makes a frame late: the screen or bot does not run for this long, or until its next [`input`](Self::input).
    pub fn stall(&mut self, viewer: impl Into<Viewer>, millis: u64) {
        self.client_mut(viewer.into()).stalled_until = self.now + millis;
    }

    /// Sends an action stamped with the present, behind the back of the seat's screen. Without lag it is handled at once.
    pub fn send(&mut self, seat: Seat, action: G::Action) {
        self.send_at(seat, self.now, action);
    }

    /// Like [`send`](Self::send) with any stamp, as a lying client would. The host waits for it or clamps it.
    pub fn send_at(&mut self, seat: Seat, at: MatchTime, action: G::Action) {
        self.send_json(seat, Some(at), &to_json(&action));
    }

    /// Like [`send_at`](Self::send_at) with any text. Without a stamp it counts from its arrival.
    pub fn send_json(&mut self, seat: Seat, at: Option<MatchTime>, json: &str) {
        let client = &mut self.seats[seat.index()];
        if has_type(json) {
            client.up.send(self.now, Sent { seq: None, at, body: json.into() });
            self.run_host();
        } else {
            client.transcript.refusals.push("An action must be a JSON object with a string `type`.".into());
        }
    }

    /// Changes one viewer's [`lag`](MatchBuilder::lag) from now on.
    pub fn set_lag(&mut self, viewer: impl Into<Viewer>, round_trip: u64, jitter: u64) {
        let (client, lag) = (self.client_mut(viewer.into()), Lag { round_trip, jitter });
        (client.up.lag, client.down.lag) = (lag, lag);
    }

    /// Drops a player's connection. Their screen runs on, and what is sent either way waits for [`back`](Self::back).
    pub fn away(&mut self, seat: Seat) {
        let client = &mut self.seats[seat.index()];
        client.up.disconnect();
        client.down.disconnect();
        self.set_presence(seat, Presence::Away, Event::Away(seat.0));
    }

    /// Reconnects a player who is [`away`](Self::away).
    pub fn back(&mut self, seat: Seat) {
        let client = &mut self.seats[seat.index()];
        client.up.reconnect(self.now);
        client.down.reconnect(self.now);
        self.set_presence(seat, Presence::Here, Event::Back(seat.0));
    }

    /// The player goes for good.
    pub fn leave(&mut self, seat: Seat) {
        let client = &mut self.seats[seat.index()];
        client.up.disconnect();
        client.down.disconnect();
        client.inbox.clear();
        self.set_presence(seat, Presence::Left, Event::Left(seat.0));
    }

    /// Seats one more player, who starts from the catch-up. It is a bot if the builder named this seat as one.
    ///
    /// # Panics
    /// If the manifest does not allow it.
    #[track_caller]
    pub fn join(&mut self) -> Seat {
        let (seat, manifest) = (Seat(self.players.len() as u8), &self.setup.manifest);
        let taken = self.players.iter().filter(|player| player.presence != Presence::Left).count();
        assert!(manifest.late_join && taken < manifest.max_seats.into(), "the game has no seat for a late joiner");
        self.players.push(player(seat, &self.setup));
        self.set_presence(seat, Presence::Here, Event::Joined(seat.0));
        let client = self.connect(Some(seat));
        self.seats.push(client);
        self.catch_up(seat.into());
        seat
    }

    /// Adds a spectator, who starts from the catch-up.
    pub fn watch(&mut self) -> Viewer {
        let (viewer, client) = (Viewer::Spectator(self.spectators.len()), self.connect(None));
        self.spectators.push(client);
        self.catch_up(viewer);
        viewer
    }

    /// Throws a screen or bot away, and opens another that has the catch-up at once. Its actions stay on their way.
    pub fn reopen(&mut self, viewer: impl Into<Viewer>) {
        let viewer = viewer.into();
        let client = self.client(viewer);
        let part = self.open(client.seat, client.inbox.handled, client.pending());
        let client = self.client_mut(viewer);
        client.part = part;
        client.down.clear();
        self.catch_up(viewer);
    }

    /// Replaces the referee with one restored from a [`snapshot`](Self::snapshot), perhaps by an earlier version.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), String> {
        self.referee = RunningReferee::restore(snapshot)?;
        self.alarm.asked = self.referee.wake_at();
        Ok(())
    }
}

/// Looking at the match.
impl<G: Game> Match<G> {
    /// What a viewer is looking at: the view of their latest frame. `input(viewer, [])` makes a new frame.
    #[track_caller]
    pub fn view(&self, viewer: impl Into<Viewer>) -> View {
        self.frame(viewer).view().clone()
    }

    /// The [`view`](Self::view), with when it next changes by itself.
    #[track_caller]
    pub fn frame(&self, viewer: impl Into<Viewer>) -> Frame {
        // Drawing changes nothing, so only the frames that a test looks at are drawn.
        let RunningScreen { screen, context } = self.running_screen(viewer.into());
        crate::Screen::view(screen, context)
    }

    /// What a viewer has been sent, and has played.
    pub fn transcript(&self, viewer: impl Into<Viewer>) -> &Transcript<G> {
        &self.client(viewer.into()).transcript
    }

    /// How the match ended, once it has. The referee gets no event after that.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The referee's state.
    pub fn referee(&self) -> &G::Referee {
        &self.referee.0
    }

    /// The referee's state as the host would store it.
    pub fn snapshot(&self) -> Vec<u8> {
        self.referee.snapshot()
    }

    /// The state of a person's screen.
    #[track_caller]
    pub fn screen(&self, viewer: impl Into<Viewer>) -> &G::Screen {
        &self.running_screen(viewer.into()).screen
    }

    /// The state of the bot in a seat.
    #[track_caller]
    pub fn bot(&self, seat: Seat) -> &G::Bot {
        match &self.seats[seat.index()].part {
            Part::Bot(running) => &running.bot,
            Part::Screen(_) => panic!("{seat:?} is no bot"),
        }
    }

    #[track_caller]
    fn running_screen(&self, viewer: Viewer) -> &RunningScreen<G> {
        match &self.client(viewer).part {
            Part::Screen(running) => running,
            Part::Bot(_) => panic!("{viewer:?} is a bot, which has no screen"),
        }
    }
}

// The host's side.
impl<G: Game> Match<G> {
    fn clients(&self) -> impl Iterator<Item = &Client<G>> {
        self.seats.iter().chain(&self.spectators)
    }

    fn client(&self, viewer: Viewer) -> &Client<G> {
        match viewer {
            Viewer::Seat(seat) => &self.seats[seat.index()],
            Viewer::Spectator(index) => &self.spectators[index],
        }
    }

    fn client_mut(&mut self, viewer: Viewer) -> &mut Client<G> {
        match viewer {
            Viewer::Seat(seat) => &mut self.seats[seat.index()],
            Viewer::Spectator(index) => &mut self.spectators[index],
        }
    }

    fn connect(&mut self, seat: Option<Seat>) -> Client<G> {
        Client::new(seat, self.open(seat, 0, Vec::new()), self.setup.lag, self.now, &mut self.random)
    }

    fn open(&mut self, seat: Option<Seat>, seq: u64, pending: Vec<screen::StampedAction>) -> Part<G> {
        let table = Table { options: self.public_options.clone(), rewind: self.setup.manifest.rewind, seq, pending };
        match seat.and_then(|seat| self.setup.bots.get_key_value(&seat)) {
            Some((seat, &level)) => Part::Bot(RunningBot::open(seat.0, level, &seed(&mut self.random), table)),
            None => Part::Screen(RunningScreen::open(seat.map(|seat| seat.0), table, self.surroundings(seat))),
        }
    }

    fn catch_up(&mut self, viewer: Viewer) {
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

    fn set_presence(&mut self, seat: Seat, presence: Presence, event: Event) {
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
    fn run_host(&mut self) {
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

    fn publish(&mut self, step: Step) {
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

fn player<G>(seat: Seat, setup: &MatchBuilder<G>) -> Player {
    Player { nick: format!("Player {}", seat.0 + 1), bot: setup.bots.contains_key(&seat), presence: Presence::Here }
}

fn seed(random: &mut Random) -> Vec<u8> {
    (0..32).map(|_| random.range(0..256) as u8).collect()
}
