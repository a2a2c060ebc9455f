//! One player's board: moves, gravity, locking and clearing.

use parlor_sdk::MatchTime;
use serde::{Deserialize, Serialize};

use super::falling::Falling;
use super::penalties::Penalties;
use super::{
    Attack, CEILING, Clear, Dealer, HEIGHT, IllegalMove, Mode, Move, Piece, Rules, SPRINT_LINES, Shape, Stack, Tally,
};

/// The end of the countdown.
pub(crate) const GO_AT: MatchTime = MatchTime(3_000);
/// Hard drops are limited to one in this many milliseconds on average, which is beyond any human hand...
const DROP_INTERVAL: u64 = 100;
/// ...after a burst of this many.
const DROP_BURST: u64 = 20;

/// What happened when a piece locked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    /// How many pieces the board has locked, this one included.
    pub(crate) number: u32,
    pub(crate) piece: Piece,
    /// The rows that it was dropped by.
    pub(crate) fell: u8,
    /// Where the cleared rows were.
    pub(crate) rows: Vec<usize>,
    pub(crate) clear: Option<Clear>,
    /// The penalties left for starboard after cancelling.
    pub(crate) sent: u32,
    pub(crate) landed: u32,
}

/// One player's game. The same timed moves and attacks always give the same board, however time is sliced.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    rules: Rules,
    #[serde(default)]
    mode: Mode,
    /// Gravity stays at the first level.
    steady: bool,
    time: MatchTime,
    stack: Stack,
    dealer: Dealer,
    /// Unset once the player is out, when `time` stops too. Finishing a race puts them out as well.
    falling: Option<Falling>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    gave_up: bool,
    held: Option<Shape>,
    hold_used: bool,
    combo: u32,
    last_was_difficult: bool,
    penalties: Penalties,
    tally: Tally,
    /// When the hard drops so far are paid for.
    rested_at: MatchTime,
}

impl Board {
    pub(crate) fn new(rules: Rules, mode: Mode, steady: bool, seed: u32) -> Self {
        let mut board = Self {
            rules,
            mode,
            steady,
            time: MatchTime::ZERO,
            stack: Stack::default(),
            dealer: Dealer::new(rules, seed),
            falling: None,
            gave_up: false,
            held: None,
            hold_used: false,
            combo: 0,
            last_was_difficult: false,
            penalties: Penalties::default(),
            tally: Tally::default(),
            rested_at: MatchTime::ZERO,
        };
        board.spawn(None);
        board
    }

    /// Lets gravity and the lock delay run until `at`, and then makes the move. A time in the board's past counts as
    /// its present. Time passes even if the move is illegal. Whatever locks is added to `locks`.
    pub(crate) fn play(&mut self, step: Move, at: MatchTime, locks: &mut Vec<Lock>) -> Result<(), IllegalMove> {
        self.advance(at, locks);
        match step {
            Move::Nap => {}
            _ if self.is_out() => return Err(IllegalMove::Out),
            _ if self.time < GO_AT => return Err(IllegalMove::TooEarly),
            Move::Hold => self.hold()?,
            Move::Drop => {
                self.limit_drop_rate()?;
                locks.extend(self.lock());
            }
            _ => self.go_to(self.destination(step).ok_or(IllegalMove::NoRoom)?),
        }
        Ok(())
    }

    /// Like [`play`](Self::play) without a move.
    pub(crate) fn advance(&mut self, to: MatchTime, locks: &mut Vec<Lock>) {
        while let Some(timer) = self.next_timer().filter(|&timer| timer <= to) {
            self.time = timer;
            match self.destination(Move::Down) {
                _ if self.mode.ends_at() == Some(timer) => self.falling = None,
                Some(below) if self.lock_at() != Some(timer) => self.go_to(below),
                _ => locks.extend(self.lock()),
            }
        }
        if !self.is_out() {
            self.time = self.time.max(to);
        }
    }

    pub(crate) fn receive(&mut self, attack: Attack) {
        self.penalties.push(attack);
    }

    /// Changes nothing for a player who is out already.
    pub(crate) fn give_up(&mut self) {
        self.gave_up |= self.falling.take().is_some();
    }

    /// Where a shift or a turn would take the piece, if there is room.
    pub(crate) fn destination(&self, step: Move) -> Option<Piece> {
        step.apply(self.piece()?, &self.stack)
    }

    fn go_to(&mut self, piece: Piece) {
        if let Some(falling) = &mut self.falling {
            falling.go_to(piece, &self.stack, self.time);
        }
    }

    fn limit_drop_rate(&mut self) -> Result<(), IllegalMove> {
        let rested_at = self.rested_at.max(self.time) + DROP_INTERVAL;
        if rested_at.since(self.time) > DROP_BURST * DROP_INTERVAL {
            return Err(IllegalMove::TooFast);
        }
        self.rested_at = rested_at;
        Ok(())
    }

    fn hold(&mut self) -> Result<(), IllegalMove> {
        if !self.may_hold() {
            return Err(if self.hold_used { IllegalMove::HeldAlready } else { IllegalMove::HoldIsModern });
        }
        let in_play = self.piece().map(|piece| piece.shape);
        let from_hold = std::mem::replace(&mut self.held, in_play);
        self.spawn(from_hold);
        self.hold_used = true;
        Ok(())
    }

    /// Puts the given shape in play, or else the dealer's next.
    fn spawn(&mut self, shape: Option<Shape>) {
        let shape = shape.unwrap_or_else(|| self.dealer.deal());
        let interval = if self.steady { Tally::default() } else { self.tally }.fall_interval();
        self.falling = Falling::enter(shape, interval, &self.stack, self.time.max(GO_AT));
        self.hold_used = false;
    }

    /// Drops the piece and locks it. One that would lie wholly above the board puts the player out instead.
    fn lock(&mut self) -> Option<Lock> {
        let falling = self.falling.take()?;
        let piece = self.stack.landing(falling.piece);
        if piece.blocks().iter().all(|&(_, y)| y >= HEIGHT as i8) {
            return None;
        }
        let t_spin = piece == falling.piece && falling.is_t_spin(&self.stack);
        let rows = self.stack.place(piece);
        self.combo = if rows.is_empty() { 0 } else { self.combo + 1 };
        let clear = (!rows.is_empty()).then(|| self.judge(rows.len() as u32, t_spin));
        let (sent, landed) = match clear {
            Some(clear) => (self.reward(clear), 0),
            None => (0, self.land_penalties()),
        };
        let fell = falling.piece.y.abs_diff(piece.y);
        self.tally.pieces += 1;
        self.tally.score += 2 * u64::from(fell);
        if self.stack.rows().len() <= CEILING && !self.has_finished() {
            self.spawn(None);
        }
        Some(Lock { number: self.tally.pieces, piece, fell, rows, clear, sent, landed })
    }

    fn judge(&mut self, lines: u32, t_spin: bool) -> Clear {
        let mut clear = Clear { lines, combo: self.combo, ..Clear::default() };
        if self.rules == Rules::Modern {
            clear.t_spin = t_spin;
            clear.all_clear = self.stack.rows().is_empty();
            clear.back_to_back = clear.is_difficult() && self.last_was_difficult;
            self.last_was_difficult = clear.is_difficult();
        }
        clear
    }

    /// Returns the penalties that are left to send.
    fn reward(&mut self, clear: Clear) -> u32 {
        let made = if self.mode.is_race() { 0 } else { clear.penalties() };
        let cancelled = self.penalties.cancel(made);
        self.tally.score += clear.points() * u64::from(self.tally.level());
        self.tally.lines += clear.lines;
        self.tally.attack += made;
        self.tally.cancelled += cancelled;
        made - cancelled
    }

    fn land_penalties(&mut self) -> u32 {
        let mut landed = 0;
        // Stopping at the ceiling keeps the stack small, however much was waiting.
        while self.stack.rows().len() <= CEILING
            && let Some(attack) = self.penalties.take_ripe(self.time)
        {
            self.stack.raise(attack.rows, attack.hole);
            landed += attack.rows;
        }
        self.tally.landed += landed;
        landed
    }
}

/// Looking at a board.
impl Board {
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    /// How far the board has been played. It stops when the player goes out.
    pub(crate) fn time(&self) -> MatchTime {
        self.time
    }

    /// When the piece next falls or locks by itself, or the time is up.
    pub(crate) fn next_timer(&self) -> Option<MatchTime> {
        let falling = self.falling?;
        [falling.fall_at, falling.lock_at, self.mode.ends_at()].into_iter().flatten().min()
    }

    pub(crate) fn lock_at(&self) -> Option<MatchTime> {
        self.falling?.lock_at
    }

    pub(crate) fn is_out(&self) -> bool {
        self.falling.is_none()
    }

    /// Whether the player has reached the goal of a race.
    pub(crate) fn has_finished(&self) -> bool {
        let has_the_lines = self.mode == Mode::Sprint && self.tally.lines >= SPRINT_LINES;
        has_the_lines || self.mode.ends_at() == Some(self.time)
    }

    pub(crate) fn gave_up(&self) -> bool {
        self.gave_up
    }

    pub(crate) fn stack(&self) -> &Stack {
        &self.stack
    }

    pub(crate) fn piece(&self) -> Option<Piece> {
        self.falling.map(|falling| falling.piece)
    }

    pub(crate) fn previews(&self) -> impl Iterator<Item = Shape> {
        self.dealer.previews()
    }

    pub(crate) fn held(&self) -> Option<Shape> {
        self.held
    }

    pub(crate) fn may_hold(&self) -> bool {
        self.rules == Rules::Modern && !self.hold_used
    }

    pub(crate) fn penalties(&self) -> &Penalties {
        &self.penalties
    }

    pub(crate) fn tally(&self) -> Tally {
        self.tally
    }
}
