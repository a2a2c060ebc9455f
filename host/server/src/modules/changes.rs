//! Installing, rolling back and removing, under live matches.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::maybe_done;
use parlor_model::{ModuleHash, RoomState, printable};
use parlor_protocol::{GameInfo, HostMessage};
use parlor_room::{SwapMode, SwapResult};
use parlor_sandbox::Module;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

use super::catalog::Catalog;
use super::{InstallError, Modules, probation};
use crate::admin::{Change, InstallOptions, RollbackOptions, Stayed, VersionInfo};
use crate::cluster::{self, Notice};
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
    let (hash, manifest) = (module.hash(), module.manifest().clone());
    let is_known = shared.modules.catalog().value.has(hash);
    let mended = is_known && shared.offload(move |shared| shared.modules.is_damaged(hash)).await?;
    if !options.dry_run {
        shared.offload(move |shared| shared.store.put_module(hash, &file)).await?;
    }
    let turn = shared.modules.changing.lock().await;
    let activate = move |_: &Modules, catalog: &mut Catalog| {
        catalog.files.extend(file_name.clone().map(|name| (name, hash)));
        let game = catalog.add(&manifest, hash, false);
        let is_new = game.active() != Some(hash);
        if is_new {
            game.activate(hash, !options.new_matches_only);
            game.chosen_by_admin = true;
        }
        Ok((is_new, game.can_step_back()))
    };
    let (is_new, can_step_back) = amend(shared, options.dry_run, activate).await?;
    if is_new && !options.dry_run {
        probation::set(shared, &module.manifest().id, can_step_back.then_some(hash));
    }
    drop(turn);
    let mode = if options.new_matches_only { SwapMode::NewMatchesOnly } else { SwapMode::Move };
    Ok(Change { mended, ..offer_to_rooms(shared, module, is_new.then_some(mode), options.dry_run).await })
}

pub(crate) async fn roll_back(
    shared: &Arc<Shared>,
    game: &str,
    RollbackOptions { to, dry_run }: RollbackOptions,
) -> Result<Change, InstallError> {
    let (turn, game) = (shared.modules.changing.lock().await, game.to_owned());
    let step_back = move |modules: &Modules, catalog: &mut Catalog| {
        let game = catalog.game_mut(&game)?;
        let (before, hash) = (game.active(), game.roll_back(to.as_deref())?);
        game.chosen_by_admin = true;
        Ok((modules.fetch(hash)?, (before != Some(hash)).then_some(SwapMode::Move)))
    };
    let (module, mode) = amend(shared, dry_run, step_back).await?;
    drop(turn);
    Ok(go_back(shared, module, mode, dry_run).await)
}

/// The host's own rollback of a version that keeps failing, if that is still the active one.
pub(super) async fn retire(
    shared: &Arc<Shared>,
    game: &str,
    failing: ModuleHash,
    why: String,
) -> Result<(), InstallError> {
    let (turn, id, failure) = (shared.modules.changing.lock().await, game.to_owned(), why.clone());
    let step_back = move |modules: &Modules, catalog: &mut Catalog| {
        let game = catalog.game_mut(&id)?;
        if game.active() != Some(failing) {
            return Ok(None);
        }
        let hash = game.roll_back(None)?;
        game.set_failure(failing, Some(failure.clone()));
        modules.fetch(hash).map(Some)
    };
    let module = amend(shared, false, step_back).await?;
    drop(turn);
    if let Some(module) = module {
        tracing::error!(game, module = %failing, to = %module.hash(), why, "rolling a failing version back");
        go_back(shared, module, Some(SwapMode::Flee), false).await;
    }
    Ok(())
}

async fn go_back(shared: &Arc<Shared>, module: Arc<Module>, mode: Option<SwapMode>, dry_run: bool) -> Change {
    let change = offer_to_rooms(shared, module, mode, dry_run).await;
    // Only now, so that nobody loses a seat to the failing version while the rooms move.
    if !dry_run && mode.is_some() {
        let active = shared.modules.active(&change.game).map(|module| module.hash());
        shared.modules.probations.end_unless_of(&change.game, active);
    }
    change
}

/// No new match of the game starts. Returns how many are left to finish.
pub(crate) async fn remove(shared: &Arc<Shared>, game: &str) -> Result<usize, InstallError> {
    let (_turn, game) = (shared.modules.changing.lock().await, game.to_owned());
    let take_off = move |_: &Modules, catalog: &mut Catalog| {
        let game = catalog.game_mut(&game)?;
        (game.removed, game.chosen_by_admin) = (true, true);
        Ok(game.id.clone())
    };
    let id = amend(shared, false, take_off).await?;
    tracing::info!(game = id, "removed a game");
    let rooms = cluster::all_rooms(shared).await?;
    Ok(rooms.iter().filter(|room| room.game == id && room.state == RoomState::Playing).count())
}

pub(crate) async fn list(shared: &Arc<Shared>) -> Result<Vec<VersionInfo>, InstallError> {
    let (catalog, rooms) = (shared.modules.catalog().value, cluster::all_rooms(shared).await?);
    let versions = catalog.games.iter().flat_map(|game| game.versions.iter().map(move |version| (game, version)));
    let info = versions.map(|(game, version)| VersionInfo {
        game: game.id.clone(),
        version: version.version.clone(),
        hash: version.hash,
        active: game.active() == Some(version.hash),
        bundled: version.bundled,
        live_matches: rooms.iter().filter(|room| room.hash == version.hash && room.state == RoomState::Playing).count(),
        failure: version.failure.clone(),
        damaged: false,
    });
    let info: Vec<VersionInfo> = info.collect();
    let check =
        |shared: &Shared, info: VersionInfo| Ok(VersionInfo { damaged: shared.modules.is_damaged(info.hash)?, ..info });
    shared.offload(move |shared| info.into_iter().map(|info| check(shared, info)).collect()).await
}

/// Does what was done through other hosts.
pub(crate) async fn catch_up(shared: &Arc<Shared>) -> Result<(), InstallError> {
    let _turn = shared.modules.changing.lock().await;
    follow_others(shared).await
}

/// This and [`amend`] need the turn to change. The matches move in the background.
async fn follow_others(shared: &Arc<Shared>) -> Result<(), InstallError> {
    let (before, games) = (shared.modules.catalog().value, shared.modules.games());
    shared.offload(|shared| shared.modules.refresh()).await?;
    announce_games(shared, &games).await;
    for game in shared.modules.catalog().value.games {
        let earlier = before.game(&game.id).cloned().unwrap_or_default();
        let Some(module) = shared.modules.active(&game.id).filter(|_| game.active() != earlier.active()) else {
            continue;
        };
        let host = shared.clone();
        if earlier.active().is_some_and(|hash| game.has_failed(hash)) {
            shared.spawn(async move { drop(go_back(&host, module, Some(SwapMode::Flee), false).await) });
            continue;
        }
        let is_on_trial = game.can_step_back() && !earlier.trail.contains(&module.hash());
        probation::set(shared, &game.id, is_on_trial.then(|| module.hash()));
        let mode = if game.moves_matches { SwapMode::Move } else { SwapMode::NewMatchesOnly };
        shared.spawn(async move { drop(offer_to_rooms(&host, module, Some(mode), false).await) });
    }
    Ok(())
}

/// Edits the catalog, which may block, and publishes it. The edit is made again if another host has been quicker.
async fn amend<T: Send + 'static>(
    shared: &Arc<Shared>,
    dry_run: bool,
    edit: impl Fn(&Modules, &mut Catalog) -> Result<T, InstallError> + Clone + Send + 'static,
) -> Result<T, InstallError> {
    loop {
        follow_others(shared).await?;
        let (games, edit) = (shared.modules.games(), edit.clone());
        let amending = shared.offload(move |shared| {
            let mut catalog = shared.modules.catalog();
            let result = edit(&shared.modules, &mut catalog.value)?;
            Ok::<_, InstallError>((dry_run || shared.modules.publish(catalog)?).then_some(result))
        });
        if let Some(result) = amending.await? {
            cluster::tell(shared, Notice::LookAgain);
            announce_games(shared, &games).await;
            return Ok(result);
        }
    }
}

async fn announce_games(shared: &Shared, before: &[GameInfo]) {
    let games = shared.modules.games();
    if games != before {
        shared.sessions.tell_everyone_gently(HostMessage::Games { games }).await;
    }
}

/// Without a mode the version was active already, and no room is asked.
async fn offer_to_rooms(shared: &Arc<Shared>, module: Arc<Module>, mode: Option<SwapMode>, dry_run: bool) -> Change {
    let (game, version, hash) = (module.manifest().id.clone(), module.manifest().version.clone(), module.hash());
    let mut change =
        Change { game, version, hash, unchanged: mode.is_none(), mended: false, dry_run, moved: 0, stayed: Vec::new() };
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
