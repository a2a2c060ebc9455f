//! Write a Parlor game as plain Rust traits and serde types.
//!
//! A game has three parts, each of which runs in a sandbox of its own:
//!
//! - the [`Referee`], on the host, is the only authority;
//! - a [`Screen`], on each player's machine, turns input into actions and messages into a [`view`];
//! - a [`Bot`], on the host, plays a seat from that seat's messages alone.
//!
//! [`Game`] names the parts and the types that they exchange, and [`export_game!`] makes the crate a module.
//! [`testing`] plays it under plain `cargo test`, with simulated lag.

mod bot;
mod game;
mod glue;
pub mod log;
pub mod manifest;
mod random;
mod referee;
mod screen;
mod seat;
pub mod sound;
mod table;
#[cfg(not(target_family = "wasm"))]
pub mod testing;
mod time;
mod timeline;
pub mod view;

pub use bot::{Bot, BotSetup, NoBot};
pub use game::{Asset, Game, Nothing};
pub use manifest::Manifest;
pub use random::Random;
pub use referee::{Audience, Outcome, Referee, Refusal, Setup, Step};
pub use screen::{Frame, Player, Presence, Screen, ScreenContext};
pub use seat::Seat;
pub use table::{Pending, Table};
pub use time::MatchTime;
pub use timeline::Timeline;

/// What [`export_game!`] expands to. It is no part of the SDK's contract.
#[doc(hidden)]
pub mod __private {
    pub use crate::glue::{Component, Instance, Parts, bindings};
}
