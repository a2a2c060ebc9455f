//! Who has agreed to the next match. Nobody's rating is at stake in one that they did not agree to, and nobody at a
//! screen is put into one by a stranger's arrival.

use parlor_model::{HostTime, limits};
use serde::{Deserialize, Serialize};

use super::{Member, Roster, Who};

/// What a member has agreed to by taking a seat or choosing the options. This is a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Consent {
    /// They have agreed to one match on the room's terms, which has yet to end.
    Given,
    /// They have had that match. A person may have walked away since, but a program that stays is taken to want more.
    #[default]
    Used,
    /// The terms or the opponents have changed since they agreed, or they have taken it back.
    Missing,
}

impl Member {
    fn is_here(&self) -> bool {
        self.away_since.is_none()
    }

    fn agrees(&self) -> bool {
        self.has_asked || self.consent == Consent::Given || (self.consent == Consent::Used && !self.has_screen)
    }

    /// Whether they have waited for long enough to have walked away from their screen.
    pub(crate) fn may_have_gone(&self, now: HostTime) -> bool {
        self.has_screen && self.seen_at.is_none_or(|at| now.since(at) >= limits::ATTENTION_MILLIS)
    }

    /// Whether a ready check need not wait for them. Where the last seat starts the match, taking a seat is enough.
    pub(crate) fn is_ready(&self, starts_when_full: bool) -> bool {
        self.is_here() && (self.has_asked || !self.has_screen || (starts_when_full && self.agrees()))
    }
}

impl Roster {
    /// Whether a match that started now could be rated.
    pub(crate) fn all_agree(&self) -> bool {
        self.people().all(|member| member.is_here() && member.agrees())
    }

    /// Whether a match is to start without the owner's word.
    pub(crate) fn wants_a_match(&self) -> bool {
        let all_asked = self.people().all(|member| member.is_here() && member.has_asked);
        self.owner().is_some() && (all_asked || (self.was_filled && !self.is_idle()))
    }

    /// Whether a stranger who took a seat would have to wait for someone who may never answer.
    fn is_idle(&self) -> bool {
        !self.people().all(|member| member.is_ready(true))
    }

    pub(crate) fn note_seen(&mut self, who: Who, now: HostTime) {
        if let Some(member) = self.member_mut(who) {
            member.seen_at = Some(now);
        }
    }

    pub(crate) fn give_consent(&mut self, who: Who) {
        if let Some(member) = self.member_mut(who) {
            member.consent = Consent::Given;
        }
    }

    pub(crate) fn set_asked(&mut self, who: Who, has_asked: bool) {
        let Some(member) = self.member_mut(who) else { return };
        member.has_asked = has_asked;
        if !has_asked {
            member.consent = Consent::Missing;
            self.starting_since = None;
        }
    }

    /// Only the owner has agreed to the new ones.
    pub(crate) fn change_terms(&mut self, owner: Who) {
        self.terms = self.terms.wrapping_add(1);
        self.end_ready_check();
        self.members.iter_mut().for_each(|member| member.consent = Consent::Missing);
        self.give_consent(owner);
    }

    /// A match is about to start, or to fail to.
    pub(crate) fn end_ready_check(&mut self) {
        self.starting_since = None;
        self.was_filled = false;
        for member in &mut self.members {
            if member.agrees() {
                member.consent = Consent::Given;
            }
            member.has_asked = false;
        }
    }

    /// A match has ended.
    pub(crate) fn use_consent(&mut self) {
        self.replace_consent(Consent::Given, Consent::Used);
    }

    pub(super) fn note_new_opponent(&mut self) {
        self.replace_consent(Consent::Used, Consent::Missing);
    }

    fn replace_consent(&mut self, from: Consent, to: Consent) {
        self.members.iter_mut().filter(|member| member.consent == from).for_each(|member| member.consent = to);
    }
}
