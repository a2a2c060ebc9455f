//! Tetris in a ring, in the voice of a lolcat.
//!
//! - `rules` is the game: a board that timed moves and attacks drive, and the ring.
//! - `referee` runs every board on the host, speaks the `protocol`, and gives the platform the `outcome`.
//! - `prediction` runs one board ahead of the referee, for a `screen` or a `bot`.

mod bot;
mod controls;
mod manifest;
mod outcome;
mod prediction;
mod protocol;
mod referee;
mod rules;
mod screen;
#[cfg(test)]
mod tests;

use parlor_sdk::view::View;
use parlor_sdk::{Asset, Game, Manifest};

pub struct Tetris;

impl Game for Tetris {
    type Action = protocol::Action;
    type Message = protocol::Message;
    type Options = manifest::Options;
    type Settings = manifest::Settings;
    type Referee = referee::TetrisReferee;
    type Screen = screen::TetrisScreen;
    type Bot = bot::TetrisBot;

    fn manifest() -> Manifest {
        manifest::manifest()
    }

    fn assets() -> Vec<Asset> {
        screen::sounds()
    }

    fn cover() -> Option<View> {
        Some(screen::cover())
    }
}

parlor_sdk::export_game!(Tetris);
