//! Whose timeline a client asks a host for.

use std::fmt;
use std::str::FromStr;

use parlor_model::Seat;

/// It prints as the value of `?viewer=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewerChoice {
    /// The last seat of whoever asks, or the spectators' place if they had none.
    Own,
    Spectator,
    Seat(Seat),
}

impl From<Option<Seat>> for ViewerChoice {
    fn from(viewer: Option<Seat>) -> Self {
        viewer.map_or(Self::Spectator, Self::Seat)
    }
}

impl fmt::Display for ViewerChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own => formatter.write_str("own"),
            Self::Spectator => formatter.write_str("spectator"),
            Self::Seat(seat) => seat.0.fmt(formatter),
        }
    }
}

impl FromStr for ViewerChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "own" => Ok(Self::Own),
            "spectator" => Ok(Self::Spectator),
            _ => Ok(Self::Seat(Seat(text.parse().or(Err("the viewer must be own, spectator or a seat's number"))?))),
        }
    }
}
