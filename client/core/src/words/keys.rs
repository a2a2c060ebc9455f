//! The keys whose names are words.

use parlor_model::PhysicalKey;
use parlor_words::say;

/// A key that has a letter, a sign or no common name has its US name.
pub(crate) fn key(key: PhysicalKey) -> &'static str {
    match key.code() {
        "AltLeft" => say!("key-left-alt"),
        "AltRight" => say!("key-right-alt"),
        "ArrowDown" => say!("key-down"),
        "ArrowLeft" => say!("key-left"),
        "ArrowRight" => say!("key-right"),
        "ArrowUp" => say!("key-up"),
        "Backspace" => say!("key-backspace"),
        "ControlLeft" => say!("key-left-control"),
        "ControlRight" => say!("key-right-control"),
        "Delete" => say!("key-delete"),
        "End" => say!("key-end"),
        "Enter" => say!("key-enter"),
        "Escape" => say!("key-escape"),
        "Home" => say!("key-home"),
        "Insert" => say!("key-insert"),
        "PageDown" => say!("key-page-down"),
        "PageUp" => say!("key-page-up"),
        "ShiftLeft" => say!("key-left-shift"),
        "ShiftRight" => say!("key-right-shift"),
        "Space" => say!("key-space"),
        _ => key.name(),
    }
}
