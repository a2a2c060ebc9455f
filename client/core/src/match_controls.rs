//! What a player may do to a running match besides playing it, and why it stands still.

use parlor_model::{HostTime, Outcome, limits};
use parlor_protocol::{ClientMessage, MatchInfo};
use parlor_words::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchControl {
    Pause,
    Resume,
    Restart,
    /// It ends a match against bots, without a result.
    End,
    /// It ends a match against people, without a result, and is offered until one's first move.
    Abort,
    Resign,
}

impl MatchControl {
    /// Those that the viewer has now.
    pub fn available(info: &MatchInfo, has_moved: bool, now: HostTime) -> Vec<Self> {
        if info.outcome.is_some() {
            Vec::new()
        } else if info.alone {
            let is_paused = Pause::of(info, now) == Some(Pause::ByPlayer);
            vec![if is_paused { Self::Resume } else { Self::Pause }, Self::Restart, Self::End]
        } else if !has_moved && info.abort_until.is_some_and(|until| info.time_at(now) < until) {
            vec![Self::Abort]
        } else {
            info.seat.map(|_| Self::Resign).into_iter().collect()
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Pause => say!("match-pause"),
            Self::Resume => say!("match-resume"),
            Self::Restart => say!("match-restart"),
            Self::End => say!("match-end"),
            Self::Abort => say!("match-abort"),
            Self::Resign => say!("match-resign"),
        }
    }

    pub fn request(self) -> ClientMessage {
        match self {
            Self::Pause => ClientMessage::Pause,
            Self::Resume => ClientMessage::Unpause,
            Self::Restart => ClientMessage::Restart,
            Self::End | Self::Abort => ClientMessage::Abort,
            Self::Resign => ClientMessage::Resign,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    ByPlayer,
    /// The match goes on without them at this time, if the host says when.
    ForPlayers(Option<HostTime>),
    /// The match goes on in this many seconds.
    Countdown(u64),
}

/// Moves that were made in a pause would all count for the moment at which it began.
pub fn takes_input(info: &MatchInfo) -> bool {
    info.paused_at.is_none() && !matches!(info.outcome, Some(Outcome::Void(_)))
}

impl Pause {
    /// None while the match's clock runs.
    pub fn of(info: &MatchInfo, now: HostTime) -> Option<Self> {
        info.paused_at?;
        Some(match info.resumes_at.map(|at| at.since(now)) {
            None if info.alone => Self::ByPlayer,
            // The client's estimate of the time may be a little behind.
            Some(left) if left < limits::COUNTDOWN_MILLIS + 500 => {
                Self::Countdown(left.clamp(1, limits::COUNTDOWN_MILLIS).div_ceil(1000))
            }
            _ => Self::ForPlayers(info.resumes_at),
        })
    }
}
