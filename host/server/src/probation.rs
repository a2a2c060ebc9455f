//! Failures of modules. Each is logged and counted, and a new version that has too many fails its probation.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{Fault, FaultKind, ModuleHash, PlayerId, RoomCode, RoomListing, RoomState, Rules, printable};
use parlor_room::Person;
use parlor_store::HistoryQuery;
use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::addresses::Address;
use crate::clock::Clock;
use crate::metrics::Metrics;
use crate::sessions::Sessions;
use crate::storage::Storage;

const PROBATION: Duration = Duration::from_secs(600);
/// A version fails with so many independent failures.
const SEVERAL: usize = 3;
/// This is more than anyone finishes during a probation.
const RECENT_MATCHES: usize = 50;

/// A version that is to be rolled back.
pub(crate) struct FailedVersion {
    pub(crate) game: String,
    pub(crate) hash: ModuleHash,
    pub(crate) why: String,
}

/// Someone whose failures count once, however many tokens and rooms they have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reporter {
    Address(Address),
    LocalPlayer(PlayerId),
}

struct Probation {
    hash: ModuleHash,
    /// It is in seconds since 1970.
    began_at: u64,
    ends: Instant,
    online_at_first: BTreeSet<PlayerId>,
    rooms: BTreeSet<RoomCode>,
    /// Who was behind the failures in `rooms`.
    players: BTreeSet<Reporter>,
    screens: BTreeSet<Reporter>,
    has_failed: bool,
}

impl Probation {
    fn covers(&self, hash: ModuleHash) -> bool {
        self.hash == hash && Instant::now() < self.ends
    }
}

pub(crate) struct Probations {
    by_game: Mutex<BTreeMap<String, Probation>>,
    failed: mpsc::UnboundedSender<FailedVersion>,
    sessions: Arc<Sessions>,
    storage: Storage,
    clock: Arc<Clock>,
    metrics: Arc<Metrics>,
}

impl Probations {
    /// The receiver hears of each version that fails.
    pub(crate) fn new(
        sessions: Arc<Sessions>,
        storage: Storage,
        clock: Arc<Clock>,
        metrics: Arc<Metrics>,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<FailedVersion>) {
        let (failed, receiver) = mpsc::unbounded_channel();
        (Arc::new(Self { by_game: Mutex::default(), failed, sessions, storage, clock, metrics }), receiver)
    }

    /// Ends a game's probation, and begins one for this version.
    pub(crate) fn set(&self, game: &str, hash: Option<ModuleHash>) {
        let Some(hash) = hash else { return self.end_unless_of(game, None) };
        let probation = Probation {
            hash,
            began_at: self.clock.wall_seconds(),
            ends: Instant::now() + PROBATION,
            online_at_first: self.sessions.players(),
            rooms: BTreeSet::new(),
            players: BTreeSet::new(),
            screens: BTreeSet::new(),
            has_failed: false,
        };
        self.by_game.lock().insert(game.into(), probation);
    }

    /// A later install may have begun another probation meanwhile.
    pub(crate) fn end_unless_of(&self, game: &str, active: Option<ModuleHash>) {
        self.by_game.lock().retain(|id, probation| id != game || Some(probation.hash) == active);
    }

    pub(crate) fn covers(&self, hash: ModuleHash) -> bool {
        self.by_game.lock().values().any(|probation| probation.covers(hash))
    }

    /// `player` is the one whose request the module failed on.
    pub(crate) fn report_fault(&self, room: RoomCode, rules: &dyn Rules, fault: &Fault, player: Option<PlayerId>) {
        if fault.kind == FaultKind::Declined {
            return;
        }
        let game = &rules.manifest().id;
        let cause = printable(&fault.cause);
        tracing::error!(%room, game, module = %rules.hash(), cause, "{}", fault.kind);
        if fault.kind != FaultKind::Shortage {
            self.metrics.of_game(game).traps.inc();
            self.count_fault(rules.hash(), room, player, &format!("{}: {cause}", fault.kind));
        }
    }

    fn count_fault(&self, hash: ModuleHash, room: RoomCode, player: Option<PlayerId>, cause: &str) {
        let reporter = self.reporter(room, player);
        self.count(hash, |probation| {
            probation.rooms.insert(room);
            probation.players.extend(reporter);
            let is_enough = probation.rooms.len() >= SEVERAL && probation.players.len() >= SEVERAL;
            is_enough.then(|| format!("it failed in {} rooms, last with: {cause}", probation.rooms.len()))
        });
    }

    /// A spectator can have the name of a bot that plays.
    async fn has_seat(&self, person: &Person, room: RoomCode) -> parlor_store::Result<bool> {
        let nick = person.nick.clone();
        let holder = self.storage.run(move |store| store.nick_holder(&nick)).await?;
        Ok(holder.is_some_and(|holder| holder.id == person.id && holder.seat == Some(room)))
    }

    /// The host cannot check this, so it believes only players in a match who were there before the version was.
    pub(crate) async fn report_screen_failure(
        &self,
        listing: &RoomListing,
        person: &Person,
        cause: &str,
    ) -> parlor_store::Result<()> {
        let &RoomListing { code: room, hash, .. } = listing;
        let cause = printable(&cause.chars().take(500).collect::<String>());
        tracing::warn!(%room, game = listing.game, module = %hash, cause, "a client says that the game's screen failed");
        let is_playing = listing.state != RoomState::Waiting && listing.players.contains(&person.nick);
        if is_playing && self.has_seat(person, room).await? && self.came_before(person.id, hash).await? {
            let reporter = self.reporter(room, Some(person.id));
            self.count(hash, |probation| {
                probation.screens.extend(reporter);
                (probation.screens.len() >= SEVERAL)
                    .then(|| format!("its screen failed on {SEVERAL} clients, last with: {cause}"))
            });
        }
        Ok(())
    }

    /// Whether a player was online when this version's probation began, or had finished a match by then.
    async fn came_before(&self, player: PlayerId, hash: ModuleHash) -> parlor_store::Result<bool> {
        let began_at = match self.by_game.lock().values().find(|probation| probation.hash == hash) {
            None => return Ok(false),
            Some(probation) if probation.online_at_first.contains(&player) => return Ok(true),
            Some(probation) => probation.began_at,
        };
        let query = HistoryQuery { viewer: player, only_own: true, game: None, before: None, limit: RECENT_MATCHES };
        let matches = self.storage.run(move |store| store.history(&query)).await?;
        Ok(matches.iter().any(|record| record.ended_at < began_at))
    }

    /// A failure on a timer or in a bot may still be a player's doing, so someone in the room answers for it.
    fn reporter(&self, room: RoomCode, player: Option<PlayerId>) -> Option<Reporter> {
        let (id, address) = match player {
            Some(player) => (player, self.sessions.of(player).iter().max_by_key(|it| it.room() == Some(room))?.address),
            None => {
                let sessions = self.sessions.lock();
                sessions.iter().find(|(_, it)| it.room() == Some(room)).map(|(key, it)| (key.0, it.address))?
            }
        };
        Some(address.map_or(Reporter::LocalPlayer(id), Reporter::Address))
    }

    /// `add` notes one failure, and gives the reason once there are enough.
    fn count(&self, hash: ModuleHash, add: impl FnOnce(&mut Probation) -> Option<String>) {
        let mut by_game = self.by_game.lock();
        let open = by_game.iter_mut().find(|(_, probation)| probation.covers(hash) && !probation.has_failed);
        if let Some((game, probation)) = open
            && let Some(why) = add(probation)
        {
            probation.has_failed = true;
            _ = self.failed.send(FailedVersion { game: game.clone(), hash, why });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{self, address, code, session};

    /// Reports one fault for each room and address, some time after an install. Returns how often the version failed.
    async fn failures(after: Duration, faults: &[(u8, u8)]) -> usize {
        let (_folder, storage) = fixtures::storage();
        let sessions = Arc::new(Sessions::default());
        let (probations, failed) =
            Probations::new(sessions.clone(), storage, fixtures::clock(), Arc::new(Metrics::new()));
        let hash = ModuleHash::of(b"new");
        probations.set("cards", Some(hash));
        tokio::time::advance(after).await;
        for (player, &(room, from)) in (0..).map(PlayerId).zip(faults) {
            sessions.begin(player, session("Ann", address(from)), |_| None);
            probations.count_fault(hash, code(room), Some(player), "a trap");
        }
        failed.len()
    }

    #[tokio::test(start_paused = true)]
    async fn a_version_fails_once_and_only_by_several_rooms_and_addresses_in_its_first_minutes() {
        let independent = [(1, 1), (2, 2), (3, 3), (4, 4)];
        assert_eq!(failures(PROBATION / 2, &independent).await, 1);
        assert_eq!(failures(PROBATION, &independent).await, 0);
        assert_eq!(failures(Duration::ZERO, &independent[..2]).await, 0);
        assert_eq!(failures(Duration::ZERO, &[(1, 1), (2, 1), (3, 2), (4, 2)]).await, 0);
        assert_eq!(failures(Duration::ZERO, &[(1, 1), (1, 2), (2, 3), (2, 4)]).await, 0);
    }
}
