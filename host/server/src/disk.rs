//! Whether the data folder's disk has space for new rooms. What is left is for the matches that are running.

use std::time::Duration;

use parlor_protocol::{Error, ErrorCode};

use crate::config::Config;
use crate::live_config::LiveConfig;
use crate::tasks::offload;

/// Unless the config says otherwise, this much is kept free, or a tenth of a small disk.
const RESERVE_BYTES: u64 = 256 << 20;
const CHECK_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Disk {
    pub(crate) config: LiveConfig,
    /// A shared store has its data on a disk that no host can see.
    pub(crate) holds_the_store: bool,
}

impl Disk {
    pub(crate) fn require_space(&self) -> Result<(), Error> {
        if self.is_short() {
            return Err(ErrorCode::HostFull.because("this host is short of disk space, so it opens no new rooms"));
        }
        Ok(())
    }

    /// Tells the admin what the players who are refused a room are told.
    pub(crate) async fn watch(self) {
        let mut was_short = false;
        loop {
            let is_short = offload(&self, Self::is_short).await;
            match (std::mem::replace(&mut was_short, is_short), is_short) {
                (false, true) => tracing::error!(
                    data = %self.config.now().data.display(),
                    "the disk is nearly full, so new rooms are refused; free some space on it"
                ),
                (true, false) => tracing::warn!("the disk has space again, and new rooms are opened"),
                _ => {}
            }
            tokio::time::sleep(CHECK_INTERVAL).await;
        }
    }

    fn is_short(&self) -> bool {
        let config = self.config.now();
        self.holds_the_store
            && fs4::statvfs(&config.data)
                .is_ok_and(|disk| disk.available_space() < reserve(&config, disk.total_space()))
    }
}

fn reserve(config: &Config, disk_bytes: u64) -> u64 {
    config.min_free_disk_mib.map_or(RESERVE_BYTES.min(disk_bytes / 10), |mib| u64::from(mib) << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reserve_leaves_most_of_a_small_disk_usable() {
        assert_eq!([1 << 40, 100 << 20].map(|size| reserve(&Config::default(), size) >> 20), [256, 10]);
    }
}
