//! Every open room, awake or hibernating.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_model::{HostTime, RoomCode, RoomListing, RoomState, Rules};
use parlor_protocol::{Error, ErrorCode};
use parlor_room::Settings;
use parlor_store::{Adopted, RoomSummary};
use tokio::sync::{Notify, Semaphore, mpsc};
use tokio::task::AbortHandle;

use super::actor::{Actor, Origin};
use super::matchmaking::Matchmaking;
use super::{Command, Mailbox};
use crate::Config;
use crate::sessions::{Address, Counted, Tally};
use crate::shared::Shared;
use crate::strain::Strain;

#[derive(Default)]
struct Slot {
    /// None until a room that is new, or whose stored summary cannot be read, has described itself.
    listing: Option<RoomListing>,
    wake_at: Option<HostTime>,
    was_handed_over: bool,
    awake: Option<Awake>,
    _founder: Option<Counted>,
}

struct Awake {
    mailbox: Mailbox,
    task: AbortHandle,
    is_visited: bool,
}

#[derive(Default)]
struct Rooms {
    slots: BTreeMap<RoomCode, Slot>,
    awake: BTreeSet<RoomCode>,
    alarms: BTreeSet<(HostTime, RoomCode)>,
    stopped: bool,
}

pub(crate) struct Directory {
    rooms: Mutex<Rooms>,
    alarms_changed: Notify,
    per_address: Tally,
    /// Keeps the rooms that wake together from taking every thread.
    pub(super) loading: Semaphore,
    pub(crate) matchmaking: Matchmaking,
}

impl Directory {
    pub(crate) fn new(stored: Vec<RoomSummary>) -> Self {
        let directory = Self {
            rooms: Mutex::default(),
            alarms_changed: Notify::new(),
            per_address: Tally::default(),
            loading: Semaphore::new(std::thread::available_parallelism().map_or(2, |cores| cores.get().max(2))),
            matchmaking: Matchmaking::default(),
        };
        directory.adopt(stored.into_iter().map(|summary| Adopted { summary, was_handed_over: false }));
        directory
    }

    /// Passes over those that it has.
    pub(crate) fn adopt(&self, adopted: impl IntoIterator<Item = Adopted>) {
        for Adopted { summary: RoomSummary { listing, wake_at }, was_handed_over } in adopted {
            let (mut rooms, code) = (self.rooms.lock(), listing.code);
            if let Entry::Vacant(slot) = rooms.slots.entry(code) {
                slot.insert(Slot { listing: Some(listing), wake_at, was_handed_over, ..Slot::default() });
                rooms.alarms.extend(wake_at.map(|at| (at, code)));
            }
        }
        self.alarms_changed.notify_one();
    }

    /// Those of the store's rooms that it lacks have a summary that cannot be read. Each is loaded, and writes it anew.
    pub(crate) fn adopt_unreadable(&self, stored: Vec<RoomCode>) {
        // As soon as can be, but not as a room that was awake, which would wait for its people before it writes.
        let wake_at = RoomSummary::AWAKE + 1;
        let mut rooms = self.rooms.lock();
        for code in stored {
            if let Entry::Vacant(slot) = rooms.slots.entry(code) {
                slot.insert(Slot { wake_at: Some(wake_at), ..Slot::default() });
                rooms.alarms.insert((wake_at, code));
                let advice = "if a later release of Parlor wrote it, upgrade this host";
                tracing::warn!(room = %code, "a room's summary cannot be read, and is made again from its log; {advice}");
            }
        }
        self.alarms_changed.notify_one();
    }

    /// How many rooms are open, and how many of them awake.
    pub(crate) fn counts(&self) -> (usize, usize) {
        let rooms = self.rooms.lock();
        (rooms.slots.len(), rooms.awake.len())
    }

    pub(crate) fn listing(&self, code: RoomCode) -> Option<RoomListing> {
        self.rooms.lock().slots.get(&code)?.listing.clone()
    }

    pub(crate) fn listings(&self) -> Vec<RoomListing> {
        self.rooms.lock().slots.values().filter_map(|slot| slot.listing.clone()).collect()
    }

    /// The rooms that must hear of a game's new version now. The others learn of it when they wake.
    pub(crate) fn concerned_with(&self, game: &str) -> Vec<RoomCode> {
        let rooms = self.rooms.lock();
        let concerned = rooms.slots.iter().filter(|(_, slot)| match &slot.listing {
            Some(listing) => listing.game == game && (listing.state == RoomState::Playing || slot.awake.is_some()),
            None => true,
        });
        concerned.map(|(code, _)| *code).collect()
    }

    /// The first few public rooms that someone is in, those with free seats first, and how many there are.
    pub(crate) fn public(&self, most: usize) -> (Vec<RoomListing>, usize) {
        let rooms = self.rooms.lock();
        let mut public: Vec<&RoomListing> = rooms.visited_public().collect();
        public.sort_by_key(|listing| listing.free_seats == 0);
        (public.iter().take(most).map(|&listing| listing.clone()).collect(), public.len())
    }

    /// For a quick match: the room that is closest to starting.
    pub(crate) fn open_room(&self, game: &str, except: &BTreeSet<RoomCode>) -> Option<RoomCode> {
        let rooms = self.rooms.lock();
        let open = rooms.open().filter(|room| room.game == game && !except.contains(&room.code));
        open.filter(|room| !self.matchmaking.is_slow(room.code))
            .min_by_key(|room| room.free_seats)
            .map(|room| room.code)
    }

    /// One such room for each game that has any.
    pub(crate) fn open_rooms(&self) -> BTreeMap<String, RoomCode> {
        self.rooms.lock().open().map(|room| (room.game.clone(), room.code)).collect()
    }

    /// Leave to make a room.
    pub(crate) fn permit(&self, config: &Config, strain: &Strain, founder: Option<Address>) -> Result<Counted, Error> {
        let (open, awake) = self.counts();
        if open >= config.max_rooms as usize || awake >= config.max_awake_rooms as usize || strain.is_too_great(awake) {
            return Err(ErrorCode::HostFull.because("this host has all the rooms that it can carry; try again later"));
        }
        let most = config.rooms_per_address;
        let refusal = || ErrorCode::TooManyRooms.because(format!("your address has made {most} of the open rooms"));
        self.per_address.count(founder, most).ok_or_else(refusal)
    }

    /// Ends every room's task where it stands.
    pub(crate) fn stop(&self) {
        let mut rooms = self.rooms.lock();
        rooms.stopped = true;
        rooms.slots.values().filter_map(|slot| slot.awake.as_ref()).for_each(|awake| awake.task.abort());
    }

    pub(super) fn update(&self, code: RoomCode, summary: Option<&RoomSummary>, is_visited: bool) {
        let mut rooms = self.rooms.lock();
        let Some(slot) = rooms.slots.get_mut(&code) else { return };
        if let Some(summary) = summary {
            (slot.listing, slot.wake_at) = (Some(summary.listing.clone()), summary.wake_at);
        }
        if let Some(awake) = &mut slot.awake {
            awake.is_visited = is_visited;
        }
    }

    /// Returns false, and changes nothing, if a command has come meanwhile.
    pub(super) fn put_to_sleep(&self, code: RoomCode, inbox: &mpsc::UnboundedReceiver<Command>, alarm: bool) -> bool {
        let mut rooms = self.rooms.lock();
        if !inbox.is_empty() {
            return false;
        }
        rooms.awake.remove(&code);
        let wake_at = rooms.slots.get_mut(&code).and_then(|slot| slot.awake.take().and(slot.wake_at));
        if let Some(at) = wake_at.filter(|_| alarm) {
            rooms.alarms.insert((at, code));
            self.alarms_changed.notify_one();
        }
        true
    }

    pub(super) fn remove(&self, code: RoomCode) {
        let mut rooms = self.rooms.lock();
        rooms.slots.remove(&code);
        rooms.awake.remove(&code);
    }
}

impl Rooms {
    fn visited_public(&self) -> impl Iterator<Item = &RoomListing> {
        let slots = self.awake.iter().filter_map(|code| self.slots.get(code));
        let visited = slots.filter(|slot| slot.awake.as_ref().is_some_and(|awake| awake.is_visited));
        visited.filter_map(|slot| slot.listing.as_ref()).filter(|listing| !listing.private)
    }

    fn open(&self) -> impl Iterator<Item = &RoomListing> {
        self.visited_public().filter(|room| room.standard && room.free_seats > 0)
    }

    /// Starts the room's task, with its first command already waiting, unless it has one.
    fn wake(
        &mut self,
        shared: &Arc<Shared>,
        code: RoomCode,
        origin: Option<Origin>,
        first: Option<Command>,
    ) -> Option<Mailbox> {
        let slot = self.slots.get_mut(&code).filter(|_| !self.stopped)?;
        if let Some(Awake { mailbox, .. }) = &slot.awake {
            first.into_iter().for_each(|command| mailbox.send(command));
            return Some(mailbox.clone());
        }
        if let Some(at) = slot.wake_at {
            self.alarms.remove(&(at, code));
        }
        let (sender, inbox) = mpsc::unbounded_channel();
        let mailbox = Mailbox(sender);
        first.into_iter().for_each(|command| mailbox.send(command));
        let stored = match (slot.wake_at, std::mem::take(&mut slot.was_handed_over)) {
            (Some(RoomSummary::AWAKE), true) => Origin::Handover,
            (Some(RoomSummary::AWAKE), false) => Origin::Recovery,
            _ => Origin::Hibernation,
        };
        let actor = Actor::new(shared.clone(), code, mailbox.clone(), inbox);
        let task = shared.runtime.spawn(actor.run(origin.unwrap_or(stored))).abort_handle();
        slot.awake = Some(Awake { mailbox: mailbox.clone(), task, is_visited: false });
        self.awake.insert(code);
        Some(mailbox)
    }
}

/// Wakes the room if need be. None if there is no such room.
pub(crate) fn send(shared: &Arc<Shared>, code: RoomCode, command: Command) -> Option<Mailbox> {
    shared.rooms.rooms.lock().wake(shared, code, None, Some(command))
}

/// Makes a room under a free code. `first` makes the command that brings its founder in.
pub(crate) fn found<T>(
    shared: &Arc<Shared>,
    permit: Counted,
    rules: Arc<dyn Rules>,
    settings: Settings,
    first: impl FnOnce(RoomCode) -> (T, Command),
) -> Option<(T, Mailbox)> {
    let mut rooms = shared.rooms.rooms.lock();
    let mut codes = std::iter::repeat_with(|| RoomCode::from_random(crate::secrets::random()));
    let code = codes.find(|code| !rooms.slots.contains_key(code))?;
    rooms.slots.insert(code, Slot { _founder: Some(permit), ..Slot::default() });
    let (made, command) = first(code);
    Some((made, rooms.wake(shared, code, Some(Origin::Founding(rules, settings)), Some(command))?))
}

/// Wakes each hibernating room when it has something to do.
pub(crate) async fn ring_alarms(shared: Arc<Shared>) {
    let directory = &shared.rooms;
    loop {
        shared.clock.running().await;
        // Waiting in line with the rooms that load keeps a flood of alarms from filling the memory with tasks.
        drop(directory.loading.acquire().await);
        let next = directory.rooms.lock().alarms.first().copied();
        match next {
            Some((at, code)) if at <= shared.clock.now() => {
                {
                    let mut rooms = directory.rooms.lock();
                    rooms.alarms.remove(&(at, code));
                    rooms.wake(&shared, code, None, None);
                }
                tokio::task::yield_now().await;
            }
            Some((at, _)) => {
                _ = tokio::time::timeout_at(shared.clock.instant_of(at), directory.alarms_changed.notified()).await
            }
            None => directory.alarms_changed.notified().await,
        }
    }
}
