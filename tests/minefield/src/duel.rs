//! Drives the referee of one match, an event at a time.

use parlor_model::{Body, Event, Fault, MatchTime, News, Outcome, Referee, Rules, Seat, Seed, Setup, Step, Table};
use serde_json::{Value, json};

use crate::MODULE;

pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];
/// Both seats, and a spectator.
pub const VIEWERS: [Option<Seat>; 3] = [Some(Seat(0)), Some(Seat(1)), None];

/// One match on the component's referee.
pub struct Duel {
    pub referee: Box<dyn Referee>,
    pub now: MatchTime,
    /// What every event has caused, the start first.
    pub steps: Vec<Step>,
    /// What a screen or a bot is opened with.
    pub table: Table,
}

impl Duel {
    pub fn start(options: &Value) -> Result<Self, Fault> {
        let manifest = MODULE.manifest();
        let mut options = manifest.complete_options(options.as_object().expect("an object")).expect("known options");
        let mut referee = MODULE.referee()?;
        referee.check_options(&options)?;
        let rewind = manifest.rewind;
        let step = referee.start(&Setup { seats: 2, options: options.clone(), seed: Seed([7; 32]), rewind })?;
        for key in manifest.secret_keys(&options) {
            options.remove(&key);
        }
        Ok(Self { referee, now: MatchTime(0), steps: vec![step], table: Table { options, rewind, ..Table::default() } })
    }

    pub fn handle(&mut self, event: &Event) -> &Step {
        self.steps.push(self.referee.handle(self.now, event).expect("the referee works"));
        self.last_step()
    }

    pub fn act(&mut self, seat: Seat, action: &Value) -> &Step {
        self.handle(&Event::Action { seat, at: self.now, body: Body::new(action.to_string()).expect("an action") })
    }

    /// Makes a move that the referee must accept.
    #[track_caller]
    pub fn play(&mut self, seat: Seat, action: &Value) {
        assert_eq!(self.act(seat, action).refusal, None, "{action}");
    }

    #[track_caller]
    pub fn send_hands(&mut self, hands: &Value) {
        for seat in SEATS {
            self.play(seat, &json!({ "type": "hand", "hand": hands[seat.index()] }));
        }
    }

    pub fn last_step(&self) -> &Step {
        self.steps.last().expect("the start is a step")
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.last_step().outcome.as_ref()
    }

    pub fn messages(&self, viewer: Option<Seat>) -> impl DoubleEndedIterator<Item = &Body> {
        let all = self.steps.iter().flat_map(|step| &step.messages);
        all.filter(move |(audience, _)| audience.includes(viewer)).map(|(_, body)| body)
    }

    pub fn last_message(&self, viewer: Option<Seat>) -> Value {
        serde_json::from_str(self.messages(viewer).next_back().expect("a message").as_str()).expect("JSON")
    }

    pub fn catch_up(&mut self, viewer: Option<Seat>) -> Vec<News> {
        let bodies = self.referee.catch_up(viewer, self.now).expect("the referee works");
        bodies.into_iter().map(|body| News::Message { body, seq: 0, catch_up: true }).collect()
    }
}
