//! The player's program. It knows no game: all that it shows of one comes from the module.
//!
//! `Client` holds what is true (the profile, the embedded host, the host where the player is) and moves on whether or not the
//! window is drawn. `App` adds what is on screen: the `pages` and the `panels` around them, made of `parts`
//! and `widgets`.

mod app;
mod appearance;
mod attention;
mod client;
mod current_host;
mod downloads;
mod language;
mod launch;
mod modules;
mod network_guard;
mod notices;
mod notifications;
mod own_host;
mod pages;
mod panels;
mod parts;
mod replay;
mod saved_replays;
mod task;
mod widgets;
mod window;

use parlor_client_core::words;

pub use self::app::App;
pub use self::client::StartError;
pub use self::launch::Launch;
pub use self::window::run;
