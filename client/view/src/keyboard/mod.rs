//! From the window's key events to a game's controls.

mod bindings;
mod held;
mod hook;
mod key;

pub use self::bindings::{Binding, Bindings, SavedBindings};
pub(crate) use self::held::HeldKeys;
pub(crate) use self::hook::Keyboard;
pub use self::key::PhysicalKey;
