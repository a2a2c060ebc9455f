//! The task of one room. It loads the room, gives it rounds of work at its pace, and lets it hibernate or close.

mod loading;
mod offers;
mod rounds;

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use parlor_model::{RoomCode, limits};
use parlor_protocol::ErrorCode;
use parlor_room::Room;
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep};
use tracing::Instrument;

use self::rounds::Rounds;
use super::directory::Origin;
use super::environment::RETRY_DELAY;
use super::mailbox::{Command, Inbox, Mailbox};
use super::throttle::Throttle;
use super::{Rooms, no_such_room};
use crate::tasks::blocking;

/// How a room came to be out of memory.
enum End {
    Closed,
    Hibernated,
    Lost,
}

pub(super) struct RoomTask {
    rooms: Arc<Rooms>,
    code: RoomCode,
    mailbox: Mailbox,
    inbox: Inbox,
    throttle: Throttle,
    rounds: Rounds,
}

impl RoomTask {
    pub(super) fn spawn(
        rooms: &Arc<Rooms>,
        code: RoomCode,
        origin: Origin,
        mailbox: Mailbox,
        inbox: Inbox,
    ) -> AbortHandle {
        let rounds = Rounds::new(rooms, code);
        let task = Self { rooms: rooms.clone(), code, mailbox, inbox, throttle: Throttle::new(), rounds };
        rooms.tasks.spawn_abortable(task.run(origin).instrument(tracing::error_span!(parent: None, "room", %code)))
    }

    async fn run(mut self, mut origin: Origin) {
        loop {
            let lingers = !matches!(origin, Origin::Hibernation);
            self.rounds.begin_anew();
            let end = match Box::pin(loading::load(&self.rooms, self.code, &self.mailbox, origin)).await {
                Ok(Some(room)) => self.serve(room, lingers).await,
                Ok(None) => End::Closed,
                Err(cause) if Box::pin(self.discard_if_asked(&cause)).await => End::Closed,
                Err(_) => return self.stay_unloaded(),
            };
            origin = match end {
                End::Closed => {
                    self.rooms.directory.remove(self.code);
                    return self.inbox.refuse_all(&no_such_room(self.code), false);
                }
                End::Hibernated if self.rooms.directory.put_to_sleep(self.code, &self.inbox, true) => return,
                End::Hibernated => Origin::Hibernation,
                End::Lost => Origin::Recovery,
            };
        }
    }

    /// An admin can close even a room that cannot be restored. Returns whether that has happened.
    async fn discard_if_asked(&mut self, cause: &str) -> bool {
        tracing::error!(cause, "cannot restore the room");
        let Some(Command::Close { reply, .. }) = self.inbox.take_if(|next| matches!(next, Command::Close { .. }))
        else {
            return false;
        };
        let Some(closing) = loading::close_unloaded(&self.rooms.storage, self.code).await else { return false };
        self.rounds.submit(closing, false);
        let is_closed = matches!(self.finish(End::Closed).await, End::Closed);
        is_closed.then(|| reply.send(Ok(()))).is_some()
    }

    /// The room stays in the store, and is tried again when someone asks for it.
    fn stay_unloaded(&mut self) {
        let error =
            ErrorCode::Unavailable.because(format!("this host cannot open room {}; its log says why", self.code));
        let has_match = self.rooms.directory.version_in_play(self.code).is_some();
        while !self.rooms.directory.put_to_sleep(self.code, &self.inbox, false) {
            self.inbox.refuse_all(&error, has_match);
        }
    }

    async fn serve(&mut self, mut room: Box<Room>, lingers: bool) -> End {
        let rooms = self.rooms.clone();
        let clock = &rooms.clock;
        let commits = self.rounds.commits.clone();
        let is_sound = self.rounds.offers.offer_active_version(&mut room, clock.now());
        let mut seen_gap = clock.last_gap();
        let linger = u64::from(rooms.config.hibernate_after_seconds) * 1000;
        // A room that only woke for a timer goes back to sleep at once.
        let mut awake_until = clock.now() + if lingers || !room.is_deserted() { linger } else { 0 };
        let mut timer = pin!(sleep(Duration::ZERO));
        let mut failure = pin!(commits.fails().fuse());
        while is_sound && !commits.has_failed() {
            if room.history_request().is_some()
                && !Box::pin(loading::supply_history(&rooms, self.code, &self.mailbox, &mut room)).await
            {
                break;
            }
            let now = clock.now();
            let gap = clock.last_gap();
            // A room that hears of a gap late has lost no player to it.
            if mem::replace(&mut seen_gap, gap) != gap && gap.is_some_and(|at| now.since(at) < limits::SILENCE_MILLIS) {
                room.pause_after_gap(now);
            }
            let had_viewers = room.has_viewers();
            let mut round = || catch_unwind(AssertUnwindSafe(|| self.rounds.run(&mut room, &mut self.inbox, now)));
            let is_greedy = self.throttle.is_greedy();
            let result =
                if self.throttle.is_heavy() { blocking(|| rooms.load.count(is_greedy, round)) } else { round() };
            // A bug costs this room what it had not submitted, as a failed commit does, and no other room anything.
            let Some((cost, has_more)) = result.ok().filter(|_| !room.is_out_of_memory()) else { break };
            if had_viewers || room.has_viewers() || (cost > 0 && !room.is_deserted()) {
                awake_until = now + linger;
            }
            let due = room.next_due();
            let can_sleep =
                !has_more && !room.has_viewers() && !room.must_stay_awake() && due.is_none_or(|due| due > now + linger);
            if room.is_closed() {
                return self.finish(End::Closed).await;
            } else if can_sleep && now >= awake_until && self.inbox.is_empty() {
                let Ok(last) = catch_unwind(AssertUnwindSafe(|| room.hibernate())) else { break };
                self.rounds.submit(last, false);
                return self.finish(End::Hibernated).await;
            }
            let debt = self.throttle.spend(Instant::now(), cost);
            let alarm = due.into_iter().chain(can_sleep.then_some(awake_until)).min().map(|at| clock.instant_of(at));
            if let Some(alarm) = alarm.filter(|&alarm| alarm != timer.deadline() || timer.is_elapsed()) {
                timer.as_mut().reset(alarm);
            }
            let next = async {
                if let Some(debt) = debt {
                    sleep(debt).await;
                }
                commits.drains_to(limits::UNCOMMITTED_BYTES).await;
                if has_more {
                    tokio::task::yield_now().await;
                } else {
                    tokio::select! {
                        biased;
                        () = self.inbox.has_command() => {}
                        () = &mut timer, if alarm.is_some() => {}
                    }
                }
                clock.running().await;
            };
            tokio::select! {
                biased;
                () = next => {}
                () = &mut failure => {}
            }
        }
        room.abandon();
        self.rounds.drop_answers();
        sleep(RETRY_DELAY).await;
        self.finish(End::Lost).await
    }

    /// Waits for the room's last commits. If one of them fails, the room is lost instead.
    async fn finish(&self, end: End) -> End {
        self.rounds.commits.drains_to(0).await;
        if self.rounds.commits.has_failed() { End::Lost } else { end }
    }
}
