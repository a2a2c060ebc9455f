//! Quoting for the shell.

/// Makes one word of a command that the user may copy: for PowerShell on Windows, and elsewhere for a POSIX shell.
pub(crate) fn quoted(word: &str) -> String {
    let (harmless, quote) = if cfg!(windows) { (r"-_./:\", "''") } else { ("-_./:", r"'\''") };
    let plain = word.chars().all(|c| c.is_alphanumeric() || harmless.contains(c));
    if plain { word.into() } else { format!("'{}'", word.replace('\'', quote)) }
}
