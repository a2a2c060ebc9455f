//! Reading a language's table.
//!
//! Its lines are the language's tag, the plural category of each number below 200, and then each of [`MESSAGES`]. In a
//! message, the characters U+0001 to U+0008 are the placeholders. One that chooses among several forms begins with the
//! placeholder that decides, and then has a tab, a key, a space and a text for each form. The last is the default.

use std::cmp::Ordering;
use std::fmt::{Display, Write};

use crate::MESSAGES;
use crate::language::line;

const TAG_LINE: usize = 0;
const PLURALS_LINE: usize = 1;
const FIRST_MESSAGE_LINE: usize = 2;

/// Whether the client's words are English, as a host's always are.
pub fn is_english() -> bool {
    *line(TAG_LINE) == "en"
}

/// The line of the message with this id and these placeholders.
pub const fn find(id: &str, placeholders: &[&str]) -> Option<usize> {
    let (mut first, mut end) = (0, MESSAGES.len());
    while first < end {
        let middle = first.midpoint(end);
        match compare(id, MESSAGES[middle].0) {
            Ordering::Less => end = middle,
            Ordering::Greater => first = middle + 1,
            Ordering::Equal if are_same(placeholders, MESSAGES[middle].1) => return Some(FIRST_MESSAGE_LINE + middle),
            Ordering::Equal => break,
        }
    }
    None
}

#[inline(never)]
pub fn fill(place: usize, values: &[&dyn Display]) -> String {
    let fill = |form: &str| {
        let mut text = String::new();
        for letter in form.chars() {
            match values.get((letter as usize).wrapping_sub(1)) {
                Some(value) => _ = write!(text, "{value}"),
                None => text.push(letter),
            }
        }
        text
    };
    let Some((selector, forms)) = line(place).split_once('\t') else { return fill(line(place)) };
    let (number, mut chosen) = (fill(selector), "");
    for (key, form) in forms.split('\t').filter_map(|form| form.split_once(' ')) {
        chosen = form;
        if key == number || Some(key) == category(&number) {
            break;
        }
    }
    fill(chosen)
}

fn category(number: &str) -> Option<&'static str> {
    let number: u64 = number.parse().ok()?;
    line(PLURALS_LINE).split(' ').nth(number.min(100 + number % 100) as usize)
}

/// `Ord` cannot be called in a constant.
const fn compare(one: &str, other: &str) -> Ordering {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    loop {
        match (one, other) {
            ([], []) => return Ordering::Equal,
            ([left, ones @ ..], [right, others @ ..]) if *left == *right => (one, other) = (ones, others),
            ([left, ..], [right, ..]) if *left < *right => return Ordering::Less,
            ([], _) => return Ordering::Less,
            _ => return Ordering::Greater,
        }
    }
}

const fn are_same(ones: &[&str], others: &[&str]) -> bool {
    match (ones, others) {
        ([one, ones @ ..], [other, others @ ..]) => compare(one, other).is_eq() && are_same(ones, others),
        _ => ones.is_empty() && others.is_empty(),
    }
}
