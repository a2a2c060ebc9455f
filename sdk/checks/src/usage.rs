//! The limits on a module's calls, and how near a module has come to each.

use std::sync::atomic::{AtomicU64, Ordering};

use parlor_model::{Fault, FaultKind, limits};

macro_rules! measured_limits {
    ($($variant:ident = $constant:ident, $counts:literal;)*) => {
        /// A limit of `parlor_model::limits` that the sandbox measures.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit { $($variant),* }

        impl Limit {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the table of limits.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($constant)),* }
            }

            /// What it counts, to follow a number.
            pub fn counts(self) -> &'static str {
                match self { $(Self::$variant => $counts),* }
            }

            pub fn most(self) -> u64 {
                match self { $(Self::$variant => limits::$constant as u64),* }
            }
        }
    };
}

measured_limits! {
    ModuleBytes = MODULE_BYTES, "bytes in the file";
    ManifestBytes = MANIFEST_BYTES, "bytes in the manifest";
    Memory = MEMORY_BYTES, "bytes of memory";
    EventFuel = EVENT_FUEL, "fuel for an event";
    CallFuel = CALL_FUEL, "fuel for a call";
    AssetFuel = ASSET_FUEL, "fuel for the assets";
    StepMessages = STEP_MESSAGES, "messages in a step";
    StepBytes = STEP_BYTES, "bytes in a step";
    SnapshotBytes = SNAPSHOT_BYTES, "bytes in a snapshot";
    CatchUpBytes = CATCH_UP_BYTES, "bytes in a catch-up";
    CatchUpMessages = CATCH_UP_MESSAGES, "messages in a catch-up";
    ActionBytes = ACTION_BYTES, "bytes in an action";
    ReactionActions = REACTION_ACTIONS, "actions at once";
    ReactionSounds = REACTION_SOUNDS, "sounds at once";
    ViewNodes = VIEW_NODES, "nodes in a view";
    ViewDepth = VIEW_DEPTH, "levels in a view";
    ViewShapes = VIEW_SHAPES, "shapes in a view";
    ViewPoints = VIEW_POINTS, "points in a view's paths";
    ViewCells = VIEW_CELLS, "cells in a view";
    ViewText = VIEW_TEXT_BYTES, "bytes of text in a view";
    Assets = ASSETS, "assets";
    AssetBytes = ASSET_BYTES, "bytes of assets";
    ImageSide = IMAGE_SIDE_PIXELS, "pixels along an image's side";
    ImagePixels = IMAGE_PIXELS, "pixels in all images";
    SoundMillis = SOUND_MILLIS, "milliseconds in a sound";
}

/// The most that any instance of a module has used of each limit.
#[derive(Debug, Default)]
pub struct Usage([AtomicU64; Limit::ALL.len()]);

impl Usage {
    pub fn peak(&self, limit: Limit) -> u64 {
        self.0[limit as usize].load(Ordering::Relaxed)
    }

    pub fn record(&self, limit: Limit, amount: u64) {
        // All of a game's rooms share this, so it is written only for a new peak.
        if amount > self.peak(limit) {
            self.0[limit as usize].fetch_max(amount, Ordering::Relaxed);
        }
    }

    /// Records the use of a limit that a call's data has raised, as the same share of the plain limit.
    pub fn record_share(&self, limit: Limit, amount: u64, raised_to: u64) {
        let share = u128::from(amount) * u128::from(limit.most()) / u128::from(raised_to);
        self.record(limit, share as u64);
    }

    /// Records the amount, and refuses one that is past the limit.
    pub fn check(&self, limit: Limit, amount: usize) -> Result<(), Fault> {
        self.record(limit, amount as u64);
        if amount as u64 <= limit.most() {
            return Ok(());
        }
        let cause = format!("{amount} {}, where {} allows {}", limit.counts(), limit.name(), limit.most());
        Err(Fault::new(FaultKind::TooLarge, cause))
    }
}
