//! The player's language, as games are told it.

/// The BCP 47 tag for what a system calls its language, such as `de_DE.UTF-8`. Where it names none, this is English.
pub fn language_tag(locale: &str) -> String {
    let name = locale.split(['.', '@']).next().unwrap_or_default();
    if matches!(name, "" | "C" | "POSIX") { "en".into() } else { name.replace('_', "-") }
}
