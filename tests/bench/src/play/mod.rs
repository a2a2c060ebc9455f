//! What the simulated players do.

mod live;
mod rehearsal;
mod script;

use std::rc::Rc;

use anyhow::Context;
use parlor_model::{Body, Event, MatchTime, Options, Rules, RunMode, Seat, Seed, Setup, StampedAction, limits};
use parlor_sandbox::{Module, Sandbox};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use self::live::LiveBot;
use self::script::Script;

/// How many different matches the rooms of one game share.
const REHEARSALS: u8 = 8;
const TETRIS_COUNTDOWN: u64 = 3000;
/// Milliseconds between the moves of a Minefield match.
const MINEFIELD_GAP: u64 = 250;
/// The same for tic-tac-toe.
const MARK_GAP: u64 = 1000;
/// The same for the turn game without an end.
const TURN_GAP: u64 = 200;

/// One seat's part in one match.
pub(crate) trait Player {
    fn hear(&mut self, _frame: &str) {}

    fn due(&self) -> Option<MatchTime>;

    fn act(&mut self, now: MatchTime) -> anyhow::Result<Vec<StampedAction>>;
}

type Casting = dyn Fn(u32, Seat) -> anyhow::Result<Box<dyn Player>>;

#[derive(Clone)]
pub(crate) struct Workload {
    pub(crate) game: &'static str,
    /// Milliseconds from a match's start to its first action, at most.
    pub(crate) lead_in: u64,
    /// A player with this many actions unanswered skips the next. Only players who are not timed have such a bound.
    pub(crate) most_unanswered: usize,
    /// What the players' hellos say. A client that says none is sent its whole room at each turn.
    pub(crate) revision: u32,
    /// The rooms take these in turn.
    options: Vec<Options>,
    casting: Rc<Casting>,
}

impl Workload {
    fn new(game: &'static str, lead_in: u64, options: Vec<Options>, casting: Rc<Casting>) -> Self {
        Self { game, lead_in, most_unanswered: usize::MAX, revision: 0, options, casting }
    }

    pub(crate) fn options(&self, room: u32) -> Options {
        self.options[room as usize % self.options.len()].clone()
    }

    pub(crate) fn player(&self, room: u32, seat: Seat) -> anyhow::Result<Box<dyn Player>> {
        (self.casting)(room, seat)
    }

    /// An action the size of a game's, every `gap` milliseconds. It names its seat, since a bare relay cannot.
    pub(crate) fn trivial(gap: u64, rooms: u32) -> Self {
        let quiet = time_to_open(rooms);
        let action = |seat: Seat| Body::new(format!(r#"{{"type":"move","by":{},"do":"left"}}"#, seat.0));
        let casting = move |room, seat| Ok(Script::repeating(action(seat)?, quiet + phase(room, seat, gap), gap));
        Self::new("relay", quiet + gap, vec![Options::new()], Rc::new(casting))
    }

    /// Both seats play what the strongest bot played alone with the same pieces. So each attack is cancelled by its
    /// twin, and no penalty lands, whose hole would come from the host's secret seed.
    pub(crate) fn tetris(sandbox: &Sandbox, gap: u64, seconds: u64) -> anyhow::Result<Self> {
        let module = sandbox.load(parlor_games::TETRIS)?;
        let options: Vec<_> = (1..=REHEARSALS).map(|seed| object(json!({ "seed": seed, "steady": true }))).collect();
        let rehearse = |options| rehearsal::play(&module, options, 1, (seconds * 1000 / gap) as usize);
        let matches = options.iter().map(rehearse).collect::<anyhow::Result<Vec<_>>>()?;
        let casting = move |room, seat| {
            let moves = &matches[room as usize % matches.len()];
            Ok(Script::of(moves, Seat(0), TETRIS_COUNTDOWN + phase(room, seat, gap), gap))
        };
        Ok(Self::new("tetris", TETRIS_COUNTDOWN + gap, options, Rc::new(casting)))
    }

    /// The bots' moves on practice deals, at fixed times.
    pub(crate) fn minefield(sandbox: &Sandbox) -> anyhow::Result<Self> {
        let module = sandbox.load(parlor_games::MINEFIELD)?;
        let options: Vec<_> = (0..REHEARSALS).map(|seed| object(json!({ "deal": deal(seed), "east": 0 }))).collect();
        let rehearse = |options| rehearsal::play(&module, options, 2, usize::MAX);
        let matches = options.iter().map(rehearse).collect::<anyhow::Result<Vec<_>>>()?;
        let casting = move |room, seat| {
            Ok(Script::of(&matches[room as usize % matches.len()], seat, MINEFIELD_GAP, MINEFIELD_GAP))
        };
        Ok(Self::new("minefield", MINEFIELD_GAP, options, Rc::new(casting)))
    }

    /// The seats mark the nine cells in turn, round and round. The warm-up is long, for the sake of Node's compiler.
    pub(crate) fn marks(rooms: u32) -> Self {
        let quiet = time_to_open(rooms);
        let casting = move |room, seat: Seat| {
            let moves = (0..9).map(|turn| mark((2 * turn + seat.0) % 9)).collect::<anyhow::Result<_>>()?;
            let first = quiet + phase(room, Seat(0), TURN_GAP) + u64::from(seat.0) * TURN_GAP;
            Ok(Script::cycling(moves, first, 2 * TURN_GAP))
        };
        Self::new("marks", quiet + 4000, vec![Options::new()], Rc::new(casting))
    }

    /// The nine moves of a draw.
    pub(crate) fn tic_tac_toe(game: &'static str) -> anyhow::Result<Self> {
        let mark = |(turn, cell): (u8, u8)| Ok((Seat(turn % 2), mark(cell)?));
        let moves = (0..).zip([4, 0, 8, 2, 1, 7, 6, 3, 5]).map(mark).collect::<anyhow::Result<_>>()?;
        let casting =
            move |room, seat| Ok(Script::of(&moves, seat, MARK_GAP + phase(room, Seat(0), MARK_GAP), MARK_GAP));
        Ok(Self::new(game, 2 * MARK_GAP, vec![Options::new()], Rc::new(casting)))
    }

    /// The host's secret seed decides where each bar begins, so these moves cannot be worked out beforehand.
    pub(crate) fn stacker(sandbox: &Sandbox) -> anyhow::Result<Self> {
        let module = sandbox.load(parlor_games::STACKER)?;
        let casting = move |room, seat| LiveBot::open(&module, room, seat);
        Ok(Self::new("stacker", 4000, vec![Options::new()], Rc::new(casting)))
    }

    /// Actions that each use 95% of an event's fuel, as fast as the host takes them. Also returns the exact share.
    pub(crate) fn greedy(sandbox: &Sandbox) -> anyhow::Result<(Self, f64)> {
        // Each of the two players asks for the room's whole budget.
        let gap = 1000 * limits::EVENT_FUEL / limits::FUEL_PER_SECOND;
        let module = sandbox.load(parlor_test_modules::HOSTILE)?;
        // The module spins for a fixed time, and reading and echoing the padding takes the rest.
        let options = object(json!({ "part": "say", "how": "slow" }));
        let nest = (0..24).fold(json!(0), |inner, _| json!([inner]));
        let padded = |items| Body::new(json!({ "type": "say", "pad": vec![&nest; items] }).to_string());
        let share = |action| fuel_share(&module, &options, action);
        let (least, more) = (share(padded(0)?)?, share(padded(100)?)?);
        let action = padded(((0.95 - least) / (more - least) * 100.0) as usize)?;
        let size = action.as_str().len();
        anyhow::ensure!(size <= limits::ACTION_BYTES, "an action would need {size} bytes to use that much fuel");
        let share = share(action.clone())?;
        let casting = move |room, seat| Ok(Script::repeating(action.clone(), phase(room, seat, gap), gap));
        Ok((Self { most_unanswered: 4, ..Self::new("hostile", gap, vec![options], Rc::new(casting)) }, share))
    }
}

/// Play begins once all the rooms are open, since a busy host would refuse the last.
fn time_to_open(rooms: u32) -> u64 {
    1000 + 4 * u64::from(rooms)
}

fn mark(cell: u8) -> anyhow::Result<Body> {
    Ok(Body::new(format!(r#"{{"type":"mark","cell":{cell}}}"#))?)
}

/// Spreads the players over the gap between actions.
fn phase(room: u32, seat: Seat, gap: u64) -> u64 {
    ((u64::from(room) * 2 + u64::from(seat.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % gap
}

fn object(value: Value) -> Options {
    serde_json::from_value(value).expect("it was written as an object")
}

fn deal(seed: u8) -> Vec<String> {
    let kinds = [('M', 9), ('P', 9), ('S', 9), ('X', 7)].into_iter();
    let kinds = kinds.flat_map(|(suit, count)| (1..=count).map(move |number| format!("{suit}{number}")));
    let mut tiles: Vec<String> = kinds.flat_map(|kind| std::iter::repeat_n(kind, 4)).collect();
    tiles.shuffle(&mut rand_chacha::ChaCha8Rng::from_seed([seed; 32]));
    tiles.truncate(70);
    tiles
}

fn fuel_share(module: &Module, options: &Options, body: Body) -> anyhow::Result<f64> {
    let options = module.manifest().complete_options(options)?;
    let mut referee = module.referee()?;
    referee.set_run_mode(RunMode::Rerun);
    referee.start(&Setup { seats: 2, options, seed: Seed([0; 32]), rewind: 0 })?;
    let event = Event::Action { seat: Seat(0), at: MatchTime(0), body };
    // The first call also grows the heap.
    referee.handle(MatchTime(0), &event).context("the greedy module failed")?;
    let before = referee.fuel_used();
    referee.handle(MatchTime(0), &event)?;
    Ok((referee.fuel_used() - before) as f64 / limits::EVENT_FUEL as f64)
}
