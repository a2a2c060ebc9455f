//! The system's languages.

/// What the system calls those that the player reads, the best first.
pub fn system_languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}
