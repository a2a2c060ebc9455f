//! The language of one window: that of the settings, or else the system's.

use parlor_profile::Settings;
use parlor_words::Language;

use crate::Launch;

pub(crate) struct ChosenLanguage {
    /// The setting that it was made for.
    choice: Option<String>,
    language: Language,
}

impl ChosenLanguage {
    pub(crate) fn new(settings: &Settings, launch: &Launch) -> Self {
        let locales = settings.language.iter().chain(&launch.system_languages);
        Self { choice: settings.language.clone(), language: Language::preferred(locales.map(String::as_str)) }
    }

    pub(crate) fn is_that_of(&self, settings: &Settings) -> bool {
        self.choice == settings.language
    }

    pub(crate) fn speak(&self) {
        self.language.speak();
    }
}
