//! CPU, memory and latency under a steady load.

use std::time::Duration;

use anyhow::Context;
use tokio::time::sleep;

use super::{Bench, target};
use crate::load::{Load, Target, Window};
use crate::play::Workload;
use crate::report::{CPU, DISK, Figures, MEDIAN, MEMORY, TAIL};
use crate::servers::{BOARDGAME, COLYSEUS, Parlor, Process, sync_times};

/// A server whose 99th percentile is above this many milliseconds does not sustain its load.
const SUSTAINED_TAIL: f64 = 100.0;

impl Bench<'_> {
    pub(super) async fn relay(&self) -> anyhow::Result<Figures> {
        let relay = Process::relay().await?;
        self.steady(&relay, Target::Relay(relay.address), self.trivial(), self.arguments.rooms).await
    }

    pub(super) async fn floor(&self) -> anyhow::Result<Figures> {
        let floor = Process::floor(&self.arguments.data).await?;
        self.steady(&floor, Target::Relay(floor.address), self.trivial(), self.arguments.rooms).await
    }

    pub(super) async fn boardgame(&self) -> anyhow::Result<Figures> {
        let (peer, rooms) = (Process::framework(BOARDGAME).await?, self.arguments.rooms);
        self.steady(&peer, Target::Boardgame(peer.address), Workload::marks(rooms), rooms).await
    }

    pub(super) async fn turns(&self, revision: u32) -> anyhow::Result<Figures> {
        let (host, rooms) = (self.host().await?, self.arguments.rooms);
        host.install(parlor_test_modules::MARKS).await?;
        let mut workload = Workload::marks(rooms);
        workload.revision = revision;
        self.steady(&host.process, target(&host), workload, rooms).await
    }

    /// If it needs fewer rooms, Parlor is measured with as few.
    pub(super) async fn colyseus(&self) -> anyhow::Result<Figures> {
        let mut rooms = self.arguments.rooms;
        loop {
            let peer = Process::framework(COLYSEUS).await?;
            let result = self.steady(&peer, Target::Colyseus(peer.address), self.trivial(), rooms).await;
            drop(peer);
            match result {
                Ok(mut figures) if figures.get(TAIL) <= SUSTAINED_TAIL => {
                    if rooms < self.arguments.rooms {
                        figures.include("Parlor with as few", self.game(self.trivial(), rooms).await?);
                    }
                    return Ok(figures);
                }
                result if rooms / 2 <= self.arguments.rooms / 16 => return result,
                Ok(figures) => eprintln!("  With {rooms} rooms its 99th percentile is {:.0} ms.", figures.get(TAIL)),
                Err(error) => eprintln!("  With {rooms} rooms: {error:#}"),
            }
            rooms /= 2;
        }
    }

    /// Each has a host of its own.
    pub(super) async fn languages(&self) -> anyhow::Result<Figures> {
        let mut all = Figures::default();
        let all_warm = format!("warm_referees = {}", u32::MAX);
        for (language, game, file, config) in [
            ("Rust", "tic-tac-toe", 0, ""),
            ("TypeScript", "tic-tac-toe-ts", 1, ""),
            ("TypeScript, all warm", "tic-tac-toe-ts", 1, &all_warm),
        ] {
            let file = &self.arguments.tic_tac_toe[file];
            let module = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
            let host = Parlor::start(&self.arguments.data, config).await?;
            let bytes = module.len();
            host.install(module.leak()).await?;
            let workload = Workload::tic_tac_toe(game)?;
            let mut figures = self.steady(&host.process, target(&host), workload, self.arguments.rooms).await?;
            figures.add("module, MB", bytes as f64 / 1e6);
            all.include(language, figures);
        }
        let [rust, parked, warm] =
            ["Rust", "TypeScript", "TypeScript, all warm"].map(|language| all.get(&format!("{language}: {CPU}")));
        all.add("CPU, TypeScript over Rust", parked / rust);
        all.add("CPU, TypeScript all warm over Rust", warm / rust);
        Ok(all)
    }

    pub(super) async fn game(&self, workload: Workload, rooms: u32) -> anyhow::Result<Figures> {
        if let Some(url) = self.arguments.server.clone() {
            let mut load = Load::start(Target::Parlor { urls: vec![url], private: true }, workload, rooms).await?;
            let window = load.measure_for(self.arguments.duration()).await;
            load.leave().await;
            return Ok(describe(&window?, rooms));
        }
        let disk = sync_times(&self.arguments.data)?;
        let host = self.host().await?;
        let mut wal = 0;
        let measuring = self.steady(&host.process, target(&host), workload, rooms);
        let watching = async {
            loop {
                wal = wal.max(host.wal_bytes());
                sleep(Duration::from_millis(100)).await;
            }
        };
        let mut figures = tokio::select! {
            figures = measuring => figures?,
            never = watching => never,
        };
        figures.add(DISK, disk.percentile(99));
        figures.add("disk's median for the same, ms", disk.percentile(50));
        figures.add("largest WAL, MiB", wal as f64 / f64::from(1 << 20));
        Ok(figures)
    }

    async fn steady(
        &self,
        server: &Process,
        target: Target,
        workload: Workload,
        rooms: u32,
    ) -> anyhow::Result<Figures> {
        let empty = server.memory()?;
        let mut load = Load::start(target, workload, rooms).await?;
        let counting = async {
            let before = server.sleeps()?;
            Ok((cpu_during(server, self.arguments.duration()).await?, server.sleeps()? - before))
        };
        let (window, (cpu, sleeps)) = load.measure(counting).await?;
        let mut figures = describe(&window, rooms);
        figures.add(CPU, micros(cpu) / window.actions as f64);
        figures.add("wake-ups per action", sleeps / window.actions as f64);
        figures.add(MEMORY, (server.memory()? - empty) / f64::from(rooms));
        Ok(figures)
    }
}

pub(super) async fn cpu_during(server: &Process, length: Duration) -> anyhow::Result<Duration> {
    let before = server.cpu_time()?;
    sleep(length).await;
    Ok(server.cpu_time()? - before)
}

pub(super) fn micros(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e6
}

pub(super) fn describe(window: &Window, rooms: u32) -> Figures {
    let mut figures = Figures::default();
    let latency = window.latency();
    figures.rest_on(window);
    figures.add("rooms", rooms.into());
    figures.add("actions a second", window.rate());
    figures.add("actions refused, %", 100.0 * f64::from(window.refused) / window.actions as f64);
    figures.add("matches finished", window.matches.into());
    figures.add(MEDIAN, latency.percentile(50));
    figures.add(TAIL, latency.percentile(99));
    figures.add("longest wait, ms", latency.percentile(100));
    figures
}
