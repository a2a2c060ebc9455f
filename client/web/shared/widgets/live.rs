//! Parts of the page that follow the client. Each is made anew only when what it has picked changes.
//!
//! A part may be asked once more after its page's state is gone, so whatever picks must not count on a room or a host.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use sycamore::prelude::{Keyed, Props, ReadSignal, View, create_selector, untrack};
use sycamore::web::KeyedProps;

use crate::client::{Client, read};

/// A pick of any type. The code that handles picks is not generic, which keeps the download small.
trait Picked: Any {
    fn is_same(&self, other: &dyn Any) -> bool;
}

impl<T: PartialEq + 'static> Picked for T {
    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

type Pick<T> = Box<dyn Fn(&Client) -> T>;
type Show = Box<dyn Fn(&dyn Any) -> View>;

fn of_any<T: Clone + 'static, V: Into<View>>(show: impl Fn(T) -> V + 'static) -> Show {
    Box::new(move |picked| show(picked.downcast_ref::<T>().expect("a part shows its own picks").clone()).into())
}

/// It shows nothing while `pick` finds nothing.
pub(crate) fn live<T: Clone + PartialEq + 'static, V: Into<View>>(
    pick: impl Fn(&Client) -> Option<T> + 'static,
    show: impl Fn(T) -> V + 'static,
) -> View {
    redrawn(Box::new(move |client| Some(Box::new(pick(client)?))), of_any(show))
}

fn redrawn(pick: Pick<Option<Box<dyn Picked>>>, show: Show) -> View {
    let picked: Rc<RefCell<Option<Rc<dyn Picked>>>> = Rc::default();
    let shown = picked.clone();
    let mut changes = 0_u32;
    let changes = create_selector(move || {
        let new = read(&pick);
        let is_same = match (picked.borrow().as_deref(), new.as_deref()) {
            (Some(old), Some(new)) => old.is_same(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        if !is_same {
            picked.replace(new.map(Rc::from));
            changes += 1;
        }
        changes
    });
    View::from_dynamic(move || {
        changes.track();
        let picked = shown.borrow().clone();
        untrack(|| picked.as_deref().map(|picked| show(picked)).unwrap_or_default())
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
    let boxed = move |client: &Client| {
        let mut items: Vec<Box<dyn Picked>> = Vec::new();
        pick(client).unwrap_or_default().into_iter().for_each(|item| items.push(Box::new(item)));
        items
    };
    keyed(Box::new(boxed), of_any(show))
}

fn keyed(pick: Pick<Vec<Box<dyn Picked>>>, show: Show) -> View {
    let items = Rc::new(RefCell::new(Vec::<(u32, Rc<dyn Picked>)>::new()));
    let shown = items.clone();
    let mut last_key = 0;
    let keys = create_selector(move || {
        let mut former = items.take();
        for item in read(&pick) {
            let same = former.iter().position(|(_, other)| (**other).is_same(&*item));
            last_key += u32::from(same.is_none());
            items.borrow_mut().push(same.map_or_else(|| (last_key, item.into()), |place| former.remove(place)));
        }
        items.borrow().iter().map(|&(key, _)| key).collect::<Vec<_>>()
    });
    let view = move |key| {
        let item = shown.borrow().iter().find(|(other, _)| *other == key).map(|(_, item)| item.clone());
        untrack(|| item.as_deref().map(|item| show(item)).unwrap_or_default())
    };
    Keyed(KeyedProps::builder().list(keys).view(view).key(|&key| key).build())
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
