//! Headings, lists, and the ways through a long one.

use parlor_admin::Page;
use sycamore::web::document;

use crate::client::{Client, Lists, PAGE};
use crate::widgets::*;

/// The page's title, with its buttons.
pub(crate) fn title(text: &'static str, end: impl Into<View>) -> View {
    block("row heading", (block("start", tags::h1().children(text)), block("end", end)))
}

pub(crate) fn section(text: &'static str, end: impl Into<View>) -> View {
    block("row heading", (block("start", heading(text)), block("end", end)))
}

pub(crate) fn search_box(name: &'static str) -> View {
    let input = text_box(String::new()).attr("type", "search").attr("aria-label", name).attr("placeholder", name);
    typed(input, Client::search).into()
}

/// What stands in for a list without rows.
fn nothing(is_loaded: impl Fn(&Lists) -> bool + 'static, empty: &'static str) -> View {
    text(move |Client { lists, .. }| {
        let words = match (is_loaded(lists), lists.search.trim()) {
            (false, _) if lists.fault.is_some() => "The list has not come.",
            (false, _) => "Loading…",
            (true, "") if !lists.trail.is_empty() => "This page has no more.",
            (true, "") => empty,
            (true, _) => "Nothing fits the search.",
        };
        Some(words.into())
    })
}

/// A list that the host gives a page at a time.
pub(crate) fn paged<T: Clone + PartialEq + 'static>(
    page: fn(&Lists) -> &Option<Page<T>>,
    show: fn(T) -> View,
    empty: &'static str,
) -> View {
    let rows = each(move |client| Some(page(&client.lists).as_ref()?.items.clone()), show);
    let place = move |client: &Client| Some((client.lists.trail.len(), page(&client.lists).as_ref()?.next.clone()));
    (list(rows, nothing(move |lists| page(lists).is_some(), empty)), live(place, paging)).into()
}

fn paging((before, next): (usize, Option<String>)) -> View {
    if before == 0 && next.is_none() {
        return View::new();
    }
    let button = |text, is_off: bool, to: Option<String>| {
        Button::new(text).disabled(flag(move |_| is_off)).does(move |client| {
            client.turn_page(to.clone());
            _ = document().query_selector("main").ok().flatten().map(|main| main.set_scroll_top(0));
        })
    };
    let number = hint(format!("Page {}", before + 1));
    block("paging", (button("Previous", before == 0, None), number, button("Next", next.is_none(), next)))
}

/// A list that the host gives whole. It shows the first rows whose `words` have what is searched for.
pub(crate) fn capped<T: Clone + PartialEq + 'static>(
    all: fn(&Lists) -> &Option<Vec<T>>,
    words: fn(&T) -> String,
    show: fn(T) -> View,
    empty: &'static str,
) -> View {
    let found = move |client: &Client| {
        let wanted = client.lists.search.trim().to_lowercase();
        let fits = |item: &&T| wanted.is_empty() || words(item).to_lowercase().contains(&wanted);
        let mut found = all(&client.lists).iter().flatten().filter(fits);
        (found.by_ref().take(PAGE).cloned().collect::<Vec<T>>(), found.count())
    };
    let more = live(
        move |client| Some(found(client).1).filter(|&more| more > 0),
        |more| hint(format!("And {more} more, which a search finds.")),
    );
    let rows = each(move |client| Some(found(client).0), show);
    (list(rows, nothing(move |lists| all(lists).is_some(), empty)), more).into()
}
