//! What can be measured.

use std::fmt;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Scenario {
    /// The baseline: a bare axum relay, with no rules and no storage
    Relay,
    /// The same on one thread, which syncs a log before it sends
    Floor,
    /// A Colyseus room that does the same, with as many rooms as it sustains
    Colyseus,
    /// Parlor with a module that does the same
    Trivial,
    /// Parlor with Tetris
    Tetris,
    /// Parlor with Stacker
    Stacker,
    /// Parlor with Minefield
    Minefield,
    /// boardgame.io with a turn game, at five moves a second in each room and with no storage
    Boardgame,
    /// Parlor with the same turn game
    Turns,
    /// The same for clients that say no `revision`, and so get their whole room at each turn
    PlainTurns,
    /// Tic-tac-toe in Rust and in TypeScript. `./x bench-typescript` builds both
    Languages,
    /// Latency during a backup
    Backup,
    /// The longest wait while every match moves to a new version
    Swap,
    /// As many spectators on one room as there are rooms
    Spectators,
    /// Four rooms for each core that use 95% of their fuel on every call
    Greedy,
    /// From a SIGKILL until every player has resumed
    Kill,
    /// Half the rooms against five times the rooms, at the same total rate
    ManyRooms,
    /// A match against one that is ten times as long
    LongMatch,
    /// A hundred times the rooms, hibernating
    Hibernation,
    /// One player's list among as many correspondence matches as there are rooms, and among a hundred times as many
    Correspondence,
    /// Costly rooms are added until the host refuses one
    Overload,
    /// The trivial module on PostgreSQL, and what that costs the database
    Postgres,
    /// One of three hosts gets SIGKILL, and the others take its rooms
    Takeover,
    /// The same with SIGTERM
    Handover,
}

impl Scenario {
    /// The name of a server that is not Parlor.
    pub(crate) fn peer(self) -> Option<&'static str> {
        match self {
            Self::Relay => Some("Bare relay"),
            Self::Floor => Some("Durable relay"),
            Self::Colyseus => Some("Colyseus"),
            Self::Boardgame => Some("boardgame.io"),
            _ => None,
        }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().expect("no scenario is hidden").get_name())
    }
}
