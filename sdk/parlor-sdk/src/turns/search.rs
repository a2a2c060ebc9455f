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
const TIE: f32 = 0.5;

type Guess<T> = Box<dyn Fn(&mut T, &mut Random)>;
type Judge<T> = Box<dyn Fn(&T, Seat) -> Option<f32>>;

/// Monte Carlo tree search over [`TurnBased::moves`]. It plays the match out at random many times, and spends more of
/// those playouts on the moves that went well. A few thousand are perfect at tic-tac-toe.
pub struct TreeSearch<T: TurnBased> {
    state: T,
    seat: Seat,
    seats: usize,
    playouts_left: u32,
    guess: Guess<T>,
    judge: Judge<T>,
    /// The branches from the present state.
    root: Vec<Branch<T::Move>>,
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

impl<T: TurnBased<Move: PartialEq>> TreeSearch<T> {
    /// A search for `seat`'s move among `seats` seats.
    pub fn new(state: &T, seat: Seat, seats: usize, playouts: u32) -> Box<Self> {
        let only_move = state.moves(seat).len() == 1;
        Box::new(Self {
            state: state.clone(),
            seat,
            seats,
            playouts_left: if only_move { 1 } else { playouts },
            guess: Box::new(|_, _| {}),
            judge: Box::new(|_, _| None),
            root: Vec::new(),
        })
    }

    /// Before each playout, fills in what the bot was not told with something that could be true. See
    /// [`Pile::guess`](super::Pile::guess). A game with secrets needs it.
    pub fn guessing(mut self: Box<Self>, guess: impl Fn(&mut T, &mut Random) + 'static) -> Box<Self> {
        self.guess = Box::new(guess);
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
        self.playouts_left = self.playouts_left.checked_sub(1)?;
        let mut state = self.state.clone();
        (self.guess)(&mut state, random);
        let turn = Turn::new(MatchTime::ZERO, random.fork());
        let mut playout = Playout { state, turn, first: self.seat, seats: self.seats, judge: &self.judge, moves: 0 };
        playout.descend(&mut self.root);
        Some(playout.moves + 1)
    }

    fn best(&self) -> Option<T::Move> {
        let best = self.root.iter().max_by(|a, b| a.visits.total_cmp(&b.visits).then(a.worth.total_cmp(&b.worth)));
        best.map(|branch| branch.chosen.clone()).or_else(|| self.state.moves(self.seat).pop())
    }
}

struct Playout<'a, T> {
    state: T,
    turn: Turn,
    /// Who moves first of several that are awaited.
    first: Seat,
    seats: usize,
    judge: &'a Judge<T>,
    moves: u32,
}

impl<T: TurnBased<Move: PartialEq>> Playout<'_, T> {
    /// Follows the tree until it has added a branch, plays on at random, and credits the branches that it took.
    fn descend(&mut self, branches: &mut Vec<Branch<T::Move>>) {
        let Some((mover, mut untried)) = self.choices() else { return };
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
            None => {
                let chosen = untried.swap_remove(self.turn.random.index(untried.len()));
                branches.push_mut(Branch { mover, chosen, visits: 0.0, chances: 1.0, worth: 0.0, branches: Vec::new() })
            }
        };
        if self.play(mover, branch.chosen.clone()) {
            if branch.visits == 0.0 { self.finish() } else { self.descend(&mut branch.branches) }
        }
        branch.visits += 1.0;
        branch.worth += self.worth(mover);
    }

    fn finish(&mut self) {
        while let Some((mover, mut moves)) = self.choices() {
            let chosen = moves.swap_remove(self.turn.random.index(moves.len()));
            if !self.play(mover, chosen) {
                break;
            }
        }
    }

    /// Who moves next, and what they can do. There is none once the playout is over.
    fn choices(&self) -> Option<(Seat, Vec<T::Move>)> {
        let is_over = || self.state.outcome().is_some() || (self.judge)(&self.state, self.first).is_some();
        if self.moves >= LONGEST_PLAYOUT || self.moves > 0 && is_over() {
            return None;
        }
        let mover = self.first.around(self.seats).find(|&seat| self.state.awaits(seat))?;
        Some((mover, self.state.moves(mover))).filter(|(_, moves)| !moves.is_empty())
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
