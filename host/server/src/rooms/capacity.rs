//! Whether the host takes one more room.

use std::sync::Arc;

use parlor_protocol::{Error, ErrorCode};

use super::Directory;
use crate::addresses::{Address, AddressLimit, AddressPermit};
use crate::live_config::LiveConfig;
use crate::load::Load;

pub(crate) struct Capacity {
    directory: Arc<Directory>,
    load: Arc<Load>,
    config: LiveConfig,
    per_address: AddressLimit,
}

impl Capacity {
    pub(crate) fn new(config: LiveConfig, directory: Arc<Directory>, load: Arc<Load>) -> Self {
        Self { directory, load, per_address: AddressLimit::new(config.now().rooms_per_address), config }
    }

    /// The room keeps the permit until it closes.
    pub(crate) fn permit(&self, founder: Option<Address>) -> Result<AddressPermit, Error> {
        let (open, awake) = self.directory.counts();
        let config = self.config.now();
        if open >= config.max_rooms as usize || awake >= config.max_awake_rooms as usize || self.load.is_too_high(awake)
        {
            return Err(ErrorCode::HostFull.because("this host has all the rooms that it can carry; try again later"));
        }
        let most = self.per_address.most;
        let refusal = || ErrorCode::TooManyRooms.because(format!("your address has made {most} of the open rooms"));
        self.per_address.acquire(founder).ok_or_else(refusal)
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
        let capacity = Capacity::new(LiveConfig::new(config.into()), directory.clone(), Arc::default());
        let refusal = |founder| capacity.permit(founder).err().map(|error| error.code);
        let held = [address(1), None].map(|founder| capacity.permit(founder));
        assert_eq!([address(1), address(2), None].map(refusal), [Some(ErrorCode::TooManyRooms), None, None]);
        drop(held);
        assert_eq!(refusal(address(1)), None);
        directory.add_stored(Vec::new(), vec![code(1)]);
        assert_eq!(refusal(None), Some(ErrorCode::HostFull));
    }
}
