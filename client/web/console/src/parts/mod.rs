//! What several pages have.

pub(crate) mod acts;
pub(crate) mod chart;
pub(crate) mod chat;
pub(crate) mod form;
pub(crate) mod lists;
pub(crate) mod time;

pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
