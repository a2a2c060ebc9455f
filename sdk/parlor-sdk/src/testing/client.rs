//! A viewer: a screen or a bot, and its connection to the host.

use std::collections::VecDeque;

use parlor_engine::Pace;
use parlor_model::{Body, limits};

use super::channel::{Channel, Lag};
use super::referee::{body, check_limit};
use crate::contract::bindings::exports::parlor::game1_0_0::about::Manifest;
use crate::contract::bindings::exports::parlor::game1_0_0::screen as wit;
use crate::contract::bindings::parlor::game1_0_0::types::{Message, News, StampedAction};
use crate::glue::{RunningBot, RunningScreen};
use crate::{Game, MatchTime, Random, Seat};

/// What the host has sent to one viewer, whether or not it has arrived, and what their screen has asked for.
#[non_exhaustive]
pub struct Transcript<G: Game> {
    /// The messages in order, catch-ups included.
    pub messages: Vec<G::Message>,
    /// The same messages as they were on the wire.
    pub json: Vec<String>,
    /// The reason for each refused action.
    pub refusals: Vec<String>,
    /// The name of each sound played.
    pub sounds: Vec<String>,
    /// How often the screen has asked for the player's attention.
    pub attention: usize,
}

/// An action on its way to the referee.
pub(super) struct Sent {
    /// An action that goes around the seat's screen or bot has no number, so that theirs stay in step.
    pub(super) seq: Option<u64>,
    pub(super) at: Option<MatchTime>,
    pub(super) body: Body,
}

pub(super) enum Part<G: Game> {
    Screen(RunningScreen<G>),
    Bot(RunningBot<G>),
}

pub(super) struct Client<G: Game> {
    pub(super) seat: Option<Seat>,
    pub(super) part: Part<G>,
    pub(super) up: Channel<Sent>,
    pub(super) down: Channel<News>,
    /// Its actions that wait in the engine.
    pub(super) waiting: VecDeque<Sent>,
    /// The number of its last action that the referee has had.
    pub(super) handled: u64,
    pub(super) transcript: Transcript<G>,
    /// Events from the player's own machine, for the next frame.
    pub(super) local: Vec<wit::Event>,
    pub(super) stalled_until: MatchTime,
    /// A bot's. Native code uses no fuel, so only its calls and actions count.
    pace: Pace,
    /// What reading the transcript keeps from one message to the next.
    last_message: serde_json::Value,
    last_seq: u64,
    shown_at: MatchTime,
    wake_at: Option<MatchTime>,
}

impl<G: Game> Client<G> {
    pub(super) fn new(seat: Option<Seat>, part: Part<G>, lag: Lag, now: MatchTime, random: &mut Random) -> Self {
        let lag = if matches!(part, Part::Bot(_)) { Lag::default() } else { lag };
        Self {
            seat,
            part,
            up: Channel::new(lag, random.fork()),
            down: Channel::new(lag, random.fork()),
            waiting: VecDeque::new(),
            handled: 0,
            transcript: Transcript { messages: vec![], json: vec![], refusals: vec![], sounds: vec![], attention: 0 },
            local: Vec::new(),
            stalled_until: now,
            pace: Pace::default(),
            last_message: serde_json::Value::Null,
            last_seq: 0,
            shown_at: now,
            wake_at: Some(now),
        }
    }

    /// Records a message, and wraps it for delivery.
    pub(super) fn message(&mut self, body: &Body, catch_up: bool) -> News {
        let body = body.as_str();
        self.transcript.messages.push(G::read_message(&mut self.last_message, body));
        self.transcript.json.push(body.into());
        News::Message(Message { body: body.into(), seq: self.handled, catch_up })
    }

    /// The numbered actions that the referee has not had yet.
    pub(super) fn pending(&self) -> Vec<StampedAction> {
        let numbered = self.waiting.iter().chain(self.up.travelling()).filter(|sent| sent.seq.is_some());
        numbered.filter_map(|sent| Some(StampedAction { at: sent.at?.0, body: sent.body.as_str().into() })).collect()
    }

    pub(super) fn next_update(&self, frame_interval: u64) -> Option<MatchTime> {
        let usual = match self.part {
            Part::Screen(_) => Some(self.shown_at + frame_interval),
            Part::Bot(_) => self.down.next_arrival(),
        };
        let earliest = self.stalled_until.max(MatchTime(self.pace.ready_at()));
        usual.into_iter().chain(self.wake_at).min().map(|time| time.max(earliest))
    }

    /// Gives the screen or bot `news`, then what has arrived, then the local events, and sends off its actions.
    pub(super) fn update(&mut self, now: MatchTime, mut news: Vec<News>) {
        news.extend(std::iter::from_fn(|| self.down.receive(now)));
        let local = std::mem::take(&mut self.local);
        let (actions, wake_at) = match &mut self.part {
            Part::Screen(screen) => {
                screen.staged_input.iter_mut().for_each(|input| input.after += news.len() as u32);
                let events = news.into_iter().map(wit::Event::News).chain(local).collect();
                let reaction = screen.update(now.0, self.shown_at.0, events);
                self.transcript.sounds.extend(reaction.sounds.into_iter().map(|sound| sound.asset));
                self.transcript.attention += usize::from(reaction.attention);
                (reaction.actions, reaction.wake_at)
            }
            Part::Bot(bot) => {
                let reaction = bot.update(now.0, news);
                self.pace.charge(now.0, 0, reaction.actions.len());
                (reaction.actions, reaction.wake_at)
            }
        };
        (self.shown_at, self.stalled_until, self.wake_at) = (now, now, wake_at.map(MatchTime));
        check_limit("one update made", actions.len(), "actions", "REACTION_ACTIONS", limits::REACTION_ACTIONS);
        for StampedAction { at, body: json } in actions.into_iter().filter(|_| self.seat.is_some()) {
            check_limit("an action has", json.len(), "bytes", "ACTION_BYTES", limits::ACTION_BYTES);
            let body = body("an action", &json);
            self.last_seq += 1;
            self.up.send(now, Sent { seq: Some(self.last_seq), at: Some(MatchTime(at)), body });
        }
    }
}

/// The default keys, named as a player would read them.
pub(super) fn bindings(manifest: &Manifest) -> Vec<wit::KeyNames> {
    let name = |code: &String| {
        ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(code).to_owned()
    };
    let controls = manifest.controls.iter();
    controls.map(|it| wit::KeyNames { control: it.id.clone(), keys: it.keys.iter().map(name).collect() }).collect()
}
