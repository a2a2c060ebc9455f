//! The layout that Windows has given this thread.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};

use super::Layout;

#[expect(unsafe_code, reason = "Windows has no safe interface")]
pub(super) fn system_layout() -> Option<Layout> {
    // SAFETY: It takes and gives only numbers, and answers 0 for one that it does not know.
    let map = |from, how| unsafe { MapVirtualKeyW(from, how) };
    // The high bits mark a dead key.
    Some(Box::new(move |scan_code| {
        char::from_u32(map(map(scan_code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) & 0xffff)
    }))
}
