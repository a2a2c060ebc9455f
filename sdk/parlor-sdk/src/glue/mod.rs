//! Joins a game's traits to the WIT contract. The test harness drives the same code natively.

mod bot;
mod component;
mod extensions;
mod referee;
mod screen;

pub(crate) use self::bot::RunningBot;
pub use self::component::{Component, Instance, Parts};
pub(crate) use self::referee::RunningReferee;
pub(crate) use self::screen::RunningScreen;
use crate::Random;

fn seeded(seed: &[u8]) -> Random {
    Random::from_seed(seed.try_into().expect("a seed has 32 bytes"))
}
