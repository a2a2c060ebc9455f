//! The checks that need no match. A host makes them before it installs a module, and so does `parlor-dev check`.
//!
//! Loading makes none of them, so that what an earlier release installed still opens.

use parlor_checks::{self as checks, invalid};
use parlor_model::Fault;

use crate::{Module, decode_all};

/// Why a module that loads is still not fit to install.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} failed: {}", subject.activity(), fault.cause)]
pub struct Defect {
    pub subject: Subject,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Assets,
    Cover,
    Controls,
}

impl Subject {
    pub fn activity(self) -> &'static str {
        match self {
            Self::Assets => "reading the assets",
            Self::Cover => "drawing the cover",
            Self::Controls => "reading the manifest",
        }
    }
}

impl Module {
    /// Does with the assets, the cover and the controls all that a client will. This can block for seconds.
    pub fn inspect(&self) -> Result<(), Defect> {
        let of = |subject| move |fault| Defect { subject, fault };
        let assets = self.assets().map_err(of(Subject::Assets))?;
        decode_all(&assets).try_for_each(|decoded| decoded.map(drop)).map_err(of(Subject::Assets))?;

        let cover = self.cover().map_err(of(Subject::Cover))?;
        let has_image = |name: &str| assets.iter().any(|asset| asset.is_image() && asset.name == name);
        if let Some(image) = cover.iter().flat_map(|view| view.images()).find(|image| !has_image(&image.asset)) {
            return Err(of(Subject::Assets)(invalid(format!("there is no image {:?} for the cover", image.asset))));
        }
        checks::keys(&self.manifest().controls).map_err(of(Subject::Controls))
    }
}
