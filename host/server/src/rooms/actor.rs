//! The task of one room: it loads the room, feeds it, paces it and hands its output to the committer.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_model::{HostTime, ModuleHash, RoomCode, RoomState, Rules, limits};
use parlor_protocol::{ClientMessage, Error, ErrorCode, HostMessage};
use parlor_room::{Link, Outgoing, Output, RestoreError, Room, Settings, SwapMode, SwapResult};
use parlor_sandbox::time_in_modules;
use parlor_store::{Append, Changes};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};
use tracing::Instrument;

use super::environment::Surroundings;
use super::throttle::{self, HEAVY_COST, Throttle};
use super::{Command, Mailbox, Reply, no_such_room};
use crate::committer::Gate;
use crate::connection::RoomLink;
use crate::metrics::GameCounters;
use crate::shared::{Shared, blocking};

/// A room that takes longer to load lets the next one begin.
const SLOW_LOAD: Duration = Duration::from_secs(1);
const COMMANDS_PER_ROUND: usize = 32;
pub(super) const RETRY_GAP: Duration = Duration::from_millis(500);

pub(super) enum Origin {
    Founding(Arc<dyn Rules>, Settings),
    /// It was awake when it was lost, so its people are probably on their way.
    Recovery,
    /// The same, and they have been gone for only a moment.
    Handover,
    Hibernation,
}

enum End {
    Closed,
    Hibernated,
    Lost,
}

pub(super) struct Actor {
    shared: Arc<Shared>,
    code: RoomCode,
    mailbox: Mailbox,
    inbox: mpsc::UnboundedReceiver<Command>,
    /// Taken from the inbox, and not yet obeyed.
    received: Option<Command>,
    gate: Arc<Gate>,
    throttle: Throttle,
    counters: Option<(ModuleHash, GameCounters)>,
    answers: Vec<(Reply, Result<(), Error>)>,
    /// For the offer that the room has yet to settle.
    swap_reply: Option<oneshot::Sender<SwapResult>>,
    swap_answers: Vec<(oneshot::Sender<SwapResult>, SwapResult)>,
    /// The version whose offer made the host panic as the room woke.
    shunned: Option<ModuleHash>,
    is_visited: bool,
}

impl Actor {
    pub(super) fn new(
        shared: Arc<Shared>,
        code: RoomCode,
        mailbox: Mailbox,
        inbox: mpsc::UnboundedReceiver<Command>,
    ) -> Self {
        Self {
            shared,
            code,
            mailbox,
            inbox,
            received: None,
            gate: Arc::default(),
            throttle: Throttle::new(),
            counters: None,
            answers: Vec::new(),
            swap_reply: None,
            swap_answers: Vec::new(),
            shunned: None,
            is_visited: false,
        }
    }

    pub(super) fn run(self, origin: Origin) -> impl Future<Output = ()> {
        let span = tracing::error_span!(parent: None, "room", code = %self.code);
        self.live(origin).instrument(span)
    }

    async fn live(mut self, mut origin: Origin) {
        loop {
            let lingers = !matches!(origin, Origin::Hibernation);
            (self.gate, self.swap_reply) = (Arc::default(), None);
            let end = match Box::pin(self.load_or_explain(origin)).await {
                Ok(Some(room)) => self.serve(room, lingers).await,
                Ok(None) => End::Closed,
                Err(cause) if Box::pin(self.discard_if_asked(&cause)).await => End::Closed,
                Err(_) => return self.stay_unloaded(),
            };
            origin = match end {
                End::Closed => {
                    self.shared.rooms.remove(self.code);
                    self.shared.lobby.note_change();
                    return self.turn_away(&no_such_room(self.code));
                }
                End::Hibernated if self.shared.rooms.put_to_sleep(self.code, &self.inbox, true) => return,
                End::Hibernated => Origin::Hibernation,
                End::Lost => Origin::Recovery,
            };
        }
    }

    async fn load_or_explain(&self, origin: Origin) -> Result<Option<Box<Room>>, String> {
        AssertUnwindSafe(self.load(origin)).catch_unwind().await.unwrap_or_else(|_| Err("the host panicked".into()))
    }

    /// None if the store has no such room.
    async fn load(&self, origin: Origin) -> Result<Option<Box<Room>>, String> {
        let (shared, code) = (&self.shared, self.code);
        let mut policy = shared.config.policy();
        if matches!(origin, Origin::Handover) {
            policy.breather = 0;
        }
        let surroundings =
            || Box::new(Surroundings { shared: shared.clone(), code, mailbox: self.mailbox.clone(), policy });
        if let Origin::Founding(rules, settings) = origin {
            return Ok(Some(Box::new(Room::found(code, rules, settings, surroundings(), shared.clock.now()))));
        }
        loop {
            shared.clock.running().await;
            let (permit, surroundings) = (shared.rooms.loading.acquire().await, surroundings());
            let loaded = shared.offload(move |shared| {
                let restore = |stored| Room::restore(code, &stored, surroundings, shared.clock.now()).map(Box::new);
                shared.store.claim(code).map(|stored| stored.map(restore).transpose())
            });
            let mut loaded = pin!(loaded);
            let early = timeout(SLOW_LOAD, &mut loaded).await;
            drop(permit);
            let is_slow = early.is_err();
            let loaded = match early {
                Ok(loaded) => loaded,
                Err(_) => loaded.await,
            };
            match loaded {
                // What was slow is tried again only when someone asks for the room, so that it cannot keep a core busy.
                Ok(Err(RestoreError::Shortage)) if !is_slow => {
                    tracing::warn!("no memory to restore the room; trying again")
                }
                Ok(room) => return room.map_err(|error| error.to_string()),
                Err(error) => tracing::warn!(%error, "cannot read the room; trying again"),
            }
            sleep(RETRY_GAP).await;
        }
    }

    /// An admin can close even a room that cannot be restored. Returns whether that has happened.
    async fn discard_if_asked(&mut self, cause: &str) -> bool {
        tracing::error!(cause, "cannot restore the room");
        self.received = self.next_command();
        let Some(Command::Close { reply, .. }) = self.received.take_if(|next| matches!(next, Command::Close { .. }))
        else {
            return false;
        };
        let room = self.code;
        let Ok(Some(stored)) = self.shared.offload(move |shared| shared.store.claim(room)).await else { return false };
        let (index, changes) =
            (stored.snapshot.index + stored.tail.len() as u64, Changes { close: true, ..Changes::default() });
        let append = Some(Append { room, lease: stored.lease, index, entries: Vec::new(), changes });
        self.hand_over(Output { append, ..Output::default() }, false);
        let is_closed = matches!(self.finish(End::Closed).await, End::Closed);
        is_closed.then(|| reply.send(Ok(()))).is_some()
    }

    /// The room stays in the store, and is tried again when someone asks for it.
    fn stay_unloaded(&mut self) {
        let error = ErrorCode::Unavailable.because(format!("this host cannot open room {}", self.code));
        self.turn_away(&error);
        while !self.shared.rooms.put_to_sleep(self.code, &self.inbox, false) {
            self.turn_away(&error);
        }
    }

    fn next_command(&mut self) -> Option<Command> {
        self.received.take().or_else(|| self.inbox.try_recv().ok())
    }

    fn turn_away(&mut self, error: &Error) {
        while let Some(command) = self.next_command() {
            match command {
                Command::Enter { link, reply: None, .. } => refuse_return(&link, error),
                Command::Enter { reply: Some(reply), .. } | Command::Close { reply, .. } => {
                    _ = reply.send(Err(error.clone()))
                }
                Command::Leave { reply, .. } => _ = reply.send(Ok(())),
                Command::Offer { reply, .. } => _ = reply.send(SwapResult::NoMatch),
                Command::Request { .. } | Command::Disconnect(_) | Command::Expel { .. } => {}
            }
        }
    }

    async fn serve(&mut self, mut room: Box<Room>, lingers: bool) -> End {
        let (shared, gate) = (self.shared.clone(), self.gate.clone());
        let is_sound = self.make_standing_offer(&mut room);
        let mut seen_gap = shared.clock.last_gap();
        let linger = u64::from(shared.config.hibernate_after_seconds) * 1000;
        // A room that only woke for a timer goes back to sleep at once.
        let mut awake_until = shared.clock.now() + if lingers || !room.is_deserted() { linger } else { 0 };
        let (mut timer, mut broken) = (pin!(sleep(Duration::ZERO)), pin!(gate.breaks().fuse()));
        while is_sound && !gate.is_broken() {
            let now = shared.clock.now();
            let gap = shared.clock.last_gap();
            // A room that hears of it late has lost no player to it.
            if mem::replace(&mut seen_gap, gap) != gap && gap.is_some_and(|at| now.since(at) < limits::SILENCE_MILLIS) {
                room.pause_after_gap(now);
            }
            let is_heavy = self.throttle.is_heavy();
            let was_visited = room.is_visited();
            let mut round = || catch_unwind(AssertUnwindSafe(|| self.round(&mut room, now)));
            // A bug costs this room what it had not handed over, as a failed commit does, and no other room anything.
            let Ok((cost, has_more)) = (if is_heavy { blocking(|| shared.strain.count(round)) } else { round() })
            else {
                break;
            };
            if room.is_stranded() {
                break;
            }
            if was_visited || room.is_visited() || (cost > 0 && !room.is_deserted()) {
                awake_until = now + linger;
            }
            let due = room.next_due();
            let can_sleep =
                !has_more && !room.is_visited() && !room.is_paused() && due.is_none_or(|due| due > now + linger);
            if room.is_closed() {
                return self.finish(End::Closed).await;
            } else if can_sleep && now >= awake_until && self.inbox.is_empty() {
                let Ok(last) = catch_unwind(AssertUnwindSafe(|| room.hibernate())) else { break };
                self.hand_over(last, false);
                return self.finish(End::Hibernated).await;
            }
            let debt = self.throttle.spend(Instant::now(), cost);
            let alarm =
                due.into_iter().chain(can_sleep.then_some(awake_until)).min().map(|at| shared.clock.instant_of(at));
            if let Some(alarm) = alarm.filter(|&alarm| alarm != timer.deadline() || timer.is_elapsed()) {
                timer.as_mut().reset(alarm);
            }
            let next = async {
                if let Some(debt) = debt {
                    sleep(debt).await;
                }
                gate.holds_at_most(limits::UNCOMMITTED_BYTES).await;
                if has_more {
                    tokio::task::yield_now().await;
                } else {
                    tokio::select! {
                        biased;
                        received = self.inbox.recv() => self.received = received,
                        () = &mut timer, if alarm.is_some() => {}
                    }
                }
                shared.clock.running().await;
            };
            tokio::select! {
                biased;
                () = next => {}
                () = &mut broken => {}
            }
        }
        room.abandon();
        self.answers.clear();
        self.swap_answers.clear();
        sleep(RETRY_GAP).await;
        self.finish(End::Lost).await
    }

    async fn finish(&self, end: End) -> End {
        self.gate.holds_at_most(0).await;
        if self.gate.is_broken() { End::Lost } else { end }
    }

    /// Works until nothing is due or the room has had its share. Returns the cost, and whether there is more.
    fn round(&mut self, room: &mut Room, now: HostTime) -> (u64, bool) {
        let time_before = time_in_modules();
        let cost = |fuel| throttle::cost(fuel, time_in_modules() - time_before);
        // One command comes before any step, so a room that always has a step due still hears its visitors.
        if let Some(command) = self.next_command() {
            self.obey(room, now, command);
        }
        let mut fuel = self.account(room);
        let mut has_more = true;
        for _ in 0..COMMANDS_PER_ROUND {
            if cost(fuel) > HEAVY_COST {
                break;
            }
            if !room.step(now) {
                let Some(command) = (!room.is_closed()).then(|| self.next_command()).flatten() else {
                    has_more = false;
                    break;
                };
                self.obey(room, now, command);
            }
            fuel += self.account(room);
        }
        self.hand_over(room.flush(), room.is_visited());
        if room.is_stranded() {
            return (cost(fuel), false);
        }
        self.answers.drain(..).for_each(|(reply, answer)| _ = reply.send(answer));
        self.note_swap_result(room);
        self.swap_answers.drain(..).for_each(|(reply, result)| _ = reply.send(result));
        (cost(fuel + self.account(room)), has_more)
    }

    fn obey(&mut self, room: &mut Room, now: HostTime, command: Command) {
        match command {
            Command::Request { link, message, size } => {
                link.queued.fetch_sub(size, Ordering::Relaxed);
                room.request(now, &(link as _), message);
            }
            // It has been replaced, and must not push its successor out.
            Command::Enter { link, .. } if link.outbound.is_closed() => {}
            Command::Enter { link, person, how, reply } => match (room.enter(now, link.clone(), person, how), reply) {
                (answer, Some(reply)) => self.answers.push((reply, answer)),
                (Err(error), None) => refuse_return(&link, &error),
                (Ok(()), None) => {}
            },
            Command::Leave { link, forfeit: true, reply, .. } => {
                room.request(now, &(link as _), ClientMessage::LeaveRoom);
                self.answers.push((reply, Ok(())));
            }
            Command::Leave { player, reply, .. } => self.answers.push((reply, room.move_on(now, player))),
            Command::Disconnect(link) => room.disconnect(now, &(link as _)),
            Command::Offer { rules, mode, reply } => self.offer(room, now, rules, mode, reply),
            Command::Expel { player, reason } => room.expel(now, player, &reason),
            Command::Close { reason, reply } => {
                room.close(now, &reason);
                self.answers.push((reply, Ok(())));
            }
        }
    }

    /// Tells a room that wakes of its game's active version. Returns false if that has left the room unsound.
    fn make_standing_offer(&mut self, room: &mut Room) -> bool {
        let offer = self.shared.modules.standing_offer(room.game());
        let Some((rules, mode)) = offer.filter(|(rules, _)| self.shunned != Some(rules.hash())) else { return true };
        let hash = rules.hash();
        let is_news = self.shared.rooms.listing(self.code).is_some_and(|listing| listing.hash != hash);
        let offer = || catch_unwind(AssertUnwindSafe(|| room.offer(self.shared.clock.now(), rules, mode))).is_ok();
        let is_sound = if is_news { blocking(offer) } else { offer() };
        self.shunned = (!is_sound).then_some(hash);
        is_sound
    }

    /// Changes of the catalog do not wait for each other's matches, so a later one can overtake an earlier.
    fn offer(
        &mut self,
        room: &mut Room,
        now: HostTime,
        rules: Arc<dyn Rules>,
        mode: SwapMode,
        reply: oneshot::Sender<SwapResult>,
    ) {
        let overtaken = || SwapResult::Stayed("a later install or rollback came first".into());
        self.note_swap_result(room);
        if mode == SwapMode::DryRun || rules.manifest().id != room.game() {
            blocking(|| room.offer(now, rules, mode));
            self.swap_answers.extend(room.take_swap_result().map(|result| (reply, result)));
        } else if self.shared.modules.active(room.game()).is_some_and(|active| active.hash() != rules.hash()) {
            let plays = self.shared.rooms.listing(self.code).is_some_and(|room| room.state == RoomState::Playing);
            self.swap_answers.push((reply, if plays { overtaken() } else { SwapResult::NoMatch }));
        } else {
            self.swap_answers.extend(self.swap_reply.replace(reply).map(|earlier| (earlier, overtaken())));
            // A rollback can run a whole match again.
            blocking(|| room.offer(now, rules, mode));
        }
    }

    fn note_swap_result(&mut self, room: &mut Room) {
        if let Some(result) = room.take_swap_result() {
            self.swap_answers.extend(self.swap_reply.take().map(|reply| (reply, result)));
        }
    }

    /// Counts what the referee has done since the last call, and returns its cost in fuel.
    fn account(&mut self, room: &mut Room) -> u64 {
        let Some((rules, usage)) = room.take_usage().filter(|(_, usage)| usage.calls > 0) else { return 0 };
        self.counters.take_if(|(hash, _)| *hash != rules.hash());
        let of_game = || (rules.hash(), self.shared.metrics.of_game(&rules.manifest().id));
        self.counters.get_or_insert_with(of_game).1.add(usage);
        usage.cost()
    }

    fn hand_over(&mut self, output: Output, is_visited: bool) {
        let summary = output.append.as_ref().and_then(|append| append.changes.summary.as_ref());
        if summary.is_some() || is_visited != self.is_visited {
            self.is_visited = is_visited;
            self.shared.rooms.update(self.code, summary, is_visited);
            self.shared.lobby.note_change();
        }
        if output.append.is_some() || !output.deliveries.is_empty() {
            self.shared.committer.submit(&self.gate, output);
        }
    }
}

/// The welcome has named the room already.
fn refuse_return(link: &RoomLink, error: &Error) {
    link.deliver(HostMessage::LeftRoom { code: link.room, reason: Some(error.text.clone()) }.into());
    link.deliver(Outgoing::Dismissed);
}
