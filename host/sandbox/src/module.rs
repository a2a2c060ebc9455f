//! A compiled module, from which instances are made.

use std::fmt;
use std::sync::Arc;

use parlor_checks as checks;
use parlor_model::views::View;
use parlor_model::{Fault, FaultKind, Manifest, ModuleHash, Referee, Rules, RunMode, Seat, Seed, Table};

use crate::budget::Budget;
use crate::instance::{Instance, Program};
use crate::parking::{ParkableReferee, Parking};
use crate::referee::SandboxedReferee;
use crate::{Asset, Bot, LoadError, Screen, Surroundings, Usage};

/// One version of a game, compiled, with a valid manifest.
pub struct Module {
    program: Arc<Program>,
    manifest: Manifest,
    /// None if its referees are never parked.
    parking: Option<Arc<Parking>>,
}

impl Module {
    pub(crate) fn new(program: Program, parking: Option<Arc<Parking>>, run_mode: RunMode) -> Result<Self, LoadError> {
        // The types of a component's functions are checked only when an instance is made.
        let mut about = Instance::first(&program, run_mode).map_err(|fault| match fault.kind {
            FaultKind::Invalid => LoadError::Mismatch(fault.cause),
            _ => LoadError::Describe(fault),
        })?;
        let manifest = about.call(Budget::MANIFEST, |game, store| game.describe(store), checks::nothing);
        let manifest = manifest.map_err(LoadError::Describe)?;
        checks::manifest(&manifest, &program.usage).map_err(LoadError::Manifest)?;
        Ok(Self { program: Arc::new(program), manifest, parking })
    }

    /// The SHA-256 of its file.
    pub fn hash(&self) -> ModuleHash {
        self.program.hash
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The images and sounds. A module may compute them, so keep the result.
    pub fn assets(&self) -> Result<Vec<Asset>, Fault> {
        let mut about = Instance::new(&self.program, "about")?;
        about.call(Budget::ASSETS, |game, store| game.assets(store), |assets, usage| checks::assets(assets, usage))
    }

    /// The picture for the game's card.
    pub fn cover(&self) -> Result<Option<View>, Fault> {
        Instance::new(&self.program, "about")?.call(
            Budget::VIEW,
            |game, store| game.cover(store),
            |cover, usage| cover.iter().try_for_each(|view| checks::view(view, usage)),
        )
    }

    /// `viewer` is none for a spectator.
    pub fn screen(&self, viewer: Option<Seat>, table: &Table, surroundings: &Surroundings) -> Result<Screen, Fault> {
        Screen::open(Instance::new(&self.program, "screen")?, viewer, table, surroundings)
    }

    /// `level` indexes the manifest's `bot_levels`.
    pub fn bot(&self, seat: Seat, level: u8, seed: Seed, table: &Table) -> Result<Bot, Fault> {
        Bot::open(Instance::new(&self.program, "bot")?, seat, level, seed, table)
    }

    /// How near its instances have come to each limit.
    pub fn usage(&self) -> &Usage {
        &self.program.usage
    }
}

impl Rules for Module {
    fn hash(&self) -> ModuleHash {
        self.hash()
    }

    fn manifest(&self) -> &Manifest {
        self.manifest()
    }

    fn referee(&self) -> Result<Box<dyn Referee>, Fault> {
        let referee = SandboxedReferee::new(Arc::clone(&self.program))?;
        Ok(match &self.parking {
            Some(parking) => Box::new(ParkableReferee::new(referee, Arc::clone(&self.program), Arc::clone(parking))),
            None => Box::new(referee),
        })
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} ({:.12})", self.manifest.id, self.manifest.version, self.hash())
    }
}
