//! Runs a game's module within limits, and checks all that comes out of it.
//!
//! [`Sandbox::load`] makes a [`Module`] of a file. Each referee, [`Screen`] and [`Bot`] is a separate instance of it.
//! A call that traps, runs out of fuel or memory, or gives a bad answer returns a [`Fault`](parlor_model::Fault), and
//! every later call of that instance returns the same one. A module's log goes to `tracing` with the target `module`.
//!
//! Each released version of the WIT has one adapter (`v1`) to the traits in `contract`. Nothing else knows a version.

mod asset;
mod bot;
mod checks;
mod contract;
mod file;
mod instance;
mod load_error;
mod log;
mod module;
mod referee;
mod sandbox;
mod screen;
mod usage;
mod v1;
pub mod views;

pub use self::asset::{Asset, AssetKind};
pub use self::bot::{Bot, BotReaction};
pub use self::load_error::LoadError;
pub use self::module::Module;
pub use self::sandbox::{Sandbox, SetupError};
pub use self::screen::{Frame, KeyNames, Player, Screen, ScreenEvent, ScreenReaction, Sound, Surroundings};
pub use self::usage::{Limit, Usage};
