//! The pushes that are on their way, of which no push service and no player can have more than a share.

use std::sync::Arc;

use parking_lot::Mutex;
use parlor_model::{PlayerId, RoomCode};

const IN_ALL: usize = 128;
const FOR_A_SERVICE: usize = 16;
const FOR_A_PLAYER: usize = 4;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Flight {
    /// The endpoint's host.
    pub(super) service: String,
    pub(super) endpoint: String,
    pub(super) player: PlayerId,
    pub(super) room: RoomCode,
}

#[derive(Clone, Default)]
pub(super) struct InFlight(Arc<Mutex<Vec<Flight>>>);

/// It counts until it is dropped.
pub(super) struct Permit(InFlight, Flight);

impl InFlight {
    /// A push also waits for the one that it has replaced, which could otherwise overtake it.
    pub(super) fn admit(&self, flight: Flight) -> Option<Permit> {
        let mut all = self.0.lock();
        let has_room = all.len() < IN_ALL
            && all.iter().filter(|other| other.service == flight.service).count() < FOR_A_SERVICE
            && all.iter().filter(|other| other.player == flight.player).count() < FOR_A_PLAYER
            && !all.contains(&flight);
        has_room.then(|| {
            all.push(flight.clone());
            Permit(self.clone(), flight)
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.0.lock().retain(|other| *other != self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::code;

    #[test]
    fn a_service_and_a_player_get_only_their_shares() {
        let admitted = |service: fn(u64) -> u64, player: fn(u64) -> u64, endpoint: fn(u64) -> u64| {
            let in_flight = InFlight::default();
            let flight = |number| Flight {
                service: service(number).to_string(),
                endpoint: endpoint(number).to_string(),
                player: PlayerId(player(number)),
                room: code(1),
            };
            let permits = Vec::from_iter((0..1000).filter_map(|number| in_flight.admit(flight(number))));
            let count = permits.len();
            drop(permits);
            assert!(in_flight.admit(flight(0)).is_some());
            count
        };
        let [each, same]: [fn(u64) -> u64; 2] = [|number| number, |_| 0];
        assert_eq!(admitted(each, each, each), 128);
        assert_eq!(admitted(same, each, each), 16);
        assert_eq!(admitted(each, same, each), 4);
        assert_eq!(admitted(same, same, same), 1);
    }
}
