//! Unicode's normal forms. Their tables would be a sixth of the browser client, so there the browser lends its own.

#[derive(Clone, Copy)]
pub enum Form {
    Nfc,
    Nfd,
    Nfkd,
}

#[cfg(not(feature = "lent-normalizer"))]
pub(crate) fn normalize(text: &str, form: Form) -> String {
    use unicode_normalization::UnicodeNormalization;
    match form {
        Form::Nfc => text.nfc().collect(),
        Form::Nfd => text.nfd().collect(),
        Form::Nfkd => text.nfkd().collect(),
    }
}

/// A program with this feature sets it before it reads a nick.
#[cfg(feature = "lent-normalizer")]
pub static NORMALIZER: std::sync::OnceLock<fn(&str, Form) -> String> = std::sync::OnceLock::new();

#[cfg(feature = "lent-normalizer")]
pub(crate) fn normalize(text: &str, form: Form) -> String {
    NORMALIZER.get().expect("the program has lent a normalizer")(text, form)
}
