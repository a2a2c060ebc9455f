//! Whether the data folder's disk has space for new rooms. What is left is for the matches that are running.

use parlor_protocol::{Error, ErrorCode};
use parlor_store::Store;

use crate::Config;

/// Unless the config says otherwise, this much is kept free, or a tenth of a small disk.
const RESERVE_BYTES: u64 = 256 << 20;

fn reserve(config: &Config, disk_bytes: u64) -> u64 {
    config.min_free_disk_mib.map_or(RESERVE_BYTES.min(disk_bytes / 10), |mib| u64::from(mib) << 20)
}

/// A shared store has its data on a disk that no host can see.
pub(crate) fn is_short(config: &Config, store: &dyn Store) -> bool {
    store.cluster().is_none()
        && fs4::statvfs(&config.data).is_ok_and(|disk| disk.available_space() < reserve(config, disk.total_space()))
}

pub(crate) fn require_space(config: &Config, store: &dyn Store) -> Result<(), Error> {
    if is_short(config, store) {
        return Err(ErrorCode::HostFull.because("this host is short of disk space, so it opens no new rooms"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reserve_leaves_most_of_a_small_disk_usable() {
        assert_eq!([1 << 40, 100 << 20].map(|size| reserve(&Config::default(), size) >> 20), [256, 10]);
    }
}
