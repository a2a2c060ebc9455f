//! What a player or a spectator sees and hears. This file keeps the state; `draw` makes the picture.

mod captions;
mod draw;
mod effects;
mod handling;
mod sounds;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use parlor_sdk::view::Input;
use parlor_sdk::{Frame, MatchTime, Pending, Screen, ScreenContext, Seat};

pub(crate) use self::draw::cover;
use self::effects::{Effect, Effects, Mood};
use self::handling::Handling;
use self::sounds::Sound;
pub(crate) use self::sounds::sounds;
use self::verdict::Verdict;
use crate::Tetris;
use crate::controls::move_of;
use crate::prediction::Prediction;
use crate::protocol::{Action, Message, PublicBoard, Record, Results};
use crate::rules::{Board, GO_AT, Lock, Mode, Ring, Rules, Tally};

type Context = ScreenContext<Tetris>;

/// How long the word "GO" stays, in milliseconds.
const GO_SHOWN: u64 = 600;
/// How long a player who is out looks at their own board before they see everyone's.
const OWN_BOARD_SHOWN: u64 = 2_500;
/// How many of the last seconds of a score attack are counted aloud.
const LAST_SECONDS: u64 = 5;

#[derive(Default)]
pub struct TetrisScreen {
    rules: Rules,
    mode: Mode,
    ring: Ring,
    /// Who has reached the goal of a race.
    finishers: BTreeSet<Seat>,
    boards: BTreeMap<Seat, PublicBoard>,
    /// A spectator has none.
    own: Option<Prediction>,
    handling: Handling,
    effects: Effects,
    /// The countdown's number, or 0 after it.
    count: u64,
    /// The seconds until a score attack ends.
    seconds_left: Option<u64>,
    results: Option<Results>,
}

impl Screen<Tetris> for TetrisScreen {
    fn open(_: &Context) -> Self {
        Self::default()
    }

    fn message(&mut self, message: Message, context: &mut Context) {
        if let Some(own) = &mut self.own {
            own.apply(&message, context);
        }
        if !context.catching_up() {
            self.show_message(&message, context);
        }
        match message {
            Message::Hello { cats, rules, mode, .. } => {
                self.ring = Ring::new(cats);
                self.rules = rules;
                self.mode = mode;
            }
            Message::Yours { state } => self.own = context.viewer().map(|me| Prediction::new(me, *state, context)),
            Message::Moved { cat, piece, next, hold, .. } => self.update_board(cat, |board| {
                board.piece = piece;
                if let Some(next) = next {
                    board.next = next;
                    board.hold = hold;
                }
            }),
            Message::Shown(board) => drop(self.boards.insert(board.cat, *board)),
            Message::Attacked { to, attack, .. } => self.update_board(to, |board| board.waiting += attack.rows),
            Message::Out { cat, at, finished } => {
                self.ring.remove(cat, at);
                self.finishers.extend(finished.then_some(cat));
                self.update_board(cat, |board| board.piece = None);
            }
            Message::Goodbye(results) => {
                self.results = Some(results);
                self.own = None;
                self.effects = Effects::default();
            }
            Message::Go | Message::Cleared { .. } => {}
        }
    }

    fn input(&mut self, input: Input<'_>, context: &mut Context) {
        let (Input::Pressed(id) | Input::Released(id)) = input else { return };
        let (Some(own), Some(key)) = (&mut self.own, move_of(id)) else { return };
        match input {
            Input::Pressed(_) => self.handling.press(key, own, context),
            _ => self.handling.release(key),
        }
    }

    fn refused(&mut self, _: Pending<Action>, _: &str, context: &mut Context) {
        if let Some(own) = &mut self.own {
            own.predict_afresh(context);
        }
    }

    fn advance(&mut self, context: &mut Context) {
        self.effects.expire(context.now());
        let count = GO_AT.since(context.now()).div_ceil(1_000);
        if std::mem::replace(&mut self.count, count) != count {
            if count == 0 { Sound::Go } else { Sound::Tick }.play(context);
        }
        let seconds_left = self.mode.ends_at().map(|end| end.since(context.now()).div_ceil(1_000));
        let is_new_second = std::mem::replace(&mut self.seconds_left, seconds_left) != seconds_left;
        if is_new_second && self.results.is_none() && matches!(seconds_left, Some(1..=LAST_SECONDS)) {
            Sound::Tick.play(context);
        }
        if let (Some(own), Some(me)) = (&mut self.own, context.viewer()) {
            self.handling.advance(own, context);
            for lock in own.take_locks() {
                self.show_lock(me, lock, context);
            }
        }
    }

    fn view(&self, context: &Context) -> Frame {
        let idle = (self.rules == Rules::Classic).then_some("hold");
        Frame::until(draw::view(self, context), self.redraw_at(context)).idle_controls(idle)
    }
}

impl TetrisScreen {
    /// The viewer's own board, as predicted.
    pub(crate) fn board(&self) -> Option<&Board> {
        self.own.as_ref().map(Prediction::board)
    }

    /// What a board that the viewer does not play has done, up to the last whole second while it is in.
    fn record(&self, board: &PublicBoard, now: MatchTime) -> Record {
        let PublicBoard { cat, pieces, lines, score, attack, .. } = *board;
        let second = now - now.0 % 1_000;
        let until = self.ring.out_at(cat).unwrap_or(self.mode.ends_at().map_or(second, |end| end.min(second)));
        let tally = Tally { pieces, lines, score, attack, ..Tally::default() };
        Record { tally, millis: until.since(GO_AT), finished: self.finishers.contains(&cat) }
    }

    fn update_board(&mut self, cat: Seat, change: impl FnOnce(&mut PublicBoard)) {
        self.boards.get_mut(&cat).map(change);
    }

    /// Sounds and effects for what the referee says.
    fn show_message(&mut self, message: &Message, context: &mut Context) {
        let me = context.viewer();
        let now = context.now();
        let number = self.board().map_or(0, |board| board.tally().pieces);
        match *message {
            Message::Hello { .. } if me.is_some() => context.request_attention(),
            Message::Cleared { cat, clear } if Some(cat) != me && clear.penalties() > 0 => {
                self.effects.start(now, Effect::Cleared { cat, clear });
            }
            Message::Attacked { cat, to, attack, .. } => {
                self.effects.start(now, Effect::Shot { from: cat, to, rows: attack.rows });
                if Some(to) == me {
                    self.effects.start(now, Effect::Caption(captions::attacked(attack.rows, number), Mood::Scared));
                    Sound::Hiss.play(context);
                } else if Some(cat) == me {
                    Sound::Pounce.play(context);
                }
            }
            Message::Out { finished: true, .. } => Sound::Go.play(context),
            Message::Out { cat, .. } if Some(cat) == me => Sound::Defeat.play(context),
            Message::Out { .. } => {
                self.effects.start(now, Effect::Caption(captions::rival_out(number), Mood::Smug));
                Sound::RivalOut.play(context);
            }
            Message::Goodbye(ref results) => match Verdict::of(results, me) {
                Verdict::Won | Verdict::Finished => Sound::Victory.play(context),
                // A player who topped out has heard it already.
                Verdict::Lost if me.is_some_and(|me| self.finishers.contains(&me)) => Sound::Defeat.play(context),
                Verdict::Lost | Verdict::Tied | Verdict::GameOver => {}
            },
            _ => {}
        }
    }

    /// Sounds and effects for the viewer's own piece, which do not wait for the referee.
    fn show_lock(&mut self, me: Seat, lock: Lock, context: &mut Context) {
        let now = context.now();
        if lock.fell > 0 { Sound::Drop } else { Sound::Lock }.play(context);
        if lock.landed > 0 {
            Sound::Thud.play(context);
        }
        if let Some(clear) = lock.clear {
            if clear.is_difficult() || clear.all_clear { Sound::Feast } else { Sound::for_combo(clear.combo) }
                .play(context);
            self.effects.start(now, Effect::Cleared { cat: me, clear });
            if let Some(caption) = captions::clear(clear, lock.number) {
                self.effects.start(now, Effect::Caption(caption, Mood::Smug));
            }
        }
        self.effects.start(now, Effect::Locked(lock));
    }

    /// The viewer's own seat and board, for as long as the picture is about them.
    fn player(&self, context: &Context) -> Option<(Seat, &Board)> {
        let me = context.viewer()?;
        let has_moved_on = self.ring.out_at(me).is_some_and(|at| context.now() >= at + OWN_BOARD_SHOWN);
        Some((me, self.board().filter(|_| !has_moved_on)?))
    }

    fn redraw_at(&self, context: &Context) -> Option<MatchTime> {
        let now = context.now();
        let board = self.player(context).map(|(_, board)| board);
        if self.results.is_some() {
            return None;
        }
        let is_animated = |board: &Board| {
            board.is_out() || board.lock_at().is_some() || board.penalties().attacks().any(|it| it.ripe_at > now)
        };
        if now < GO_AT + GO_SHOWN || !self.effects.is_empty() || board.is_some_and(is_animated) {
            return Some(now);
        }
        // A sprinter's clock shows tenths of a second.
        let tick = if self.mode == Mode::Sprint && board.is_some() { 100 } else { 1_000 };
        let timers = board.into_iter().flat_map(|board| [board.next_timer(), self.handling.next_repeat(board)]);
        timers.flatten().chain([now + (tick - now.0 % tick)]).min()
    }
}
