//! The host's clock, and a match's.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

macro_rules! milliseconds {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u64);

        impl $name {
            /// Milliseconds from `earlier` to this, or 0 if it is not earlier.
            pub fn since(self, earlier: Self) -> u64 {
                self.0.saturating_sub(earlier.0)
            }
        }

        impl Add<u64> for $name {
            type Output = Self;

            fn add(self, milliseconds: u64) -> Self {
                Self(self.0.saturating_add(milliseconds))
            }
        }

        impl Sub<u64> for $name {
            type Output = Self;

            fn sub(self, milliseconds: u64) -> Self {
                Self(self.0.saturating_sub(milliseconds))
            }
        }
    };
}

milliseconds! {
    /// Milliseconds since a match started, pauses left out.
    MatchTime
}

milliseconds! {
    /// Milliseconds for which a host has been serving, over all its runs. It stands still while the host is down or
    /// its store stalls, which is how downtime is charged to nobody.
    HostTime
}

impl HostTime {
    /// The same moment on a clock that is this far ahead.
    pub fn shifted(self, milliseconds: i64) -> Self {
        Self(self.0.saturating_add_signed(milliseconds))
    }
}
