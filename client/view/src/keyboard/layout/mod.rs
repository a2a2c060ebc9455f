//! Asks the system what its layout prints on each key. winit tells that only of a key that is pressed.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use parlor_client_core::{key_name, note_key};
use parlor_model::PhysicalKey;

#[cfg(target_os = "linux")]
use self::linux::system_layout;
#[cfg(windows)]
use self::windows::system_layout;

/// The keys that type, in runs from the scan code of the first. Linux and Windows number them alike.
const RUNS: [(u8, &str); 5] = [
    (12, "Minus Equal"),
    (16, "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight"),
    (30, "KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote"),
    (43, "Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash"),
    (86, "IntlBackslash"),
];

/// What the key with a scan code types with no modifier.
type Layout = Box<dyn Fn(u8) -> Option<char>>;

/// Names the keys as the system's layout does. Call it on the window's thread, once that is open. Where the system does
/// not tell, and after a change of layout, each key gets its name as it is pressed.
pub fn read_keyboard_layout() {
    let Some(layout) = system_layout() else { return tracing::info!("the system does not tell the keyboard's layout") };
    for (scan_code, code) in RUNS.into_iter().flat_map(|(first, codes)| (first..).zip(codes.split(' '))) {
        if let Some(typed) = layout(scan_code) {
            note_key(code, typed.into(), true);
        }
    }
    let names = |codes: &str| codes.split(' ').filter_map(PhysicalKey::from_code).map(key_name).collect::<String>();
    tracing::debug!("the keys are named {}", RUNS.map(|(_, codes)| names(codes)).join(" "));
}

#[cfg(not(any(target_os = "linux", windows)))]
fn system_layout() -> Option<Layout> {
    None
}
