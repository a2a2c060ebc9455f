//! Text from a module, made safe to show.

use parlor_model::{Fault, FaultKind, limits, printable};

/// The start of a module's text.
pub fn cut(text: &str) -> &str {
    text.char_indices().nth(limits::MODULE_TEXT_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// The start of a module's text, fit for a terminal.
pub fn excerpt(text: &str) -> String {
    printable(cut(text))
}

/// The same for a line of the log that is the cause of a trap, such as a panic's message.
pub fn one_line(text: &str) -> String {
    excerpt(&cut(text).lines().map(str::trim).collect::<Vec<_>>().join(" "))
}

/// The fault of a bad answer. The cause may quote the module.
pub fn invalid(cause: impl AsRef<str>) -> Fault {
    Fault::new(FaultKind::Invalid, excerpt(cause.as_ref()))
}
