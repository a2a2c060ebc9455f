//! The first layout of the Wayland compositor or the X server, over a short connection of its own.

use std::fs::File;
use std::os::unix::fs::FileExt;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use x11rb::protocol::xproto::ConnectionExt;
use xkbcommon_dl::{xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format};
use xkeysym::Keysym;

use super::Layout;

/// XKB's number for the scan code 0.
const FIRST_KEY: u8 = 8;
/// The scan codes of the keys that type are below this.
const KEYS: u8 = 87;

pub(super) fn system_layout() -> Option<Layout> {
    let symbols = wayland_symbols().or_else(x11_symbols)?;
    Some(Box::new(move |scan_code| match Keysym::new(*symbols.get(usize::from(scan_code))?) {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        symbol => symbol.key_char(),
    }))
}

fn x11_symbols() -> Option<Vec<u32>> {
    let (connection, _) = x11rb::connect(None).ok()?;
    let table = connection.get_keyboard_mapping(FIRST_KEY, KEYS).ok()?.reply().ok()?;
    Some(table.keysyms.into_iter().step_by(table.keysyms_per_keycode.max(1).into()).collect())
}

fn wayland_symbols() -> Option<Vec<u32>> {
    let (globals, mut queue) = registry_queue_init(&Connection::connect_to_env().ok()?).ok()?;
    let _seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut keymap = Keymap(None);
    // First the seat says that it has a keyboard, and then that sends its map.
    for _ in 0..2 {
        queue.roundtrip(&mut keymap).ok()?;
    }
    symbols_in(&keymap.0?)
}

#[expect(unsafe_code, reason = "the safe wrappers link the library, and winit only loads it if it is there")]
fn symbols_in(keymap: &[u8]) -> Option<Vec<u32>> {
    let text = std::ffi::CStr::from_bytes_until_nul(keymap).ok()?;
    let xkb = xkbcommon_dl::xkbcommon_option()?;
    // SAFETY: Each pointer is checked before its use, and the symbols are copied before their map is freed.
    unsafe {
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES);
        if context.is_null() {
            return None;
        }
        let format = xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1;
        let flags = xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
        let map = (xkb.xkb_keymap_new_from_string)(context, text.as_ptr(), format, flags);
        (xkb.xkb_context_unref)(context);
        if map.is_null() {
            return None;
        }
        let symbol = |key: u8| {
            let mut first = std::ptr::null();
            let count = (xkb.xkb_keymap_key_get_syms_by_level)(map, key.into(), 0, 0, &raw mut first);
            if count == 1 { *first } else { 0 }
        };
        let symbols = (FIRST_KEY..FIRST_KEY + KEYS).map(symbol).collect();
        (xkb.xkb_keymap_unref)(map);
        Some(symbols)
    }
}

/// The compositor's, as XKB's text.
struct Keymap(Option<Vec<u8>>);

impl Dispatch<WlRegistry, GlobalListContents> for Keymap {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Keymap {
    fn event(_: &mut Self, seat: &WlSeat, event: wl_seat::Event, (): &(), _: &Connection, queue: &QueueHandle<Self>) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event
            && has.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keymap {
    fn event(
        keymap: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
            // Other clients share the file's position, so it must not move.
            let mut text = vec![0; size as usize];
            keymap.0 = File::from(fd).read_exact_at(&mut text, 0).ok().map(|()| text);
        }
    }
}
