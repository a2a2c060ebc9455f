//! What the players feel when something else happens on their host.

use std::thread::available_parallelism;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use parlor_protocol::{Error, ErrorCode};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::{Bench, target};
use crate::load::{Load, Phase, Window, greet, watch};
use crate::play::Workload;
use crate::report::{DISK, Figures, TAIL};
use crate::servers::sync_times;

const GREEDY_ROOMS_PER_CORE: u32 = 4;

impl Bench<'_> {
    pub(super) async fn backup(&self) -> anyhow::Result<Figures> {
        let disk = sync_times(&self.arguments.data)?;
        let (host, mut load) = self.loaded_host().await?;
        let before = load.measure_for(self.arguments.duration()).await?;
        let (during, bytes) = load.measure(host.back_up()).await?;
        let mut figures = compare(&before, &during);
        figures.add(DISK, disk.percentile(99));
        figures.add("backup, MiB", bytes as f64 / f64::from(1 << 20));
        figures.add("backup, s", during.length.as_secs_f64());
        Ok(figures)
    }

    pub(super) async fn swap(&self) -> anyhow::Result<Figures> {
        let (host, mut load) = self.loaded_host().await?;
        let before = load.measure_for(self.arguments.duration()).await?;
        let (during, change) = load.measure(host.install(parlor_test_modules::RELAY_SECOND)).await?;
        anyhow::ensure!(change.moved == load.codes.len(), "only {} matches moved", change.moved);
        let mut figures = compare(&before, &during);
        figures.add("swap, s", during.length.as_secs_f64());
        Ok(figures)
    }

    pub(super) async fn spectators(&self) -> anyhow::Result<Figures> {
        let (host, mut load) = self.loaded_host().await?;
        let before = load.measure_for(self.arguments.duration()).await?;
        let url = host.url();
        let code = load.codes[0];
        let mut spectators = JoinSet::<anyhow::Result<()>>::new();
        let arrive = async |_| {
            let (mut socket, _) = greet(&url).await?;
            watch(&mut socket, code).await.map(|()| socket)
        };
        let mut arrivals = stream::iter(0..self.arguments.rooms).map(arrive).buffer_unordered(8).boxed_local();
        while let Some(mut socket) = arrivals.try_next().await? {
            spectators.spawn_local(async move {
                loop {
                    socket.receive().await?;
                }
            });
        }
        let during = load.measure_for(self.arguments.duration()).await?;
        spectators.try_join_next().transpose()?.transpose()?;
        let mut figures = compare(&before, &during);
        figures.add(format!("watched room, before: {TAIL}"), before.latency_in(0).percentile(99));
        figures.add(format!("watched room, during: {TAIL}"), during.latency_in(0).percentile(99));
        Ok(figures)
    }

    pub(super) async fn greedy(&self) -> anyhow::Result<Figures> {
        let (workload, share) = Workload::greedy(&self.sandbox)?;
        let (host, mut load) = self.loaded_host().await?;
        host.install(parlor_test_modules::HOSTILE).await?;
        let before = load.measure_for(self.arguments.duration()).await?;
        let rooms = GREEDY_ROOMS_PER_CORE * available_parallelism()?.get() as u32;
        let mut greedy = Load::start(target(&host), workload, rooms).await?;
        let (theirs, during) = greedy.measure(load.measure_for(self.arguments.duration())).await?;
        let mut figures = compare(&before, &during);
        figures.add("greedy rooms", rooms.into());
        figures.add("their share of an event's fuel, %", 100.0 * share);
        figures.add("calls of each in a second", theirs.rate() / f64::from(rooms));
        Ok(figures)
    }

    pub(super) async fn kill(&self) -> anyhow::Result<Figures> {
        let (mut host, mut load) = self.loaded_host().await?;
        let mut figures = Figures::default();
        figures.rest_on(&load.measure_for(self.arguments.duration()).await?);
        load.set_phase(Phase::Outage);
        let killed = Instant::now();
        host.process.child.kill();
        host.start_again().await?;
        figures.add("until the host listens, s", killed.elapsed().as_secs_f64());
        load.resumed(self.arguments.rooms).await?;
        figures.add("until every player has resumed and caught up, s", killed.elapsed().as_secs_f64());
        Ok(figures)
    }

    /// The added rooms are greedy ones, since cheap ones would exhaust the generator first.
    pub(super) async fn overload(&self) -> anyhow::Result<Figures> {
        let (workload, _) = Workload::greedy(&self.sandbox)?;
        let (host, mut load) = self.loaded_host().await?;
        host.install(parlor_test_modules::HOSTILE).await?;
        let before = load.measure_for(self.arguments.duration()).await?;
        let mut greedy = Load::start(target(&host), workload, 0).await?;
        let refusal = loop {
            match greedy.add_rooms(1).await {
                Ok(()) => sleep(Duration::from_millis(500)).await,
                Err(error) => break error.downcast::<Error>()?,
            }
        };
        anyhow::ensure!(refusal.code == ErrorCode::HostFull, refusal);
        let mut figures = compare(&before, &load.measure_for(self.arguments.duration()).await?);
        figures.add("greedy rooms let in before `host_full`", greedy.codes.len() as f64);
        Ok(figures)
    }
}

fn compare(before: &Window, during: &Window) -> Figures {
    let mut figures = Figures::default();
    for (name, window) in [("before", before), ("during", during)] {
        let latency = window.latency();
        figures.rest_on(window);
        figures.add(format!("{name}: {TAIL}"), latency.percentile(99));
        figures.add(format!("{name}: longest wait, ms"), latency.percentile(100));
    }
    figures
}
