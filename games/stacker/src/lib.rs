//! Stacker: two players each build a tower from sliding bars, and the higher score wins.
//!
//! A bar's place is a function of time, so the referee, the screen and the bot all work it out with the same
//! [`rules`]. The screen stamps a key press with the time of the picture that the player saw, and the referee judges
//! it at that time.

mod bot;
mod protocol;
mod referee;
pub mod rules;
mod screen;

use parlor_sdk::view::View;
use parlor_sdk::{Asset, Game, Manifest, Nothing};

pub use crate::protocol::{Action, Ending, Message};

const HOW_TO_PLAY: &str = "\
A bar slides from wall to wall. Press Stack, or anywhere on the picture, to stop it on top of your tower. Blocks with \
nothing beneath them fall off, and the next bar is narrower and faster. Each block that stays scores 10 times its row.

Three perfect stacks in a row win a lost block back. A bar left alone for 10 seconds stops by itself. You are \
finished when nothing stays, or at the top.

The rings are your rival's bar. Press Overlap while it shares a column with yours for 100 points. You have one try on \
each row.

When both have finished, the higher score wins.";

/// The game.
pub struct Stacker;

impl Game for Stacker {
    type Action = Action;
    type Message = Message;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = referee::StackerReferee;
    type Screen = screen::StackerScreen;
    type Bot = bot::StackerBot;

    fn manifest() -> Manifest {
        Manifest::new("stacker", env!("CARGO_PKG_VERSION"), "Stacker")
            .summary("Stop the sliding bar on your tower. The higher score wins.")
            .how_to_play(HOW_TO_PLAY)
            .real_time()
            .reveals_in_replays()
            .control(screen::STACK, "Stack", &["Space"])
            .control(screen::OVERLAP, "Overlap", &["Enter"])
            // The picture takes both presses itself, so a pad would only repeat it and take its room.
            .pad(&[], &[])
            .bot_levels(&bot::LEVELS.map(|level| level.name))
    }

    fn assets() -> Vec<Asset> {
        screen::sounds()
    }

    fn cover() -> Option<View> {
        Some(screen::cover())
    }
}

parlor_sdk::export_game!(Stacker);
