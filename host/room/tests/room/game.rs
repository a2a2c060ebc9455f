//! A game that reports every event that it gets, and does what an action tells it to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parlor_model::*;
use serde_json::{Value, json};

/// What becomes of a seat that is left, and then of one that is left again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leaving {
    Empty,
    Forfeit,
    Bot,
    BotThenEmpty,
    BotThenEnd,
    /// It names every seat, whatever has happened.
    AlwaysBot,
}

#[derive(Clone)]
pub(crate) struct Echo {
    pub(crate) manifest: Manifest,
    pub(crate) fails_on_wake: bool,
    /// Whether it says whose move it is. Each `go` passes the turn.
    pub(crate) takes_turns: bool,
    /// Whether all move at once instead. A round ends when each has said `go`.
    pub(crate) moves_at_once: bool,
    pub(crate) leaving: Leaving,
    pub(crate) catch_up_fuel: u64,
    pub(crate) fails_to_catch_up: Arc<AtomicBool>,
    pub(crate) lacks_memory: Arc<AtomicBool>,
}

impl Echo {
    pub(crate) fn new(adjust: impl FnOnce(&mut Manifest)) -> Self {
        let field = Field { key: "deal".into(), label: String::new(), help: String::new(), kind: FieldKind::Text };
        let mut manifest = Manifest {
            id: "echo".into(),
            min_seats: 1,
            max_seats: 3,
            hold_seconds: 60,
            rewind: 400,
            reveals: true,
            options: vec![RoomOption { field, secret: true, unrates: true }],
            bot_levels: vec!["Only".into()],
            ..Manifest::default()
        };
        adjust(&mut manifest);
        Self {
            manifest,
            fails_on_wake: false,
            takes_turns: false,
            moves_at_once: false,
            leaving: Leaving::Empty,
            catch_up_fuel: 0,
            fails_to_catch_up: Arc::default(),
            lacks_memory: Arc::default(),
        }
    }

    pub(crate) fn shared(self) -> Arc<dyn Rules> {
        Arc::new(self)
    }
}

impl Rules for Echo {
    fn hash(&self) -> ModuleHash {
        ModuleHash::of(json!([self.manifest, self.fails_on_wake, self.takes_turns]).to_string().as_bytes())
    }

    fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    fn referee(&self) -> Result<Box<dyn Referee>, Fault> {
        fail_if(&self.lacks_memory, FaultKind::Shortage)?;
        Ok(Box::new(Running { game: self.clone(), fuel: 0, state: (0, 0, None, 0, 0) }))
    }
}

struct Running {
    game: Echo,
    fuel: u64,
    /// Seats, events so far, the next wake-up, whose turn it is, and a bit for each seat that was left.
    state: (u8, u64, Option<MatchTime>, u8, u64),
}

fn fail_if(switch: &AtomicBool, kind: FaultKind) -> Result<(), Fault> {
    if switch.load(Ordering::Relaxed) { Err(Fault::new(kind, "planted")) } else { Ok(()) }
}

fn body(json: Value) -> Body {
    Body::new(json.to_string()).expect("a typed object")
}

impl Referee for Running {
    fn set_run_mode(&mut self, _: RunMode) {}

    fn check_options(&mut self, _: &Options) -> Result<(), Fault> {
        Ok(())
    }

    fn start(&mut self, setup: &Setup) -> Result<Step, Fault> {
        self.state.0 = setup.seats;
        Ok(Step { status: self.status()?, ..Step::default() })
    }

    fn handle(&mut self, now: MatchTime, event: &Event) -> Result<Step, Fault> {
        let mut step = Step::default();
        let mut to = Audience::EVERYONE;
        // Before any failure, so that an instance that is kept after one shows.
        self.state.1 += 1;
        let mut report = json!({"type": "event", "count": self.state.1, "now": now, "event": event});
        match event {
            Event::Action { seat, at, body } => {
                let action: Value = serde_json::from_str(body.as_str()).expect("JSON");
                report["at"] = json!(at);
                match action["type"].as_str() {
                    Some("trap") => return Err(Fault::new(FaultKind::Trap, "planted")),
                    Some("go") if self.game.moves_at_once => {
                        self.state.3 = (self.state.3 | 1 << seat.0) % ((1 << self.state.0) - 1)
                    }
                    Some("go") => self.state.3 = (self.state.3 + 1) % self.state.0,
                    Some("wrong") => step.refusal = Some("no".into()),
                    Some("whisper") => to = Audience { seats: 1 << seat.0, spectators: false },
                    Some("alarm") => self.state.2 = action["for"].as_u64().map(MatchTime),
                    Some("win") => {
                        let others = Seat::all(self.state.0.into()).filter(|other| other != seat).collect();
                        step.outcome = Some(Outcome::Ranking(vec![vec![*seat], others]));
                    }
                    Some("lose") => {
                        let others = Seat::all(self.state.0.into()).filter(|other| other != seat).collect();
                        step.outcome = Some(Outcome::Ranking(vec![others, vec![*seat]]));
                    }
                    Some("finish") => {
                        step.outcome =
                            Some(Outcome::Ranking(serde_json::from_value(action["places"].clone()).expect("places")));
                        step.results = serde_json::from_value(action["results"].clone()).expect("results");
                        step.status.bots = u64::MAX;
                    }
                    Some("end") => {
                        step.outcome = Some(Outcome::Ranking(vec![Seat::all(self.state.0.into()).collect()]))
                    }
                    _ => {}
                }
            }
            Event::Wake if self.game.fails_on_wake => return Err(Fault::new(FaultKind::Trap, "planted")),
            // An alarm for time 0 is never switched off.
            Event::Wake => self.state.2 = self.state.2.filter(|at| at.0 == 0),
            Event::Joined(_) => self.state.0 += 1,
            Event::Left(seat) => match (self.state.4 >> seat.0 & 1, self.game.leaving) {
                (_, Leaving::Forfeit) => {
                    let others = Seat::all(self.state.0.into()).filter(|other| other != seat).collect();
                    step.outcome = Some(Outcome::Ranking(vec![others, vec![*seat]]));
                }
                (1, Leaving::BotThenEmpty) => self.state.4 ^= 1 << seat.0,
                (1, Leaving::BotThenEnd) => {
                    step.outcome = Some(Outcome::Ranking(vec![Seat::all(self.state.0.into()).collect()]))
                }
                _ => self.state.4 |= 1 << seat.0,
            },
            _ => {}
        }
        let mut status = self.status()?;
        status.bots |= step.status.bots;
        Ok(Step { messages: vec![(to, body(report))], wake_at: self.state.2, status, ..step })
    }

    fn status(&mut self) -> Result<SeatStatus, Fault> {
        let bots = match self.game.leaving {
            Leaving::Empty | Leaving::Forfeit => 0,
            Leaving::AlwaysBot => u64::MAX,
            _ => self.state.4,
        };
        let awaited = if self.game.moves_at_once { u64::from(!self.state.3) } else { 1 << self.state.3 };
        Ok(SeatStatus { awaiting: self.game.takes_turns.then_some(awaited), bots })
    }

    fn snapshot(&mut self) -> Result<Vec<u8>, Fault> {
        Ok(json!(self.state).to_string().into())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<Option<MatchTime>, Fault> {
        self.state = serde_json::from_slice(snapshot).expect("its own snapshot");
        Ok(self.state.2)
    }

    fn catch_up(&mut self, _: Option<Seat>, _: MatchTime) -> Result<Vec<Body>, Fault> {
        fail_if(&self.game.fails_to_catch_up, FaultKind::Trap)?;
        self.fuel += self.game.catch_up_fuel;
        Ok(vec![body(json!({"type": "state", "count": self.state.1}))])
    }

    fn fuel_used(&self) -> u64 {
        self.fuel
    }
}
