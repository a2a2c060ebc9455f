//! How much a sandbox reads of an answer at all. The exact limits are checked once it is read.

use parlor_model::{Fault, FaultKind, limits};

use crate::Limit;

#[derive(Clone, Copy)]
pub struct AnswerSize {
    pub bytes: usize,
    /// The limits that an answer has passed if it needs more than that.
    pub limits: &'static [Limit],
}

impl AnswerSize {
    pub const ASSETS: Self = Self { bytes: 2 * limits::ASSET_BYTES, limits: &[Limit::AssetBytes, Limit::Assets] };
    pub const REACTION: Self = Self::of(&[Limit::ActionBytes, Limit::ReactionActions, Limit::ReactionSounds]);
    pub const VIEW: Self =
        Self::of(&[Limit::ViewNodes, Limit::ViewShapes, Limit::ViewPoints, Limit::ViewCells, Limit::ViewText]);

    /// The size that most calls get.
    pub const fn of(limits: &'static [Limit]) -> Self {
        Self { bytes: 2 * limits::SNAPSHOT_BYTES, limits }
    }

    /// The fault of a larger answer.
    pub fn fault(self) -> Fault {
        let mut cause = format!("an answer of more than {} bytes", self.bytes);
        for limit in self.limits {
            cause += &format!("; {} allows {} {}", limit.name(), limit.most(), limit.counts());
        }
        Fault::new(FaultKind::TooLarge, cause)
    }
}
