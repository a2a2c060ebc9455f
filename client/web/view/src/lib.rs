//! Runs a game's screen and draws its views in a page. It knows no game.
//!
//! An app loads a [`Game`], shows a match with a [`Stage`], and plays its sounds on a [`Speaker`]. Beneath the stage,
//! `renderer` keeps one view on display: `tree` makes its nodes elements, which the browser lays out, and `paint` draws
//! its grids and shapes on canvases. `motion` animates its keyed nodes, and `input` turns the page's events into
//! gestures. `static/view.css` has the looks.

#![cfg(target_family = "wasm")]

mod assets;
mod canvas;
mod cover;
mod dom;
mod game;
mod input;
mod look;
mod motion;
mod paint;
mod renderer;
mod speaker;
mod stage;
mod tree;
mod watcher;

pub use parlor_web_sandbox::Wake;

pub use self::cover::show_cover;
pub use self::dom::media_matches;
pub use self::game::Game;
pub use self::speaker::{Sound, Speaker};
pub use self::stage::{Output, Stage, uses_touch};
