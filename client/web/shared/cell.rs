//! The one client of a page, and how the page hears of its changes.

use std::cell::{Cell, RefCell};

use sycamore::prelude::{Signal, create_signal};
use sycamore::web::queue_microtask;

use super::{Client, focus};

thread_local! {
    static CLIENT: RefCell<Option<Client>> = const { RefCell::new(None) };
    /// All that reads the client depends on this.
    static CHANGES: Signal<()> = create_signal(());
    static IS_ANNOUNCING: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn install(client: Client) {
    CHANGES.with(|_| ());
    CLIENT.set(Some(client));
    change(|_| ());
}

/// A reactive scope that calls this runs again after each change.
pub(crate) fn read<T>(look: impl FnOnce(&Client) -> T) -> T {
    CHANGES.with(|changes| changes.track());
    peek(look)
}

pub(crate) fn peek<T>(look: impl FnOnce(&Client) -> T) -> T {
    CLIENT.with_borrow(|client| look(client.as_ref().expect("the client starts before the page")))
}

/// For what the page may show.
pub(crate) fn change(edit: impl FnOnce(&mut Client) + 'static) {
    run(Box::new(|client| {
        client.has_changed = true;
        edit(client);
    }));
}

/// For what happens many times a second. The client says itself whether the page must hear of it.
pub(super) fn wake() {
    run(Box::new(|_| ()));
}

pub(super) fn run(edit: Box<dyn FnOnce(&mut Client)>) {
    let has_changed = CLIENT.with(|cell| {
        // The browser fires some events in the middle of the call that causes them.
        let Ok(mut client) = cell.try_borrow_mut() else {
            queue_microtask(move || {
                // Only a panic leaves it borrowed until now, and trying again for ever would freeze the tab.
                if CLIENT.with(|cell| cell.try_borrow_mut().is_ok()) {
                    run(edit);
                }
            });
            return false;
        };
        client.as_mut().is_some_and(|client| {
            edit(client);
            client.step()
        })
    });
    // Later, since the page may throw away the very control whose handler is running.
    if has_changed && !IS_ANNOUNCING.replace(true) {
        queue_microtask(|| {
            IS_ANNOUNCING.set(false);
            focus::keep(|| CHANGES.with(|changes| changes.set(())));
        });
    }
}
