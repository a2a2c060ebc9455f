//! A whole host, with people playing over sockets, on a disk that fails and loses its power.

use std::time::Duration;

use anyhow::Result;
use parlor_server::Host;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::time::sleep;

use crate::crowd::{Crowd, Venue};
use crate::disk::{Disk, Trouble};
use crate::{Random, hosting, setting};

const CUTS: u64 = 8;

struct Machine {
    host: Host,
    disk: Disk,
}

impl Machine {
    async fn boot(disk: Disk, venue: &Venue) -> Result<Self> {
        let host = hosting::start_on(&disk, parlor_games::ALL).await?;
        venue.proxy().lead_to(Some(host.address()));
        Ok(Self { host, disk })
    }

    /// The old host's disk is dead from the cut on, so its orderly end saves nothing.
    async fn reboot(self, after_cut: Disk, venue: &Venue) -> Result<Self> {
        venue.proxy().lead_to(None);
        self.host.shut_down().await;
        Self::boot(after_cut, venue).await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_acknowledged_is_lost_to_failing_disks_and_power_cuts() -> Result<()> {
    let (cuts, seed) = (setting("PARLOR_POWER_CUTS")?.unwrap_or(CUTS), setting("PARLOR_SEED")?.unwrap_or(0));
    let mut random = Random::seed_from_u64(seed);
    let ordeal = async |venue: &Venue| {
        let mut machine = Machine::boot(Disk::new(), venue).await?;
        venue.under_way().await?;
        for cut in 0..cuts {
            venue.next_action().await?;
            if cut % 2 == 1 {
                let trouble = *[Trouble::Full, Trouble::FailingSyncs].choose(&mut random).unwrap();
                machine.disk.fail_after(random.random_range(0..10), trouble);
                sleep(Duration::from_millis(random.random_range(100..600))).await;
                if random.random() {
                    machine.disk.mend();
                    venue.next_action().await?;
                }
            }
            let luck = *[0.0, 0.5, 1.0].choose(&mut random).unwrap();
            let after_cut = machine.disk.after_power_cut_keeping(|| random.random_bool(luck));
            machine = machine.reboot(after_cut, venue).await?;
        }
        venue.next_action().await?;
        Ok(machine)
    };
    Crowd::gather(seed).await?.endure(ordeal).await.map(drop)
}

#[tokio::test(flavor = "multi_thread")]
async fn with_syncing_off_the_players_notice_a_loss() -> Result<()> {
    let ordeal = async |venue: &Venue| {
        let machine = Machine::boot(Disk::new(), venue).await?;
        venue.proxy().calm_down();
        venue.next_action().await?;
        machine.disk.fail_after(0, Trouble::SyncingOff);
        for _ in 0..5 {
            venue.next_action().await?;
        }
        let after_cut = machine.disk.after_power_cut();
        machine.reboot(after_cut, venue).await
    };
    let loss = Crowd::gather(0).await?.endure(ordeal).await.err().expect("a loss");
    assert!(format!("{loss:#}").contains("lost: "), "{loss:#}");
    Ok(())
}
