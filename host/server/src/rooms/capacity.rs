//! Whether the host takes one more room.

use std::sync::Arc;

use parlor_model::limits;
use parlor_protocol::{Error, ErrorCode};

use super::Directory;
use crate::addresses::{Address, AddressLimit, AddressPermit, Widths};
use crate::live_config::LiveConfig;
use crate::load::Load;

pub(crate) struct Capacity {
    directory: Arc<Directory>,
    load: Arc<Load>,
    config: LiveConfig,
    per_address: AddressLimit,
    correspondence_per_address: AddressLimit,
}

impl Capacity {
    pub(crate) fn new(config: LiveConfig, widths: &Widths, directory: Arc<Directory>, load: Arc<Load>) -> Self {
        let live = config.now().rooms_per_address;
        // A player's finished rooms stay open for a while, beside all those in which they may hold a seat.
        let over_days = live.saturating_mul(10).max(2 * limits::HELD_SEATS as u32);
        let [per_address, correspondence_per_address] = [live, over_days].map(|usual| AddressLimit::new(usual, widths));
        Self { directory, load, config, per_address, correspondence_per_address }
    }

    /// The room keeps the permit until it closes.
    pub(crate) fn permit(&self, founder: Option<Address>) -> Result<AddressPermit, Error> {
        self.permit_within(&self.per_address, founder)
    }

    pub(crate) fn correspondence_permit(&self, founder: Option<Address>) -> Result<AddressPermit, Error> {
        self.permit_within(&self.correspondence_per_address, founder)
    }

    fn permit_within(&self, limit: &AddressLimit, founder: Option<Address>) -> Result<AddressPermit, Error> {
        let (open, awake) = self.directory.counts();
        let config = self.config.now();
        if open >= config.max_rooms as usize || awake >= config.max_awake_rooms as usize || self.load.is_too_high(awake)
        {
            return Err(ErrorCode::HostFull.because("this host has all the rooms that it can carry; try again later"));
        }
        let most = limit.most(founder);
        let refusal = || ErrorCode::TooManyRooms.because(format!("your address has made {most} of the open rooms"));
        limit.acquire(founder).ok_or_else(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::fixtures::{address, code};

    #[test]
    fn an_address_gets_a_room_again_when_one_closes_and_a_full_host_gives_none() {
        let directory = Arc::new(Directory::new(Arc::default()));
        let config = Config { rooms_per_address: 1, max_rooms: 1, ..Config::default() };
        let capacity =
            Capacity::new(LiveConfig::new(config.into()), &Widths::default(), directory.clone(), Arc::default());
        let refusal = |founder| capacity.permit(founder).err().map(|error| error.code);
        let held = [address(1), None].map(|founder| capacity.permit(founder));
        assert_eq!([address(1), address(2), None].map(refusal), [Some(ErrorCode::TooManyRooms), None, None]);
        drop(held);
        assert_eq!(refusal(address(1)), None);
        directory.add_stored(Vec::new(), vec![code(1)]);
        assert_eq!(refusal(None), Some(ErrorCode::HostFull));
    }
}
