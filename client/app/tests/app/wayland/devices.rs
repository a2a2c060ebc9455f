//! A keyboard and a mouse for a compositor that has none. `wtype` would not do, since it invents a layout of its own.

use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{KeyState, KeymapFormat};
use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_registry::WlRegistry;
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1;
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

pub(super) const SCREEN: [u32; 2] = [900, 700];
const LEFT_BUTTON: u32 = 0x110;

/// Places on the keyboard, by Linux's codes.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Z = 44,
    Space = 57,
    F11 = 87,
}

pub(super) struct Devices {
    connection: Connection,
    keyboard: ZwpVirtualKeyboardV1,
    pointer: ZwlrVirtualPointerV1,
}

impl Devices {
    pub(super) fn plug_in(socket: UnixStream, layout: &str) -> Self {
        let connection = Connection::from_socket(socket).expect("libwayland-client is installed");
        let (globals, queue) = registry_queue_init::<Deaf>(&connection).expect("a compositor");
        let queue = &queue.handle();
        let seat: WlSeat = globals.bind(queue, 1..=1, ()).expect("a seat");
        let keyboards: ZwpVirtualKeyboardManagerV1 = globals.bind(queue, 1..=1, ()).expect("virtual keyboards");
        let pointers: ZwlrVirtualPointerManagerV1 = globals.bind(queue, 1..=1, ()).expect("virtual pointers");
        let keyboard = keyboards.create_virtual_keyboard(&seat, queue, ());
        let pointer = pointers.create_virtual_pointer(Some(&seat), queue, ());

        let parts = [
            ("keycodes", "evdev"),
            ("types", "complete"),
            ("compat", "complete"),
            ("symbols", &format!("pc+{layout}")),
        ];
        let parts = parts.map(|(part, file)| format!("xkb_{part} {{ include \"{file}\" }};"));
        let keymap = format!("xkb_keymap {{ {} }};\0", parts.concat());
        let mut file = tempfile::tempfile().expect("a file");
        file.write_all(keymap.as_bytes()).expect("room for it");
        keyboard.keymap(KeymapFormat::XkbV1.into(), file.as_fd(), keymap.len() as u32);
        let devices = Self { connection, keyboard, pointer };
        devices.deliver();
        devices
    }

    pub(super) fn press(&self, key: Key) {
        for state in [KeyState::Pressed, KeyState::Released] {
            self.keyboard.key(0, key as u32, state.into());
        }
        self.deliver();
    }

    pub(super) fn click(&self, place: egui::Pos2) {
        self.pointer.motion_absolute(0, place.x as u32, place.y as u32, SCREEN[0], SCREEN[1]);
        self.pointer.frame();
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.pointer.button(0, LEFT_BUTTON, state);
            self.pointer.frame();
        }
        self.deliver();
    }

    fn deliver(&self) {
        self.connection.roundtrip().expect("the compositor takes the input");
    }
}

/// Nothing that the compositor says to the devices matters.
struct Deaf;

impl<P: Proxy> Dispatch<P, ()> for Deaf {
    fn event(_: &mut Self, _: &P, _: P::Event, (): &(), _: &Connection, _: &QueueHandle<Self>) {}
}

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: <WlRegistry as Proxy>::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
