//! What the player's layout prints on each key. Like the keyboard, that is one for the whole client.

use std::cell::Cell;

use parlor_model::PhysicalKey;

/// What a key types when it only starts an accent, as in `KeyboardEvent.key`.
pub const DEAD_KEY: &str = "Dead";

thread_local! {
    /// By the one character of a key's US name.
    static NAMES: [Cell<Option<&'static str>>; 256] = const { [const { Cell::new(None) }; 256] };
    pub(crate) static RENAMINGS: Cell<u32> = const { Cell::new(0) };
    static IS_ACCENT_PENDING: Cell<bool> = const { Cell::new(false) };
}

/// What to call a key wherever it is shown. One that types has its US name until the face has told another.
pub fn key_name(key: PhysicalKey) -> &'static str {
    let name = crate::words::key(key);
    let &[character] = name.as_bytes() else { return name };
    NAMES.with(|names| names[usize::from(character)].get()).unwrap_or(name)
}

/// Takes what the key with this `KeyboardEvent.code` types, from the system's table or from a press. `is_plain` means
/// with no modifier. Tells whether its name has changed.
pub fn note_key(code: &str, mut typed: String, is_plain: bool) -> bool {
    // The number pad, which has other codes for the same keys, is alike in all layouts.
    let Some(key) = PhysicalKey::from_code(code).filter(|key| key.code() == code) else { return false };
    let &[character] = key.name().as_bytes() else { return false };
    let is_accented = IS_ACCENT_PENDING.replace(typed == DEAD_KEY);
    // A keyboard for another script has Latin letters too, and its player switches between the two all the time. These
    // are `!` to `~` and `¡` to `ȿ`, as bytes, which makes the browser's download smaller.
    let is_latin = matches!(typed.as_bytes(), [b'!'..=b'~'] | [0xc2, 0xa1..=0xbf] | [0xc3..=0xc8, _]);
    typed.make_ascii_uppercase();
    // A digit is printed on its key even where it needs Shift.
    let is_news = is_plain && is_latin && !is_accented && !character.is_ascii_digit() && typed != key_name(key);
    if is_news {
        // This costs a few bytes for each change of layout.
        NAMES.with(|names| names[usize::from(character)].set(Some(typed.leak())));
        RENAMINGS.set(RENAMINGS.get() + 1);
    }
    is_news
}
