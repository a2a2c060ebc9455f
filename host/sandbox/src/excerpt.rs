//! Text from a module, made safe to show.

use parlor_model::{limits, printable};

/// The start of a module's text.
pub(crate) fn cut(text: &str) -> &str {
    text.char_indices().nth(limits::MODULE_TEXT_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// The start of a module's text, fit for a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    printable(cut(text))
}
