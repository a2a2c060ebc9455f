//! Which versions of which games a host has, and which are active. This is a stored format.

use std::collections::BTreeMap;

use parlor_model::{Manifest, ModuleHash};
use serde::{Deserialize, Serialize};

use super::InstallError;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    /// They are in order of first install.
    pub(crate) games: Vec<Game>,
    /// What each file in the modules folder held when it was installed, so that a restart undoes no rollback.
    pub(crate) files: BTreeMap<String, ModuleHash>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Game {
    pub(crate) id: String,
    pub(crate) versions: Vec<Version>,
    /// The versions that rollbacks step through. The last is active.
    pub(crate) trail: Vec<ModuleHash>,
    pub(crate) removed: bool,
    /// Once an admin has chosen a version, a newer program does not.
    pub(crate) chosen_by_admin: bool,
    /// Whether running matches are to move to the active version, also those that hibernate or outlive a crash.
    pub(crate) moves_matches: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Version {
    pub(crate) hash: ModuleHash,
    pub(crate) version: String,
    pub(crate) bundled: bool,
    /// Why the host rolled it back.
    pub(crate) failure: Option<String>,
}

impl Catalog {
    pub(crate) fn game(&self, id: &str) -> Option<&Game> {
        self.games.iter().find(|game| game.id == id)
    }

    pub(crate) fn game_mut(&mut self, id: &str) -> Result<&mut Game, InstallError> {
        let known = self.games.iter().map(|game| game.id.clone()).collect::<Vec<_>>().join(", ");
        let game = self.games.iter_mut().find(|game| game.id.eq_ignore_ascii_case(id.trim()));
        game.ok_or_else(|| InstallError::Refused(format!("there is no game {id:?}; this host has: {known}")))
    }

    pub(crate) fn has(&self, hash: ModuleHash) -> bool {
        self.games.iter().flat_map(|game| &game.versions).any(|version| version.hash == hash)
    }

    pub(crate) fn has_bundled(&self, hash: ModuleHash) -> bool {
        self.games.iter().flat_map(|game| &game.versions).any(|version| version.hash == hash && version.bundled)
    }

    /// Notes a version that an admin has given, and makes it the active one. Returns false if it was active already.
    pub(crate) fn install(&mut self, manifest: &Manifest, hash: ModuleHash, moves_matches: bool) -> bool {
        let game = self.add(manifest, hash, false);
        let is_new = game.active() != Some(hash);
        if is_new {
            game.activate(hash, moves_matches);
            game.chosen_by_admin = true;
        }
        is_new
    }

    /// Notes a version, and leaves it inactive.
    pub(crate) fn add(&mut self, manifest: &Manifest, hash: ModuleHash, bundled: bool) -> &mut Game {
        let index = self.games.iter().position(|game| game.id == manifest.id).unwrap_or_else(|| {
            self.games.push(Game { id: manifest.id.clone(), ..Game::default() });
            self.games.len() - 1
        });
        let game = &mut self.games[index];
        match game.versions.iter_mut().find(|version| version.hash == hash) {
            Some(version) => version.bundled |= bundled,
            None => game.versions.push(Version { hash, version: manifest.version.clone(), bundled, failure: None }),
        }
        game
    }
}

impl Game {
    pub(crate) fn active(&self) -> Option<ModuleHash> {
        self.trail.last().copied().filter(|_| !self.removed)
    }

    pub(crate) fn activate(&mut self, hash: ModuleHash, moves_matches: bool) {
        if self.trail.last() != Some(&hash) {
            self.trail.push(hash);
        }
        self.removed = false;
        self.moves_matches = moves_matches;
        self.set_failure(hash, None);
    }

    pub(crate) fn set_failure(&mut self, hash: ModuleHash, failure: Option<String>) {
        if let Some(version) = self.versions.iter_mut().find(|version| version.hash == hash) {
            version.failure = failure;
        }
    }

    pub(crate) fn has_failed(&self, hash: ModuleHash) -> bool {
        self.versions.iter().any(|version| version.hash == hash && version.failure.is_some())
    }

    pub(crate) fn can_step_back(&self) -> bool {
        self.trail.len() > 1
    }

    /// Goes one step back, or to the version whose hash starts with `to`. Returns the version that is now active.
    pub(crate) fn roll_back(&mut self, to: Option<&str>) -> Result<ModuleHash, InstallError> {
        let hash = match (to, &self.trail[..]) {
            (Some(prefix), _) => self.version_starting(prefix)?,
            // The step back from a removal is the version that was removed.
            (None, [.., last]) if self.removed => *last,
            (None, [.., earlier, _]) => *earlier,
            (None, _) => {
                return Err(InstallError::Refused(format!("{} has no earlier version to go back to", self.id)));
            }
        };
        if let Some(place) = self.trail.iter().rposition(|&step| step == hash) {
            self.trail.truncate(place);
        }
        self.trail.push(hash);
        self.activate(hash, true);
        Ok(hash)
    }

    fn version_starting(&self, prefix: &str) -> Result<ModuleHash, InstallError> {
        let prefix = prefix.trim().to_ascii_lowercase();
        let mut found =
            self.versions.iter().map(|version| version.hash).filter(|hash| hash.to_string().starts_with(&prefix));
        let problem = match (found.next(), found.next()) {
            (Some(hash), None) => return Ok(hash),
            (None, _) => "no version",
            (Some(_), Some(_)) => "several versions",
        };
        let id = &self.id;
        Err(InstallError::Refused(format!("{id} has {problem} whose hash starts with {prefix:?}; see `module list`")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rollbacks_step_back_through_what_was_active_and_undo_a_removal_first() {
        let [one, two, three] = [b"1", b"2", b"3"].map(|file| ModuleHash::of(file));
        let version = |hash| Version { hash, version: String::new(), bundled: false, failure: None };
        let mut game = Game { versions: [one, two, three].map(version).into(), ..Game::default() };
        [one, two, three].into_iter().for_each(|hash| game.activate(hash, true));
        game.removed = true;
        assert_eq!(game.active(), None);
        assert_eq!([(); 4].map(|()| game.roll_back(None).ok()), [Some(three), Some(two), Some(one), None]);

        game.set_failure(three, Some("it traps".into()));
        assert_eq!(game.roll_back(Some(&three.to_string()[..8].to_uppercase())).unwrap(), three);
        assert!(game.trail == [one, three] && !game.has_failed(three));
        assert!(game.roll_back(Some("")).unwrap_err().to_string().contains("several versions"));
    }
}
