//! The servers under test, each in a process of its own.

mod disk;
pub(crate) mod floor;
mod node;
mod parlor;
mod postgres;
pub(crate) mod relay;

use std::ffi::OsStr;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::Context;
use parlor_test_support::ServerProcess;
use tokio::task::spawn_blocking;

pub(crate) use self::disk::sync_times;
pub(crate) use self::node::{BOARDGAME, COLYSEUS, Framework};
pub(crate) use self::parlor::Parlor;
pub(crate) use self::postgres::Postgres;

/// First arguments that make this program a server.
pub(crate) const HOST_COMMAND: &str = "serve";
pub(crate) const RELAY_COMMAND: &str = "serve-relay";
pub(crate) const FLOOR_COMMAND: &str = "serve-floor";

/// Linux shows CPU time in these, whatever its timer's rate.
const TICK: Duration = Duration::from_millis(10);

/// A server that shares its cores with the generator must give way to it, or the load would sag when it matters.
fn courteous(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("nice");
    command.args(["-n", "15"]).arg(program);
    command
}

/// Reads a process's `stat` file. Its children count once they have ended.
fn cpu_time(stat: &str) -> anyhow::Result<Duration> {
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    let ticks: Result<u32, _> = after_name.split_whitespace().skip(11).take(4).map(str::parse::<u32>).sum();
    Ok(TICK * ticks?)
}

pub(crate) struct Process {
    pub(crate) child: ServerProcess,
    pub(crate) address: SocketAddr,
}

impl Process {
    pub(crate) async fn relay() -> anyhow::Result<Self> {
        Self::start(courteous(env::current_exe()?).arg(RELAY_COMMAND)).await
    }

    /// Its log is in `folder`.
    pub(crate) async fn floor(folder: &Path) -> anyhow::Result<Self> {
        Self::start(courteous(env::current_exe()?).arg(FLOOR_COMMAND).arg(folder)).await
    }

    pub(crate) async fn framework(framework: Framework) -> anyhow::Result<Self> {
        Self::start(&mut node::command(framework)?).await
    }

    /// Returns once it says where it listens.
    async fn start(command: &mut Command) -> anyhow::Result<Self> {
        let mut child = ServerProcess::spawn(command).context("cannot start a server")?;
        let (address, child) = spawn_blocking(move || (child.read_address(), child)).await?;
        Ok(Self { child, address: address.context("the server did not come to listen")? })
    }

    /// The CPU time of all its threads, in user space and in the kernel.
    pub(crate) fn cpu_time(&self) -> anyhow::Result<Duration> {
        cpu_time(&self.read("stat")?)
    }

    /// How often its threads have gone to sleep. Those that have ended are left out.
    pub(crate) fn sleeps(&self) -> anyhow::Result<f64> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id()))?.flatten();
        let status = threads.map(|thread| format!("task/{}/status", thread.file_name().display()));
        Ok(status.filter_map(|file| self.number(&file, "voluntary_ctxt_switches:").ok()).sum())
    }

    /// Its memory in KiB. A page that many instances share counts once, and the page tables count too.
    pub(crate) fn memory(&self) -> anyhow::Result<f64> {
        Ok(self.number("smaps_rollup", "Pss:")? + self.number("status", "VmPTE:")?)
    }

    fn number(&self, file: &str, key: &str) -> anyhow::Result<f64> {
        let text = self.read(file)?;
        let value = text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok());
        value.with_context(|| format!("the server has ended, or its {file} has no {key}"))
    }

    fn read(&self, file: &str) -> anyhow::Result<String> {
        let path = format!("/proc/{}/{file}", self.child.id());
        fs::read_to_string(&path).with_context(|| format!("cannot read {path}; measuring a process needs Linux"))
    }
}
