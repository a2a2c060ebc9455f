//! Drives Minefield Mahjong's component in the sandbox, on simulated time.

mod cases;
mod duel;
mod exhaustive;
mod seated_bot;
pub mod trial;

use std::sync::{Arc, LazyLock};

use parlor_sandbox::{Module, Sandbox};

pub use self::cases::{discards, reference_games};
pub use self::duel::{Duel, SEATS, VIEWERS};
pub use self::seated_bot::SeatedBot;

pub static MODULE: LazyLock<Arc<Module>> = LazyLock::new(|| {
    Sandbox::new(None).expect("the engine starts").load(parlor_games::MINEFIELD).expect("the module loads")
});
