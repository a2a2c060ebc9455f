//! Fireflies, a real-time game for 1 to 4: click to swing a net, and catch the most in half a minute.
//!
//! It shows a canvas with pointer input, and a race that lag does not decide: a firefly goes to the swing with the
//! earliest stamp, in whatever order the swings reach the referee.

mod bot;
mod referee;
pub mod rules;
mod screen;

use parlor_sdk::sound::{Tone, Wave, wav};
use parlor_sdk::{Asset, Game, Manifest, Nothing, Seat};
use serde::{Deserialize, Serialize};

use crate::rules::{Meadow, Point, Swing};

const HOW_TO_PLAY: &str = "\
Click or tap to swing your net. It catches every firefly inside the ring, and then needs a moment to recover.

Whoever has caught the most after 30 seconds wins.";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Swing(Point),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// Everything, at the start and as the catch-up.
    Meadow(Meadow),
    /// A swing that the referee has accepted. Everyone works out for themselves what it caught.
    Swing(Swing),
    /// The final result: no swing can still be on its way.
    Over { winners: Vec<Seat> },
}

/// The game.
pub struct Fireflies;

impl Game for Fireflies {
    type Action = Action;
    type Message = Message;
    type Options = Nothing;
    type Settings = Nothing;
    type Referee = referee::FirefliesReferee;
    type Screen = screen::FirefliesScreen;
    type Bot = bot::FirefliesBot;

    fn manifest() -> Manifest {
        Manifest::new("fireflies", "1.0.0", "Fireflies")
            .summary("Catch the most fireflies in half a minute.")
            .how_to_play(HOW_TO_PLAY)
            .seats(1, 4)
            .started_by_owner()
            .real_time()
            .reveals_in_replays()
            .bot_levels(&["Catcher"])
    }

    fn assets() -> Vec<Asset> {
        vec![
            Asset::sound("catch", wav([Tone::new(Wave::Sine, 880.0, 220).glide_to(1_760.0)])),
            Asset::sound("swish", wav([Tone::new(Wave::Noise, 5_000.0, 140).glide_to(1_500.0).volume(0.12)])),
        ]
    }
}

parlor_sdk::export_game!(Fireflies);
