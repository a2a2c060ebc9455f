//! Parts of the page that follow the client. Each is made anew only when what it has picked changes.
//!
//! A part may be asked once more after its page's state is gone, so whatever picks must not count on a room or a host.

use std::cell::RefCell;
use std::rc::Rc;

use sycamore::prelude::{Keyed, Props, ReadSignal, View, create_selector, untrack};
use sycamore::web::KeyedProps;

use crate::client::{Client, read};

/// It shows nothing while `pick` finds nothing.
pub(crate) fn live<T: Clone + PartialEq + 'static, V: Into<View>>(
    pick: impl Fn(&Client) -> Option<T> + 'static,
    show: impl Fn(T) -> V + 'static,
) -> View {
    let picked = Rc::new(RefCell::new(None));
    let shown = picked.clone();
    let has_changed = move || {
        let new = read(&pick);
        *picked.borrow() != new && {
            picked.replace(new);
            true
        }
    };
    let view = move || shown.borrow().clone().map(|picked| show(picked).into()).unwrap_or_default();
    redrawn(Box::new(has_changed), Box::new(view))
}

/// This is not generic, which keeps the download small.
fn redrawn(has_changed: Box<dyn Fn() -> bool>, view: Box<dyn Fn() -> View>) -> View {
    let mut changes = 0_u32;
    let changes = create_selector(move || {
        changes += u32::from(has_changed());
        changes
    });
    View::from_dynamic(move || {
        changes.track();
        untrack(&view)
    })
}

pub(crate) fn shown_if<V: Into<View>>(
    applies: impl Fn(&Client) -> bool + 'static,
    show: impl Fn() -> V + 'static,
) -> View {
    live(move |client| applies(client).then_some(()), move |()| show())
}

/// An item keeps its element for as long as it stays the same, wherever it moves. `show` must make one element.
pub(crate) fn each<T: Clone + PartialEq + 'static, V: Into<View>>(
    pick: impl Fn(&Client) -> Option<Vec<T>> + 'static,
    show: impl Fn(T) -> V + 'static,
) -> View {
    let items: Rc<RefCell<Vec<(u32, T)>>> = Rc::default();
    let shown = items.clone();
    let mut last_key = 0;
    let keys = move || {
        let mut former = items.take();
        for item in read(&pick).unwrap_or_default() {
            let key = former.iter().position(|(_, other)| *other == item).map(|place| former.remove(place).0);
            last_key += u32::from(key.is_none());
            items.borrow_mut().push((key.unwrap_or(last_key), item));
        }
        items.borrow().iter().map(|&(key, _)| key).collect()
    };
    let view = move |key| {
        let item = shown.borrow().iter().find(|(other, _)| *other == key).map(|(_, item)| item.clone());
        item.map(|item| show(item).into()).unwrap_or_default()
    };
    keyed(Box::new(keys), Box::new(view))
}

fn keyed(keys: Box<dyn FnMut() -> Vec<u32>>, view: Box<dyn Fn(u32) -> View>) -> View {
    let list = create_selector(keys);
    Keyed(KeyedProps::builder().list(list).view(move |key| untrack(|| view(key))).key(|&key| key).build())
}

pub(crate) fn text(pick: impl Fn(&Client) -> Option<String> + 'static) -> View {
    let value = text_value(pick);
    View::from_dynamic(move || value.get_clone())
}

pub(crate) fn text_value(pick: impl Fn(&Client) -> Option<String> + 'static) -> ReadSignal<String> {
    let pick: Box<dyn FnMut() -> String> = Box::new(move || read(&pick).unwrap_or_default());
    create_selector(pick)
}

pub(crate) fn flag(pick: impl Fn(&Client) -> bool + 'static) -> ReadSignal<bool> {
    let pick: Box<dyn FnMut() -> bool> = Box::new(move || read(&pick));
    create_selector(pick)
}
