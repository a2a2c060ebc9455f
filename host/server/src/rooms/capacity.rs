//! Whether the host takes one more room.

use std::sync::Arc;

use parlor_protocol::{Error, ErrorCode};

use super::Directory;
use crate::addresses::{Address, AddressLimit, AddressPermit};
use crate::config::Config;
use crate::load::Load;

pub(crate) struct Capacity {
    directory: Arc<Directory>,
    load: Arc<Load>,
    max_rooms: usize,
    max_awake_rooms: usize,
    per_address: AddressLimit,
}

impl Capacity {
    pub(crate) fn new(config: &Config, directory: Arc<Directory>, load: Arc<Load>) -> Self {
        Self {
            directory,
            load,
            max_rooms: config.max_rooms as usize,
            max_awake_rooms: config.max_awake_rooms as usize,
            per_address: AddressLimit::new(config.rooms_per_address),
        }
    }

    /// The room keeps the permit until it closes.
    pub(crate) fn permit(&self, founder: Option<Address>) -> Result<AddressPermit, Error> {
        let (open, awake) = self.directory.counts();
        if open >= self.max_rooms || awake >= self.max_awake_rooms || self.load.is_too_high(awake) {
            return Err(ErrorCode::HostFull.because("this host has all the rooms that it can carry; try again later"));
        }
        let most = self.per_address.most;
        let refusal = || ErrorCode::TooManyRooms.because(format!("your address has made {most} of the open rooms"));
        self.per_address.acquire(founder).ok_or_else(refusal)
    }
}
