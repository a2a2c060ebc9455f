//! Lines for the host's log, or for the client's when they come from a screen. Natively they go to standard error.
//!
//! ```
//! let round = 3;
//! parlor_sdk::log::debug(format_args!("round {round} begins"));
//! ```

use std::fmt::Display;

use crate::contract::bindings::parlor::game1_0_0::log::Level;

/// Logs a detail that only the game's author cares about.
pub fn debug(text: impl Display) {
    write(Level::Debug, &text.to_string());
}

/// Logs something that an admin may want to know.
pub fn info(text: impl Display) {
    write(Level::Info, &text.to_string());
}

/// Logs something that should not have happened.
pub fn warn(text: impl Display) {
    write(Level::Warn, &text.to_string());
}

pub(crate) fn write(level: Level, text: &str) {
    if cfg!(target_family = "wasm") {
        crate::contract::bindings::parlor::game1_0_0::log::write(level, text);
    } else {
        eprintln!("{level:?}: {text}");
    }
}
