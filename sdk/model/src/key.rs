//! The keys that a game's controls can have.

use std::sync::LazyLock;

/// A place on the keyboard, whatever the layout prints on it. The number pad is not told from the main keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhysicalKey(&'static str);

const CODES: &str = "\
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV \
    KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 \
    F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35 \
    AltLeft AltRight ArrowDown ArrowLeft ArrowRight ArrowUp AudioVolumeDown AudioVolumeMute AudioVolumeUp Backquote \
    Backslash Backspace BracketLeft BracketRight BrowserBack BrowserFavorites BrowserForward BrowserHome \
    BrowserRefresh BrowserSearch BrowserStop CapsLock Clear CloseCurlyBracket Colon Comma ContextMenu ControlLeft \
    ControlRight Copy Cut Delete Eject End Enter Equal Escape Exclamationmark Fn Help Home Insert IntlBackslash \
    LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious MetaLeft MetaRight \
    Minus NumLock NumpadAdd OpenCurlyBracket PageDown PageUp Paste Pause Period Pipe Power PrintScreen Questionmark \
    Quote ScrollLock Semicolon ShiftLeft ShiftRight Slash Sleep Space Tab";

/// The readable names that do not follow from the code.
const NAMES: &[(&str, &str)] = &[
    ("PageUp", "Page Up"),
    ("PageDown", "Page Down"),
    ("Backquote", "`"),
    ("Backslash", "\\"),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Comma", ","),
    ("Equal", "="),
    ("IntlBackslash", "<"),
    ("Minus", "-"),
    ("Period", "."),
    ("NumpadAdd", "+"),
    ("Quote", "'"),
    ("Semicolon", ";"),
    ("Slash", "/"),
    ("CapsLock", "Caps Lock"),
    ("ContextMenu", "Menu"),
    ("ShiftLeft", "Left Shift"),
    ("ShiftRight", "Right Shift"),
    ("ControlLeft", "Left Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("AltLeft", "Left Alt"),
    ("AltRight", "Right Alt"),
    ("MetaLeft", "Left Meta"),
    ("MetaRight", "Right Meta"),
];

impl PhysicalKey {
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<PhysicalKey>> = LazyLock::new(|| CODES.split(' ').map(PhysicalKey).collect());
        ALL.iter().copied()
    }

    /// The key with this `KeyboardEvent.code` name, such as `KeyZ` or `ShiftLeft`.
    pub fn from_code(code: &str) -> Option<Self> {
        let main_key = match code {
            "NumpadEnter" => "Enter",
            "NumpadDivide" => "Slash",
            "NumpadSubtract" => "Minus",
            "NumpadAdd" => code,
            _ => &code.replace("Numpad", "Digit"),
        };
        Self::all().find(|key| key.0 == main_key)
    }

    /// Its `KeyboardEvent.code` name.
    pub fn code(self) -> &'static str {
        self.0
    }

    /// What a player would call it, on a US keyboard: `Z`, `Left`, `Left Shift`.
    pub fn name(self) -> &'static str {
        let listed = NAMES.iter().find(|(code, _)| *code == self.0).map(|&(_, name)| name);
        let shortened = || ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| self.0.strip_prefix(prefix));
        listed.or_else(shortened).unwrap_or(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_have_readable_names() {
        let name = |code| PhysicalKey::from_code(code).map(PhysicalKey::name);
        let codes = ["KeyZ", "Digit1", "Numpad4", "ArrowLeft", "Space", "ShiftLeft", "BracketLeft", "F5", "Escape"];
        assert_eq!(codes.map(name), ["Z", "1", "4", "Left", "Space", "Left Shift", "[", "F5", "Escape"].map(Some));
        assert_eq!(name("Z"), None);
    }
}
