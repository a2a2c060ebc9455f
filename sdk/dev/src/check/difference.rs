//! Shows where two long texts part.

use parlor_model::printable;

const CHARS_BEFORE: usize = 50;
const CHARS_AFTER: usize = 30;

/// Quotes two texts around the first place where they differ, each with where it comes from.
pub(super) fn difference(one: (&str, &str), other: (&str, &str)) -> String {
    let same = one.1.chars().zip(other.1.chars()).take_while(|(one, other)| one == other).count();
    let skipped = same.saturating_sub(CHARS_BEFORE);
    let quote = |(source, text): (&str, &str)| {
        let mut rest = text.chars().skip(skipped);
        let shown = printable(&String::from_iter(rest.by_ref().take(same - skipped + CHARS_AFTER)));
        let dots = |cut| if cut { "…" } else { "" };
        format!("`{}{shown}{}` {source}", dots(skipped > 0), dots(rest.next().is_some()))
    };
    format!("has {}, but {}", quote(one), quote(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_texts_are_quoted_around_their_first_difference() {
        let before = "é".repeat(CHARS_BEFORE);
        let after = "z".repeat(CHARS_AFTER - 1);
        let (one, other) = (format!("xx{before}1{after}zz"), format!("xx{before}2"));
        let expected = format!("has `…{before}1{after}…` here, but `…{before}2` there");
        assert_eq!(difference(("here", &one), ("there", &other)), expected);
    }
}
