//! Text files as editors and shells save them.

/// The text of a file that a person has saved. Windows editors and shells add a byte-order mark, and some use UTF-16.
///
/// Its lines end in `\n`. If some bytes are not text, the error holds it with U+FFFD in their place.
pub fn saved_text_or_rest(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed { Err(text) } else { Ok(text) }
}

/// The same, for a file that is of use only whole.
pub fn saved_text(bytes: &[u8]) -> Option<String> {
    saved_text_or_rest(bytes).ok()
}
