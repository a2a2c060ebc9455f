//! Failures of modules, and the rollback of a new version that has too many.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use parlor_model::{Fault, FaultKind, ModuleHash, PlayerId, RoomCode, RoomState, Rules, printable};
use parlor_room::Person;
use parlor_store::HistoryQuery;
use tokio::time::Instant;

use super::changes::retire;
use crate::clock::wall_clock;
use crate::sessions::Address;
use crate::shared::Shared;

const PROBATION: Duration = Duration::from_secs(600);
/// So many independent failures condemn a version.
const SEVERAL: usize = 3;
/// More than anyone finishes during a probation.
const RECENT_MATCHES: usize = 50;

/// Someone whose word counts once, however many tokens and rooms they have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Witness {
    Address(Address),
    LocalPlayer(PlayerId),
}

struct Probation {
    hash: ModuleHash,
    /// In seconds since 1970.
    began_at: u64,
    ends: Instant,
    online_at_first: BTreeSet<PlayerId>,
    rooms: BTreeSet<RoomCode>,
    /// Behind the failures in `rooms`.
    players: BTreeSet<Witness>,
    screens: BTreeSet<Witness>,
    is_condemned: bool,
}

/// By game.
#[derive(Default)]
pub(super) struct Probations(Mutex<BTreeMap<String, Probation>>);

impl Probations {
    /// A later install may have begun another probation meanwhile.
    pub(super) fn end_unless_of(&self, game: &str, active: Option<ModuleHash>) {
        self.0.lock().retain(|id, probation| id != game || Some(probation.hash) == active);
    }

    pub(super) fn covers(&self, hash: ModuleHash) -> bool {
        self.0.lock().values().any(|probation| probation.hash == hash && Instant::now() < probation.ends)
    }
}

/// Ends a game's probation, and begins one for this version.
pub(super) fn set(shared: &Shared, game: &str, hash: Option<ModuleHash>) {
    let online_at_first = shared.sessions.lock().keys().copied().collect();
    let mut probations = shared.modules.probations.0.lock();
    probations.remove(game);
    let Some(hash) = hash else { return };
    let probation = Probation {
        hash,
        began_at: wall_clock(),
        ends: Instant::now() + PROBATION,
        online_at_first,
        rooms: BTreeSet::new(),
        players: BTreeSet::new(),
        screens: BTreeSet::new(),
        is_condemned: false,
    };
    probations.insert(game.into(), probation);
}

/// `player` is the one whose request the module failed on.
pub(crate) fn report_fault(
    shared: &Arc<Shared>,
    room: RoomCode,
    rules: &dyn Rules,
    fault: &Fault,
    player: Option<PlayerId>,
) {
    if fault.kind == FaultKind::Declined {
        return;
    }
    let (game, hash, cause) = (&rules.manifest().id, rules.hash(), printable(&fault.cause));
    tracing::error!(%room, game, module = %hash, cause, "{}", fault.kind);
    if fault.kind == FaultKind::Shortage {
        return;
    }
    shared.metrics.of_game(game).traps.inc();
    let witness = witness(shared, room, player);
    testify(shared, hash, |probation| {
        probation.rooms.insert(room);
        probation.players.extend(witness);
        let is_enough = probation.rooms.len() >= SEVERAL && probation.players.len() >= SEVERAL;
        is_enough.then(|| format!("it failed in {} rooms, last with: {}: {cause}", probation.rooms.len(), fault.kind))
    });
}

/// The host cannot check this, so it takes the word only of players in a match who were there before the version was.
pub(crate) async fn report_screen_failure(
    shared: &Arc<Shared>,
    room: RoomCode,
    person: &Person,
    hash: ModuleHash,
    cause: &str,
) -> parlor_store::Result<()> {
    let Some(listing) = shared.rooms.listing(room).filter(|listing| listing.hash == hash) else { return Ok(()) };
    let cause = printable(&cause.chars().take(500).collect::<String>());
    tracing::warn!(%room, game = listing.game, module = %hash, cause, "a client says that the game's screen failed");
    let is_playing = listing.state != RoomState::Waiting && listing.players.contains(&person.nick);
    if !is_playing || !came_before(shared, person.id, hash).await? {
        return Ok(());
    }
    let witness = witness(shared, room, Some(person.id));
    testify(shared, hash, |probation| {
        probation.screens.extend(witness);
        (probation.screens.len() >= SEVERAL)
            .then(|| format!("its screen failed on {SEVERAL} clients, last with: {cause}"))
    });
    Ok(())
}

/// Whether a player was online when this version's probation began, or had finished a match by then.
async fn came_before(shared: &Arc<Shared>, player: PlayerId, hash: ModuleHash) -> parlor_store::Result<bool> {
    let began_at = match shared.modules.probations.0.lock().values().find(|probation| probation.hash == hash) {
        None => return Ok(false),
        Some(probation) if probation.online_at_first.contains(&player) => return Ok(true),
        Some(probation) => probation.began_at,
    };
    let query = HistoryQuery { viewer: player, only_own: true, game: None, before: None, limit: RECENT_MATCHES };
    let matches = shared.offload(move |shared| shared.store.history(&query)).await?;
    Ok(matches.iter().any(|record| record.ended_at < began_at))
}

/// A failure on a timer or in a bot may still be a player's doing, so someone in the room answers for it.
fn witness(shared: &Shared, room: RoomCode, player: Option<PlayerId>) -> Option<Witness> {
    let sessions = shared.sessions.lock();
    let (id, session) = match player {
        Some(player) => sessions.get_key_value(&player)?,
        None => sessions.iter().find(|(_, session)| session.live_link().is_some_and(|link| link.room == room))?,
    };
    Some(session.address.map_or(Witness::LocalPlayer(*id), Witness::Address))
}

/// `hear` takes the evidence, and gives the reason once there is enough.
fn testify(shared: &Arc<Shared>, hash: ModuleHash, hear: impl FnOnce(&mut Probation) -> Option<String>) {
    let mut probations = shared.modules.probations.0.lock();
    let is_open =
        |probation: &Probation| probation.hash == hash && !probation.is_condemned && Instant::now() < probation.ends;
    let Some((game, probation)) = probations.iter_mut().find(|(_, probation)| is_open(probation)) else { return };
    let Some(why) = hear(probation) else { return };
    probation.is_condemned = true;
    let (host, game) = (shared.clone(), game.clone());
    shared.spawn(async move {
        if let Err(error) = retire(&host, &game, hash, why).await {
            tracing::error!(game, module = %hash, %error, "cannot roll a failing version back");
        }
    });
}
