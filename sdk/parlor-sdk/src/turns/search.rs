//! A bot's thinking, in steps, and a search that needs only the legal moves.

use super::{Turn, TurnBased};
use crate::{MatchTime, Outcome, Random, Seat};

/// The thinking about one move. The bot takes as many steps in a call as its fuel allows, and stops early when its
/// clock is short.
pub trait Search<M> {
    /// Does a little more, and says how much, such as the positions that it visited. `None` ends the search.
    fn step(&mut self, random: &mut Random) -> Option<u32>;

    /// The best move so far.
    fn best(&self) -> Option<M>;
}

/// The weight of trying what is little known against repeating what went well.
const EXPLORATION: f32 = 0.8;
/// A playout that is longer counts as a tie.
const LONGEST_PLAYOUT: u32 = 1_000;
/// A young branch tries every move, which plays worse than a rule of thumb. So with one, the tree grows later.
const HUNCH_VISITS: f32 = 200.0;
const TIE: f32 = 0.5;

type Guess<T> = Box<dyn Fn(&mut T, &mut Random)>;
type Hunch<T> = Box<dyn Fn(&T, Seat) -> Option<<T as TurnBased>::Move>>;
type Judge<T> = Box<dyn Fn(&T, Seat) -> Option<f32>>;

/// Monte Carlo tree search over [`TurnBased::moves`]. It plays the match out at random many times, and spends more of
/// those playouts on the moves that went well. A few thousand are perfect at tic-tac-toe.
///
/// The seat's own moves are all tried on the same guesses and with the same luck, so that a good deal does not pass
/// for a good move. After each stage the worse half of them is dropped.
pub struct TreeSearch<T: TurnBased> {
    state: T,
    seat: Seat,
    seats: usize,
    stage_playouts: u32,
    stage_used: u32,
    guess: Guess<T>,
    hunch: Hunch<T>,
    judge: Judge<T>,
    least_visits: f32,
    /// The seat's moves that are still in the running, and which of them is tried next.
    root: Vec<Branch<T::Move>>,
    next: usize,
    /// The state and the luck that they are being tried on.
    guessed: (T, Random),
}

struct Branch<M> {
    mover: Seat,
    chosen: M,
    visits: f32,
    /// How often it was legal, which varies with what is guessed and with chance.
    chances: f32,
    /// The sum of its playouts' worth to the mover.
    worth: f32,
    branches: Vec<Branch<M>>,
}

impl<M> Branch<M> {
    fn new(mover: Seat, chosen: M) -> Self {
        Self { mover, chosen, visits: 0.0, chances: 1.0, worth: 0.0, branches: Vec::new() }
    }
}

impl<T: TurnBased<Move: PartialEq>> TreeSearch<T> {
    /// A search for `seat`'s move among `seats` seats.
    pub fn new(state: &T, seat: Seat, seats: usize, playouts: u32) -> Box<Self> {
        let root: Vec<_> = state.moves(seat).into_iter().map(|chosen| Branch::new(seat, chosen)).collect();
        Box::new(Self {
            state: state.clone(),
            seat,
            seats,
            stage_playouts: playouts / root.len().max(2).next_power_of_two().ilog2(),
            stage_used: 0,
            guess: Box::new(|_, _| {}),
            hunch: Box::new(|_, _| None),
            judge: Box::new(|_, _| None),
            least_visits: 1.0,
            root,
            next: 0,
            guessed: (state.clone(), Random::from_number(0)),
        })
    }

    /// Before each playout, fills in what the bot was not told with something that could be true. See
    /// [`Pile::guess`](super::Pile::guess). A game with secrets needs it.
    pub fn guessing(mut self: Box<Self>, guess: impl Fn(&mut T, &mut Random) + 'static) -> Box<Self> {
        self.guess = Box::new(guess);
        self
    }

    /// Makes a playout's moves by a rule of thumb, where that gives one, and not at random.
    pub fn following(mut self: Box<Self>, hunch: impl Fn(&T, Seat) -> Option<T::Move> + 'static) -> Box<Self> {
        self.hunch = Box::new(hunch);
        self.least_visits = HUNCH_VISITS;
        self
    }

    /// Ends a playout as soon as this gives a state's worth to a seat, from 0 to 1. A long game needs it.
    pub fn judging(mut self: Box<Self>, judge: impl Fn(&T, Seat) -> Option<f32> + 'static) -> Box<Self> {
        self.judge = Box::new(judge);
        self
    }
}

impl<T: TurnBased<Move: PartialEq>> Search<T::Move> for TreeSearch<T> {
    fn step(&mut self, random: &mut Random) -> Option<u32> {
        if self.next == self.root.len() {
            self.next = 0;
            if self.stage_used >= self.stage_playouts {
                self.root.sort_by(|a, b| b.worth.total_cmp(&a.worth));
                self.root.truncate(self.root.len().div_ceil(2));
                self.stage_used = 0;
            }
        }
        if self.root.len() < 2 {
            return None;
        }
        if self.next == 0 {
            let mut state = self.state.clone();
            (self.guess)(&mut state, random);
            self.guessed = (state, random.fork());
        }
        let (state, luck) = self.guessed.clone();
        let Self { seat, seats, hunch, judge, least_visits, .. } = self;
        let turn = Turn::new(MatchTime::ZERO, luck);
        let mut playout =
            Playout { state, turn, first: *seat, seats: *seats, hunch, judge, least_visits: *least_visits, moves: 0 };
        playout.take(&mut self.root[self.next]);
        self.next += 1;
        self.stage_used += 1;
        Some(playout.moves)
    }

    fn best(&self) -> Option<T::Move> {
        let mean = |branch: &Branch<T::Move>| branch.worth / branch.visits.max(1.0);
        self.root.iter().max_by(|a, b| mean(a).total_cmp(&mean(b))).map(|branch| branch.chosen.clone())
    }
}

struct Playout<'a, T: TurnBased> {
    state: T,
    turn: Turn,
    /// Who moves first of several that are awaited.
    first: Seat,
    seats: usize,
    hunch: &'a Hunch<T>,
    judge: &'a Judge<T>,
    /// How often a branch is played out before it gets branches of its own.
    least_visits: f32,
    moves: u32,
}

impl<T: TurnBased<Move: PartialEq>> Playout<'_, T> {
    /// Follows the tree until it has added a branch, plays on at random, and credits the branches that it took.
    fn descend(&mut self, branches: &mut Vec<Branch<T::Move>>) {
        let Some(mover) = self.mover() else { return };
        let mut untried = self.state.moves(mover);
        let mut best: Option<(f32, usize)> = None;
        for (index, branch) in branches.iter_mut().enumerate().filter(|(_, branch)| branch.mover == mover) {
            let Some(legal) = untried.iter().position(|chosen| *chosen == branch.chosen) else { continue };
            untried.swap_remove(legal);
            branch.chances += 1.0;
            let promise = branch.worth / branch.visits + EXPLORATION * (branch.chances.ln() / branch.visits).sqrt();
            best = best.filter(|&(most, _)| most >= promise).or(Some((promise, index)));
        }
        let branch = match best.filter(|_| untried.is_empty()) {
            Some((_, index)) => &mut branches[index],
            None if untried.is_empty() => return,
            None => {
                let chosen = untried.swap_remove(self.turn.random.index(untried.len()));
                branches.push_mut(Branch::new(mover, chosen))
            }
        };
        self.take(branch);
    }

    fn take(&mut self, branch: &mut Branch<T::Move>) {
        if self.play(branch.mover, branch.chosen.clone()) {
            if branch.visits < self.least_visits { self.finish() } else { self.descend(&mut branch.branches) }
        }
        branch.visits += 1.0;
        branch.worth += self.worth(branch.mover);
    }

    fn finish(&mut self) {
        while let Some(mover) = self.mover() {
            let at_random = || self.turn.random.pick(&self.state.moves(mover)).cloned();
            if !(self.hunch)(&self.state, mover).or_else(at_random).is_some_and(|chosen| self.play(mover, chosen)) {
                break;
            }
        }
    }

    /// There is none once the playout is over.
    fn mover(&self) -> Option<Seat> {
        let is_over = || self.state.outcome().is_some() || (self.judge)(&self.state, self.first).is_some();
        if self.moves >= LONGEST_PLAYOUT || is_over() {
            return None;
        }
        self.first.around(self.seats).find(|&seat| self.state.awaits(seat))
    }

    fn play(&mut self, mover: Seat, chosen: T::Move) -> bool {
        self.moves += 1;
        self.state.play(mover, chosen, &mut self.turn).is_ok()
    }

    fn worth(&self, seat: Seat) -> f32 {
        (self.judge)(&self.state, seat).or_else(|| worth(&self.state.outcome()?, seat)).unwrap_or(TIE)
    }
}

/// From 1 for the first place to 0 for the last.
fn worth(outcome: &Outcome, seat: Seat) -> Option<f32> {
    if let Some(won) = outcome.results().and_then(|results| results.shared_win) {
        return Some(won.into());
    }
    let places = outcome.places();
    let place = places.iter().position(|place| place.contains(&seat))?;
    (places.len() > 1).then(|| 1.0 - place as f32 / (places.len() - 1) as f32)
}
