//! Mahjong itself, with no knowledge of the platform's messages or clocks.

mod deal;
mod discards;
mod kinds;
mod reading;
mod safety;
mod tile;
mod tiles;
mod value;
mod waits;
mod yaku;

pub use self::deal::Deal;
pub use self::discards::Discards;
pub use self::kinds::Kinds;
pub(crate) use self::reading::{Reading, Set};
pub(crate) use self::safety::{Shape, Threats};
pub use self::tile::{Suit, Tile};
pub use self::tiles::Tiles;
pub use self::value::{Conditions, Limit, Moment, Value};
pub use self::waits::{Wait, Worth, waiting_on};
pub use self::yaku::Yaku;

/// The tiles that each player gets.
pub const DEALT: usize = 34;
/// The tiles that they choose as their hand.
pub const HAND: usize = 13;
/// How often each player discards.
pub const TURNS: usize = 17;
/// The spare tiles that a player keeps to the end.
pub(crate) const KEPT: usize = DEALT - HAND - TURNS;
