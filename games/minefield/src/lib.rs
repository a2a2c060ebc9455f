//! Minefield Mahjong: two players each build a waiting hand from 34 tiles, then try not to deal into the other's.
//!
//! [`rules`] is mahjong and nothing else. The referee applies it to both players' tiles and speaks the [`protocol`].
//! The screen and the bot each know only what their seat is told, which is their `knowledge`.

mod assets;
mod bot;
mod how_to_play;
mod knowledge;
mod names;
pub mod protocol;
mod referee;
pub mod rules;
mod screen;

use parlor_sdk::manifest::Field;
use parlor_sdk::view::View;
use parlor_sdk::{Asset, Game, Manifest};

use crate::screen::Command;

pub struct Minefield;

impl Game for Minefield {
    type Action = protocol::Action;
    type Message = protocol::Message;
    type Options = protocol::Options;
    type Settings = protocol::Settings;
    type Referee = referee::Referee;
    type Screen = screen::Screen;
    type Bot = bot::Bot;

    fn manifest() -> Manifest {
        let deal = Field::words("deal", "Practice deal").help(
            "70 tiles: 34 for each seat, then the dora and uradora indicators. M1-M9, P1-P9 and S1-S9 are the suits, \
             X1-X4 the winds and X5-X7 the dragons.",
        );
        let east = Field::integer("east", "East's seat", 0..=1, None)
            .help("For practice: 0 is whoever joins first. Leave it empty to draw lots.");
        let labels = Field::toggle("tile_labels", "Numbers and letters on the tiles", true);
        let sizes = [("automatic", "By the window's size"), ("full", "Full"), ("compact", "Compact")];
        let table = Field::choice("table", "Table", &sizes)
            .help("The compact one has large tiles for a small screen. The full one keeps the guide in view.");
        let manifest = Manifest::new("minefield", env!("CARGO_PKG_VERSION"), "Minefield Mahjong")
            .summary("Build a waiting hand, then walk 17 steps through the other's.")
            .how_to_play(&how_to_play::text())
            // Longer than the time limits need to deal with an absent player.
            .hold_seconds(300)
            .reveals_in_replays()
            .correspondence(true)
            .option(Field::integer("hand_seconds", "Seconds to build a hand", 1..=3_600, Some(180)))
            .option(Field::integer("turn_seconds", "Seconds for a discard", 1..=600, Some(15)))
            .folded_option(deal.secret().unrates())
            .folded_option(east.unrates())
            .setting(labels)
            .setting(table)
            .bot_levels(&["Strong"]);
        Command::ALL.into_iter().fold(manifest, |manifest, it| manifest.control(it.id(), it.label(), it.keys()))
    }

    fn assets() -> Vec<Asset> {
        assets::all()
    }

    fn cover() -> Option<View> {
        Some(screen::cover())
    }
}

parlor_sdk::export_game!(Minefield);
