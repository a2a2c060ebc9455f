//! What a modified client could send, and seats that come and go. It all goes to a copy of the referee, so that the
//! match itself is not disturbed.

use parlor_model::{Body, Event, MatchTime, Presence, Seat};
use parlor_sandbox::ScreenEvent;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::playout::{Playout, TrackedReferee, Watcher};

const ACTIONS: usize = 24;

/// Returns how many actions it threw.
pub(super) fn throw(playout: &mut Playout, random: &mut ChaCha8Rng) -> Result<usize, Failure> {
    let referee = playout.referee.restored_in(&playout.game)?;
    let mut copy = Copy { referee, spectator: Watcher::new(playout.opening(None)?), now: playout.now };
    let thrown = copy.actions(playout, random).and_then(|thrown| copy.departures(playout, random).map(|()| thrown));
    thrown.map_err(|failure| Failure { during: format!("{}, among junk actions", failure.during), ..failure })
}

struct Copy {
    referee: TrackedReferee,
    spectator: Watcher,
    now: MatchTime,
}

impl Copy {
    fn actions(&mut self, playout: &Playout, random: &mut ChaCha8Rng) -> Result<usize, Failure> {
        let real = playout.history.iter().filter_map(|handled| match &handled.event {
            Event::Action { body, .. } => Some(body),
            _ => None,
        });
        let real: Vec<&Body> = real.collect();
        let mut thrown = 0;
        while thrown < ACTIONS && self.referee.is_running() {
            let seats = &self.referee.engine.progress.seats;
            let Some(seat) = Seat::all(seats.len()).filter(|it| seats[it.index()].is_played()).choose(random) else {
                break;
            };
            // Recent actions are the likeliest to get past a referee's first checks.
            let among = if random.random() { real.len().saturating_sub(4) } else { 0 };
            let body = junk(real[among..].choose(random).copied(), random);
            self.handle(&Event::Action { seat, at: self.now, body })?;
            thrown += 1;
        }
        // Whatever was accepted must not have spoilt the state.
        self.referee = self.referee.restored_in(&playout.game)?;
        for viewer in playout.viewers().into_iter().sample(random, 2) {
            let mut opening = playout.opening_without_news(viewer);
            opening.catch_up = self.referee.catch_up(viewer, self.now)?;
            Watcher::new(opening).view(self.now, None)?;
        }
        Ok(thrown)
    }

    /// Everyone leaves in some order, while the referee's timers run.
    fn departures(&mut self, playout: &Playout, random: &mut ChaCha8Rng) -> Result<(), Failure> {
        let mut surroundings = playout.opening_without_news(None).surroundings;
        let mut seats: Vec<Seat> = Seat::all(self.referee.seats()).collect();
        seats.retain(|seat| surroundings.players[seat.index()].presence != Presence::Left);
        seats.shuffle(random);
        for seat in seats {
            if surroundings.players[seat.index()].presence == Presence::Here && random.random() {
                self.pass_on(&Event::Away(seat))?;
            }
            if let Some(due) = self.referee.wake_due().filter(|&due| due < self.now + 600_000 && random.random()) {
                self.now = self.now.max(due);
                self.wake()?;
            }
            surroundings.players[seat.index()].presence = Presence::Left;
            self.spectator.tell(self.now, vec![ScreenEvent::Surroundings(surroundings.clone())]);
            self.handle(&Event::Left(seat))?;
        }
        self.spectator.view(self.now, None).map(drop)
    }

    /// A due wake-up comes first, as it does on a host before an action or a forfeit.
    fn handle(&mut self, event: &Event) -> Result<(), Failure> {
        self.wake()?;
        self.pass_on(event)
    }

    fn wake(&mut self) -> Result<(), Failure> {
        self.referee.engine.take_due(self.now).map_or(Ok(()), |(_, wake)| self.pass_on(&wake))
    }

    fn pass_on(&mut self, event: &Event) -> Result<(), Failure> {
        if self.referee.is_running() {
            self.referee.handle(self.now, event)?;
            self.spectator.tell(self.now, self.referee.news_for(None));
        }
        Ok(())
    }
}

/// A real action as it is or with one value changed, or else an unknown one.
fn junk(real: Option<&Body>, random: &mut ChaCha8Rng) -> Body {
    let unknown = json!({ "type": *["", "junk", "猫"].choose(random).unwrap_or(&""), "value": odd_value(random) });
    let real = real.filter(|_| random.random_ratio(7, 8));
    let mut action: Value = real.and_then(|body| serde_json::from_str(body.as_str()).ok()).unwrap_or(unknown);
    let kind = action.as_object_mut().and_then(|fields| fields.remove("type"));
    if random.random_ratio(7, 8) && action != json!({}) {
        let fields = action.as_object_mut().into_iter().flat_map(|fields| fields.values_mut());
        fields.choose(random).into_iter().for_each(|value| spoil(value, random));
    }
    action["type"] = kind.into();
    let mut text = action.to_string();
    if random.random_ratio(1, 8) {
        text.insert_str(1, &format!(r#""extra":{},"#, unreadable_value(random)));
    }
    let body = Body::new(text).ok().filter(|body| body.as_str().len() <= parlor_model::limits::ACTION_BYTES);
    body.unwrap_or_else(|| junk(None, random))
}

fn spoil(value: &mut Value, random: &mut ChaCha8Rng) {
    const EDGES: [i64; 10] = [-1, 0, 9, 64, 255, 256, 65_535, i32::MAX as i64, u32::MAX as i64, i64::MIN];
    // Mostly of the same type, since a wrong type seldom gets as far as the rules.
    match value {
        _ if random.random_ratio(1, 6) => *value = odd_value(random),
        Value::Number(number) if random.random() => {
            *value = number.as_i64().unwrap_or(0).saturating_add(random.random_range(-10..=10)).into();
        }
        Value::Number(_) if random.random_ratio(1, 6) => {
            *value = if random.random() { u64::MAX.into() } else { 1e300.into() }
        }
        Value::Number(_) => *value = EDGES[random.random_range(0..EDGES.len())].into(),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => {
            let empty = String::new();
            let doubled = text.repeat(2);
            let others =
                [empty, doubled, text.chars().skip(1).collect(), format!("é{text}"), "猫".into(), "x".repeat(4000)];
            *text = others.into_iter().choose(random).unwrap_or_default();
        }
        Value::Array(items) => match (random.random_range(0..5), items.first().cloned()) {
            (0, _) => items.clear(),
            (1, _) => drop(items.pop()),
            (2, Some(first)) => items.fill(first),
            (3, Some(first)) => items.resize(items.len() + random.random_range(1..100), first),
            _ => items.choose_mut(random).into_iter().for_each(|item| spoil(item, random)),
        },
        Value::Object(fields) => fields.values_mut().choose(random).into_iter().for_each(|item| spoil(item, random)),
        Value::Null => *value = odd_value(random),
    }
}

/// JSON that the host passes on, but that many a library cannot read.
fn unreadable_value(random: &mut ChaCha8Rng) -> String {
    ["9".repeat(5000), "1e999".into(), r#""\ud800""#.into()].into_iter().choose(random).unwrap_or_default()
}

fn odd_value(random: &mut ChaCha8Rng) -> Value {
    let values =
        [json!(null), json!(true), json!(0), json!(-0.5), json!(""), json!("\0"), json!([]), json!({}), json!([[]])];
    values.into_iter().choose(random).unwrap_or_default()
}
