//! Offers of another version to one room, and the answers that are owed for them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parlor_model::{HostTime, ModuleHash, RoomCode, Rules};
use parlor_room::{Room, SwapMode, SwapResult};
use tokio::sync::oneshot;

use crate::modules::Modules;
use crate::network_threads;
use crate::rooms::Directory;
use crate::tasks::blocking;

type Reply = oneshot::Sender<SwapResult>;

pub(super) struct Offers {
    code: RoomCode,
    modules: Arc<Modules>,
    directory: Arc<Directory>,
    /// The reply to the offer that the room has yet to settle.
    unsettled: Option<Reply>,
    /// The reply to an offer that changes nothing. The room settles that before any other.
    trial: Option<Reply>,
    answers: Vec<(Reply, SwapResult)>,
    /// The version whose offer made the host panic as the room woke.
    avoided: Option<ModuleHash>,
}

impl Offers {
    pub(super) fn new(code: RoomCode, modules: Arc<Modules>, directory: Arc<Directory>) -> Self {
        Self { code, modules, directory, unsettled: None, trial: None, answers: Vec::new(), avoided: None }
    }

    /// Tells a room that wakes of its game's active version. Returns false if that has left the room unsound.
    pub(super) fn offer_active_version(&mut self, room: &mut Room, now: HostTime) -> bool {
        let offer = self.modules.offer_on_waking(room.game());
        let Some((rules, mode)) = offer.filter(|(rules, _)| self.avoided != Some(rules.hash())) else { return true };
        let hash = rules.hash();
        let is_news = self.directory.listing(self.code).is_some_and(|listing| listing.hash != hash);
        let offer = || catch_unwind(AssertUnwindSafe(|| room.offer(now, rules, mode))).is_ok();
        let is_sound = if is_news { blocking(offer) } else { offer() };
        self.avoided = (!is_sound).then_some(hash);
        is_sound
    }

    /// Changes of the catalog do not wait for each other's matches, so a later one can overtake an earlier.
    pub(super) fn offer(
        &mut self,
        room: &mut Room,
        now: HostTime,
        rules: Arc<dyn Rules>,
        mode: SwapMode,
        reply: Reply,
    ) {
        let overtaken = || SwapResult::Stayed("a later install or rollback came first".into());
        self.note_result(room);
        if mode == SwapMode::DryRun || rules.manifest().id != room.game() {
            blocking(|| room.offer(now, rules, mode));
            self.trial = Some(reply);
            self.note_result(room);
        } else if self.modules.active(room.game()).is_some_and(|active| active.hash() != rules.hash()) {
            let plays = self.directory.version_in_play(self.code).is_some();
            self.answers.push((reply, if plays { overtaken() } else { SwapResult::NoMatch }));
        } else {
            self.answers.extend(self.unsettled.replace(reply).map(|earlier| (earlier, overtaken())));
            blocking(|| room.offer(now, rules, mode));
        }
    }

    pub(super) fn send_answers(&mut self, room: &mut Room) {
        self.note_result(room);
        for (reply, result) in self.answers.drain(..) {
            _ = reply.send(result);
            // The next room's offer waits for this.
            network_threads::call();
        }
    }

    pub(super) fn drop_answers(&mut self) {
        self.unsettled = None;
        self.trial = None;
        self.answers.clear();
    }

    fn note_result(&mut self, room: &mut Room) {
        if let Some(result) = room.take_swap_result() {
            self.answers.extend(self.trial.take().or_else(|| self.unsettled.take()).map(|reply| (reply, result)));
        }
    }
}
