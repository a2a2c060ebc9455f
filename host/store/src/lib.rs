//! Where a host keeps rooms, matches, players and modules.

mod contract;

pub use self::contract::*;
