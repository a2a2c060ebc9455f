//! Every open room of this host: its listing, its task if it is awake, and its alarm if it hibernates.

#[cfg(test)]
mod tests;

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use parlor_model::{HostTime, ModuleHash, RoomCode, RoomListing, RoomState, Rules};
use parlor_room::Settings;
use parlor_store::{Adopted, RoomSummary};
use tokio::sync::{Notify, Semaphore};
use tokio::task::AbortHandle;
use tokio::time::timeout_at;

use super::mailbox::{self, Command, Inbox, Mailbox};
use crate::addresses::AddressPermit;
use crate::clock::Clock;
use crate::secrets;

/// Where a room that wakes comes from.
pub(super) enum Origin {
    New(Arc<dyn Rules>, Settings),
    /// It was awake when it was lost, so its people are probably on their way.
    Recovery,
    /// It was awake on a host that left, so its people have been gone for only a moment.
    Handover,
    Hibernation,
}

#[derive(Default)]
struct Slot {
    /// It is empty until a room that is new, or whose stored summary cannot be read, has described itself.
    listing: Option<RoomListing>,
    wake_at: Option<HostTime>,
    was_handed_over: bool,
    awake: Option<Awake>,
    _founder: Option<AddressPermit>,
}

struct Awake {
    mailbox: Mailbox,
    task: AbortHandle,
    has_viewers: bool,
}

#[derive(Default)]
pub(super) struct Entries {
    slots: BTreeMap<RoomCode, Slot>,
    awake: BTreeSet<RoomCode>,
    alarms: BTreeSet<(HostTime, RoomCode)>,
    /// The correspondence rooms that the lobby lists even while nobody is in them.
    invitations: BTreeSet<RoomCode>,
    stopped: bool,
}

pub(crate) struct Directory {
    entries: Mutex<Entries>,
    alarms_changed: Notify,
    lobby_changed: Arc<Notify>,
    /// It keeps the rooms that wake together from taking every thread.
    pub(super) loading: Semaphore,
}

impl Directory {
    pub(crate) fn new(lobby_changed: Arc<Notify>) -> Self {
        let loading = Semaphore::new(crate::network_threads::cores().max(2));
        Self { entries: Mutex::default(), alarms_changed: Notify::new(), lobby_changed, loading }
    }

    /// Adds those of this host's stored rooms that the directory lacks. `codes` names them all, and `summaries` has
    /// the readable ones. Each of the others is loaded, and writes its summary anew.
    pub(crate) fn add_stored(&self, summaries: Vec<RoomSummary>, codes: Vec<RoomCode>) {
        self.adopt(summaries.into_iter().map(|summary| Adopted { summary, was_handed_over: false }));
        self.add_unreadable(codes);
    }

    /// Passes over the rooms that it has.
    pub(crate) fn adopt(&self, adopted: impl IntoIterator<Item = Adopted>) {
        for Adopted { summary: RoomSummary { listing, wake_at }, was_handed_over } in adopted {
            let code = listing.code;
            let mut entries = self.lock();
            if let Entry::Vacant(slot) = entries.slots.entry(code) {
                let invites = is_invitation(&listing);
                slot.insert(Slot { listing: Some(listing), wake_at, was_handed_over, ..Slot::default() });
                entries.invitations.extend(invites.then_some(code));
                entries.alarms.extend(wake_at.map(|at| (at, code)));
            }
        }
        self.alarms_changed.notify_one();
    }

    fn add_unreadable(&self, stored: Vec<RoomCode>) {
        // They wake at once, but not as rooms that were awake, which would wait for their people before they write.
        let wake_at = RoomSummary::AWAKE + 1;
        let mut entries = self.lock();
        for code in stored {
            if let Entry::Vacant(slot) = entries.slots.entry(code) {
                slot.insert(Slot { wake_at: Some(wake_at), ..Slot::default() });
                entries.alarms.insert((wake_at, code));
                let advice = "if a later release of Parlor wrote it, upgrade this host";
                tracing::warn!(room = %code, "a room's summary cannot be read, and is made again from its log; {advice}");
            }
        }
        self.alarms_changed.notify_one();
    }

    /// How many rooms are open, and how many of them awake.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let entries = self.lock();
        (entries.slots.len(), entries.awake.len())
    }

    pub(crate) fn listing(&self, code: RoomCode) -> Option<RoomListing> {
        self.lock().slots.get(&code)?.listing.clone()
    }

    /// The version that a room's running match is on.
    pub(crate) fn version_in_play(&self, code: RoomCode) -> Option<ModuleHash> {
        self.listing(code).filter(|listing| listing.state == RoomState::Playing).map(|listing| listing.hash)
    }

    pub(crate) fn listings(&self) -> Vec<RoomListing> {
        self.lock().slots.values().filter_map(|slot| slot.listing.clone()).collect()
    }

    /// The rooms that must hear of a game's new version now. The others learn of it when they wake.
    pub(crate) fn concerned_with(&self, game: &str) -> Vec<RoomCode> {
        let entries = self.lock();
        let concerned = entries.slots.iter().filter(|(_, slot)| match &slot.listing {
            Some(listing) => listing.game == game && (listing.state == RoomState::Playing || slot.awake.is_some()),
            None => true,
        });
        concerned.map(|(code, _)| *code).collect()
    }

    /// The first few public rooms that someone is in or has left an invitation to, those with free seats first, and how many there are.
    pub(crate) fn public(&self, most: usize) -> (Vec<RoomListing>, usize) {
        let entries = self.lock();
        let mut public: Vec<&RoomListing> = entries.visited_public().filter(|room| !is_invitation(room)).collect();
        let count = public.len() + entries.invitations.len();
        // They wait for days, and must not crowd the other rooms out.
        let invitations = entries.invitations.iter().take(most - public.len().min(most / 2));
        public.extend(invitations.filter_map(|code| entries.slots.get(code)?.listing.as_ref()));
        public.sort_by_key(|listing| listing.free_seats == 0);
        (public.iter().take(most).map(|&listing| listing.clone()).collect(), count)
    }

    /// Of the rooms that a quick match may join, the one that is closest to starting.
    pub(crate) fn open_room(&self, game: &str, is_wanted: impl Fn(RoomCode) -> bool) -> Option<RoomCode> {
        let entries = self.lock();
        let open = entries.open().filter(|room| room.game == game && is_wanted(room.code));
        open.min_by_key(|room| room.free_seats).map(|room| room.code)
    }

    /// One such room for each game that has any.
    pub(crate) fn open_rooms(&self) -> BTreeMap<String, RoomCode> {
        self.lock().open().map(|room| (room.game.clone(), room.code)).collect()
    }

    /// Has every timer set again, after a leap of the clock.
    pub(crate) fn read_clock(&self) {
        self.send_to_the_awake(|| Command::ReadClock);
        self.alarms_changed.notify_one();
    }

    pub(crate) fn send_to_the_awake(&self, command: impl Fn() -> Command) {
        self.lock().slots.values().filter_map(|slot| slot.awake.as_ref()).for_each(|it| it.mailbox.send(command()));
    }

    /// Ends every room's task where it stands.
    pub(crate) fn stop(&self) {
        let mut entries = self.lock();
        entries.stopped = true;
        entries.slots.values().filter_map(|slot| slot.awake.as_ref()).for_each(|awake| awake.task.abort());
    }

    pub(super) fn update(&self, code: RoomCode, summary: Option<&RoomSummary>, has_viewers: bool) {
        let mut entries = self.lock();
        let Some(slot) = entries.slots.get_mut(&code) else { return };
        if let Some(summary) = summary {
            slot.listing = Some(summary.listing.clone());
            slot.wake_at = summary.wake_at;
        }
        if let Some(awake) = &mut slot.awake {
            awake.has_viewers = has_viewers;
        }
        if slot.listing.as_ref().is_some_and(is_invitation) {
            entries.invitations.insert(code);
        } else {
            entries.invitations.remove(&code);
        }
        self.lobby_changed.notify_one();
    }

    /// Returns false, and changes nothing, if a command has come meanwhile.
    pub(super) fn put_to_sleep(&self, code: RoomCode, inbox: &Inbox, alarm: bool) -> bool {
        let mut entries = self.lock();
        if !inbox.is_empty() {
            return false;
        }
        entries.awake.remove(&code);
        let wake_at = entries.slots.get_mut(&code).and_then(|slot| slot.awake.take().and(slot.wake_at));
        if let Some(at) = wake_at.filter(|_| alarm) {
            entries.alarms.insert((at, code));
            self.alarms_changed.notify_one();
        }
        true
    }

    pub(super) fn remove(&self, code: RoomCode) {
        let mut entries = self.lock();
        entries.slots.remove(&code);
        entries.invitations.remove(&code);
        entries.awake.remove(&code);
        self.lobby_changed.notify_one();
    }

    /// Waits until a hibernating room has something to do.
    pub(super) async fn next_alarm(&self, clock: &Clock) -> RoomCode {
        loop {
            clock.running().await;
            // Waiting in line with the rooms that load keeps a flood of alarms from filling the memory with tasks.
            drop(self.loading.acquire().await);
            let next = self.lock().alarms.first().copied();
            match next {
                Some((at, code)) if at <= clock.now() => {
                    self.lock().alarms.remove(&(at, code));
                    return code;
                }
                Some((at, _)) => _ = timeout_at(clock.instant_of(at), self.alarms_changed.notified()).await,
                None => self.alarms_changed.notified().await,
            }
        }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock()
    }
}

fn is_invitation(room: &RoomListing) -> bool {
    room.days_per_move.is_some() && !room.private && !room.idle && room.free_seats > 0
}

impl Entries {
    fn visited_public(&self) -> impl Iterator<Item = &RoomListing> {
        let slots = self.awake.iter().filter_map(|code| self.slots.get(code));
        let visited = slots.filter(|slot| slot.awake.as_ref().is_some_and(|awake| awake.has_viewers));
        visited.filter_map(|slot| slot.listing.as_ref()).filter(|listing| !listing.private)
    }

    fn open(&self) -> impl Iterator<Item = &RoomListing> {
        let live = self.visited_public().filter(|room| room.days_per_move.is_none());
        live.filter(|room| room.standard && !room.casual && !room.idle && room.free_seats > 0)
    }

    /// Takes a free code for a new room, which is to be woken under the same lock.
    pub(super) fn reserve(&mut self, permit: AddressPermit) -> RoomCode {
        loop {
            let code = RoomCode::from_random(secrets::random());
            if let Entry::Vacant(slot) = self.slots.entry(code) {
                slot.insert(Slot { _founder: Some(permit), ..Slot::default() });
                return code;
            }
        }
    }

    /// Has `start` make the room's task, with its first command already waiting, unless it has one.
    pub(super) fn wake(
        &mut self,
        code: RoomCode,
        first: Option<Command>,
        start: impl FnOnce(Origin, Mailbox, Inbox) -> AbortHandle,
    ) -> Option<Mailbox> {
        let slot = self.slots.get_mut(&code).filter(|_| !self.stopped)?;
        if let Some(Awake { mailbox, .. }) = &slot.awake {
            first.into_iter().for_each(|command| mailbox.send(command));
            return Some(mailbox.clone());
        }
        if let Some(at) = slot.wake_at {
            self.alarms.remove(&(at, code));
        }
        let (mailbox, inbox) = mailbox::channel();
        first.into_iter().for_each(|command| mailbox.send(command));
        let origin = match (slot.wake_at, std::mem::take(&mut slot.was_handed_over)) {
            (Some(RoomSummary::AWAKE), true) => Origin::Handover,
            (Some(RoomSummary::AWAKE), false) => Origin::Recovery,
            _ => Origin::Hibernation,
        };
        let task = start(origin, mailbox.clone(), inbox);
        slot.awake = Some(Awake { mailbox: mailbox.clone(), task, has_viewers: false });
        self.awake.insert(code);
        Some(mailbox)
    }
}
