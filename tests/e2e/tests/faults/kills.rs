//! The real host program, killed at random moments while people play every game through a bad network.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlor_test_support::HostProcess;
use rand::{RngExt, SeedableRng};
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::crowd::{Crowd, Venue};
use crate::{Random, setting};

const KILLS: u64 = 20;

/// No seat is given up for the time that it takes a busy machine to come back.
fn config(recovery_grace_seconds: u32) -> String {
    format!("seat_hold_seconds = 3600\nwaiting_hold_seconds = 3600\nrecovery_grace_seconds = {recovery_grace_seconds}")
}

/// Starts the host again, and returns how long that took.
fn serve(host: &mut HostProcess, recovery_grace_seconds: u32, venue: &Venue) -> Duration {
    let started = Instant::now();
    host.configure(&config(recovery_grace_seconds));
    block_in_place(|| host.restart());
    venue.proxy().lead_to(Some(host.address));
    started.elapsed()
}

fn kill(host: &mut HostProcess, venue: &Venue) -> Result<()> {
    ensure!(host.is_running(), "the host ended by itself");
    venue.proxy().lead_to(None);
    block_in_place(|| host.kill());
    Ok(())
}

async fn kill_again_and_again(host: &mut HostProcess, kills: u64, random: &mut Random, venue: &Venue) -> Result<()> {
    let mut start_up = Duration::ZERO;
    for round in 0..kills {
        if round > 0 && round % 100 == 0 {
            println!("{round} kills: {venue}");
        }
        if round > 0 && random.random_ratio(1, 10) {
            // This kill falls while it opens the store.
            host.begin_restart();
            sleep(start_up.mul_f64(random.random())).await;
            kill(host, venue)?;
            continue;
        }
        // Without a grace, real-time matches go on at once, and more of the kills fall into play.
        start_up = serve(host, if random.random_ratio(1, 4) { 30 } else { 0 }, venue);
        if round == 0 {
            venue.under_way().await?;
        }
        sleep(Duration::from_millis(random.random_range(0..800))).await;
        if random.random_ratio(2, 3) {
            // This kill falls right behind an acknowledgement, when a commit that is not yet written would be missed.
            venue.next_action().await?;
        }
        kill(host, venue)?;
    }
    serve(host, 30, venue);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn no_acknowledged_action_is_lost_or_repeated_and_every_message_is_in_the_replay() -> Result<()> {
    let kills = setting("PARLOR_KILLS")?.unwrap_or(KILLS);
    let seed = setting("PARLOR_SEED")?.unwrap_or(0);
    let mut random = Random::seed_from_u64(seed);
    let program = std::env::var_os("PARLOR_HOST_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_e2e-host").into());
    let program = std::path::absolute(program)?;
    let mut host = block_in_place(|| HostProcess::start(program, &config(0)));
    let kept = format!("the host's data and log are kept in {}", host.keep_folder(true).display());
    let ordeal = async |venue: &Venue| kill_again_and_again(&mut host, kills, &mut random, venue).await;
    Crowd::gather(seed).await?.endure(ordeal).await.context(kept.clone())?;
    host.kill();

    let log = host.log();
    let complaints: Vec<_> = log.lines().filter(|line| line.contains("panicked") || line.contains("ERROR")).collect();
    // A busy machine can hold a commit up for long enough to count as a stall.
    ensure!(complaints.iter().all(|line| line.contains("stalled")), "{complaints:#?}\n{kept}");
    host.keep_folder(false);
    Ok(())
}
