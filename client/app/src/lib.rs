//! The player's program. It knows no game: all that it shows of one comes from the module.
//!
//! `Client` holds what is true (the profile, the embedded host, the visit to a host) and moves on whether or not the
//! window is drawn. `App` adds what is on screen: the `pages` and their `surround`, made of `parts` in the app's
//! `look`.

mod app;
mod beacon;
mod client;
mod downloads;
mod launch;
mod library;
mod look;
mod network_guard;
mod notices;
mod own_host;
mod pages;
mod parts;
mod replay;
mod shelf;
mod surround;
mod task;
mod visit;
mod window;

use parlor_client_core::words;

pub use self::app::App;
pub use self::client::StartError;
pub use self::launch::Launch;
pub use self::window::run;
