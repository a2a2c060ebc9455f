//! A round is one stretch of a room's work: its commands and due steps, and then one submission to the committer.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parlor_model::{HostTime, ModuleHash, RoomCode};
use parlor_protocol::{ClientMessage, Error};
use parlor_room::{Output, Room};
use parlor_sandbox::time_in_modules;

use super::offers::Offers;
use crate::committer::RoomCommits;
use crate::metrics::GameCounters;
use crate::rooms::Rooms;
use crate::rooms::mailbox::{Command, Inbox, Reply, refuse_return};
use crate::rooms::throttle::{self, HEAVY_COST};

const COMMANDS_PER_ROUND: usize = 32;

pub(super) struct Rounds {
    rooms: Arc<Rooms>,
    code: RoomCode,
    pub(super) commits: Arc<RoomCommits>,
    pub(super) offers: Offers,
    counters: Option<(ModuleHash, GameCounters)>,
    /// They go out after the round's output.
    answers: Vec<(Reply, Result<(), Error>)>,
    /// What the directory was last told.
    has_viewers: bool,
    is_real_time: bool,
}

impl Rounds {
    pub(super) fn new(rooms: &Arc<Rooms>, code: RoomCode) -> Self {
        Self {
            rooms: rooms.clone(),
            code,
            commits: Arc::default(),
            offers: Offers::new(code, rooms.modules.clone(), rooms.directory.clone()),
            counters: None,
            answers: Vec::new(),
            has_viewers: false,
            is_real_time: false,
        }
    }

    /// Prepares for a room that is loaded again, which knows nothing of earlier commits and offers.
    pub(super) fn begin_anew(&mut self) {
        self.commits = Arc::default();
        self.offers.drop_answers();
    }

    /// The answers rest on output that is lost.
    pub(super) fn drop_answers(&mut self) {
        self.answers.clear();
        self.offers.drop_answers();
    }

    /// Works until nothing is due or the room has had its share. Returns the cost, and whether there is more.
    pub(super) fn run(&mut self, room: &mut Room, inbox: &mut Inbox, now: HostTime) -> (u64, bool) {
        let time_before = time_in_modules();
        let cost = |fuel| throttle::cost(fuel, time_in_modules() - time_before);
        // One command comes before any step, so a room that always has a step due still hears its visitors.
        if let Some(command) = inbox.take() {
            self.apply(room, now, command);
        }
        let mut fuel = self.account(room);
        let mut has_more = true;
        for _ in 0..COMMANDS_PER_ROUND {
            if cost(fuel) > HEAVY_COST || room.history_request().is_some() {
                break;
            }
            if !room.step(now) {
                let Some(command) = (!room.is_closed()).then(|| inbox.take()).flatten() else {
                    has_more = false;
                    break;
                };
                self.apply(room, now, command);
            }
            fuel += self.account(room);
        }
        self.is_real_time = room.is_real_time();
        self.submit(room.flush(), room.has_viewers());
        if room.is_out_of_memory() {
            return (cost(fuel), false);
        }
        self.answers.drain(..).for_each(|(reply, answer)| _ = reply.send(answer));
        self.offers.send_answers(room);
        (cost(fuel + self.account(room)), has_more)
    }

    fn apply(&mut self, room: &mut Room, now: HostTime, command: Command) {
        match command {
            Command::Request { link, message, size } => {
                link.queued.fetch_sub(size, Ordering::Relaxed);
                room.request(now, &(link as _), message);
            }
            // The connection has been replaced, and must not push its successor out.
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
            Command::Leave { link, reply, .. } if room.is_correspondence() => {
                room.step_out(now, &(link as _));
                self.answers.push((reply, Ok(())));
            }
            Command::Leave { player, reply, .. } => self.answers.push((reply, room.move_on(now, player))),
            Command::LeaveElsewhere { player, reply } => {
                self.answers.push((reply, room.move_on_elsewhere(now, player)))
            }
            Command::Disconnect(link) => room.disconnect(now, &(link as _)),
            Command::ReadClock => {}
            Command::Offer { rules, mode, reply } => self.offers.offer(room, now, rules, mode, reply),
            Command::Expel { player, reason, .. } => room.expel(now, player, &reason),
            Command::ReadChat(reply) => _ = reply.send(room.chat().entries().cloned().collect()),
            Command::ReadRatedPlayers(reply) => _ = reply.send(room.rated_players()),
            Command::Edit { edit, reply } => {
                room.edit(now, &edit);
                self.answers.extend(reply.map(|reply| (reply, Ok(()))));
            }
            Command::Close { reason, reply } => {
                room.close(now, &reason);
                self.answers.push((reply, Ok(())));
            }
        }
    }

    /// Counts what the referee has done since the last call, and returns its cost in fuel.
    fn account(&mut self, room: &mut Room) -> u64 {
        let Some((rules, usage)) = room.take_usage().filter(|(_, usage)| usage.calls > 0) else { return 0 };
        self.counters.take_if(|(hash, _)| *hash != rules.hash());
        let of_game = || (rules.hash(), self.rooms.metrics.of_game(&rules.manifest().id));
        self.counters.get_or_insert_with(of_game).1.add(usage);
        usage.cost()
    }

    pub(super) fn submit(&mut self, output: Output, has_viewers: bool) {
        let summary = output.append.as_ref().and_then(|append| append.changes.summary.as_ref());
        if summary.is_some() || has_viewers != self.has_viewers {
            self.has_viewers = has_viewers;
            self.rooms.directory.update(self.code, summary, has_viewers);
        }
        if output.append.is_some() || !output.deliveries.is_empty() {
            self.rooms.committer.submit(&self.commits, output, self.is_real_time);
        }
    }
}
