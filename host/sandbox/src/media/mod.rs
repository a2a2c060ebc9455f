//! A game's images and sounds. The checks and the client decode them with the same code.

pub(crate) mod png;
pub(crate) mod wav;

use parlor_model::{Fault, FaultKind};

pub use self::png::Picture;
pub use self::wav::Clip;
use crate::excerpt::excerpt;

/// An image or a sound whose header is valid, and which is within the limits once decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    pub name: String,
    pub kind: AssetKind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetKind {
    /// A PNG file.
    Image,
    /// A WAV file.
    Sound,
}

pub enum Decoded {
    Image(Picture),
    Sound(Clip),
}

/// Why a file cannot be read. The text follows the asset's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("must be a {0} file")]
    Format(&'static str),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("{0}")]
    Unsupported(String),
}

impl Asset {
    pub fn decode(&self) -> Result<Decoded, Fault> {
        let decoded = match self.kind {
            AssetKind::Image => png::decode(&self.bytes).map(Decoded::Image),
            AssetKind::Sound => wav::Wav::read(&self.bytes).map(|wav| Decoded::Sound(wav.decode())),
        };
        decoded.map_err(|error| self.fault(&error))
    }

    pub(crate) fn fault(&self, error: &Unreadable) -> Fault {
        Fault::new(FaultKind::Invalid, excerpt(&format!("asset \"{}\" {error}", self.name)))
    }
}
