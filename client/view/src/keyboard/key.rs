//! egui's keys as Parlor's.

use egui::Key;
use parlor_model::PhysicalKey;

pub(crate) fn physical(key: Key) -> Option<PhysicalKey> {
    let name = key.name();
    let code = match (key, name.as_bytes()) {
        (Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp, _) => &format!("Arrow{name}"),
        (Key::Backtick, _) => "Backquote",
        (Key::OpenBracket, _) => "BracketLeft",
        (Key::CloseBracket, _) => "BracketRight",
        (Key::Equals, _) => "Equal",
        (Key::Plus, _) => "NumpadAdd",
        (Key::Menu, _) => "ContextMenu",
        (Key::SuperLeft, _) => "MetaLeft",
        (Key::SuperRight, _) => "MetaRight",
        (_, [b'0'..=b'9']) => &format!("Digit{name}"),
        (_, [b'A'..=b'Z']) => &format!("Key{name}"),
        _ => name,
    };
    PhysicalKey::from_code(code)
}

/// egui's key for this place on the keyboard.
pub fn egui_key(key: PhysicalKey) -> Option<Key> {
    Key::ALL.iter().copied().find(|&it| physical(it) == Some(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn egui_and_the_manifests_know_the_same_keys() {
        assert_eq!(PhysicalKey::all().count(), Key::ALL.len());
        for &key in Key::ALL {
            assert_eq!(physical(key).and_then(egui_key), Some(key));
        }
    }
}
