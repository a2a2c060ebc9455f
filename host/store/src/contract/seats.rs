//! The correspondence rooms in a player's list.

use parlor_model::RoomListing;

use super::HeldSeat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldRoom {
    pub listing: RoomListing,
    /// Here its deadline is on the clock of the host that has asked.
    pub seat: HeldSeat,
}

impl HeldRoom {
    /// Whether it counts against the player's limit, which neither a result nor another's offer does.
    pub fn counts(&self) -> bool {
        let HeldSeat { started, turn, deadline, .. } = self.seat;
        started.is_some() || (deadline.is_some() && turn.is_none())
    }
}
