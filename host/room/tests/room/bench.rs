//! Stands in for the host around one room.

use std::sync::{Arc, Mutex, MutexGuard};

use parlor_model::storage::{FinishedMatch, HeldSeat, Lease, RoomSummary, Snapshot, StoredMatch, StoredRoom};
use parlor_model::*;
use parlor_protocol::{Error, decode_frame};
use parlor_room::*;
use parlor_sandbox::{Module, Sandbox};
use serde_json::{Value, json};

pub(crate) const WAITING_HOLD: u64 = 120_000;
pub(crate) const LOG_BYTES: u64 = 2 << 20;
pub(crate) const GRACE: u64 = 30_000;

#[derive(Default)]
pub(crate) struct World {
    /// The last version of a game is the active one.
    pub(crate) modules: Vec<Arc<dyn Rules>>,
    pub(crate) log: Vec<Vec<u8>>,
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) summary: Option<RoomSummary>,
    pub(crate) finished: Vec<FinishedMatch>,
    pub(crate) bots: Vec<Arc<Ear>>,
    /// Each time that they were stored.
    pub(crate) seats: Vec<Vec<HeldSeat>>,
    pub(crate) memberships: usize,
    /// Whose list has changed, each time.
    pub(crate) told: Vec<u64>,
    pub(crate) clock_offset: i64,
    /// What the next draw gives, which is the seed if a match starts.
    pub(crate) next_draw: Option<[u8; 32]>,
    /// Who has got out of a rated match, each time.
    pub(crate) aborts: Vec<PlayerId>,
    draws: u8,
}

#[derive(Clone, Default)]
struct Outside(Arc<Mutex<World>>);

impl Outside {
    fn world(&self) -> MutexGuard<'_, World> {
        self.0.lock().expect("no panic so far")
    }
}

impl Archive for Outside {
    fn module(&self, hash: ModuleHash) -> Result<Arc<dyn Rules>, String> {
        self.world().modules.iter().find(|rules| rules.hash() == hash).cloned().ok_or("unknown".into())
    }

    fn fallback(&self, hash: ModuleHash) -> Option<Arc<dyn Rules>> {
        self.module(hash).ok()
    }

    fn committed_log(&self, from: u64) -> Result<Vec<Vec<u8>>, String> {
        Ok(self.world().log[from as usize..].to_vec())
    }
}

impl Environment for Outside {
    fn policy(&self) -> Policy {
        Policy {
            match_hold: None,
            waiting_hold: WAITING_HOLD,
            recovery_grace: GRACE,
            resume_delay: 1000,
            match_log_bytes: LOG_BYTES,
        }
    }

    fn active(&self, game: &str) -> Option<Arc<dyn Rules>> {
        self.world().modules.iter().rfind(|rules| rules.manifest().id == game).cloned()
    }

    fn on_probation(&self, _: ModuleHash) -> bool {
        false
    }

    fn random(&mut self) -> [u8; 32] {
        let mut world = self.world();
        world.draws += 1;
        world.next_draw.take().unwrap_or([world.draws; 32])
    }

    fn wall_clock(&self) -> u64 {
        0
    }

    fn start_bot(&mut self, _: u8) -> Arc<dyn Recipient> {
        let ear = Arc::new(Ear::default());
        self.world().bots.push(ear.clone());
        ear
    }

    fn connections_of(&self, player: PlayerId) -> Arc<dyn Recipient> {
        self.world().told.push(player.0);
        Arc::new(Ear::default())
    }

    fn may_abort(&self, player: PlayerId) -> bool {
        self.world().aborts.iter().filter(|&&other| other == player).count() < limits::ABORTS_PER_DAY as usize
    }

    fn count_abort(&mut self, player: PlayerId) {
        self.world().aborts.push(player);
    }

    fn report_fault(&mut self, _: &dyn Rules, _: &Fault, _: Option<PlayerId>) {}
}

#[derive(Default)]
pub(crate) struct Ear(Mutex<Vec<Value>>);

impl Recipient for Ear {
    fn deliver(&self, outgoing: Outgoing) {
        self.0.lock().expect("no panic so far").extend(match outgoing {
            Outgoing::Text(text) => serde_json::from_str(&format!("[{text}]")).expect("JSON"),
            Outgoing::Ack(seq) => vec![json!({"type": "ack", "seq": seq})],
            Outgoing::Dismissed | Outgoing::Lost => vec![json!({"type": "dismissed"})],
        });
    }
}

impl Ear {
    /// What has come since the last call.
    pub(crate) fn take(&self) -> Vec<Value> {
        std::mem::take(&mut self.0.lock().expect("no panic so far"))
    }

    /// A part of each message that has one, by JSON pointer.
    pub(crate) fn pick(&self, pointer: &str) -> Value {
        self.take().iter().filter_map(|message| message.pointer(pointer).cloned()).collect()
    }

    pub(crate) fn last_room(&self) -> Value {
        self.take().into_iter().rfind(|message| message["type"] == "room").expect("a room")
    }
}

pub(crate) struct Bench {
    room: Option<Room>,
    outside: Outside,
    pub(crate) now: HostTime,
}

pub(crate) fn person(player: u64) -> Person {
    Person {
        id: PlayerId(player),
        nick: format!("P{player}").parse().expect("a nick"),
        loads: false,
        revision: 0,
        address: None,
    }
}

/// A built game. Compiling is slow, so the code is kept from run to run.
pub(crate) fn load(bytes: &[u8]) -> Arc<Module> {
    let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/sandbox-code-cache");
    Sandbox::new(Some(cache.as_ref())).expect("an engine").load(bytes).expect("a game")
}

fn code() -> RoomCode {
    RoomCode::from_random([0; 6])
}

impl Bench {
    /// A room with player 1 in it.
    pub(crate) fn open(rules: Arc<dyn Rules>, options: Value) -> (Self, Arc<Ear>) {
        Self::open_over_days(rules, options, None)
    }

    pub(crate) fn open_over_days(rules: Arc<dyn Rules>, options: Value, days: Option<u32>) -> (Self, Arc<Ear>) {
        let outside = Outside::default();
        let now = HostTime(5000);
        outside.world().modules.push(rules.clone());
        let settings = Settings::new(&*rules, options.as_object().expect("an object"), false).expect("valid options");
        let settings = settings.over_days(&*rules, days).expect("days that the game allows");
        let mut bench =
            Self { room: Some(Room::create(code(), rules, settings, Box::new(outside.clone()), now)), outside, now };
        let owner = bench.enter(1, Entrance::Join);
        (bench, owner)
    }

    /// A match of players 1 and 2 at time 0, with nothing unread.
    pub(crate) fn playing(rules: Arc<dyn Rules>) -> (Self, [Arc<Ear>; 2]) {
        let (mut bench, owner) = Self::open(rules, json!({}));
        let players = [owner, bench.enter(2, Entrance::Join)];
        bench.send(&players[0], json!({"type": "start"}));
        players.iter().for_each(|ear| drop(ear.take()));
        (bench, players)
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        self.outside.world()
    }

    pub(crate) fn room(&mut self) -> &mut Room {
        self.room.as_mut().expect("the room is awake")
    }

    pub(crate) fn enter(&mut self, player: u64, how: Entrance) -> Arc<Ear> {
        let ear = Arc::new(Ear::default());
        self.enter_on(&ear, player, how, false).expect("a place");
        ear
    }

    /// As a person does whose client has the game already.
    pub(crate) fn enter_with_screen(&mut self, player: u64, how: Entrance) -> Arc<Ear> {
        let ear = Arc::new(Ear::default());
        self.enter_on(&ear, player, how, true).expect("a place");
        self.load(&ear);
        ear
    }

    /// Says that the latest module is loaded.
    pub(crate) fn load(&mut self, ear: &Arc<Ear>) {
        let hash = self.world().modules.last().expect("a module").hash();
        self.send(ear, json!({"type": "loaded", "hash": hash}));
    }

    /// Sends a message that has only a type.
    pub(crate) fn say(&mut self, ear: &Arc<Ear>, kind: &str) {
        self.send(ear, json!({"type": kind}));
    }

    pub(crate) fn enter_on(&mut self, ear: &Arc<Ear>, player: u64, how: Entrance, loads: bool) -> Result<(), Error> {
        self.enter_as(ear, Person { loads, ..person(player) }, how)
    }

    pub(crate) fn enter_as(&mut self, ear: &Arc<Ear>, person: Person, how: Entrance) -> Result<(), Error> {
        self.with(|room, now| room.enter(now, ear.clone(), person, how))
    }

    pub(crate) fn send(&mut self, ear: &Arc<Ear>, message: Value) {
        let message = decode_frame(&message.to_string()).remove(0).expect("a valid message");
        self.with(|room, now| room.request(now, &(ear.clone() as _), message));
    }

    pub(crate) fn act(&mut self, ear: &Arc<Ear>, seq: u64, kind: &str) {
        self.send(ear, json!({"type": "act", "seq": seq, "action": {"type": kind}}));
    }

    pub(crate) fn disconnect(&mut self, ear: &Arc<Ear>) {
        self.with(|room, now| room.disconnect(now, &(ear.clone() as _)));
    }

    pub(crate) fn install(&mut self, rules: Arc<dyn Rules>) -> Option<SwapResult> {
        self.world().modules.push(rules.clone());
        self.with(|room, now| room.offer(now, rules, SwapMode::Move));
        self.room().take_swap_result()
    }

    /// Stops at each time that the room asks for, as the host's timer would.
    pub(crate) fn pass(&mut self, milliseconds: u64) {
        let end = self.now + milliseconds;
        while let Some(due) = self.room().next_due().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.with(|_, _| ());
            if self.room().is_closed() {
                break;
            }
            assert!(self.room().next_due().is_none_or(|next| next > self.now), "the room would spin");
        }
        self.now = end;
    }

    pub(crate) fn with<T>(&mut self, change: impl FnOnce(&mut Room, HostTime) -> T) -> T {
        let now = self.now;
        let result = change(self.room(), now);
        while self.room().step(now) {}
        let output = self.room().flush();
        self.commit(output);
        if let Some(request) = self.room().history_request() {
            let history = request.read(&self.outside);
            self.supply_history(&history);
        }
        result
    }

    /// It is apart from [`Self::with`], whose type would else have no end.
    fn supply_history(&mut self, history: &MatchHistory) {
        self.with(|room, now| room.supply_history(now, history));
    }

    fn commit(&mut self, output: Output) {
        if let Some(append) = output.append {
            let mut world = self.world();
            assert_eq!(append.index, world.log.len() as u64);
            world.log.extend(append.entries);
            world.snapshot = append.changes.snapshot.or(world.snapshot.take());
            world.summary = append.changes.summary.or(world.summary.take());
            world.seats.extend(append.changes.seats);
            world.memberships += append.changes.memberships.len();
            world.finished.extend(append.changes.finished);
        }
        output.deliveries.into_iter().for_each(|(link, outgoing)| link.deliver(outgoing));
    }

    pub(crate) fn hibernate(&mut self) {
        let output = self.room.take().expect("the room is awake").hibernate();
        self.commit(output);
    }

    /// Drops the room if it is awake, as a crash does, and loads it. Returns the length of the log's tail.
    pub(crate) fn restore(&mut self) -> usize {
        self.try_restore().expect("a room")
    }

    pub(crate) fn try_restore(&mut self) -> Result<usize, RestoreError> {
        let snapshot = self.world().snapshot.clone().expect("a snapshot");
        let tail = self.world().log[snapshot.index as usize..].to_vec();
        let clock_offset = self.world().clock_offset;
        let stored = StoredRoom { lease: Lease(1), clock_offset, snapshot, tail };
        let room = Room::restore(code(), &stored, &self.modules(), Box::new(self.outside.clone()), self.now)?;
        self.room = Some(room);
        self.with(|_, _| ());
        Ok(stored.tail.len())
    }

    pub(crate) fn last_match(&self) -> StoredMatch {
        let FinishedMatch { record, players, log, .. } =
            self.world().finished.last().cloned().expect("a finished match");
        let entries = self.world().log[log.start as usize..log.end as usize].to_vec();
        StoredMatch { record, players, entries }
    }

    pub(crate) fn replay(&self, viewer: Option<Seat>) -> replay::Replay {
        let made = replay::replay_of(&self.last_match(), viewer, &self.modules());
        replay::Replay::parse(&made.expect("a replay").to_json()).expect("a file that opens")
    }

    pub(crate) fn modules(&self) -> impl Fn(ModuleHash) -> Result<Arc<dyn Rules>, String> {
        |hash| self.outside.module(hash)
    }
}
