//! Installing, rolling back and removing, under live matches.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::maybe_done;
use parlor_model::{ModuleHash, RoomState, printable};
use parlor_protocol::HostMessage;
use parlor_room::{SwapMode, SwapResult};
use parlor_sandbox::Module;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

use super::catalog::Catalog;
use super::{InstallError, InstallOptions};
use crate::admin::{Change, RollbackOptions, Stayed, VersionInfo};
use crate::rooms::{self, Command};
use crate::shared::Shared;

/// A room that has not answered by then is waiting for its clients, and the next need not wait with it.
const ANSWER_WAIT: Duration = Duration::from_millis(10);

pub(crate) async fn install(
    shared: &Arc<Shared>,
    file: Vec<u8>,
    options: InstallOptions,
) -> Result<Change, InstallError> {
    install_noting(shared, file, options, None).await
}

/// `file_name` is where in the modules folder it came from.
pub(super) async fn install_noting(
    shared: &Arc<Shared>,
    file: Vec<u8>,
    options: InstallOptions,
    file_name: Option<String>,
) -> Result<Change, InstallError> {
    let (module, file) = shared.offload(|shared| shared.modules.vet(&file).map(|module| (module, file))).await?;
    let (hash, _turn) = (module.hash(), shared.modules.changing.lock().await);
    let mut catalog = shared.modules.catalog();
    catalog.files.extend(file_name.map(|name| (name, hash)));
    let game = catalog.add(module.manifest(), hash, false);
    let unchanged = game.active() == Some(hash);
    if !unchanged {
        game.activate(hash, !options.new_matches_only);
        game.chosen_by_admin = true;
    }
    let can_step_back = game.can_step_back();
    if !options.dry_run {
        shared.offload(move |shared| shared.store.put_module(hash, &file)).await?;
        publish(shared, catalog).await?;
        if !unchanged {
            shared.modules.probations.set(&module.manifest().id, can_step_back.then_some(hash));
        }
    }
    let mode = if options.new_matches_only { SwapMode::NewMatchesOnly } else { SwapMode::Move };
    Ok(offer_to_rooms(shared, module, (!unchanged).then_some(mode), options.dry_run).await)
}

pub(crate) async fn roll_back(
    shared: &Arc<Shared>,
    game: &str,
    options: RollbackOptions,
) -> Result<Change, InstallError> {
    let _turn = shared.modules.changing.lock().await;
    let mut catalog = shared.modules.catalog();
    let game = catalog.game_mut(game)?;
    let before = game.active();
    let hash = game.roll_back(options.to.as_deref())?;
    game.chosen_by_admin = true;
    go_back(shared, catalog, hash, (before != Some(hash)).then_some(SwapMode::Move), options.dry_run).await
}

/// The host's own rollback of a version that keeps failing, if that is still the active one.
pub(super) async fn retire(
    shared: &Arc<Shared>,
    game: &str,
    failing: ModuleHash,
    why: String,
) -> Result<(), InstallError> {
    let _turn = shared.modules.changing.lock().await;
    let mut catalog = shared.modules.catalog();
    let entry = catalog.game_mut(game)?;
    if entry.active() == Some(failing) {
        let hash = entry.roll_back(None)?;
        entry.set_failure(failing, Some(why.clone()));
        tracing::error!(game, module = %failing, to = %hash, why, "rolling a failing version back");
        go_back(shared, catalog, hash, Some(SwapMode::Flee), false).await?;
    }
    Ok(())
}

async fn go_back(
    shared: &Arc<Shared>,
    catalog: Catalog,
    hash: ModuleHash,
    mode: Option<SwapMode>,
    dry_run: bool,
) -> Result<Change, InstallError> {
    let module = shared.offload(move |shared| shared.modules.get(hash)).await.map_err(InstallError::Refused)?;
    if !dry_run {
        publish(shared, catalog).await?;
    }
    let change = offer_to_rooms(shared, module, mode, dry_run).await;
    // Only now, so that nobody loses a seat to the failing version while the rooms move.
    if !dry_run && mode.is_some() {
        shared.modules.probations.set(&change.game, None);
    }
    Ok(change)
}

/// No new match of the game starts. Returns how many are left to finish.
pub(crate) async fn remove(shared: &Arc<Shared>, game: &str) -> Result<usize, InstallError> {
    let _turn = shared.modules.changing.lock().await;
    let mut catalog = shared.modules.catalog();
    let game = catalog.game_mut(game)?;
    (game.removed, game.chosen_by_admin) = (true, true);
    let id = game.id.clone();
    publish(shared, catalog).await?;
    tracing::info!(game = id, "removed a game");
    Ok(shared.rooms.listings().iter().filter(|room| room.game == id && room.state == RoomState::Playing).count())
}

pub(crate) fn list(shared: &Shared) -> Vec<VersionInfo> {
    let (catalog, rooms) = (shared.modules.catalog(), shared.rooms.listings());
    let versions = catalog.games.iter().flat_map(|game| game.versions.iter().map(move |version| (game, version)));
    let info = versions.map(|(game, version)| VersionInfo {
        game: game.id.clone(),
        version: version.version.clone(),
        hash: version.hash,
        active: game.active() == Some(version.hash),
        bundled: version.bundled,
        live_matches: rooms.iter().filter(|room| room.hash == version.hash && room.state == RoomState::Playing).count(),
        failure: version.failure.clone(),
    });
    info.collect()
}

async fn publish(shared: &Arc<Shared>, catalog: Catalog) -> Result<(), InstallError> {
    let before = shared.modules.games();
    shared.offload(|shared| shared.modules.publish(catalog)).await?;
    let games = shared.modules.games();
    if games != before {
        shared.sessions.tell_everyone_gently(HostMessage::Games { games }).await;
    }
    Ok(())
}

/// Without a mode the version was active already, and no room is asked.
async fn offer_to_rooms(shared: &Arc<Shared>, module: Arc<Module>, mode: Option<SwapMode>, dry_run: bool) -> Change {
    let (game, version, hash) = (module.manifest().id.clone(), module.manifest().version.clone(), module.hash());
    let mut change = Change { game, version, hash, unchanged: mode.is_none(), dry_run, moved: 0, stayed: Vec::new() };
    let Some(mode) = mode else { return change };
    let asked = if dry_run { SwapMode::DryRun } else { mode };
    let mut answers = Vec::new();
    for room in shared.rooms.concerned_with(&change.game) {
        let was_elsewhere =
            shared.rooms.listing(room).is_some_and(|room| room.state == RoomState::Playing && room.hash != hash);
        let (reply, answer) = oneshot::channel();
        rooms::send(shared, room, Command::Offer { rules: module.clone(), mode: asked, reply });
        // One room at a time, with as long a rest after it, so that a swap takes at most half a thread from play.
        let (offered, mut answer) = (Instant::now(), Box::pin(maybe_done(answer)));
        _ = timeout(ANSWER_WAIT, &mut answer).await;
        sleep(offered.elapsed()).await;
        answers.push((room, was_elsewhere, answer));
    }
    for (room, was_elsewhere, mut answer) in answers {
        (&mut answer).await;
        let result = answer.as_mut().take_output().and_then(Result::ok);
        let result = result.unwrap_or_else(|| SwapResult::Stayed("the store failed; it moves when it can".into()));
        // A room that had to wake for the offer has moved as it woke.
        let is_here =
            || shared.rooms.listing(room).is_some_and(|room| room.state == RoomState::Playing && room.hash == hash);
        match result {
            SwapResult::NoMatch => change.moved += usize::from(was_elsewhere && is_here()),
            _ if mode == SwapMode::NewMatchesOnly => {
                change.stayed.push(Stayed { room, reason: "only new matches were to use it".into() });
            }
            SwapResult::Moved => change.moved += 1,
            SwapResult::Stayed(reason) => change.stayed.push(Stayed { room, reason: printable(&reason) }),
        }
    }
    if !dry_run {
        shared.committer.settled().await;
        let (game, moved, stayed) = (&change.game, change.moved, change.stayed.len());
        tracing::info!(game, module = %hash, moved, stayed, "activated a version");
    }
    change
}
