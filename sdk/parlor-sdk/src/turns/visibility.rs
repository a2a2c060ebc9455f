//! Whom a state is being written for. Piles and sealed choices leave out by themselves what that viewer may not know.

use std::cell::Cell;

use crate::Seat;

thread_local! {
    /// While it is unset, the state is written whole, as for a snapshot.
    static VIEWER: Cell<Option<Option<Seat>>> = const { Cell::new(None) };
    static WAS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `write` for a viewer. Also says whether what it wrote depends on who that is.
pub(super) fn written_for<R>(viewer: Option<Seat>, write: impl FnOnce() -> R) -> (R, bool) {
    VIEWER.set(Some(viewer));
    WAS_ASKED.set(false);
    let written = write();
    VIEWER.set(None);
    (written, WAS_ASKED.get())
}

/// Whether to leave out what only `holder` may know, or nobody if there is none.
pub(super) fn is_withheld(holder: Option<Seat>) -> bool {
    WAS_ASKED.set(true);
    VIEWER.get().is_some_and(|viewer| holder.is_none() || viewer != holder)
}
