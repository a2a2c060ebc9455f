//! Replays each player's stamped moves on their board, carries attacks round the ring, and names the winner.

use parlor_sdk::serde_json::Value;
use parlor_sdk::{Audience, MatchTime, Random, Referee, Refusal, Seat, Setup, Step};
use serde::{Deserialize, Serialize};

use crate::Tetris;
use crate::outcome::outcome;
use crate::protocol::{self, Action, Message, Record, Results};
use crate::rules::{Attack, Board, GO_AT, IllegalMove, Lock, Mode, Move, Ring, SEEDS, WIDTH, race_ranking};

/// A silent player's board is moved on in steps of at least this many milliseconds, however fast it falls.
const SHORTEST_NAP: u64 = 200;

#[derive(Serialize, Deserialize)]
pub struct TetrisReferee {
    boards: Vec<Board>,
    ring: Ring,
    holes: Random,
    /// How late a move can arrive. An attack is given as long to reach its target.
    rewind: u64,
    /// The penalties made when nobody was left to send them to.
    unaimed: u32,
    phase: Phase,
    /// Whether no practice option is set. A match that began on the first version does not say.
    #[serde(default)]
    is_standard: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Phase {
    Countdown,
    Playing,
    Over,
}

impl Referee<Tetris> for TetrisReferee {
    /// Version 2 has modes. The number keeps version 1 from taking a race over and playing it on as survival.
    const STATE_VERSION: u32 = 2;

    fn migrate(_: u32, state: Value) -> Result<Value, Refusal> {
        // Version 1 had only survival, which is the mode of a board that names none.
        Ok(state)
    }

    fn start(setup: Setup<Tetris>, step: &mut Step<Tetris>) -> Self {
        let Setup { seats, options, mut random, rewind, .. } = setup;
        let holes = random.fork();
        let seed = options.seed.unwrap_or_else(|| SEEDS.start() + random.index(SEEDS.count()) as u32);
        let board = Board::new(options.rules, options.mode, options.steady, seed);
        let boards = vec![board.clone(); seats];
        let ring = Ring::new(seats);
        let is_standard = options.seed.is_none() && !options.steady;
        let referee = Self { boards, ring, holes, rewind, unaimed: 0, phase: Phase::Countdown, is_standard };
        step.broadcast(&referee.hello());
        step.send(Audience::SEATS, &Message::Yours { state: Box::new(board) });
        for cat in Seat::all(seats) {
            step.send(referee.watchers(cat), &Message::shown(cat, referee.board(cat)));
        }
        referee
    }

    fn act(&mut self, cat: Seat, action: Action, at: MatchTime, step: &mut Step<Tetris>) -> Result<(), Refusal> {
        let played = self.play(cat, action.step, at, step);
        self.finish_if_decided(step);
        played.map_err(|illegal| protocol::refusal(illegal).into())
    }

    fn unreadable(problem: &str) -> Refusal {
        format!(r#"WUT? I ONLY SPEEKS LIEK {{"type":"PLZ","do":"left"}}: {problem}"#).into()
    }

    fn wake_at(&self) -> Option<MatchTime> {
        match self.phase {
            Phase::Countdown => Some(GO_AT.min(self.next_nap().unwrap_or(GO_AT))),
            Phase::Playing => self.next_nap(),
            Phase::Over => None,
        }
    }

    fn wake(&mut self, step: &mut Step<Tetris>) {
        if self.phase == Phase::Countdown && step.now() >= GO_AT {
            self.phase = Phase::Playing;
            step.broadcast(&Message::Go);
        }
        // No stamp can be older than this, so moving a board this far overrules nobody.
        let horizon = step.now() - self.rewind;
        for cat in self.ring.seats() {
            self.nap(cat, horizon, step);
        }
        self.finish_if_decided(step);
    }

    fn left(&mut self, cat: Seat, step: &mut Step<Tetris>) {
        self.nap(cat, step.now(), step);
        self.boards[cat.index()].give_up();
        self.close_ring(cat, step);
        self.finish_if_decided(step);
    }

    fn catch_up(&self, viewer: Option<Seat>, _: MatchTime) -> Vec<Message> {
        let mut messages = vec![self.hello()];
        messages.extend(viewer.map(|cat| Message::Yours { state: Box::new(self.board(cat).clone()) }));
        messages.extend((self.phase == Phase::Playing).then_some(Message::Go));
        let seen = self.ring.seats().filter(|&cat| self.ring.sees(viewer, cat));
        messages.extend(seen.map(|cat| Message::shown(cat, self.board(cat))));
        let out = self.ring.seats().filter(|&cat| !self.ring.is_in(cat));
        messages.extend(out.map(|cat| Message::out(cat, self.board(cat))));
        messages.extend((self.phase == Phase::Over).then(|| Message::Goodbye(self.results())));
        messages
    }
}

impl TetrisReferee {
    pub(crate) fn board(&self, cat: Seat) -> &Board {
        &self.boards[cat.index()]
    }

    pub(crate) fn results(&self) -> Results {
        let out = self.boards.iter().filter(|board| board.is_out());
        let dropped = self.unaimed + out.map(|board| board.penalties().rows()).sum::<u32>();
        let ranking = if self.mode().is_race() { race_ranking(&self.boards) } else { self.ring.ranking() };
        Results { ranking, cats: self.boards.iter().map(Record::from).collect(), dropped }
    }

    fn mode(&self) -> Mode {
        self.boards[0].mode()
    }

    fn hello(&self) -> Message {
        Message::Hello { cats: self.boards.len(), rules: self.boards[0].rules(), mode: self.mode(), go_at: GO_AT }
    }

    /// Makes a move on a board, and tells everyone concerned what came of it.
    fn play(&mut self, cat: Seat, wanted: Move, at: MatchTime, step: &mut Step<Tetris>) -> Result<(), IllegalMove> {
        let board = &mut self.boards[cat.index()];
        let before = board.piece();
        let mut locks = Vec::new();
        let played = board.play(wanted, at, &mut locks);
        let made = if played.is_ok() { wanted } else { Move::Nap };
        if made == Move::Nap && board.piece() == before && locks.is_empty() {
            return played;
        }
        // This goes first: with the step's first message the player stops predicting the move, and needs it confirmed.
        let moved = Message::moved(cat, made, board);
        let watchers = self.watchers(cat);
        step.send(watchers, &moved);
        if !locks.is_empty() {
            step.send(watchers, &Message::shown(cat, self.board(cat)));
        }
        for Lock { clear, sent, .. } in locks {
            if let Some(clear) = clear {
                step.send(watchers, &Message::Cleared { cat, clear });
            }
            if sent > 0 {
                self.attack(cat, sent, step);
            }
        }
        self.close_ring(cat, step);
        played
    }

    fn nap(&mut self, cat: Seat, until: MatchTime, step: &mut Step<Tetris>) {
        self.play(cat, Move::Nap, until, step).expect("a nap is always legal");
    }

    /// When the first board needs moving on, if no move arrives for it.
    fn next_nap(&self) -> Option<MatchTime> {
        let timers = self.boards.iter().filter_map(|board| Some(board.next_timer()?.max(board.time() + SHORTEST_NAP)));
        let decided_at = self.ring.decided_at().filter(|_| !self.mode().is_race());
        Some(timers.chain(decided_at).min()? + self.rewind)
    }

    fn attack(&mut self, cat: Seat, rows: u32, step: &mut Step<Tetris>) {
        let Some(to) = self.ring.starboard(cat) else {
            self.unaimed += rows;
            return;
        };
        let attack = Attack { rows, hole: self.holes.index(WIDTH) as u8, ripe_at: step.now() + self.rewind };
        let target = &mut self.boards[to.index()];
        target.receive(attack);
        step.broadcast(&Message::Attacked { cat, to, at: target.time(), attack });
    }

    /// Takes a player who has just gone out from the ring, and shows everyone the boards that are new to them.
    fn close_ring(&mut self, gone: Seat, step: &mut Step<Tetris>) {
        if !self.board(gone).is_out() || !self.ring.is_in(gone) {
            return;
        }
        let before = self.ring.clone();
        self.ring.remove(gone, self.board(gone).time());
        step.broadcast(&Message::out(gone, self.board(gone)));
        for cat in self.ring.seats() {
            let is_new = |&viewer: &Seat| self.ring.sees(Some(viewer), cat) && !before.sees(Some(viewer), cat);
            let mut newcomers = self.ring.seats().filter(is_new);
            if let Some(first) = newcomers.next() {
                step.send(newcomers.fold(first.into(), Audience::with), &Message::shown(cat, self.board(cat)));
            }
        }
    }

    fn is_decided(&self) -> bool {
        if self.mode().is_race() {
            return self.boards.iter().all(Board::is_out);
        }
        // The last player in has won only once their own board has outlived the others': it may still be behind.
        self.ring.decided_at().is_some_and(|at| self.ring.standing().all(|cat| self.board(cat).time() >= at))
    }

    fn finish_if_decided(&mut self, step: &mut Step<Tetris>) {
        if self.is_decided() {
            self.phase = Phase::Over;
            let results = self.results();
            step.finish(outcome(&results, &self.boards, self.is_standard));
            step.broadcast(&Message::Goodbye(results));
        }
    }

    fn watchers(&self, cat: Seat) -> Audience {
        self.ring.seats().filter(|&viewer| self.ring.sees(Some(viewer), cat)).fold(Audience::SPECTATORS, Audience::with)
    }
}
