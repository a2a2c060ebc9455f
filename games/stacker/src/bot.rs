//! A bot that plays as a person does: it watches the bar, picks a moment, and presses a little early or late.

use parlor_sdk::{Bot, BotSetup, MatchTime, Random, Seat, Table};

use crate::protocol::Standings;
use crate::rules::Bar;
use crate::{Action, Message, Stacker};

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) name: &'static str,
    /// The most milliseconds by which a press is early or late.
    wobble: u64,
    /// How likely it is to go for an overlap on a row.
    greed: f64,
}

pub(crate) const LEVELS: [Level; 3] = [
    Level { name: "Easy", wobble: 150, greed: 0.25 },
    Level { name: "Medium", wobble: 80, greed: 0.6 },
    Level { name: "Hard", wobble: 42, greed: 0.9 },
];

/// How many milliseconds it watches before it looks for a moment to press.
const THINKING: std::ops::Range<u64> = 350..900;
/// How many milliseconds ahead it looks: more than a lap of any bar.
const LOOKAHEAD: u64 = 4_000;
/// Milliseconds between the moments that it considers: a fraction of the fastest step.
const SEARCH_STEP: usize = 4;

pub struct StackerBot {
    seat: Seat,
    level: Level,
    random: Random,
    standings: Standings,
    plan: Option<(MatchTime, Action)>,
}

impl Bot<Stacker> for StackerBot {
    fn open(setup: BotSetup, _table: &Table<Stacker>) -> Self {
        let BotSetup { seat, level, random, .. } = setup;
        Self { seat, level: LEVELS[level], random, standings: Standings::default(), plan: None }
    }

    fn message(&mut self, message: Message, _table: &mut Table<Stacker>) {
        self.standings.apply(message);
        let row_of = |seat| self.standings.bar(seat).map(|bar| bar.row);
        self.plan = self.plan.filter(|&(_, action)| match action {
            Action::Stack { row } => row == row_of(self.seat),
            Action::Overlap { rival_row } => rival_row == row_of(self.seat.other()),
        });
    }

    fn advance(&mut self, table: &mut Table<Stacker>) {
        if let Some((at, action)) = self.plan.take_if(|(at, _)| *at <= table.now()) {
            // With the planned stamp, a busy host that wakes the bot late does not spoil its aim.
            table.act_at(at, action);
        }
        if self.plan.is_none() && table.pending().len() == 0 {
            self.plan = self.make_plan(table.now());
        }
    }

    fn wake_at(&self, _table: &Table<Stacker>) -> Option<MatchTime> {
        self.plan.map(|(at, _)| at)
    }
}

impl StackerBot {
    fn make_plan(&mut self, now: MatchTime) -> Option<(MatchTime, Action)> {
        let bar = self.standings.bar(self.seat)?;
        let from = now.max(bar.since) + self.random.range(THINKING);
        let (ideal, action) = self.plan_overlap(bar, from).or_else(|| self.plan_stack(bar, from))?;
        // The sum of two draws makes small errors more likely than large ones.
        let [late, early] = [(); 2].map(|()| self.random.range(0..self.level.wobble + 1));
        Some((ideal + late - early, action))
    }

    fn plan_overlap(&mut self, bar: Bar, from: MatchTime) -> Option<(MatchTime, Action)> {
        let rival = self.standings.bar(self.seat.other())?;
        if !self.standings.tower(self.seat).has_try() || !self.random.chance(self.level.greed) {
            return None;
        }
        let at = best_moment(from, |time| bar.overlaps(&rival, time))?;
        let leaves_time_to_stack = at + LOOKAHEAD + THINKING.end < bar.deadline();
        leaves_time_to_stack.then_some((at, Action::Overlap { rival_row: Some(rival.row) }))
    }

    fn plan_stack(&self, bar: Bar, from: MatchTime) -> Option<(MatchTime, Action)> {
        let top = self.standings.tower(self.seat).top();
        let at = best_moment(from, |time| {
            let span = bar.span_at(time);
            span.shared_with(top) == Some(span)
        })?;
        Some((at, Action::Stack { row: Some(bar.row) }))
    }
}

/// The middle of the next stretch of time in which a press is `right`. One that is under way at `from` is let pass,
/// unless it never ends.
fn best_moment(from: MatchTime, right: impl Fn(MatchTime) -> bool) -> Option<MatchTime> {
    let moments = (0..LOOKAHEAD).step_by(SEARCH_STEP).map(|ahead| from + ahead);
    let mut stretch = moments.skip_while(|&time| right(time)).skip_while(|&time| !right(time));
    let Some(first) = stretch.next() else { return right(from).then_some(from) };
    let last = stretch.take_while(|&time| right(time)).last().unwrap_or(first);
    Some(first + last.since(first) / 2)
}
