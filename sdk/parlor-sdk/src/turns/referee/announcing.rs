//! Tells each viewer what they may know.

use std::collections::BTreeMap;

use super::TurnReferee;
use crate::contract::{from_json, to_json};
use crate::turns::log::{self, Entry};
use crate::turns::visibility::written_for;
use crate::turns::{TurnBased, Update, secret, update};
use crate::{Audience, Seat, Step};

/// What there was before an event.
#[derive(Default)]
pub(super) struct Before {
    log_lines: usize,
    /// What each viewer had, in a game that sends changes.
    updates: BTreeMap<Option<Seat>, String>,
}

impl<T: TurnBased> TurnReferee<T> {
    pub(super) fn before(&self) -> Before {
        let updates = if T::SENDS_CHANGES { self.updates(&[]).into_iter().collect() } else { BTreeMap::new() };
        Before { log_lines: self.log.len(), updates }
    }

    /// Settles what follows from a change, and sends one message to all who may know the same.
    pub(super) fn announce(&mut self, before: Before, step: &mut Step<T>) {
        let outcome = self.outcome.take().or_else(|| self.game.outcome());
        self.outcome = outcome.map(|outcome| outcome.with_last(self.bots.iter().copied().collect()));
        if let Some(mut clocks) = self.clocks.take() {
            clocks.run(step.now(), Seat::all(self.seats).map(|seat| self.is_awaited(seat)));
            self.clocks = Some(clocks);
        }
        self.settle_requests();

        let lines = &self.log[before.log_lines..];
        let mut groups = BTreeMap::new();
        for (viewer, json) in self.updates(lines) {
            let alone = viewer.map_or(Audience::SPECTATORS, Audience::from);
            let (_, audience) = groups.entry((json, before.updates.get(&viewer))).or_insert((viewer, alone));
            *audience = viewer.map_or(*audience, |seat| audience.with(seat));
        }
        for ((whole, earlier), (viewer, audience)) in groups {
            let json = match earlier.filter(|_| T::SENDS_CHANGES) {
                Some(earlier) => {
                    let log = lines.iter().map(|entry| entry.read_by(viewer)).collect();
                    update::shorten(&update::without_log(earlier), whole, log)
                }
                None => Some(whole),
            };
            json.into_iter().for_each(|json| step.send_json(audience, json));
        }
        log::trim(&mut self.log);
        if let Some(outcome) = &self.outcome {
            step.finish(outcome.clone());
        }
    }

    /// The JSON for the spectators, and then for each seat that someone is in.
    fn updates(&self, lines: &[Entry]) -> Vec<(Option<Seat>, String)> {
        let mut update = self.update_for(None, lines);
        let (public, has_piles) = written_for(None, || to_json(&update));
        let is_same = !has_piles && secret::hides_all::<T>() && lines.iter().all(|line| line.secret.is_none());
        let seated = Seat::all(self.seats).filter(|seat| !self.gone.contains(seat) || self.bots.contains(seat));
        let private = seated.map(Some).map(|viewer| {
            if is_same {
                return (viewer, public.clone());
            }
            if secret::hides_all::<T>() {
                update.log = lines.iter().map(|entry| entry.read_by(viewer)).collect();
            } else {
                update = self.update_for(viewer, lines);
            }
            (viewer, written_for(viewer, || to_json(&update)).0)
        });
        std::iter::once((None, public.clone())).chain(private).collect()
    }

    /// Its piles are whole until it is written for the viewer.
    fn update_for(&self, viewer: Option<Seat>, lines: &[Entry]) -> Update<T> {
        let mut state = self.game.clone();
        state.conceal(viewer);
        Update {
            state,
            outcome: self.outcome.clone(),
            clocks: self.clocks.clone(),
            requests: self.requests.clone(),
            log: lines.iter().map(|entry| entry.read_by(viewer)).collect(),
        }
    }

    pub(super) fn whole_update(&self, viewer: Option<Seat>) -> Update<T> {
        let update = self.update_for(viewer, &self.log);
        match written_for(viewer, || to_json(&update)) {
            (json, true) => from_json("the state without its secrets", &json),
            (_, false) => update,
        }
    }
}
