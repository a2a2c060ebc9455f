//! What the roster of a correspondence room has besides: how long it waits for a match, and what each member has missed.
//! Presence counts for nothing there, so nobody is put into a match that they have not agreed to.

use parlor_model::HostTime;
use serde::{Deserialize, Serialize};

use super::consent::Consent;
use super::{Member, Roster};

/// A time between matches. This is a stored format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wait {
    /// Where it began in the room's log.
    pub(crate) index: u64,
    pub(crate) closes_at: HostTime,
}

/// What a member has to be told when they come back. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Missed {
    /// By seat: how many moves the match had when they went.
    pub(crate) moves_seen: Vec<u32>,
    pub(crate) lines: u32,
    /// The match has ended, or their part in it.
    pub(crate) end: bool,
    /// How often the room has begun to wait for a match.
    #[serde(default)]
    pub(crate) waits: u32,
}

impl Member {
    /// A program that has had its match is not taken to want more, since it need not have stayed.
    pub(crate) fn wants_to_play(&self) -> bool {
        self.has_asked || self.consent == Consent::Given
    }
}

impl Roster {
    pub(crate) fn wants_a_match_over_days(&self, is_full: bool) -> bool {
        self.people().next().is_some_and(|owner| is_full || owner.has_asked) && self.people().all(Member::wants_to_play)
    }

    /// Whether anyone waits for a match.
    pub(crate) fn has_an_offer(&self) -> bool {
        self.people().any(Member::wants_to_play)
    }

    /// What the members who are away have missed.
    pub(crate) fn absences(&mut self) -> impl Iterator<Item = &mut Missed> {
        self.members.iter_mut().filter_map(|member| member.missed.as_mut())
    }
}
