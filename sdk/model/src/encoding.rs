//! Text files as editors and shells save them.

/// The text of a file that a person has saved. Windows editors and shells add a byte-order mark, and some use UTF-16.
pub fn saved_text(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}
