//! A tower, and what stacking and overlapping do to it and its score.

use parlor_sdk::{MatchTime, Refusal};
use serde::{Deserialize, Serialize};

use super::{BLOCK_POINTS, Bar, FULL_WIDTH, OVERLAP_POINTS, ROWS, START, STREAK_TO_GROW, Span};

/// One player's whole game. The default is a tower that nobody has been told of yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tower {
    /// Decides how each bar sets off.
    pub seed: u32,
    /// Every bar that has stopped, from the bottom up.
    pub rows: Vec<Row>,
    /// The moving bar, until the player has finished.
    pub bar: Option<Bar>,
    pub score: u32,
    /// Perfect stacks toward the next block won back.
    pub streak: u8,
    /// The latest try at an overlap.
    pub attempt: Option<Attempt>,
}

/// A bar that has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub at: MatchTime,
    /// Where the whole bar was.
    pub stopped: Span,
    /// What stayed, with any block won back. `None` is the miss that ends a tower.
    pub blocks: Option<Span>,
}

/// A try at an overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub at: MatchTime,
    pub row: u8,
    pub success: bool,
}

impl Row {
    /// The columns of the blocks that fell off.
    pub fn fallen(&self) -> impl Iterator<Item = u8> {
        self.stopped.columns().filter(|column| !self.blocks.is_some_and(|blocks| blocks.columns().contains(column)))
    }

    /// Whether nothing fell.
    pub fn is_perfect(&self) -> bool {
        self.fallen().next().is_none()
    }

    /// Whether a block was won back.
    pub fn grew(&self) -> bool {
        self.blocks.is_some_and(|blocks| blocks.width > self.stopped.width)
    }
}

impl Tower {
    /// An empty grid, whose first bar sets off at the end of the countdown.
    pub fn new(seed: u32) -> Self {
        Self { seed, bar: Some(Bar::launch(seed, 1, FULL_WIDTH, START)), ..Self::default() }
    }

    /// How many rows stand.
    pub fn height(&self) -> usize {
        self.rows.iter().filter(|row| row.blocks.is_some()).count()
    }

    /// What the next bar must land on.
    pub fn top(&self) -> Span {
        self.rows.iter().rev().find_map(|row| row.blocks).unwrap_or(Span::FLOOR)
    }

    pub fn is_finished(&self) -> bool {
        self.bar.is_none() && !self.rows.is_empty()
    }

    /// Whether the moving bar's one try at an overlap is unused.
    pub fn has_try(&self) -> bool {
        self.bar.is_some_and(|bar| self.attempt.is_none_or(|attempt| attempt.row != bar.row))
    }

    /// Stops every bar whose time is up by `time`.
    pub fn run_until(&mut self, time: MatchTime) {
        while let Some(bar) = self.bar.filter(|bar| bar.deadline() <= time) {
            self.land(bar, bar.deadline());
        }
    }

    /// Stops the bar where it was at `at`, provided that it is the one on `row`.
    pub fn stack(&mut self, at: MatchTime, row: Option<u8>) -> Result<(), Refusal> {
        let bar = self.moving_bar(at)?;
        if let Some(row) = row.filter(|&row| row != bar.row) {
            return Err(format!("The bar is on row {}, not on row {row}.", bar.row).into());
        }
        self.land(bar, at);
        Ok(())
    }

    /// Uses this row's try at an overlap with the `rival` bar, as the two were at `at`.
    pub fn overlap(&mut self, at: MatchTime, rival: Option<Bar>) -> Result<(), Refusal> {
        let bar = self.moving_bar(at)?;
        let rival = rival.ok_or("Your rival has finished, so there is no bar to overlap.")?;
        if !self.has_try() {
            return Err("You have had your try on this row.".into());
        }
        let success = bar.overlaps(&rival, at);
        self.score += if success { OVERLAP_POINTS } else { 0 };
        self.attempt = Some(Attempt { at, row: bar.row, success });
        Ok(())
    }

    fn moving_bar(&mut self, at: MatchTime) -> Result<Bar, Refusal> {
        self.run_until(at);
        let bar = self.bar.ok_or("Your tower is finished.")?;
        if at < bar.since { Err("The bar is not moving yet.".into()) } else { Ok(bar) }
    }

    fn land(&mut self, bar: Bar, at: MatchTime) {
        let stopped = bar.span_at(at);
        let mut blocks = stopped.shared_with(self.top());
        self.score += blocks.map_or(0, |blocks| BLOCK_POINTS * u32::from(bar.row) * u32::from(blocks.width));
        self.streak = if blocks == Some(stopped) { self.streak + 1 } else { 0 };
        if self.streak == STREAK_TO_GROW {
            self.streak = 0;
            blocks = Some(if stopped.width < FULL_WIDTH { stopped.grown() } else { stopped });
        }
        self.rows.push(Row { at, stopped, blocks });
        self.bar = blocks.filter(|_| bar.row < ROWS).map(|top| Bar::launch(self.seed, bar.row + 1, top.width, at));
    }
}
