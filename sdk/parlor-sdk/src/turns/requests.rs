//! What players ask for beside their moves, and who must agree.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Refusal, Seat};

/// Something that a player asks of the match. A game lists those that it allows in
/// [`REQUESTS`](super::TurnBased::REQUESTS), and [`Scene::requests`](super::Scene::requests) has their buttons.
///
/// On the wire one is an action such as `{"type":"draw"}`, so no move can have the type of one that is allowed. An
/// offer is answered as in `{"type":"accept","offer":"draw"}`, or with `decline`. A move declines it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Gives up, with the meaning that [`left`](super::TurnBased::left) gives to leaving.
    Resign,
    /// Offers a tie, which all others must accept.
    Draw,
    /// Asks to go back to before one's last move, which all others must accept. No move is taken back that used chance
    /// or showed its player a secret.
    Takeback,
    /// Takes back such a move at once, while it is still one's turn.
    Undo,
}

/// An action that is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Aside {
    Request {
        #[serde(rename = "type")]
        kind: Request,
    },
    /// It names its offer, since another may have taken that one's place while the answer was on its way.
    Answer {
        #[serde(rename = "type")]
        kind: Answer,
        offer: Request,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer {
    Accept,
    Decline,
}

impl Aside {
    /// There is none for a move, or for what the game does not allow.
    pub(super) fn read(json: &str, allowed: &[Request]) -> Option<Self> {
        let aside = serde_json::from_str(json).ok()?;
        let (Self::Request { kind: request } | Self::Answer { offer: request, .. }) = aside;
        allowed.contains(&request).then_some(aside)
    }

    pub(super) fn to_json(self) -> String {
        crate::contract::to_json(&self)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Offer {
    pub(super) request: Request,
    pub(super) by: Seat,
    /// Those who have yet to accept.
    pub(super) waiting: BTreeSet<Seat>,
}

/// Where the requests stand. Everyone is sent it, so a screen offers just what the referee would take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Requests {
    pub(super) offer: Option<Offer>,
    /// Those who have made an offer since their last move. One each keeps a player from pestering.
    pub(super) offered: BTreeSet<Seat>,
    /// A screen offers no request before a first move, since one would cost the player their right to abort.
    pub(super) have_moved: BTreeSet<Seat>,
    pub(super) resigned: BTreeSet<Seat>,
    pub(super) may_take_back: BTreeSet<Seat>,
    pub(super) may_undo: Option<Seat>,
}

impl Requests {
    pub(super) fn check(&self, seat: Seat, aside: Aside) -> Result<(), Refusal> {
        let problem = match aside {
            _ if self.resigned.contains(&seat) => "You have resigned.",
            Aside::Answer { offer, .. } if self.offer_to(seat).is_none_or(|open| open.request != offer) => {
                "There is no such offer to answer."
            }
            Aside::Request { kind: Request::Undo } if self.may_undo != Some(seat) => "There is no move to undo.",
            Aside::Answer { .. } | Aside::Request { kind: Request::Resign | Request::Undo } => return Ok(()),
            _ if self.offer.is_some() => "An offer is still open.",
            _ if self.offered.contains(&seat) => "Move before you make another offer.",
            Aside::Request { kind: Request::Takeback } if !self.may_take_back.contains(&seat) => {
                "There is no move to take back."
            }
            Aside::Request { .. } => return Ok(()),
        };
        Err(problem.into())
    }

    /// The offer that waits for this seat's answer.
    pub(super) fn offer_to(&self, seat: Seat) -> Option<&Offer> {
        self.offer.as_ref().filter(|offer| offer.waiting.contains(&seat))
    }

    /// A move declines an offer, and any move changes what a takeback would mean.
    pub(super) fn moved(&mut self, seat: Seat) {
        self.offered.remove(&seat);
        self.offer.take_if(|offer| offer.request == Request::Takeback || offer.waiting.contains(&seat));
    }
}
