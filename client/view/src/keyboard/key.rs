use egui::{Context, Key};

use super::Keyboard;

/// A place on the keyboard, whatever the layout prints on it. egui does not tell the number pad from the main keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhysicalKey(pub(super) Key);

/// The codes and readable names that are not egui's name for the key.
const NAMED: &[(Key, &str, &str)] = &[
    (Key::ArrowDown, "ArrowDown", "Down"),
    (Key::ArrowLeft, "ArrowLeft", "Left"),
    (Key::ArrowRight, "ArrowRight", "Right"),
    (Key::ArrowUp, "ArrowUp", "Up"),
    (Key::PageUp, "PageUp", "Page Up"),
    (Key::PageDown, "PageDown", "Page Down"),
    (Key::Backtick, "Backquote", "`"),
    (Key::Backslash, "Backslash", "\\"),
    (Key::OpenBracket, "BracketLeft", "["),
    (Key::CloseBracket, "BracketRight", "]"),
    (Key::Comma, "Comma", ","),
    (Key::Equals, "Equal", "="),
    (Key::IntlBackslash, "IntlBackslash", "<"),
    (Key::Minus, "Minus", "-"),
    (Key::Period, "Period", "."),
    (Key::Plus, "NumpadAdd", "+"),
    (Key::Quote, "Quote", "'"),
    (Key::Semicolon, "Semicolon", ";"),
    (Key::Slash, "Slash", "/"),
    (Key::CapsLock, "CapsLock", "Caps Lock"),
    (Key::Menu, "ContextMenu", "Menu"),
    (Key::ShiftLeft, "ShiftLeft", "Left Shift"),
    (Key::ShiftRight, "ShiftRight", "Right Shift"),
    (Key::ControlLeft, "ControlLeft", "Left Ctrl"),
    (Key::ControlRight, "ControlRight", "Right Ctrl"),
    (Key::AltLeft, "AltLeft", "Left Alt"),
    (Key::AltRight, "AltRight", "Right Alt"),
    (Key::SuperLeft, "MetaLeft", "Left Meta"),
    (Key::SuperRight, "MetaRight", "Right Meta"),
];

impl PhysicalKey {
    /// The key with this `KeyboardEvent.code` name, such as `KeyZ` or `ShiftLeft`.
    pub fn from_code(code: &str) -> Option<Self> {
        let main_key = match code {
            "NumpadEnter" => "Enter".to_owned(),
            "NumpadDivide" => "Slash".to_owned(),
            "NumpadSubtract" => "Minus".to_owned(),
            "NumpadAdd" => code.to_owned(),
            _ => code.replace("Numpad", "Digit"),
        };
        Key::ALL.iter().copied().map(Self).find(|key| key.code() == main_key)
    }

    /// The key that went down in this frame, for a form that asks for one. Modifiers count.
    pub fn just_pressed(context: &Context) -> Option<Self> {
        let strokes = Keyboard::with(context, |keyboard| keyboard.strokes().to_vec());
        strokes.into_iter().find(|stroke| stroke.down).map(|stroke| stroke.key)
    }

    /// Its `KeyboardEvent.code` name.
    pub fn code(self) -> String {
        match (self.named(), self.0.name().as_bytes()) {
            (Some((code, _)), _) => code.to_owned(),
            (None, [b'0'..=b'9']) => format!("Digit{}", self.0.name()),
            (None, [b'A'..=b'Z']) => format!("Key{}", self.0.name()),
            (None, _) => self.0.name().to_owned(),
        }
    }

    /// What a player would call it, on a US keyboard: `Z`, `Left`, `Left Shift`.
    pub fn name(self) -> &'static str {
        self.named().map_or(self.0.name(), |(_, name)| name)
    }

    fn named(self) -> Option<(&'static str, &'static str)> {
        NAMED.iter().find(|(key, ..)| *key == self.0).map(|&(_, code, name)| (code, name))
    }
}

impl From<PhysicalKey> for Key {
    fn from(key: PhysicalKey) -> Self {
        key.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_found_by_its_code() {
        for key in Key::ALL.iter().copied().map(PhysicalKey) {
            assert_eq!(PhysicalKey::from_code(&key.code()), Some(key));
            assert!(parlor_sandbox::is_key_code(&key.code()), "a host would refuse {key:?}");
        }
    }

    #[test]
    fn codes_have_readable_names() {
        let name = |code| PhysicalKey::from_code(code).map(PhysicalKey::name);
        let codes = ["KeyZ", "Digit1", "Numpad4", "ArrowLeft", "Space", "ShiftLeft", "BracketLeft", "F5", "Escape"];
        assert_eq!(codes.map(name), ["Z", "1", "4", "Left", "Space", "Left Shift", "[", "F5", "Escape"].map(Some));
        assert_eq!(name("Z"), None);
    }
}
