//! What is probably a mistake, but fails no check.

use serde::Serialize;

/// No more warnings of one kind are kept.
pub(super) const OF_A_KIND: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Warning {
    pub(super) kind: Concern,
    /// Of the warnings with one kind and subject, only the first is reported.
    #[serde(skip)]
    pub(super) subject: String,
    pub(super) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Concern {
    Overflow,
    Glyph,
    Secret,
}

impl Warning {
    /// Whether it is worth adding to these.
    pub(super) fn is_news_to<'a>(&self, known: impl IntoIterator<Item = &'a Self>) -> bool {
        let alike = Vec::from_iter(known.into_iter().filter(|known| known.kind == self.kind));
        alike.len() < OF_A_KIND && alike.iter().all(|known| known.subject != self.subject)
    }
}
