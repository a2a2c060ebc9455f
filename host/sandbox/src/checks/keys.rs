//! The keys that a manifest may name.

use parlor_model::{Control, Fault};

use super::invalid;

/// All but the letters, the digits and the function keys.
const NAMED: &str = "AltLeft AltRight ArrowDown ArrowLeft ArrowRight ArrowUp AudioVolumeDown AudioVolumeMute \
    AudioVolumeUp Backquote Backslash Backspace BracketLeft BracketRight BrowserBack BrowserFavorites BrowserForward \
    BrowserHome BrowserRefresh BrowserSearch BrowserStop CapsLock Clear CloseCurlyBracket Colon Comma ContextMenu \
    ControlLeft ControlRight Copy Cut Delete Eject End Enter Equal Escape Exclamationmark Fn Help Home Insert \
    IntlBackslash LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious MetaLeft \
    MetaRight Minus NumLock NumpadAdd NumpadDivide NumpadEnter NumpadSubtract OpenCurlyBracket PageDown PageUp Paste \
    Pause Period Pipe Power PrintScreen Questionmark Quote ScrollLock Semicolon ShiftLeft ShiftRight Slash Sleep Space \
    Tab";

/// Whether clients know a key by this `KeyboardEvent.code` name.
pub fn is_key_code(code: &str) -> bool {
    let after = |prefix| code.strip_prefix(prefix).map(str::as_bytes);
    matches!(after("Key"), Some([b'A'..=b'Z']))
        || matches!(after("Digit").or(after("Numpad")), Some([b'0'..=b'9']))
        || (1..=35).any(|number| code == format!("F{number}"))
        || NAMED.split(' ').any(|name| name == code)
}

/// A client passes over a key that it does not know, so the control would be dead without a word.
pub(crate) fn keys(controls: &[Control]) -> Result<(), Fault> {
    controls.iter().try_for_each(|Control { id, keys, .. }| match keys.iter().find(|key| !is_key_code(key)) {
        Some(key) => Err(invalid(format!(
            "{id:?} has the key {key:?}; keys have names such as KeyZ, Digit1, ArrowLeft and Space"
        ))),
        None => Ok(()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_key_is_named() {
        let check = |key: &str| {
            keys(&[Control { id: "jump".into(), label: "Jump".into(), keys: vec!["Space".into(), key.into()] }])
        };
        for key in ["KeyW", "Digit1", "Numpad4", "F12", "ArrowUp"] {
            assert_eq!(check(key), Ok(()));
        }
        for key in ["W", "Keyw", "Digit10", "F0", "Up", ""] {
            assert!(check(key).unwrap_err().cause.starts_with(&format!("\"jump\" has the key {key:?}")));
        }
    }
}
