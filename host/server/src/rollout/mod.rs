//! Installing, rolling back and removing versions of games, under live matches.

mod offers;
mod watcher;

use std::sync::Arc;

use parlor_model::{ModuleHash, RoomListing, RoomState};
use parlor_protocol::{GameInfo, HostMessage};
use parlor_room::SwapMode;
use parlor_sandbox::Module;
use tokio::sync::{Mutex, mpsc};

use self::offers::offer_to_rooms;
pub(crate) use self::watcher::watch_folder;
use crate::admin::{Change, InstallOptions, RollbackOptions, VersionInfo};
use crate::audit::{Actor, Audit, Deed};
use crate::modules::{Catalog, InstallError, Modules, deed};
use crate::notices::{Notice, Notices};
use crate::probation::{FailedVersion, Probations};
use crate::rooms::{Locator, Rooms};
use crate::sessions::Sessions;
use crate::tasks::{Tasks, offload};

pub(crate) struct Rollout {
    pub(crate) modules: Arc<Modules>,
    pub(crate) probations: Arc<Probations>,
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) locator: Locator,
    pub(crate) sessions: Arc<Sessions>,
    pub(crate) notices: Notices,
    pub(crate) tasks: Tasks,
    pub(crate) audit: Audit,
    /// It is held while the catalog is edited, but not while matches move, which can wait for a slow client.
    pub(crate) editing: Mutex<()>,
}

impl Rollout {
    /// `file_name` is where in the modules folder the file came from.
    pub(crate) async fn install(
        self: &Arc<Self>,
        file: Vec<u8>,
        InstallOptions { new_matches_only, dry_run }: InstallOptions,
        file_name: Option<String>,
    ) -> Result<Change, InstallError> {
        let load = self.rooms.load.clone();
        let keep = move |modules: &Arc<Modules>| {
            let module = load.give_way(|| modules.validate(&file))?;
            let mended = modules.catalog().value.has(module.hash()) && modules.is_damaged(module.hash())?;
            if !dry_run {
                modules.keep_file(module.hash(), &file)?;
            }
            Ok::<_, InstallError>((module, mended))
        };
        let (module, mended) = offload(&self.modules, keep).await?;
        let hash = module.hash();
        let manifest = module.manifest().clone();
        let by = if file_name.is_some() { Actor::Folder } else { Actor::Admin };
        let activate = move |_: &Modules, catalog: &mut Catalog| {
            catalog.files.extend(file_name.clone().map(|name| (name, hash)));
            let is_new = catalog.install(&manifest, hash, !new_matches_only);
            Ok((is_new, catalog.game(&manifest.id).is_some_and(|game| game.can_step_back())))
        };
        let editing = self.editing.lock().await;
        let (is_new, can_step_back) = self.edit(dry_run, activate).await?;
        if is_new && !dry_run {
            self.probations.set(&module.manifest().id, can_step_back.then_some(hash));
        }
        if (is_new || mended) && !dry_run {
            self.audit.record(deed(by, "install", &module)).await;
        }
        drop(editing);
        let mode = if new_matches_only { SwapMode::NewMatchesOnly } else { SwapMode::Move };
        let change = offer_to_rooms(&self.rooms, module, is_new.then_some(mode), dry_run).await;
        Ok(self.with_other_hosts(Change { mended, ..change }).await)
    }

    pub(crate) async fn roll_back(
        self: &Arc<Self>,
        game: String,
        RollbackOptions { to, dry_run }: RollbackOptions,
    ) -> Result<Change, InstallError> {
        let step_back = move |modules: &Modules, catalog: &mut Catalog| {
            let game = catalog.game_mut(&game)?;
            let before = game.active();
            let hash = game.roll_back(to.as_deref())?;
            game.chosen_by_admin = true;
            Ok((modules.load(hash)?, (before != Some(hash)).then_some(SwapMode::Move)))
        };
        let editing = self.editing.lock().await;
        let (module, mode) = self.edit(dry_run, step_back).await?;
        if mode.is_some() && !dry_run {
            self.audit.record(deed(Actor::Admin, "rollback", &module)).await;
        }
        drop(editing);
        Ok(self.with_other_hosts(self.go_back(module, mode, dry_run).await).await)
    }

    /// Without their number, a report would read as if no other match were running.
    async fn with_other_hosts(&self, change: Change) -> Change {
        if self.locator.peers.is_none() || change.unchanged {
            return change;
        }
        // The change has been made, so a store that fails now must not hide its report.
        let rooms = self.locator.all_rooms().await.unwrap_or_default();
        let is_elsewhere = |room: &RoomListing| self.rooms.directory.listing(room.code).is_none();
        Change { elsewhere: live_matches(&rooms, |room| room.game == change.game && is_elsewhere(room)), ..change }
    }

    /// Rolls back each version that fails its probation.
    pub(crate) async fn retire_failures(self: Arc<Self>, mut failures: mpsc::UnboundedReceiver<FailedVersion>) {
        while let Some(FailedVersion { game, hash, why }) = failures.recv().await {
            let rollout = self.clone();
            self.tasks.spawn(async move {
                if let Err(error) = rollout.retire(&game, hash, why).await {
                    tracing::error!(game, module = %hash, %error, "cannot roll a failing version back");
                }
            });
        }
    }

    /// Does nothing unless the failing version is still the active one.
    async fn retire(self: &Arc<Self>, game: &str, failing: ModuleHash, why: String) -> Result<(), InstallError> {
        let id = game.to_owned();
        let failure = why.clone();
        let step_back = move |modules: &Modules, catalog: &mut Catalog| {
            let game = catalog.game_mut(&id)?;
            if game.active() != Some(failing) {
                return Ok(None);
            }
            let hash = game.roll_back(None)?;
            game.set_failure(failing, Some(failure.clone()));
            modules.load(hash).map(Some)
        };
        let editing = self.editing.lock().await;
        let module = self.edit(false, step_back).await?;
        drop(editing);
        if let Some(module) = module {
            tracing::error!(game, module = %failing, to = %module.hash(), why, "rolling a failing version back");
            let deed = deed(Actor::Host, "rollback", &module).because(Some(why));
            tokio::join!(self.audit.record(deed), self.go_back(module, Some(SwapMode::MoveAtOnce), false));
        }
        Ok(())
    }

    async fn go_back(&self, module: Arc<Module>, mode: Option<SwapMode>, dry_run: bool) -> Change {
        let change = offer_to_rooms(&self.rooms, module, mode, dry_run).await;
        // The probation ends only now, so that nobody loses a seat to the failing version while the rooms move.
        if !dry_run && mode.is_some() {
            let active = self.modules.active(&change.game).map(|module| module.hash());
            self.probations.end_unless_of(&change.game, active);
        }
        change
    }

    /// No new match of the game starts. Returns how many are left to finish.
    pub(crate) async fn remove(self: &Arc<Self>, game: String) -> Result<usize, InstallError> {
        let remove = move |_: &Modules, catalog: &mut Catalog| {
            let game = catalog.game_mut(&game)?;
            game.removed = true;
            game.chosen_by_admin = true;
            Ok(game.id.clone())
        };
        let _editing = self.editing.lock().await;
        let id = self.edit(false, remove).await?;
        tracing::info!(game = id, "removed a game");
        self.audit.record(Deed::new(Actor::Admin, "remove").about(&id)).await;
        Ok(live_matches(&self.locator.all_rooms().await?, |room| room.game == id))
    }

    pub(crate) async fn list(&self) -> Result<Vec<VersionInfo>, InstallError> {
        let rooms = self.locator.all_rooms().await?;
        let list = move |modules: &Arc<Modules>| {
            let catalog = modules.catalog().value;
            let versions = catalog.games.iter().flat_map(|game| game.versions.iter().map(move |it| (game, it)));
            let described = versions.map(|(game, version)| {
                Ok(VersionInfo {
                    game: game.id.clone(),
                    version: version.version.clone(),
                    hash: version.hash,
                    active: game.active() == Some(version.hash),
                    bundled: version.bundled,
                    live_matches: live_matches(&rooms, |room| room.hash == version.hash),
                    failure: version.failure.clone(),
                    damaged: modules.is_damaged(version.hash)?,
                })
            });
            described.collect()
        };
        offload(&self.modules, list).await
    }

    /// Does what was done through other hosts.
    pub(crate) async fn catch_up(self: &Arc<Self>) -> Result<(), InstallError> {
        let _editing = self.editing.lock().await;
        self.follow_others().await
    }

    /// The caller holds `editing`. The matches move in the background.
    async fn follow_others(self: &Arc<Self>) -> Result<(), InstallError> {
        let before = self.modules.catalog().value;
        let games = self.modules.games();
        offload(&self.modules, |modules| modules.refresh()).await?;
        self.announce_games(&games).await;
        for game in self.modules.catalog().value.games {
            let earlier = before.game(&game.id).cloned().unwrap_or_default();
            let Some(module) = self.modules.active(&game.id).filter(|_| game.active() != earlier.active()) else {
                continue;
            };
            let rollout = self.clone();
            if earlier.active().is_some_and(|hash| game.has_failed(hash)) {
                self.tasks.spawn(async move { drop(rollout.go_back(module, Some(SwapMode::MoveAtOnce), false).await) });
                continue;
            }
            let is_on_probation = game.can_step_back() && !earlier.trail.contains(&module.hash());
            self.probations.set(&game.id, is_on_probation.then(|| module.hash()));
            let mode = if game.moves_matches { SwapMode::Move } else { SwapMode::NewMatchesOnly };
            self.tasks.spawn(async move { drop(offer_to_rooms(&rollout.rooms, module, Some(mode), false).await) });
        }
        Ok(())
    }

    /// Edits the catalog and publishes it. The caller holds `editing`. The edit may block, and is made again if another
    /// host has been quicker.
    async fn edit<T: Send + 'static>(
        self: &Arc<Self>,
        dry_run: bool,
        edit: impl Fn(&Modules, &mut Catalog) -> Result<T, InstallError> + Clone + Send + 'static,
    ) -> Result<T, InstallError> {
        loop {
            self.follow_others().await?;
            let games = self.modules.games();
            let edit = edit.clone();
            let attempt = offload(&self.modules, move |modules| {
                let mut catalog = modules.catalog();
                let result = edit(modules, &mut catalog.value)?;
                Ok::<_, InstallError>((dry_run || modules.publish(catalog)?).then_some(result))
            });
            if let Some(result) = attempt.await? {
                self.notices.tell(Notice::LookAgain);
                self.announce_games(&games).await;
                return Ok(result);
            }
        }
    }

    async fn announce_games(&self, before: &[GameInfo]) {
        let games = self.modules.games();
        if games != before {
            self.sessions.broadcast_slowly(HostMessage::Games { games }).await;
        }
    }
}

fn live_matches(rooms: &[RoomListing], is_meant: impl Fn(&RoomListing) -> bool) -> usize {
    rooms.iter().filter(|room| room.state == RoomState::Playing && is_meant(room)).count()
}
