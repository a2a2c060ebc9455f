//! Write a Parlor game as plain Rust traits and serde types.
//!
//! For a turn-based game, implement one trait: see [`turns`].
//!
//! Any other game has three parts, each of which runs in a sandbox of its own:
//!
//! - the [`Referee`], on the host, is the only authority;
//! - a [`Screen`], on each player's machine, turns input into actions and messages into a [`view`];
//! - a [`Bot`], on the host, plays a seat from that seat's messages alone.
//!
//! [`Game`] names the parts and the types that they exchange, and [`export_game!`] makes the crate a module.
//! [`testing`] plays it under plain `cargo test`, with simulated lag. A later SDK may add items, cases and fields, and
//! trait methods with defaults, and takes nothing away.
//!
//! ```
//! use parlor_sdk::view::{Input, View, text};
//! use parlor_sdk::*;
//! use serde::{Deserialize, Serialize};
//!
//! /// The first to press Space ten times wins.
//! struct Race;
//!
//! #[derive(Clone, Serialize, Deserialize)]
//! #[serde(tag = "type", rename = "stride")]
//! struct Stride {}
//!
//! /// The referee's state, its one message, and what the screen remembers.
//! #[derive(Clone, Default, Serialize, Deserialize)]
//! #[serde(tag = "type", rename = "track")]
//! struct Track {
//!     strides: [usize; 2],
//! }
//!
//! impl Game for Race {
//!     type Action = Stride;
//!     type Message = Track;
//!     type Options = Nothing;
//!     type Settings = Nothing;
//!     type Referee = Track;
//!     type Screen = Track;
//!     type Bot = NoBot;
//!
//!     fn manifest() -> Manifest {
//!         Manifest::new("race", "1.0.0", "Race").real_time().control("run", "Run", &["Space"])
//!     }
//! }
//!
//! impl Referee<Race> for Track {
//!     fn start(_setup: Setup<Race>, _step: &mut Step<Race>) -> Self {
//!         Self::default()
//!     }
//!
//!     fn act(&mut self, seat: Seat, _: Stride, _at: MatchTime, step: &mut Step<Race>) -> Result<(), Refusal> {
//!         self.strides[seat.index()] += 1;
//!         step.broadcast(self);
//!         if self.strides[seat.index()] == 10 {
//!             step.finish(Outcome::winner(seat, 2));
//!         }
//!         Ok(())
//!     }
//!
//!     fn left(&mut self, seat: Seat, step: &mut Step<Race>) {
//!         step.finish(Outcome::winner(seat.other(), 2));
//!     }
//!
//!     fn catch_up(&self, _viewer: Option<Seat>, _now: MatchTime) -> Vec<Track> {
//!         vec![self.clone()]
//!     }
//! }
//!
//! impl Screen<Race> for Track {
//!     fn open(_context: &ScreenContext<Race>) -> Self {
//!         Self::default()
//!     }
//!
//!     fn message(&mut self, track: Track, _context: &mut ScreenContext<Race>) {
//!         *self = track;
//!     }
//!
//!     fn input(&mut self, input: Input, context: &mut ScreenContext<Race>) {
//!         if input == Input::Pressed("run") {
//!             context.act(Stride {});
//!         }
//!     }
//!
//!     fn view(&self, context: &ScreenContext<Race>) -> Frame {
//!         // The player's own strides show before the referee has heard of them.
//!         let [first, second] = context.predict(&self.strides, |strides, _stride, _at| {
//!             strides[context.viewer().ok_or("Spectators do not run.")?.index()] += 1;
//!             Ok(())
//!         });
//!         View::new(200.0, 100.0, text(format!("{first} : {second}"))).into()
//!     }
//! }
//!
//! export_game!(Race);
//!
//! let mut game = testing::Match::<Race>::builder().lag(200, 0).start()?;
//! game.tap(Seat(1), "run");
//! assert!(game.view(Seat(1)).shows("0 : 1") && game.view(Seat(0)).shows("0 : 0"));
//! # Ok::<(), String>(())
//! ```

pub mod boards;
pub mod cards;
mod contract;
pub mod dice;
mod game;
mod glue;
pub mod log;
pub mod manifest;
mod random;
mod seat;
pub mod sound;
#[cfg(not(target_family = "wasm"))]
pub mod testing;
mod time;
mod timeline;
pub mod turns;
pub mod view;

pub use game::{
    Asset, Audience, BestScore, Bot, BotSetup, Frame, Game, NoBot, Nothing, Outcome, Pending, Player, Presence,
    Referee, Refusal, Results, Screen, ScreenContext, Setup, Step, Table,
};
pub use manifest::Manifest;
pub use random::Random;
pub use seat::Seat;
/// The JSON library that [`Referee::migrate`] works with, so that a game need not depend on it.
pub use serde_json;
pub use time::MatchTime;
pub use timeline::Timeline;

/// What [`export_game!`] expands to. It is no part of the SDK's contract.
#[doc(hidden)]
pub mod __private {
    pub use crate::contract::bindings;
    pub use crate::glue::{Component, Instance, Parts};
}
