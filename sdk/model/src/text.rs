//! Text that people write.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use caseless::default_case_fold_str;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::normalization::{Form, normalize};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("{0} needs at least one visible character")]
    Blank(&'static str),
    #[error("{0} can have at most {1} characters")]
    TooLong(&'static str, usize),
    #[error("a nick cannot contain the control character {0:?}")]
    Control(char),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Nick(Arc<str>);

impl Nick {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for nicks that differ only in case, Unicode normalisation, spacing or invisible characters.
    pub fn key(&self) -> String {
        // Unicode's compatibility caseless match (definition D146).
        let visible: String = self.0.chars().filter(|&c| !is_invisible(c)).collect();
        let fold = |text: String| normalize(&default_case_fold_str(&text), Form::Nfkd);
        let folded = fold(fold(normalize(&visible, Form::Nfd)));
        folded.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl FromStr for Nick {
    type Err = TextError;

    fn from_str(typed: &str) -> Result<Self, TextError> {
        let nick = Self(normalize(typed.trim(), Form::Nfc).into());
        if let Some(control) = nick.0.chars().find(|&c| steers_display(c)) {
            Err(TextError::Control(control))
        } else if nick.0.chars().count() > limits::NICK_CHARS {
            Err(TextError::TooLong("a nick", limits::NICK_CHARS))
        } else if nick.key().is_empty() {
            Err(TextError::Blank("a nick"))
        } else {
            Ok(nick)
        }
    }
}

impl fmt::Display for Nick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// A line of chat, exactly as it was written. Pass it through [`printable`] on the way to a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatText(String);

impl ChatText {
    pub fn new(text: String) -> Result<Self, TextError> {
        if text.trim().is_empty() {
            Err(TextError::Blank("a chat message"))
        } else if text.chars().count() > limits::CHAT_CHARS {
            Err(TextError::TooLong("a chat message", limits::CHAT_CHARS))
        } else {
            Ok(Self(text))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Spells out the characters that would move a terminal's cursor, start a new log line or reverse the text.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut printed, c| {
        if steers_display(c) {
            printed.extend(c.escape_default());
        } else {
            printed.push(c);
        }
        printed
    })
}

/// Controls, the separators of lines and paragraphs, and what overrides the direction of text.
fn steers_display(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Unicode's default-ignorable code points, and the blank Braille pattern.
fn is_invisible(c: char) -> bool {
    c == '\u{2800}' || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(nick: &str) -> String {
        nick.parse::<Nick>().expect("a valid nick").key()
    }

    #[test]
    fn nicks_that_look_alike_are_the_same() {
        for (one, other) in [
            ("Zoë", " ZOE\u{308} "),
            ("Straße", "STRASSE"),
            ("Ａｋａｇｉ", "akagi"),
            ("a b", "a\u{a0} b"),
            ("ab", "a\u{200b}b"),
        ] {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("Zoë"), key("Zoe"));
    }

    #[test]
    fn a_nick_is_visible_short_and_on_one_line() {
        for typed in ["", "  ", "\u{200b}", "a\nb", "\u{1b}[2J", "a\u{202e}b", &"x".repeat(limits::NICK_CHARS + 1)] {
            assert!(typed.parse::<Nick>().is_err(), "{typed:?}");
        }
        for typed in ["赤木", "Кайдзи", "<b>'; --", "👩\u{200d}🚀", &"é".repeat(limits::NICK_CHARS)] {
            assert_eq!(typed.parse::<Nick>().unwrap().as_str(), typed);
        }
    }

    #[test]
    fn printable_text_cannot_steer_a_terminal() {
        assert_eq!(printable("é\u{1b}[2J\n\u{9b}\u{202e}猫"), r"é\u{1b}[2J\n\u{9b}\u{202e}猫");
    }
}
