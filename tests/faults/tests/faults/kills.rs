//! The real host program, killed at random moments while people play every game through a bad network.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use parlor_server::Config;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

use crate::crowd::{Crowd, PATIENCE, Venue};
use crate::{Random, hosting, setting};

const KILLS: u64 = 20;

struct Process(Child);

impl Process {
    fn spawn(folder: &Path, recovery_grace_seconds: u32) -> Result<Self> {
        let config = Config { recovery_grace_seconds, ..hosting::config(&folder.join("data")) };
        fs::write(folder.join("parlor.toml"), toml::to_string(&config)?)?;
        let program = std::env::var_os("PARLOR_HOST_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_doomed-host").into());
        let mut command = Command::new(std::path::absolute(program)?);
        // The developer's own settings must not lead it to other data, or have it report anywhere.
        command.env_clear().envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        command.args(["serve", "--config", "parlor.toml"]).current_dir(folder).kill_on_drop(true);
        let log = fs::File::options().create(true).append(true).open(folder.join("log"))?;
        Ok(Self(command.stdout(Stdio::piped()).stderr(log).spawn()?))
    }

    async fn address(&mut self) -> Result<SocketAddr> {
        let mut lines = BufReader::new(self.0.stdout.as_mut().context("no output")?).lines();
        let line = timeout(PATIENCE, lines.next_line()).await??.context("the host did not start")?;
        Ok(line.trim_start_matches("listening on ").parse()?)
    }

    async fn serve(folder: &Path, recovery_grace_seconds: u32, venue: &Venue) -> Result<Self> {
        let mut process = Self::spawn(folder, recovery_grace_seconds)?;
        venue.proxy().lead_to(Some(process.address().await?));
        Ok(process)
    }

    /// With SIGKILL.
    async fn kill(mut self, venue: &Venue) -> Result<()> {
        ensure!(self.0.try_wait()?.is_none(), "the host ended by itself");
        venue.proxy().lead_to(None);
        Ok(self.0.kill().await?)
    }
}

async fn kill_again_and_again(folder: &Path, kills: u64, random: &mut Random, venue: &Venue) -> Result<Process> {
    let mut start_up = Duration::ZERO;
    for kill in 0..kills {
        if kill > 0 && kill % 100 == 0 {
            println!("{kill} kills: {venue}");
        }
        let started = Instant::now();
        if kill > 0 && random.random_ratio(1, 10) {
            // While it opens the store.
            let process = Process::spawn(folder, 0)?;
            sleep(start_up.mul_f64(random.random())).await;
            process.kill(venue).await?;
            continue;
        }
        // Without a grace, real-time matches go on at once, and more of the kills fall into play.
        let process = Process::serve(folder, if random.random_ratio(1, 4) { 30 } else { 0 }, venue).await?;
        start_up = started.elapsed();
        if kill == 0 {
            venue.under_way().await?;
        }
        sleep(Duration::from_millis(random.random_range(0..800))).await;
        if random.random_ratio(2, 3) {
            // Right behind an acknowledgement, when a commit that is not yet written would be missed.
            venue.next_action().await?;
        }
        process.kill(venue).await?;
    }
    Process::serve(folder, 30, venue).await
}

#[tokio::test(flavor = "multi_thread")]
async fn no_acknowledged_action_is_lost_or_repeated_and_every_message_is_in_the_replay() -> Result<()> {
    let (kills, seed) = (setting("PARLOR_KILLS")?.unwrap_or(KILLS), setting("PARLOR_SEED")?.unwrap_or(0));
    let (mut folder, mut random) = (TempDir::new()?, Random::seed_from_u64(seed));
    folder.disable_cleanup(true);
    let ordeal = async |venue: &Venue| kill_again_and_again(folder.path(), kills, &mut random, venue).await;
    let kept = format!("the host's data and log are kept in {}", folder.path().display());
    Crowd::gather(seed).await?.endure(ordeal).await.context(kept.clone())?.0.kill().await?;

    let log = fs::read_to_string(folder.path().join("log"))?;
    let complaints: Vec<_> = log.lines().filter(|line| line.contains("panicked") || line.contains("ERROR")).collect();
    // A busy machine can hold a commit up for long enough to count as a stall.
    ensure!(complaints.iter().all(|line| line.contains("stalled")), "{complaints:#?}\n{kept}");
    folder.disable_cleanup(false);
    Ok(())
}
