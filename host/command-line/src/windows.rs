//! What a program has to ask Windows for, and gets unasked on other systems.

#![expect(unsafe_code, reason = "the standard library has none of these calls")]

use windows_sys::Win32::Media::timeBeginPeriod;
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, GetStdHandle,
    STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetConsoleMode, SetStdHandle,
};

/// A wait would otherwise end on a tick of 16 ms, and delay each commit and each wake-up of a referee.
pub(crate) fn sharpen_timers() {
    // SAFETY: It takes a number, and holds until the process ends.
    unsafe { timeBeginPeriod(1) };
}

/// The older kind of console would otherwise print the codes of the log's colours.
pub(crate) fn allow_colors() {
    let mut mode = 0;
    // SAFETY: `mode` outlives the call, and both calls refuse a handle that is no console's.
    unsafe {
        let stderr = GetStdHandle(STD_ERROR_HANDLE);
        if GetConsoleMode(stderr, &raw mut mode) != 0 {
            SetConsoleMode(stderr, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
}

pub(crate) fn attach_console() {
    // SAFETY: The handles are only passed back to the system, which gave them.
    unsafe {
        let before = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| (stream, GetStdHandle(stream)));
        AttachConsole(ATTACH_PARENT_PROCESS);
        // Attaching may replace a stream that the shell has sent to a file or a pipe.
        for (stream, handle) in before.into_iter().filter(|(_, handle)| !handle.is_null()) {
            SetStdHandle(stream, handle);
        }
    }
}
