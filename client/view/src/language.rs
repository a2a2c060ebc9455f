//! The system's language.

use std::sync::LazyLock;

use parlor_client_core::language_tag;

/// The player's language, as a BCP 47 tag.
pub fn language() -> &'static str {
    static TAG: LazyLock<String> = LazyLock::new(|| language_tag(&sys_locale::get_locale().unwrap_or_default()));
    &TAG
}
