//! Runs a game's module within limits, and checks all that comes out of it.
//!
//! [`Sandbox::load`] makes a [`Module`] of a file. Each referee, [`Screen`] and [`Bot`] is a separate instance of it.
//! A call that traps, runs out of fuel, time or memory, or gives a bad answer returns a
//! [`Fault`](parlor_model::Fault), and every later call of that instance returns the same one. A module's log goes to
//! `tracing` with the target `module`.
//!
//! A program that loads strangers' modules begins with [`compile_if_asked`].

mod bindings;
mod bot;
mod browser;
mod budget;
mod compile;
mod engine;
mod explain;
mod file;
mod inspection;
mod instance;
mod load_error;
mod log;
mod media;
mod module;
mod parking;
mod referee;
mod sandbox;
mod screen;
mod state;
mod timing;

pub use parlor_checks::{Asset, AssetKind, Clip, Limit, Sprite, Usage};
pub use parlor_engine::BotReaction;
pub use parlor_model::{Frame, KeyNames, Player, ScreenEvent, ScreenReaction, Sound, Surroundings};

pub use self::bot::Bot;
pub use self::browser::BrowserError;
pub use self::compile::compile_if_asked;
pub use self::inspection::{Defect, Subject};
pub use self::load_error::LoadError;
pub use self::media::{Decoded, Picture, decode, decode_all};
pub use self::module::Module;
pub use self::parking::Parking;
pub use self::sandbox::{Sandbox, SetupError};
pub use self::screen::Screen;
pub use self::timing::time_in_modules;
