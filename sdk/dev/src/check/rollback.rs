//! What a host would do with a match that has been swapped, if the admin rolled the swap back.

use crate::game::Game;
use crate::playout::Playout;

pub(super) struct Rollbacks<'a> {
    old: &'a Game,
    swapped_after: usize,
    /// How many events after the swap the next try comes.
    next_try: usize,
    /// Why the old version could not simply take the state, the first time that it could not.
    unreadable: Option<String>,
    /// Why the match would have stayed, the first time that it would.
    stays: Option<String>,
}

impl<'a> Rollbacks<'a> {
    pub(super) fn new(old: &'a Game, playout: &Playout) -> Self {
        Self { old, swapped_after: playout.history.len(), next_try: 0, unreadable: None, stays: None }
    }

    /// Each try runs all events since the swap, so the tries get ever farther apart.
    pub(super) fn try_if_due(&mut self, playout: &mut Playout) {
        let events = playout.history.len() - self.swapped_after;
        if events < self.next_try || self.stays.is_some() || !playout.referee.is_running() {
            return;
        }
        self.next_try = events + events / 4 + 1;
        if let Err(fault) = playout.referee.engine.snapshot_for(&(self.old.module.clone() as _)) {
            self.unreadable.get_or_insert(fault.cause);
            self.stays = playout.state_for(self.old).err();
        }
    }

    pub(super) fn notes(self) -> Vec<String> {
        let Some(unreadable) = self.unreadable else {
            return vec!["A rollback moved a match back: the old version took this one's state as it was.".into()];
        };
        let begun_here = format!(
            "A rollback leaves the matches that began on this version on it, as the old one cannot take their state: \
             {unreadable}"
        );
        let begun_there = match self.stays {
            Some(reason) => format!("A rollback left a match that began on the old version on this one: {reason}"),
            None => {
                "A rollback moved a match that began on the old version back, by running its events since the swap \
                     again."
                    .into()
            }
        };
        vec![begun_here, begun_there]
    }
}
