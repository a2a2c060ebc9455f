//! The player's language. The client's own words and the games' both follow it.

use std::cell::Cell;

use crate::{LANGUAGES, SEPARATOR, TABLES};

thread_local! {
    static OF_THREAD: Cell<Option<Language>> = const { Cell::new(None) };
}

#[cfg(not(target_family = "wasm"))]
static OF_PROCESS: std::sync::Mutex<Option<Language>> = std::sync::Mutex::new(None);

/// A tag and the words for it. Its memory is never freed, so make one only when the player's choice has changed.
#[derive(Clone, Copy)]
pub struct Language {
    tag: &'static str,
    lines: &'static [&'static str],
}

impl Language {
    /// `table` is one of [`TABLES`]. A browser fetches its own, so that it has no other.
    pub fn new(tag: &'static str, table: &'static str) -> Self {
        Self { tag, lines: Vec::from_iter(table.split(SEPARATOR)).leak() }
    }

    /// For the tools of admins and authors, which are in English whatever games are told.
    pub fn with_english_words(tag: &str) -> Self {
        Self::new(tag.to_owned().leak(), const { TABLES[0] })
    }

    /// Takes what the player prefers, the best first. Games are told the first, which they may have though the client
    /// has not. The client's words are those of the first that it has, or else English.
    pub fn preferred<'a>(locales: impl IntoIterator<Item = &'a str>) -> Self {
        let tags = Vec::from_iter(locales.into_iter().map(language_tag));
        let place = |tag: &str| LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(tag));
        let place = tags.iter().find_map(|tag| place(tag).or_else(|| place(tag.split('-').next()?)));
        Self::new(tags.into_iter().next().unwrap_or("en".into()).leak(), TABLES[place.unwrap_or(0)])
    }

    /// Makes it this thread's.
    pub fn speak(self) {
        OF_THREAD.set(Some(self));
    }

    /// Makes it that of all threads that have none of their own.
    #[cfg(not(target_family = "wasm"))]
    pub fn speak_everywhere(self) {
        *OF_PROCESS.lock().expect("nothing panics under the lock") = Some(self);
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn current() -> Self {
        OF_THREAD.get().unwrap_or_else(|| {
            let mut shared = OF_PROCESS.lock().expect("nothing panics under the lock");
            *shared.get_or_insert_with(|| Self::with_english_words("en"))
        })
    }

    /// A page chooses one before anything else. To fall back on English, every page would have to download that.
    #[cfg(target_family = "wasm")]
    pub fn current() -> Self {
        OF_THREAD.get().unwrap_or(Self { tag: "en", lines: &[] })
    }
}

/// The player's language as games are told it: a BCP 47 tag.
pub fn language() -> &'static str {
    Language::current().tag
}

/// The BCP 47 tag for what a system calls its language, such as `de_DE.UTF-8`. Where it names none, this is English.
pub fn language_tag(locale: &str) -> String {
    let name = locale.split(['.', '@']).next().unwrap_or_default();
    if matches!(name, "" | "C" | "POSIX") { "en".into() } else { name.replace('_', "-") }
}

/// A thin reference comes back in a register, which makes each of the browser client's calls shorter.
#[inline(never)]
pub fn line(place: usize) -> &'static &'static str {
    Language::current().lines.get(place).unwrap_or(&"")
}
