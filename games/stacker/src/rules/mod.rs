//! The rules, as plain functions of time. They know nothing of the network or the picture.

mod bar;
mod span;
mod tower;

use parlor_sdk::MatchTime;

pub use self::bar::{Bar, Direction};
pub use self::span::Span;
pub use self::tower::{Attempt, Row, Tower};

/// The width of the grid. Columns are numbered from 0, on the left.
pub const COLUMNS: u8 = 10;
/// The height of the grid. Rows are numbered from 1, at the bottom.
pub const ROWS: u8 = 20;
/// The width of the first bar, and the most that a row grows to.
pub const FULL_WIDTH: u8 = 3;
/// The end of the countdown.
pub const START: MatchTime = MatchTime(3_000);
/// How many milliseconds a bar slides before it stops by itself.
pub const TIME_LIMIT: u64 = 10_000;
/// How many perfect stacks in a row win a block back.
pub const STREAK_TO_GROW: u8 = 3;
/// What a block scores, times its row.
pub const BLOCK_POINTS: u32 = 10;
/// What a successful overlap scores.
pub const OVERLAP_POINTS: u32 = 100;
