//! `parlor-host serve` on a fresh data folder, and its admin API.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::Context;
use parlor_server::admin::{self, Change};
use parlor_store::SqliteStore;
use tempfile::TempDir;
use tokio::task::spawn_blocking;

use super::{HOST_COMMAND, Process, courteous};

/// Pruning is set so that it has work to do within a run.
const CONFIG: &str =
    "log = 'error'\ncode_cache = '../bench-code-cache'\nkeep_matches_mib = 1\nprune_every_seconds = 15";

pub(crate) struct Parlor {
    pub(crate) process: Process,
    folder: TempDir,
}

impl Parlor {
    /// `config` is more TOML.
    pub(crate) async fn start(parent: &Path, config: &str) -> anyhow::Result<Self> {
        let folder = tempfile::Builder::new().prefix("bench-").tempdir_in(parent)?;
        fs::write(folder.path().join("parlor.toml"), format!("{CONFIG}\n{config}"))?;
        Ok(Self { process: serve(folder.path(), (Ipv4Addr::LOCALHOST, 0).into()).await?, folder })
    }

    /// Starts it after a kill, on the same data and port.
    pub(crate) async fn start_again(&mut self) -> anyhow::Result<()> {
        self.process = serve(self.folder.path(), self.process.address).await?;
        Ok(())
    }

    pub(crate) fn url(&self) -> String {
        format!("ws://{}/ws", self.process.address)
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub(crate) fn wal_bytes(&self) -> u64 {
        fs::metadata(self.data().join(format!("{}-wal", SqliteStore::FILE_NAME))).map_or(0, |wal| wal.len())
    }

    pub(crate) async fn install(&self, module: &'static [u8]) -> anyhow::Result<Change> {
        let (url, authorization) = self.admin("modules")?;
        let request = agent().post(url).header("Authorization", authorization);
        let change = spawn_blocking(move || request.send(module)?.body_mut().read_json()).await?;
        change.context("cannot install a module")
    }

    /// Returns its size.
    pub(crate) async fn back_up(&self) -> anyhow::Result<u64> {
        let (url, authorization) = self.admin("backup")?;
        let request = agent().get(url).header("Authorization", authorization);
        spawn_blocking(|| Ok(io::copy(&mut request.call()?.into_body().into_reader(), &mut io::sink())?)).await?
    }

    pub(crate) async fn metric(&self, name: &str) -> anyhow::Result<f64> {
        let request = agent().get(format!("http://{}/metrics", self.process.address));
        let text = spawn_blocking(|| request.call()?.body_mut().read_to_string()).await??;
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok());
        value.with_context(|| format!("the host has no metric {name}"))
    }

    fn admin(&self, route: &str) -> anyhow::Result<(String, String)> {
        let token = admin::read_token(&self.data().join(admin::TOKEN_FILE))?;
        Ok((format!("http://{}/admin/{route}", self.process.address), format!("Bearer {token}")))
    }
}

async fn serve(folder: &Path, address: SocketAddr) -> anyhow::Result<Process> {
    let mut command = courteous(env::current_exe()?);
    command.args([HOST_COMMAND, "--listen", &address.to_string(), "--data", "data", "--config", "parlor.toml"]);
    Process::start(command.current_dir(folder).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)))).await
}

fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).build().new_agent()
}
